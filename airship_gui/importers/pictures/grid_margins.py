"""Drops the hexes that cover only the margin round a printed grid, so that hex [0, 0] is the first printed one."""

import numpy as np
from scipy import ndimage

from airship_gui.hexes.grid import Floats, Hex
from airship_gui.importers.pictures.grid_fit import GridFit, Size, covering
from airship_gui.importers.pictures.grid_lines import ALONG_EDGE, EDGE_HALVES, EDGE_MIDDLES, Lattice, Planes
from airship_gui.world.picture import Alignment

# A wider stretch with no lines is part of the map, such as a sea that the grid is not printed on.
_MOST_MARGIN = 2
_MOST_SAMPLED = 40
# Of the usual contrast of an edge.
_UNPRINTED = 0.15
# The bearing that each edge faces, and the opposite one.
_FACING = ((180, 0), (120, 300), (60, 240))


def _contrast(planes: Planes, fit: GridFit, hexes: list[Hex], inner: tuple[range, range]) -> float:
    """Of the edges on the picture that these hexes do not share with the inner ones."""
    steps = np.array([fit.alignment.column_step, fit.alignment.row_step])
    aside = min(max(8, 0.14 * steps[1]), 0.3 * steps[1])
    samples: list[Floats] = []
    for plane, middle, half, bearings in zip(planes, EDGE_MIDDLES, EDGE_HALVES, _FACING, strict=True):
        normal = middle * steps / np.hypot(*middle * steps)
        for sign, bearing in zip((1, -1), bearings, strict=True):
            beyond = [fit.grid.moved(hex, fit.grid.steps[bearing]) for hex in hexes]
            own = [hex for hex, (x, y) in zip(hexes, beyond, strict=True) if x not in inner[0] or y not in inner[1]]
            centres = np.array([fit.centre(hex) for hex in own]).reshape(-1, 1, 2)
            points = (centres + (sign * middle + ALONG_EDGE[:, None] * half) * steps).reshape(-1, 2) - 0.5
            points = points[((points >= 0) & (points <= np.array(plane.shape[::-1]) - 1)).all(axis=1)]
            shifts = np.array([-aside, -aside / 4, 0, aside / 4, aside])[:, None, None] * normal
            levels = ndimage.map_coordinates(plane, (points + shifts).T[::-1], order=1, mode="nearest")
            samples.append(levels[:, 1:4].mean(axis=1) - levels[:, ::4].mean(axis=1))
    seen = np.concatenate(samples)
    return float(seen.mean()) if seen.size else 0


def _some(lines: range) -> range:
    # An odd stride takes in both shifted and unshifted lines.
    return lines[:: len(lines) // _MOST_SAMPLED | 1]


def _trimmed(planes: Planes, fit: GridFit) -> GridFit:
    columns, rows = range(fit.grid.columns), range(fit.grid.rows)
    usual = _contrast(planes, fit, [(x, y) for x in _some(columns) for y in _some(rows)], (range(0), range(0)))
    spans = [columns, rows]
    for axis, end in ((0, 0), (0, -1), (1, 0), (1, -1)):
        kept = spans.copy()
        for _ in range(min(_MOST_MARGIN + 1, len(spans[axis]) - 1)):
            line, inner = kept[axis][end], kept.copy()
            inner[axis] = kept[axis][:-1] if end else kept[axis][1:]
            hexes = [(each, line) if axis else (line, each) for each in kept[1 - axis]]
            if _contrast(planes, fit, hexes, (inner[0], inner[1])) > _UNPRINTED * usual:
                spans = kept
                break
            kept = inner
    return fit.part((spans[0].start, spans[1].start), len(spans[0]), len(spans[1]))


def printed_hexes(planes: Planes, lattice: Lattice) -> GridFit:
    """Rows can zigzag up or down from the first column. The right way is the one that needs fewer hexes."""
    size: Size = planes.shape[2], planes.shape[1]
    fits = [_trimmed(planes, covering(size, layout, Alignment(*lattice))) for layout in ("odd-q", "even-q")]
    return min(fits, key=lambda fit: (fit.grid.columns * fit.grid.rows, fit.grid.layout != "odd-q"))
