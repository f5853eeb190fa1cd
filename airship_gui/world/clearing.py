"""The longest straight run that a ship of a given width has in a clearing, on each heading."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from airship_gui.hexes.grid import Point

HEADINGS = range(0, 180, 15)
# Lets a ship exactly as wide as the clearing fit, whatever the rounding.
_SLACK_FT = 1e-4


class ClearRun(NamedTuple):
    heading: int
    length_ft: int
    start: Point
    end: Point


@lru_cache(maxsize=256)
def clear_runs(outline: tuple[Point, ...], width_ft: float) -> tuple[ClearRun, ...]:
    """One run for each of `HEADINGS`; its length is 0 where the ship does not fit."""
    return tuple(_longest_run(outline, width_ft, heading) for heading in HEADINGS)


def _longest_run(outline: tuple[Point, ...], width_ft: float, heading: int) -> ClearRun:
    import shapely

    sine, cosine = math.sin(math.radians(heading)), math.cos(math.radians(heading))
    turn = np.array([[sine, cosine], [-cosine, sine]])
    corners = (np.array(outline) @ turn).round(6)
    # With the run along x, the ship's centre may be anywhere that its beam touches no edge.
    beam = np.array([0, width_ft / 2 - 2 * _SLACK_FT])
    following = np.roll(corners, -1, axis=0)
    swept = shapely.convex_hull(
        shapely.multipoints(np.stack([corners - beam, corners + beam, following + beam, following - beam], 1))
    )
    field = shapely.make_valid(shapely.Polygon(corners), method="structure", keep_collapsed=False)
    room = field.difference(shapely.union_all([band for band in shapely.get_parts(swept) if band.area]))
    # A chord's length changes linearly between corners, so the longest is level with one of them.
    levels = np.unique(shapely.get_coordinates(room)[:, 1, None] + np.array([-_SLACK_FT, _SLACK_FT]))
    west, east = corners[:, 0].min() - 1, corners[:, 0].max() + 1
    lines = shapely.linestrings(np.array([[(west, y), (east, y)] for y in levels]).reshape(-1, 2, 2))
    chords = shapely.get_parts(shapely.intersection(lines, room))
    lengths = shapely.length(chords)
    if not lengths.any():
        return ClearRun(heading, 0, outline[0], outline[0])
    ends = shapely.get_coordinates(chords[lengths.argmax()])
    start, end = (ends[ends[:, 0].argsort()[[0, -1]]] @ turn.T).tolist()
    return ClearRun(heading, math.floor(lengths.max() + 0.01), (start[0], start[1]), (end[0], end[1]))
