"""The foot of the window: what is in the hex under the pointer, and what the tool in hand does."""

from PySide6.QtWidgets import QStatusBar

from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.edits.map_edits import airfield_at, note_at, place_at
from airship_gui.hexes.grid import Hex
from airship_gui.text.places import ground_text
from airship_gui.text.weather import weather_text
from airship_gui.ui.kit.widgets import ElidedLabel
from airship_gui.values import Exact


def readout(campaign: Campaign, hex: Hex, clock: Exact) -> str:
    terrain, named, note = campaign.map.terrain[hex], airfield_at(campaign, hex), note_at(campaign, hex)
    ground = "airfield" if named else ground_text(campaign.book.terrain_ground[terrain])
    place = named or place_at(campaign, hex)
    weather = (weather_text(each, campaign.book) for each in campaign.forecast.sky(hex, clock).weathers)
    parts = [
        campaign.map.label(hex),
        place.name if place else "",
        terrain,
        ground,
        *weather,
        f"“{note.text[:200]}”" if note else "",
    ]
    return " · ".join(filter(None, parts))


class StatusBar(QStatusBar):
    def __init__(self) -> None:
        super().__init__()
        self.setSizeGripEnabled(False)
        self.setContentsMargins(8, 0, 8, 0)
        self.readout, self.hint = ElidedLabel("muted"), ElidedLabel("muted", right=True)
        self.addPermanentWidget(self.readout, 1)
        self.addPermanentWidget(self.hint, 1)
