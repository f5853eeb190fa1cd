"""The weather zones, the one that wins on top."""

from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.edits.zone_edits import with_zone
from airship_gui.hexes.grid import Hex
from airship_gui.text.dates import clock_text
from airship_gui.text.places import compass_point
from airship_gui.text.quantities import duration_text, joined
from airship_gui.text.weather import weather_text, zone_title
from airship_gui.ui.editors.kind_tiles import LOOK_ICONS, kind_ink
from airship_gui.ui.editors.selection import reorder_selected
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
        drift, book = thing.drift, self.session.campaign.book
        kind = book.kinds[thing.weather.kind]
        facts = [
            thing.name and weather_text(thing.weather, book),
            drift and f"drifts {compass_point(drift.toward)}",
            drift and f"{duration_text(drift.hours_per_hex * 60)} a hex",
            thing.starts_hour > self.session.campaign.clock_hour
            and f"from {clock_text(thing.starts_hour * 60, book.calendar)}",
            thing.ends_hour and f"until {clock_text(thing.ends_hour * 60, book.calendar)}",
        ]
        return Row(
            zone_title(thing, book),
            joined(*facts) or "still",
            LOOK_ICONS[kind.look],
            kind_ink(kind),
        )

    def hex_of(self, thing: Zone) -> Hex:
        grid, (left, top, width, height) = self.session.campaign.map.grid, thing.runs.box
        return grid.clamped(
            grid.moved((left + width // 2, top + height // 2), thing.shift_at(grid, self.session.shown_clock))
        )

    def stored(self, thing: Zone) -> Campaign:
        return with_zone(self.session.campaign, thing)
