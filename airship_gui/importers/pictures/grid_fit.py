"""Hexes laid over a picture: to cover it, from clicked centres, or from its scale bar.

Positions are in the picture's pixels, from the top left corner of its top left pixel.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from airship_gui.errors import Refusal
from airship_gui.hexes.grid import LINE_SPACING, MOST_SIDE, Floats, Grid, Hex, Layout, Point
from airship_gui.importers.findings import layout_from
from airship_gui.rules.rulebook import USUAL_HEX_MILES
from airship_gui.values import Exact
from airship_gui.world.picture import Alignment

Size: TypeAlias = tuple[int, int]
_LEAST_STEP, _MOST_STEP = 1, 100_000
# Printed hexes are rarely regular, but they are never this many times too wide or too high.
_MOST_STRETCH = 2


@dataclass(frozen=True)
class GridFit:
    grid: Grid
    alignment: Alignment

    def centre(self, hex: Hex) -> Point:
        (x, y), (across, down) = self.grid.centre(hex), self.alignment.pixels_per_unit(self.grid)
        return self.alignment.x + x * across, self.alignment.y + y * down

    def hex_at(self, pixel: Point) -> Hex:
        across, down = self.alignment.pixels_per_unit(self.grid)
        return self.grid.hex_at(((pixel[0] - self.alignment.x) / across, (pixel[1] - self.alignment.y) / down))

    def part(self, first: Hex, columns: int, rows: int) -> "GridFit":
        """The same hexes, numbered from `first`, which may be off the map."""
        alignment = Alignment(*self.centre(first), self.alignment.column_step, self.alignment.row_step)
        return GridFit(Grid(columns, rows, layout_from(self.grid.layout, first)), alignment)


def covering(size: Size, layout: Layout, alignment: Alignment) -> GridFit:
    """The same hexes, renumbered so that the map holds every one whose centre is on the picture."""
    steps = alignment.column_step, alignment.row_step
    if not all(_LEAST_STEP <= step <= _MOST_STEP for step in steps) or not abs(alignment.x) + abs(alignment.y) < 1e9:
        raise Refusal(f"A hex should be from {_LEAST_STEP} to {_MOST_STEP:,} pixels wide, and near the picture.")
    given = GridFit(Grid(1, 1, layout), alignment)
    origin, shifted = given.centre((0, 0)), given.centre((1, 0) if given.grid.flat_topped else (0, 1))
    first, counts = [], []
    for axis, staggered in enumerate((not given.grid.flat_topped, given.grid.flat_topped)):
        starts = (origin[axis], shifted[axis]) if staggered else (origin[axis],)
        first.append(math.ceil(-max(starts) / steps[axis]))
        counts.append(max(1, math.ceil((size[axis] - min(starts)) / steps[axis]) - first[-1]))
    if max(counts) > MOST_SIDE:
        raise Refusal(
            f"That would make the map {counts[0]:,}×{counts[1]:,} hexes, and the limit is {MOST_SIDE:,}×{MOST_SIDE:,}."
        )
    return given.part((first[0], first[1]), *counts)


def _steps(across: float, down: float, layout: Layout) -> Point:
    """From pixels for each unit of the grid's plane."""
    return (across * LINE_SPACING, down) if layout.endswith("q") else (across, down * LINE_SPACING)


def _pixels(points: Sequence[Point]) -> Floats:
    pixels = np.array(points, float)
    if len(pixels) < 2 or not (np.abs(pixels) < 1e9).all() or math.dist(points[0], points[1]) < 1:
        raise Refusal("Mark at least two different points on the picture.")
    return pixels


def fit_from_scale_bar(
    size: Size, start: Point, end: Point, miles: float, layout: Layout = "odd-q", hex_miles: Exact = USUAL_HEX_MILES
) -> GridFit:
    """Regular hexes, for a picture with no grid."""
    length = math.dist(*_pixels([start, end]))
    if not 0 < miles < math.inf:
        raise Refusal("The scale bar should be more than 0 miles long.")
    unit = length / miles * hex_miles
    across, down = _steps(unit, unit, layout)
    # Shifted lines start half a step away, which must not leave a sliver of a row outside them.
    inset = 0.75 if layout.startswith("even") else 0.25
    corner = (across / 2, down * inset) if layout.endswith("q") else (across * inset, down / 2)
    return covering(size, layout, Alignment(*corner, across, down))


def fit_from_numbered(size: Size, centres: Sequence[Point], hexes: Sequence[Hex], layout: Layout) -> GridFit:
    """From the centres of hexes whose columns and rows are known. In a single line, they are taken as regular."""
    pixels = _pixels(centres)
    plane = np.array([Grid(1, 1, layout).centre(hex) for hex in hexes])
    spread, moved = plane - plane.mean(axis=0), pixels - pixels.mean(axis=0)
    weights, products = (spread**2).sum(axis=0), (spread * moved).sum(axis=0)
    if weights.sum() < 0.01:
        raise Refusal("Mark the centres of different hexes.")
    # A click's error would swamp the step along an axis on which the points barely differ.
    measured = weights > weights.max() / 100
    scale = np.where(measured, products / np.maximum(weights, 1e-9), products.sum() / weights.sum())
    if scale.min() <= 0 or scale.max() > _MOST_STRETCH * scale.min():
        raise Refusal("Those points cannot be the centres of those hexes. Check their numbers and the layout.")
    x, y = (pixels.mean(axis=0) - plane.mean(axis=0) * scale).tolist()
    return covering(size, layout, Alignment(x, y, *_steps(float(scale[0]), float(scale[1]), layout)))


def fit_from_centres(size: Size, centres: Sequence[Point]) -> GridFit:
    """From the centres of two neighbouring hexes, then of any others, each of which sharpens the fit.

    Hexes are counted by the fit so far, so each should be at most a few times further off than the one before.
    """
    pixels = _pixels(centres)
    east, south = (pixels[1] - pixels[0]).tolist()
    bearing = round(math.degrees(math.atan2(east, -south)) / 30) * 30 % 360
    layout: Layout = "odd-r" if bearing % 60 else "odd-q"
    grid = Grid(1, 1, layout)
    hexes = [(0, 0), grid.moved((0, 0), grid.steps[bearing])]
    fit = fit_from_numbered(size, centres[:2], hexes, layout)
    for count in range(3, len(centres) + 1):
        hexes = [fit.hex_at(centre) for centre in centres[:count]]
        fit = fit_from_numbered(size, centres[:count], hexes, fit.grid.layout)
    return fit


def keeping_numbers(fit: GridFit, grid: Grid, origin: Point | None = None) -> GridFit:
    """The hexes of `fit`, numbered for a map in play: in its layout if they can be, and with no fewer of them.

    Its first hex stays as near as it can to `origin`, where that lay on the picture before.
    """
    first: Hex = (0, 0)
    if fit.grid.flat_topped == grid.flat_topped:
        origin = origin or fit.centre(first)
        column, row = fit.hex_at(origin)
        near = [(column + across, row + down) for across in (-1, 0, 1) for down in (-1, 0, 1)]
        alike = [hex for hex in near if layout_from(fit.grid.layout, hex) == grid.layout]
        first = min(alike, key=lambda hex: round(math.dist(fit.centre(hex), origin), 3))
    columns, rows = max(grid.columns, fit.grid.columns - first[0]), max(grid.rows, fit.grid.rows - first[1])
    return fit.part(first, min(columns, MOST_SIDE), min(rows, MOST_SIDE))


def spread_over(size: Size, grid: Grid) -> GridFit:
    """A map's own hexes, regular, and as large as the picture holds."""
    left, top, right, bottom = grid.bounds
    unit = max(min(size[0] / (right - left), size[1] / (bottom - top)), _LEAST_STEP)
    x, y = (size[0] - (left + right) * unit) / 2, (size[1] - (top + bottom) * unit) / 2
    return GridFit(grid, Alignment(x, y, *_steps(unit, unit, grid.layout)))


def in_layout(fit: GridFit, layout: Layout) -> GridFit:
    """Hexes of the same size around the same first centre."""
    steps = fit.alignment.column_step, fit.alignment.row_step
    grid = Grid(fit.grid.columns, fit.grid.rows, layout)
    if grid.flat_topped != fit.grid.flat_topped:
        steps = steps[1], steps[0]
    return GridFit(grid, Alignment(fit.alignment.x, fit.alignment.y, *steps))
