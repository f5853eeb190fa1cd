"""A rectangle of hexes: neighbours, headings, straight lines and positions on the plane.

The plane's unit is the distance between neighbouring centres, with y growing southward.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Annotated, Literal, NamedTuple, TypeAlias, TypeVar, get_args

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from airship_gui.values import AnyCase, Exact

MOST_SIDE = 2000
LINE_SPACING = math.sqrt(3) / 2
CORNER_RADIUS = 1 / math.sqrt(3)

Layout: TypeAlias = Literal["odd-q", "even-q", "odd-r", "even-r"]
LAYOUTS: tuple[Layout, ...] = get_args(Layout)
# Weather may lie off the map, to drift in later.
LEAST_INDEX, MOST_INDEX = -MOST_SIDE, 2 * MOST_SIDE
Index = Annotated[int, Field(ge=LEAST_INDEX, le=MOST_INDEX)]
Side = Annotated[int, Field(ge=1, le=MOST_SIDE)]
Hex: TypeAlias = tuple[Index, Index]
Point: TypeAlias = tuple[float, float]
Ints: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float64]
Whole = TypeVar("Whole", int, Ints)

_FLAT_STEPS = {0: (0, -1), 60: (1, -1), 120: (1, 0), 180: (0, 1), 240: (-1, 1), 300: (-1, 0)}
_POINTY_STEPS = {30: (1, -1), 90: (1, 0), 150: (0, 1), 210: (-1, 1), 270: (-1, 0), 330: (0, -1)}


_WHOLE = 1 << 20


class Ray(NamedTuple):
    """A line as an axial step, and what to add to it in `turns` of every 2²⁰ steps to keep to a bearing."""

    q: int = 0
    r: int = 0
    aside_q: int = 0
    aside_r: int = 0
    turns: int = 0


def along_ray(steps: Whole, q: Whole, r: Whole, aside_q: Whole, aside_r: Whole, turns: Whole) -> tuple[Whole, Whole]:
    """The axial offset so many steps along a `Ray`, or along arrays of them."""
    aside = (steps * turns + _WHOLE // 2 - 1) // _WHOLE
    return q * steps + aside_q * aside, r * steps + aside_r * aside


@dataclass(frozen=True)
class Grid:
    columns: Side
    rows: Side
    layout: Annotated[Layout, AnyCase]

    @cached_property
    def flat_topped(self) -> bool:
        return self.layout.endswith("q")

    @cached_property
    def _even(self) -> int:
        return int(self.layout.startswith("even"))

    @property
    def steps(self) -> dict[int, tuple[int, int]]:
        """The axial step for each of the six headings."""
        return _FLAT_STEPS if self.flat_topped else _POINTY_STEPS

    def holds(self, hex: Hex) -> bool:
        return 0 <= hex[0] < self.columns and 0 <= hex[1] < self.rows

    def clamped(self, hex: Hex) -> Hex:
        return min(max(hex[0], 0), self.columns - 1), min(max(hex[1], 0), self.rows - 1)

    def to_axial(self, column: Whole, row: Whole) -> tuple[Whole, Whole]:
        if self.flat_topped:
            return column, row - ((column + self._even) >> 1)
        return column - ((row + self._even) >> 1), row

    def from_axial(self, q: Whole, r: Whole) -> tuple[Whole, Whole]:
        if self.flat_topped:
            return q, r + ((q + self._even) >> 1)
        return q + ((r + self._even) >> 1), r

    def moved(self, hex: Hex, by: tuple[int, int]) -> Hex:
        """The hex an axial offset away."""
        q, r = self.to_axial(*hex)
        return self.from_axial(q + by[0], r + by[1])

    def offset(self, start: Hex, end: Hex) -> tuple[int, int]:
        (q0, r0), (q1, r1) = self.to_axial(*start), self.to_axial(*end)
        return q1 - q0, r1 - r0

    def distance(self, start: Hex, end: Hex) -> int:
        q, r = self.offset(start, end)
        return max(abs(q), abs(r), abs(q + r))

    def neighbours(self, hex: Hex) -> list[Hex]:
        return [near for step in self.steps.values() if self.holds(near := self.moved(hex, step))]

    @cached_property
    def _headings(self) -> dict[tuple[int, int], int]:
        return {step: heading for heading, step in self.steps.items()}

    def heading(self, start: Hex, neighbour: Hex) -> int:
        return self._headings[self.offset(start, neighbour)]

    def nearest_heading(self, bearing: Exact) -> int:
        """The closest of the six headings, clockwise on a tie."""
        first = min(self.steps)
        return int((first + (bearing - first + 30) // 60 * 60) % 360)

    def ray(self, bearing: Exact) -> "Ray":
        """The straight line of hexes that follows a bearing. A tie goes to the lower row, then the lower column."""
        past = (bearing - min(self.steps)) % 60
        one, other = (self.steps[int((bearing - past + turn) % 360)] for turn in (0, 60))
        toward_other, toward_one = (math.sin(math.radians(angle)) for angle in (past, 60 - past))
        turns = round(_WHOLE * toward_other / (toward_one + toward_other))
        (qx, qy), (rx, ry) = self.axes
        (q, r) = other[0] - one[0], other[1] - one[1]
        if (q * qy + r * ry, q * qx + r * rx) < (0, 0):
            return Ray(*other, -q, -r, _WHOLE - turns)
        return Ray(*one, q, r, turns)

    def line(self, start: Hex, end: Hex) -> list[Hex]:
        """The straight line of hexes, ends included. A tie goes to the lower row, then the lower column, on the map."""
        length = self.distance(start, end)
        (q0, r0), (dq, dr) = self.to_axial(*start), self.offset(start, end)
        hexes = [start]
        for step in range(1, length + 1):
            (q, q_over), (r, r_over) = divmod(dq * step, length), divmod(dr * step, length)
            # The line's main axis is whole at every step, so the point lies between just two centres.
            if q_over and r_over:
                pair, share = ((q, r + 1), (q + 1, r)), q_over
            else:
                pair, share = ((q, r), (q + bool(q_over), r + bool(r_over))), q_over or r_over
            near, far = (self.from_axial(q0 + each[0], r0 + each[1]) for each in pair)
            if 2 * share == length:
                hexes.append(min(near, far, key=lambda hex: (not self.holds(hex), hex[1], hex[0])))
            else:
                hexes.append(near if 2 * share < length else far)
        return hexes

    def path(self, waypoints: Sequence[Hex]) -> tuple[Hex, ...]:
        return _path(self, tuple(waypoints))

    def path_length(self, waypoints: Sequence[Hex]) -> int:
        return sum(self.distance(start, end) for start, end in pairwise(waypoints))

    def waypoints_along(self, path: Sequence[Hex]) -> tuple[Hex, ...]:
        """A few waypoints whose straight lines give exactly this path."""
        kept, start = list(path[:1]), 0
        while start < len(path) - 1:
            start = self._end_of_straight(path, start)
            kept.append(path[start])
        return tuple(kept)

    def _end_of_straight(self, path: Sequence[Hex], start: int) -> int:
        end, gained = start + 1, 1
        while gained:
            # Leap while that works. A failed length says little about the next, so then try a few short ones.
            for reach in dict.fromkeys(min(end + more, len(path) - 1) for more in (2 * gained, *range(1, 9))):
                if self.line(path[start], path[reach]) == list(path[start : reach + 1]):
                    end, gained = reach, reach - end
                    break
            else:
                break
        return end

    def within(self, centre: Hex, radius: int) -> list[Hex]:
        span = range(-radius, radius + 1)
        around = (self.moved(centre, (q, r)) for q in span for r in span if abs(q + r) <= radius)
        return [hex for hex in around if self.holds(hex)]

    @cached_property
    def axes(self) -> tuple[Point, Point]:
        """How far across the plane one step of each axial coordinate goes."""
        return ((LINE_SPACING, 0.5), (0.0, 1.0)) if self.flat_topped else ((1.0, 0.0), (0.5, LINE_SPACING))

    def centre(self, hex: Hex) -> Point:
        (q, r), ((qx, qy), (rx, ry)) = self.to_axial(*hex), self.axes
        return q * qx + r * rx, q * qy + r * ry

    def centres(self, columns: Ints, rows: Ints) -> tuple[Floats, Floats]:
        (q, r), ((qx, qy), (rx, ry)) = self.to_axial(columns, rows), self.axes
        return q * qx + r * rx, q * qy + r * ry

    @cached_property
    def corners(self) -> tuple[Point, ...]:
        """Offsets from a centre, clockwise. Corners n and n + 1 bound the edge toward the nth heading."""
        angles = [math.radians(heading - 30) for heading in self.steps]
        return tuple((CORNER_RADIUS * math.sin(angle), -CORNER_RADIUS * math.cos(angle)) for angle in angles)

    def hexes_at(self, x: Floats, y: Floats) -> tuple[Ints, Ints]:
        """Columns and rows of the hexes under points, on the map or not."""
        (qx, qy), (rx, ry) = self.axes
        q, r = (x * ry - y * rx) / LINE_SPACING, (y * qx - x * qy) / LINE_SPACING
        whole_q, whole_r = np.rint(q), np.rint(r)
        q, r = q - whole_q, r - whole_r
        q_is_further = np.abs(q) >= np.abs(r)
        whole_q += np.rint(q + r / 2) * q_is_further
        whole_r += np.rint(r + q / 2) * ~q_is_further
        return self.from_axial(whole_q.astype(np.int64), whole_r.astype(np.int64))

    def hex_at(self, point: Point) -> Hex:
        columns, rows = self.hexes_at(np.array([point[0]]), np.array([point[1]]))
        return int(columns[0]), int(rows[0])

    @cached_property
    def bounds(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom of the whole map on the plane."""
        rim = [
            self.centre(self.clamped((column, row)))
            for column in (0, 1, self.columns - 2, self.columns - 1)
            for row in (0, 1, self.rows - 2, self.rows - 1)
        ]
        xs, ys = zip(*((x + dx, y + dy) for x, y in rim for dx, dy in self.corners), strict=True)
        return min(xs), min(ys), max(xs), max(ys)


@lru_cache(maxsize=32)
def _path(grid: Grid, waypoints: tuple[Hex, ...]) -> tuple[Hex, ...]:
    return (*waypoints[:1], *(hex for start, end in pairwise(waypoints) for hex in grid.line(start, end)[1:]))
