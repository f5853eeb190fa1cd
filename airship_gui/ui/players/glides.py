"""Other ships gliding from hex to hex on the players' map.

It is fed the players' campaign, which holds only the hex that each ship is in. So a glide shows a move that has been
made, and can tell nothing of the next.
"""

import time
from typing import NamedTuple

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from airship_gui.campaign.campaign import Campaign
from airship_gui.drawing.scene import Pose
from airship_gui.hexes.grid import Hex, Point
from airship_gui.ui.flight.effects import FRAME_MS
from airship_gui.values import Exact

# About what a hex takes at the usual pace.
_MOST_SECONDS = 0.75
# A ship that has kept to one hex for this long is drawn as parked again.
_PARKED_MINUTES = 180


class _Glide(NamedTuple):
    """`clock` is the campaign's minute when it began. `began` and `seconds` are real time."""

    start: Point
    end: Point
    bearing: float
    clock: Exact
    began: float
    seconds: float

    def position(self, now: float) -> Point:
        if now >= self.began + self.seconds:
            return self.end
        (x, y), (to_x, to_y), share = self.start, self.end, (now - self.began) / self.seconds
        return x + (to_x - x) * share, y + (to_y - y) * share


class Glides(QObject):
    """`changed` asks for a frame when a ship is still gliding and the flight has brought none."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._hexes: dict[str, Hex] = {}
        self._glides: dict[str, _Glide] = {}
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)

    def follow(self, known: Campaign, flying: bool) -> None:
        """A ship that comes into view, or is moved by anything but a flight, is simply there."""
        grid, now, before, glides = known.map.grid, time.monotonic(), self._hexes, {}
        self._hexes = {ship.id: known.hex_of(ship) for ship in known.ships if ship is not known.ship and ship.waypoints}
        for id, hex in self._hexes.items():
            was, last = before.get(id), self._glides.get(id)
            if was == hex and last and last.clock <= known.clock < last.clock + _PARKED_MINUTES:
                glides[id] = last
            elif flying and was and grid.distance(was, hex) == 1:
                start = last.position(now) if last else grid.centre(was)
                # No longer than the last hex took, so that it keeps up at any pace.
                seconds = min(_MOST_SECONDS, now - last.began) if last else _MOST_SECONDS
                glides[id] = _Glide(start, grid.centre(hex), grid.heading(was, hex), known.clock, now, seconds)
        self._glides = glides
        self._wake_in(2 * FRAME_MS)

    def poses(self) -> dict[str, Pose]:
        """By the ids of the ships that have lately moved."""
        now = time.monotonic()
        return {id: Pose(glide.position(now), glide.bearing) for id, glide in self._glides.items()}

    def _wake_in(self, milliseconds: int) -> None:
        now = time.monotonic()
        if any(glide.position(now) != glide.end for glide in self._glides.values()):
            self._timer.start(milliseconds)

    def _tick(self) -> None:
        self._wake_in(FRAME_MS)
        self.changed.emit()
