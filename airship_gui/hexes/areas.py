"""The regions that a gesture picks: a brush stroke, a lasso and a flood fill."""

from collections.abc import Sequence

import numpy as np

from airship_gui.hexes.grid import Grid, Hex, Point
from airship_gui.hexes.region import NOWHERE, Mask, Region


def stroke(grid: Grid, start: Hex, end: Hex, radius: int) -> Region:
    """Every hex of the map within `radius` of the line between two hexes."""
    left, top = grid.clamped((min(start[0], end[0]) - radius - 1, min(start[1], end[1]) - radius - 1))
    right, bottom = grid.clamped((max(start[0], end[0]) + radius + 1, max(start[1], end[1]) + radius + 1))
    span = np.arange(-radius, radius + 1)
    near_q, near_r = np.nonzero(np.abs(span[:, None] + span) <= radius)
    line = np.array(grid.line(start, end), dtype=np.int64)
    q, r = grid.to_axial(line[:, :1], line[:, 1:])
    columns, rows = grid.from_axial(q + near_q - radius, r + near_r - radius)
    inside = (columns >= left) & (columns <= right) & (rows >= top) & (rows <= bottom)
    mask = np.zeros((bottom - top + 1, right - left + 1), np.bool_)
    mask[rows[inside] - top, columns[inside] - left] = True
    return Region.of_mask(mask, left, top)


def lasso(grid: Grid, outline: Sequence[Point]) -> Region:
    """The hexes whose centres a freehand loop encloses. The loop may cross itself."""
    import shapely

    if len(outline) < 3:
        return NOWHERE
    loop = shapely.make_valid(shapely.Polygon(outline), method="structure", keep_collapsed=False)
    if loop.is_empty:
        return NOWHERE
    west, north, east, south = loop.bounds
    left, top = grid.clamped(grid.hex_at((west - 1, north - 1)))
    right, bottom = grid.clamped(grid.hex_at((east + 1, south + 1)))
    rows, columns = np.mgrid[top : bottom + 1, left : right + 1]
    return Region.of_mask(shapely.contains_xy(loop, *grid.centres(columns, rows)), left, top)


def flood(grid: Grid, alike: Mask, start: Hex) -> Region:
    """The connected patch of `alike` (the whole map, indexed [row, column]) around a hex."""
    from scipy import ndimage

    rows, columns = np.mgrid[: grid.rows, : grid.columns]
    q, r = grid.to_axial(columns, rows)
    q, r = q - q.min(), r - r.min()
    axial = np.zeros((r.max() + 1, q.max() + 1), np.bool_)
    axial[r, q] = alike
    patches = ndimage.label(axial, [[0, 1, 1], [1, 1, 1], [1, 1, 0]])[0][r, q]
    return Region.of_mask(alike & (patches == patches[start[1], start[0]]))


def encloses(grid: Grid, open_hexes: Mask, start: Hex) -> bool:
    """Whether the patch of `open_hexes` around a hex is shut in, away from every edge of the map."""
    left, top, width, height = flood(grid, open_hexes, start).box
    return min(left, top) > 0 and left + width < grid.columns and top + height < grid.rows
