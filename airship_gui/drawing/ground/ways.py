"""Rivers, roads, trails and borders, as smooth lines."""

from typing import get_args

import numpy as np

from airship_gui.drawing.caches import by_identity
from airship_gui.drawing.outlines import wobbled
from airship_gui.drawing.surface import Surface, centres_of, dashes
from airship_gui.hexes.grid import Floats, Grid
from airship_gui.hexes.region import Mask
from airship_gui.world.hex_map import HexMap, Way, WayKind

_LEAST_SCALE = 1.5


def _either_side(points: Floats, joined: Mask) -> tuple[Floats, Floats]:
    before = np.where(np.roll(joined, 1, 0), np.roll(points, 1, 0), points)
    return before, np.where(joined, np.roll(points, -1, 0), points)


def _centre_line(ways: list[Way], grid: Grid) -> tuple[Floats, Mask]:
    """The points of all the ways as one array, and which neighbouring points belong to the same way."""
    paths = [way.hexes if grid.path_length(way.hexes) < len(way.hexes) else grid.path(way.hexes) for way in ways]
    points = centres_of(grid, [hex for path in paths for hex in path])
    joined = np.ones((len(points), 1), np.bool_)
    joined[np.cumsum([len(path) for path in paths]) - 1] = False
    # Ironing out the zigzag keeps each point within its hex, and leaves the ends where they are.
    before, after = _either_side(points, joined)
    return np.where(joined & np.roll(joined, 1, 0), points * 0.6 + (before + after) * 0.2, points), joined


def _segments(points: Floats, joined: Mask, roundings: int, wobble: float) -> Floats:
    for rounding in range(roundings):
        before, after = _either_side(points, joined)
        points = np.hstack((points * 0.75 + before / 4, points * 0.75 + after / 4)).reshape(-1, 2)
        joined = np.hstack((np.ones_like(joined), joined)).reshape(-1, 1)
        if rounding == 0:
            points = wobbled(points, wobble)
    return np.hstack((points, np.roll(points, -1, 0)))[joined[:, 0]]


@by_identity
def _centre_lines(ways: tuple[Way, ...], grid: Grid) -> dict[tuple[WayKind, bool], tuple[Floats, Mask]]:
    """The ways' centre lines, by kind and by whether they are hidden."""
    return {
        (kind, hidden): _centre_line(alike, grid)
        for kind in get_args(WayKind)
        for hidden in (False, True)
        if (alike := [way for way in ways if (way.kind, way.hidden) == (kind, hidden)])
    }


@by_identity
def _lines(ways: tuple[Way, ...], detail: tuple[Grid, int]) -> dict[tuple[WayKind, bool], Floats]:
    grid, roundings = detail
    lines = _centre_lines(ways, grid).items()
    return {key: _segments(*line, roundings, 0.07 if key[0] == "river" else 0.025) for key, line in lines}


def paint_ways(surface: Surface, map: HexMap, for_players: bool, *kinds: WayKind) -> None:
    scale = surface.scale
    if scale < _LEAST_SCALE:
        return
    roundings = (scale >= 6) + (scale >= 15) + (scale >= 45)
    for (kind, hidden), edges in _lines(map.ways, (map.grid, roundings)).items():
        if kind not in kinds or (hidden and for_players):
            continue
        width = min(scale * 0.055, 2.2 + scale * 0.012)
        if hidden or kind in ("trail", "border"):
            edges = edges[::2] if roundings > 1 else dashes(edges)
        if kind == "river":
            if scale >= 12:
                surface.lines(edges, "#5585a0", width * 1.3 + 1.2)
            surface.lines(edges, "#a6cfdf" if scale >= 12 else "#6fa2bd", max(width * 1.3 - 0.3, 1 / surface.ratio))
        elif kind == "road":
            if scale >= 12:
                surface.lines(edges, "#f4ecd2", width + 2)
            surface.lines(edges, "#94704a" if scale >= 6 else "#b09770", max(width, 1 / surface.ratio))
        else:
            surface.lines(edges, "#8a6844" if kind == "trail" else "#a3486b", max(width * 0.8, 1 / surface.ratio))
