"""The weather zones, the one that wins on top."""

from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.edits.zone_edits import with_zone
from airship_gui.hexes.grid import Hex
from airship_gui.ui.editors.selection import reorder_selected
from airship_gui.ui.editors.zone_row import zone_row
from airship_gui.ui.kit.rows import Row
from airship_gui.ui.kit.widgets import icon_button
from airship_gui.ui.map.panels.thing_list import ThingList
from airship_gui.ui.session.session import Session
from airship_gui.world.zones import Zone


class ZoneList(ThingList[Zone]):
    def __init__(self, session: Session) -> None:
        super().__init__(
            session,
            "Zones",
            "No weather yet. Take the Weather tool and drag on the map.",
            icon_button("arrow-up", "Raise above other zones", lambda: reorder_selected(session, 1)),
            icon_button("arrow-down", "Lower beneath other zones", lambda: reorder_selected(session, -1)),
        )

    def source(self) -> tuple[Zone, ...]:
        return self.session.campaign.zones

    def things(self) -> tuple[Zone, ...]:
        return self.source()[::-1]

    def row_of(self, thing: Zone) -> Row:
        return zone_row(thing, self.session.campaign)

    def hex_of(self, thing: Zone) -> Hex:
        grid, (left, top, width, height) = self.session.campaign.map.grid, thing.runs.box
        return grid.clamped(
            grid.moved((left + width // 2, top + height // 2), thing.shift_at(grid, self.session.shown_clock))
        )

    def stored(self, thing: Zone) -> Campaign:
        return with_zone(self.session.campaign, thing)
