"""Finds the hex grid that is printed on a picture. It imports scipy, so import it late."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from airship_gui.hexes.grid import MOST_SIDE, Grid, Layout
from airship_gui.importers.pictures.grid_fit import GridFit, covering
from airship_gui.importers.pictures.grid_lines import (
    Lattice,
    Match,
    Pixels,
    Planes,
    best_match,
    edge_planes,
    responses,
    shrunk,
)
from airship_gui.importers.pictures.grid_margins import printed_hexes
from airship_gui.importers.pictures.grid_spacing import (
    LEAST_STEP,
    Spacing,
    likely_steps,
    likeness,
    repeats_as_hexes,
    sharpened,
    straightened,
)
from airship_gui.world.picture import Alignment

_OVERVIEW_PIXELS = 1_000_000
_CLOSE_UP_SIDE = 700
# A grid's weakest edge stands this many standard deviations above chance, and above the rest of its hex.
_LEAST_SIGNIFICANCE, _LEAST_RELIEF = 5.0, 1.8
# Waves and hatching repeat too, but not with all three edges alike.
_LEAST_BALANCE = 0.3
# Grids closer in size than this are rival readings of the same lines.
_RIVALS = 1.6
# Of two grids, the finer is meant, unless its lines are less than this share as plain.
_LEAST_SHARE = 0.1
# No line's contrast is much above a half.
_PLAIN = _LEAST_SHARE / 2
_PATCH_HEXES, _PATCH_STEP = 5, 60
_TRANSPOSED: dict[Layout, Layout] = {"odd-q": "odd-r", "even-q": "even-r"}


class _View(NamedTuple):
    """A part of the picture, shrunk by a whole factor."""

    factor: int
    left: int
    top: int
    width: int
    height: int


class _Sighting(NamedTuple):
    """In the picture's own pixels, transposed if the hexes are pointy."""

    lattice: Lattice
    contrast: float
    pointy: bool
    view: _View
    spacing: Spacing


def find_grid(image: Pixels) -> GridFit | None:
    """`image` is indexed [row, column] or [row, column, colour]; a fourth channel is ignored, and it is not copied.

    The result covers the picture, but for a margin of up to two hexes on which no grid is printed.
    """
    image = image[:, :, None] if image.ndim == 2 else image[:, :, :3]
    height, width = image.shape[:2]
    factor = max(1, round(math.sqrt(width * height / _OVERVIEW_PIXELS)))
    if min(width, height) // factor < 4 * LEAST_STEP:
        return None
    overview = shrunk(image, factor)
    sightings = _sightings(overview, _View(factor, 0, 0, width, height))
    for view in _close_ups(factor, width, height):
        # Closer in, only hexes that were too small or too faint to see can be new.
        if any(each.lattice.down < 3 * LEAST_STEP * view.factor for each in sightings):
            break
        part = image[view.top : view.top + view.height, view.left : view.left + view.width]
        sightings += _sightings(shrunk(part, view.factor), view)
    if not sightings:
        return None
    plainest = max(each.contrast for each in sightings)
    fair = [each for each in sightings if each.contrast >= _LEAST_SHARE * plainest]
    finest = min(each.lattice.down for each in fair)
    rivals = [each for each in fair if each.lattice.down < _RIVALS * finest]
    best = max(rivals, key=lambda each: each.contrast)
    if best.pointy:
        fit = _fitted(image.swapaxes(0, 1), overview.swapaxes(1, 2), factor, best)
        return fit and _transposed(fit)
    return _fitted(image, overview, factor, best)


def _close_ups(factor: int, width: int, height: int) -> list[_View]:
    views = []
    while factor > 1:
        factor = max(1, round(factor / 3))
        across, down = min(width, _CLOSE_UP_SIDE * factor), min(height, _CLOSE_UP_SIDE * factor)
        views.append(_View(factor, (width - across) // 2, (height - down) // 2, across, down))
    return views


def _sightings(colors: Planes, view: _View) -> list[_Sighting]:
    turned = _View(view.factor, view.top, view.left, view.height, view.width)
    return [
        _Sighting(match.lattice.scaled(seen.factor, seen.left, seen.top), match.contrast, pointy, seen, spacing)
        for pointy, planes, seen in ((False, colors, view), (True, colors.swapaxes(1, 2), turned))
        for match, spacing in _matches(edge_planes(np.ascontiguousarray(planes)))
    ]


def _matches(planes: Planes) -> Iterator[tuple[Match, Spacing]]:
    alike = likeness(planes)
    finest, plainest = math.inf, 0.0
    for steps in sorted(likely_steps(alike), key=lambda steps: steps[1]):
        # A coarser grid can matter only if the one found is very faint.
        if steps[1] > _RIVALS * finest and plainest > _PLAIN:
            return
        spacing = sharpened(alike, *steps)
        if not repeats_as_hexes(alike, spacing):
            continue
        straight = straightened(planes, spacing)
        match = best_match(straight, spacing.across, spacing.down)
        if match.relief >= _LEAST_RELIEF and match.balance >= _LEAST_BALANCE:
            # Folded at steps that fit nothing, the same lines show what chance alone gives.
            chance = responses(planes, spacing.across * 1.137, spacing.down * 0.883).std(axis=(1, 2)).max()
            if match.contrast > _LEAST_SIGNIFICANCE * chance:
                finest, plainest = min(finest, spacing.down), max(plainest, match.contrast)
                yield match, spacing


def _fitted(image: Pixels, overview: Planes, factor: int, sighting: _Sighting) -> GridFit | None:
    lattice = sighting.lattice if factor == 1 else _surveyed(image, sighting)
    height, width = image.shape[:2]
    if max(width / lattice.across, height / lattice.down) > MOST_SIDE - 2:
        return None
    if lattice.down < LEAST_STEP * factor:
        return covering((width, height), "odd-q", Alignment(*lattice))
    planes = straightened(edge_planes(np.ascontiguousarray(overview)), sighting.spacing)
    fit = printed_hexes(planes, lattice.scaled(1 / factor))
    return GridFit(fit.grid, Alignment(fit.alignment.x * factor, fit.alignment.y * factor, *lattice[2:]))


def _surveyed(image: Pixels, sighting: _Sighting) -> Lattice:
    """Corrects a lattice by patches seen in more detail, working outward so that it never slips by a hex."""
    lattice, view = sighting.lattice, sighting.view
    factor = max(1, min(view.factor, round(lattice.down / _PATCH_STEP)))
    size = np.array(image.shape[1::-1])
    side = np.minimum(max(round(_PATCH_HEXES * lattice.down), 160 * factor), size)
    middle, reach = np.array([view.left + view.width / 2, view.top + view.height / 2]), max(view[3:]) / 2
    visited: set[tuple[int, int]] = set()
    # For each patch: a hex's place in steps from the lattice's origin, where it was seen, and how plainly.
    rows: list[tuple[float, float, float, float, float]] = []
    while True:
        for direction in np.ndindex(3, 3):
            left, top = np.clip(middle + (np.array(direction) - 1) * reach - side / 2, 0, size - side).astype(int)
            if (left, top) not in visited:
                visited.add((left, top))
                planes = edge_planes(shrunk(image[top : top + side[1], left : left + side[0]], factor))
                match = best_match(planes, lattice.across / factor, lattice.down / factor)
                rows += _observed(
                    lattice, match, match.lattice.scaled(factor, left, top), left + side[0] / 2, top + side[1] / 2
                )
        lattice = _regressed(lattice, rows)
        if reach >= size.max() / 2:
            return lattice
        reach *= 2.5


def _observed(
    lattice: Lattice, match: Match, seen: Lattice, x: float, y: float
) -> list[tuple[float, float, float, float, float]]:
    """Of the hex nearest a patch's middle. Nothing if the patch shows no grid, or one far from that expected."""
    found, expected = (GridFit(Grid(1, 1, "odd-q"), Alignment(*each)) for each in (seen, lattice))
    centre = found.centre(found.hex_at((x, y)))
    column, row = expected.hex_at(centre)
    if match.relief < _LEAST_RELIEF or math.dist(centre, expected.centre((column, row))) > lattice.down / 6:
        return []
    return [(column, row + column % 2 / 2, *centre, match.contrast)]


def _regressed(lattice: Lattice, rows: list[tuple[float, float, float, float, float]]) -> Lattice:
    if len(rows) < 3:
        return lattice
    columns, lines, xs, ys, weights = np.array(rows).T
    # Patches that nearly coincide say less about a step than the first sighting did.
    across, x = np.polyfit(columns, xs, 1, w=weights) if np.ptp(columns) > 2 else (lattice.across, lattice.x)
    down, y = np.polyfit(lines, ys, 1, w=weights) if np.ptp(lines) > 2 else (lattice.down, lattice.y)
    return Lattice(float(x), float(y), float(across), float(down))


def _transposed(fit: GridFit) -> GridFit:
    grid, at = fit.grid, fit.alignment
    turned = Grid(grid.rows, grid.columns, _TRANSPOSED[grid.layout])
    return GridFit(turned, Alignment(at.y, at.x, at.row_step, at.column_step))
