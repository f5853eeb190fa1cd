"""The airfields."""

from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.edits.map_edits import with_airfield
from airship_gui.hexes.grid import Hex
from airship_gui.ui.kit.rows import Row
from airship_gui.ui.map.panels.thing_list import ThingList
from airship_gui.ui.session.session import Session
from airship_gui.values import number_text
from airship_gui.world.airfields import Airfield


class AirfieldList(ThingList[Airfield]):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Airfields", "No airfields yet. Take the Airfield tool and click a hex.")

    def source(self) -> tuple[Airfield, ...]:
        return self.session.campaign.airfields

    def row_of(self, thing: Airfield) -> Row:
        lengths = ", ".join(number_text(runway.length_ft) for runway in thing.runways)
        facts = [
            self.session.campaign.map.label(thing.hex),
            lengths and f"{lengths} ft",
            "clearing" if thing.clearing else "",
            "fuel" if thing.sells_fuel else "",
        ]
        return Row(thing.name, " · ".join(filter(None, facts)), "airport" if thing.runways else "pine-tree")

    def hex_of(self, thing: Airfield) -> Hex:
        return thing.hex

    def stored(self, thing: Airfield) -> Campaign:
        return with_airfield(self.session.campaign, thing)
