"""What a ship knows of each ship or site that has come within its sight. Its log is the only record."""

from typing import NamedTuple

from airship_gui.hexes.grid import Hex
from airship_gui.values import Exact, Minutes, record
from airship_gui.voyage.events import Event, Sighting


@record
class Contact(NamedTuple):
    """`last` is how it lay at the last line about it. `rolled` is that line's result, if it was a lookout's roll.

    It is `near` from the first try until it is out of sight again. `lost` is where and when it was last seen.
    """

    last: Sighting | None = None
    near: bool = False
    seen: bool = False
    met: bool = False
    rolled: bool | None = None
    lost: tuple[Hex, Minutes] | None = None

    def after(self, event: Event, clock: Exact) -> "Contact":
        sighting = event.sighting
        assert sighting
        if event.roll:
            return self._replace(last=sighting, near=True, rolled=event.roll.result == "pass")
        if event.kind == "lost":
            return Contact(sighting, sighting.in_range, lost=(sighting.hex, clock))
        if event.kind == "unnoticed":
            return Contact(sighting, lost=self.lost)
        return Contact(sighting, near=True, seen=True, met=event.kind == "meeting")


NO_CONTACT = Contact()
