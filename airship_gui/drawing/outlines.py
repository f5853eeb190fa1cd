"""Windows of hexes as arrays, and the closed outlines of any set of them."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from airship_gui.drawing.viewport import Bounds
from airship_gui.hexes.grid import LINE_SPACING, Floats, Grid, Ints
from airship_gui.hexes.region import Mask, Region

Box: TypeAlias = tuple[int, int, int, int]
Cells = TypeVar("Cells", bound=NDArray[Any])


def pitch(grid: Grid) -> tuple[float, float]:
    """The distance from column to column and from row to row, on the plane."""
    return (LINE_SPACING, 1.0) if grid.flat_topped else (1.0, LINE_SPACING)


def box_over(grid: Grid, bounds: Bounds, margin: int = 1) -> Box:
    """Left column, top row, width and height of the hexes that touch some bounds, and `margin` − 1 more."""
    across, down = pitch(grid)
    left, top = math.floor(bounds[0] / across) - margin, math.floor(bounds[1] / down) - margin
    return left, top, math.ceil(bounds[2] / across) + margin - left + 1, math.ceil(bounds[3] / down) + margin - top + 1


def shared_box(first: Box, second: Box) -> Box | None:
    left, top = max(first[0], second[0]), max(first[1], second[1])
    right, bottom = min(first[0] + first[2], second[0] + second[2]), min(first[1] + first[3], second[1] + second[3])
    return (left, top, right - left, bottom - top) if left < right and top < bottom else None


def grown(masks: Mask) -> Mask:
    """Masks on a `Lattice`, with every neighbour of their hexes added."""
    more = masks.copy()
    for here, there in (
        (np.s_[..., 1:], np.s_[..., :-1]),
        (np.s_[..., 1:, :], np.s_[..., :-1, :]),
        (np.s_[..., 1:, :-1], np.s_[..., :-1, 1:]),
    ):
        more[here] |= masks[there]
        more[there] |= masks[here]
    return more


@dataclass(frozen=True, eq=False)
class Loops:
    """Closed outlines, clockwise around what they hold. Loop n is `points[starts[n]:starts[n + 1]]`."""

    points: Floats
    starts: Ints

    @cached_property
    def _after(self) -> Ints:
        after = np.arange(1, len(self.points) + 1)
        after[self.starts[1:] - 1] = self.starts[:-1]
        return after

    @cached_property
    def _around(self) -> tuple[Floats, Floats]:
        before = np.empty_like(self.points)
        before[self._after] = self.points
        return before, self.points.take(self._after, 0)

    @property
    def edges(self) -> Floats:
        return np.hstack((self.points, self._around[1]))

    def part(self, first: int, last: int) -> "Loops":
        starts = self.starts[first : last + 1]
        return Loops(self.points[starts[0] : starts[-1]], starts - starts[0])

    def relaxed(self, share: float) -> "Loops":
        """The loops with the zigzag of the hexes' edges partly smoothed."""
        before, after = self._around
        return Loops(self.points * (1 - share) + (before + after) * (share / 2), self.starts)

    def rounded(self) -> "Loops":
        """The loops with every corner cut off."""
        before, after = self._around
        near = self.points * 0.75
        return Loops(np.hstack((near + before / 4, near + after / 4)).reshape(-1, 2), self.starts * 2)

    def inset(self, distance: float) -> "Loops":
        before, after = self._around
        along = after - before
        inward = along[:, ::-1] * (-distance, distance) / np.maximum(np.hypot(along[:, :1], along[:, 1:]), 1e-9)
        return Loops(self.points + inward, self.starts)

    def thinned(self, step: int) -> "Loops":
        """Every `step`th point, but at least six a loop."""
        lengths = np.diff(self.starts)
        steps = np.repeat(np.clip(lengths // 6, 1, step), lengths)
        kept = np.flatnonzero((np.arange(len(self.points)) - np.repeat(self.starts[:-1], lengths)) % steps == 0)
        return Loops(self.points[kept], np.searchsorted(kept, self.starts))


def wobbled(points: Floats, reach: float) -> Floats:
    """The loops, nudged as if drawn by hand. A nudge depends only on the place, so neighbouring pieces agree."""
    waves = np.sin(points @ np.array([[2.3, -3.1, 7.3, 5.9], [3.7, 2.1, -6.1, 8.3]]))
    nudges: Floats = waves[:, :2] + waves[:, 2:] * 0.7
    return points + nudges * reach


class Lattice:
    """Every `stride`th hex over a box, as arrays indexed [r, q], in which all layouts have the same neighbours."""

    def __init__(self, grid: Grid, box: Box, stride: int = 1) -> None:
        self.grid, self.box, self.stride = grid, box, stride
        left, top, width, height = box
        qs, rs = zip(
            *(grid.to_axial(x, y) for x in (left, left + width - 1) for y in (top, top + height - 1)), strict=True
        )
        self.q = np.arange(min(qs) // stride * stride, max(qs) + 1, stride)[None, :]
        self.r = np.arange(min(rs) // stride * stride, max(rs) + 1, stride)[:, None]
        self.columns, self.rows = grid.from_axial(self.q, self.r)

    def pick(self, cells: Cells, box: Box, shift: tuple[int, int] = (0, 0)) -> Cells:
        """The lattice's values from an array [row, column] over `box`, moved by an axial shift. Its rim extends out."""
        columns, rows = self.grid.from_axial(self.q - shift[0], self.r - shift[1])
        down = np.minimum(np.maximum(rows - box[1], 0), box[3] - 1)
        picked: Cells = cells.take(down * box[2] + np.minimum(np.maximum(columns - box[0], 0), box[2] - 1))
        return picked

    def within(self, box: Box) -> Mask:
        left, top, width, height = box
        columns, rows = self.columns, self.rows
        return ((columns >= left) & (columns < left + width)) & ((rows >= top) & (rows < top + height))

    def of(self, region: Region, shift: tuple[int, int] = (0, 0)) -> Mask:
        """Which hexes of the box are in a region that has moved by an axial shift."""
        left, top = self.grid.moved(self.box[:2], (-shift[0], -shift[1]))
        box = left - 2, top - 2, self.box[2] + 4, self.box[3] + 4
        mask, span = region.mask(*box), 1
        # Thin parts would fall between the samples of a coarse lattice.
        while span < self.stride:
            mask[span:] |= mask[:-span]
            mask[:, span:] |= mask[:, :-span]
            span *= 2
        return self.pick(mask, box, shift) & self.within(self.box)

    def centres(self, rs: Ints, qs: Ints) -> Floats:
        """The centres on the plane of the hexes at these indices into the arrays."""
        axial = np.empty((len(qs), 2))
        axial[:, 0], axial[:, 1] = qs * self.stride + self.q[0, 0], rs * self.stride + self.r[0, 0]
        return np.asarray(axial @ self.grid.axes)

    def outline(self, mask: Mask) -> Loops:
        return self.outlines(mask[None])[0]

    def outlines(self, masks: Mask) -> tuple[Loops, list[tuple[int, int]]]:
        """The loops of a stack of masks, traced in one pass, and the range of loops that belongs to each."""
        count, height, width = masks.shape[0], masks.shape[1] + 2, masks.shape[2] + 2
        padded = np.zeros((count, height, width), np.bool_)
        padded[:, 1:-1, 1:-1] = masks
        filled, hops = padded.ravel(), np.array([q + r * width for q, r in self.grid.steps.values()])
        cells = np.flatnonzero(padded & grown(~padded))
        bare = np.flatnonzero(~filled[cells[:, None] + hops])
        cell, side = cells[bare // 6], bare % 6
        # An edge leads to its hex's next side if that is bare too, and otherwise onto the neighbour there.
        turn = (side + 1) % 6
        beside = cell + hops[turn]
        following = np.where(filled[beside], beside * 6 + (side + 5) % 6, cell * 6 + turn)
        order, starts = _cycles(np.searchsorted(cell * 6 + side, following).tolist())
        cell, side = cell[order], side[order]
        layer, place = np.divmod(cell, height * width)
        points = self.centres(place // width - 1, place % width - 1) + np.array(self.grid.corners)[side] * self.stride
        firsts = np.searchsorted(layer[starts[:-1]], np.arange(count + 1))
        return Loops(points, starts), list(pairwise(firsts.tolist()))


def _cycles(following: list[int]) -> tuple[Ints, Ints]:
    order, starts = [], [0]
    for first, at in enumerate(following):
        if at >= 0:
            while at != first:
                order.append(at)
                following[at], at = -1, following[at]
            order.append(first)
            starts.append(len(order))
    return np.array(order, np.int64), np.array(starts)


def region_loops(grid: Grid, region: Region) -> Loops:
    if not region:
        return Loops(np.empty((0, 2)), np.zeros(1, np.int64))
    lattice = Lattice(grid, region.box)
    return lattice.outline(lattice.of(region))
