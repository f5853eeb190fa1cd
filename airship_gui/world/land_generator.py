"""A map that looks like a land, from a seed: coasts, ranges, and what grows between them."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from airship_gui.bundled import read_table
from airship_gui.errors import Refusal
from airship_gui.hexes.grid import LINE_SPACING, MOST_SIDE, Grid, Layout
from airship_gui.world.chance import Chance, Field, ranked
from airship_gui.world.hex_map import HexMap
from airship_gui.world.land_places import Namer, farmed, region_names, settlements
from airship_gui.world.land_ways import rivers, roads
from airship_gui.world.terrain import TERRAIN_CODES, Codes, Terrain


class LandStyle(NamedTuple):
    """The figures are explained in resources/lands.toml."""

    sea: float
    lakes: float
    mountains: float
    hills: float
    grain: float
    rim: float
    warmth: list[float]
    rain: list[float]


class Relief(NamedTuple):
    """`rugged` ranks the land from 0, the flattest, to 1. `height` is 0 on water and rises about 1 a hex."""

    rugged: Field
    height: Field


_TABLE = read_table("lands")
_STYLES = {name: LandStyle(**figures) for name, figures in _TABLE["styles"].items()}
LAND_STYLES: tuple[str, ...] = tuple(_STYLES)


def _side(grid: Grid) -> float:
    return max(12.0, math.sqrt(grid.columns * grid.rows))


def _feature_width(grid: Grid) -> float:
    """Of a range or a forest, in hexes. A bigger map has more of them, and only somewhat bigger ones."""
    return 1.5 * math.sqrt(_side(grid))


def _across(count: int) -> Field:
    """From −1 to 1."""
    return (2 * np.arange(count, dtype=np.float32) + 1) / np.float32(count) - 1


def _relief(grid: Grid, style: LandStyle, chance: Chance) -> Relief:
    from scipy import ndimage

    x, y = _across(grid.columns), _across(grid.rows)[:, None]
    # The sea lies more to one side, so that the land runs off the map on the other.
    x, y = x + np.float32(chance.share() - 0.5) / 2, y + np.float32(chance.share() - 0.5) / 2
    crust = chance.noise(grid, max(3.0, _side(grid) * style.grain), 1.2, 0.66)
    crust -= np.float32(style.rim) * (x * x + y * y)
    coast = (ranked(crust) - np.float32(style.sea)) / np.float32(1 - style.sea)
    # Where a noise crosses zero it draws long winding lines, which become the crests.
    width = _feature_width(grid)
    crests = -np.abs(chance.noise(grid, width * 1.1, 2, 0.45))
    crests += chance.noise(grid, width, 1.5, 0.5) * np.float32(0.28) + np.minimum(coast, np.float32(0.5)) / 2
    rugged = ranked(crests, coast > 0)
    # Far from the sea, the lowest ground holds lakes for the rivers to reach.
    land = (coast > 0) & ~((rugged < style.lakes) & (coast > 0.3))
    # Land that rises with its distance from water has few hollows to trap a river.
    spacing = (1, LINE_SPACING) if grid.flat_topped else (LINE_SPACING, 1)
    inland = np.asarray(ndimage.distance_transform_edt(land, sampling=spacing), np.float32)
    return Relief(rugged, (inland + land * rugged * rugged * np.float32(width * 0.7)).astype(np.float32))


def _cover(grid: Grid, style: LandStyle, relief: Relief, chance: Chance) -> Codes:
    (rugged, height), width = relief, _feature_width(grid)
    land = height > 0
    (north, south), (driest, wettest) = style.warmth, style.rain
    damp = chance.noise(grid, width * 0.5, 1.2, 0.62)
    # Rain falls on slopes, and less of it reaches the interior.
    damp += rugged * np.float32(0.25) - np.minimum(height / np.float32(width * 6), np.float32(0.3))
    rain = driest + (wettest - driest) * ranked(damp, land)
    latitude = (_across(grid.rows)[:, None] + 1) / 2
    warmth = north + (south - north) * latitude + chance.noise(grid, width, 2.5) / 7 - (rugged - 0.5) / 9
    peaks, foothills = rugged > 1 - style.mountains, rugged > 1 - style.mountains - style.hills
    wooded = rain > 0.6
    # The first that fits a hex wins.
    kinds = {
        "water": ~land,
        "volcano": peaks & (warmth > 0.65) & (chance.scatter(grid.rows, grid.columns) > 0.88),
        "mountains": peaks,
        "ice": warmth < 0.06,
        "badlands": foothills & (rain < 0.14),
        "hills": foothills,
        "tundra": warmth < np.where(wooded, 0.12, 0.24),
        "swamp": (rain > 0.72) & (height < width * 0.28),
        "taiga": wooded & (warmth < 0.36),
        "jungle": wooded & (warmth > 0.72),
        "forest": wooded,
        "desert": (rain < 0.22) & (warmth > 0.6),
    }
    codes = np.select(list(kinds.values()), [np.uint8(TERRAIN_CODES[name]) for name in kinds], TERRAIN_CODES["plains"])
    return codes.astype(np.uint8)


def generate_land(columns: int, rows: int, layout: Layout, seed: int, style: str = "continent") -> HexMap:
    if style not in _STYLES:
        raise Refusal(f"“{style}” is not a style of land; use one of {', '.join(LAND_STYLES)}.")
    if not (1 <= columns <= MOST_SIDE and 1 <= rows <= MOST_SIDE):
        raise Refusal(f"A map should have from 1 to {MOST_SIDE:,} columns and rows.")
    grid, figures, chance = Grid(columns, rows, layout), _STYLES[style], Chance("land", style, seed)
    relief = _relief(grid, figures, chance)
    codes, namer = _cover(grid, figures, relief, chance), Namer(chance, **_TABLE["names"])
    streams = tuple(
        replace(river, name=namer.name("river"))
        for river in rivers(grid, codes, relief.height, figures.rain[1], chance)
    )
    places = settlements(grid, codes, streams, namer, chance)
    codes = farmed(grid, codes, places, chance)
    return HexMap(
        columns,
        rows,
        layout,
        Terrain.of(codes),
        places=places + region_names(grid, codes, places, namer, chance),
        ways=streams + roads(grid, codes, places, streams, chance),
    )
