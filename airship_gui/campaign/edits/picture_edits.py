"""Laying a picture under a campaign's hexes, which may change how many there are and how they lie."""

from dataclasses import replace
from itertools import groupby

import numpy as np

from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.consistency import check
from airship_gui.errors import Refusal
from airship_gui.hexes.grid import Grid, Hex
from airship_gui.world.hex_map import HexMap, Numbering, Way
from airship_gui.world.picture import Picture
from airship_gui.world.terrain import TERRAIN_CODES, Terrain

_BLANK = TERRAIN_CODES["blank"]


def blank_campaign(grid: Grid) -> Campaign:
    return Campaign(map=HexMap(grid.columns, grid.rows, grid.layout, Terrain.filled(grid.columns, grid.rows, "blank")))


def with_picture(campaign: Campaign, picture: Picture, grid: Grid, numbering: Numbering) -> Campaign:
    """Everything keeps its column and row. Ask `side_effects` first: it says what another grid would cost."""
    map = replace(campaign.map, picture=picture, numbering=numbering)
    if grid != map.grid:
        _check_play(campaign, grid)
        map = replace(
            map,
            columns=grid.columns,
            rows=grid.rows,
            layout=grid.layout,
            terrain=Terrain.of(map.terrain.window(0, 0, grid.columns, grid.rows, _BLANK)),
            places=tuple(place for place in map.places if grid.holds(place.hex)),
            ways=tuple(piece for way in map.ways for piece in _pieces_on(grid, map.grid, way)),
        )
    if map == campaign.map:
        return campaign
    check(changed := replace(campaign, map=map), campaign)
    return changed


def without_picture(campaign: Campaign) -> Campaign:
    return replace(campaign, map=replace(campaign.map, picture=None))


def side_effects(campaign: Campaign, grid: Grid) -> list[str]:
    """Sentences on what this grid would cut off or bend. One that would strand the game in play is refused."""
    map, effects = campaign.map, []
    if grid == map.grid:
        return []
    _check_play(campaign, grid)
    painted = map.terrain.codes() != _BLANK
    counts = {
        "painted hex": np.count_nonzero(painted) - np.count_nonzero(painted[: grid.rows, : grid.columns]),
        "place": sum(not grid.holds(place.hex) for place in map.places),
        "river, road or border": sum(not all(grid.holds(hex) for hex in way.hexes) for way in map.ways),
    }
    plurals = "painted hexes", "places", "rivers, roads or borders"
    cut = [f"{n:,} {one if n == 1 else many}" for (one, n), many in zip(counts.items(), plurals, strict=True) if n]
    if cut:
        effects.append(f"The map's new edge cuts off {', '.join(cut)}.")
    drawn = painted.any() or map.ways or campaign.zones or any(ship.waypoints for ship in campaign.ships)
    if grid.layout != map.layout and drawn:
        effects.append("Hexes get other neighbours in this layout, so terrain, weather and courses change shape.")
    return effects


def _pieces_on(grid: Grid, old: Grid, way: Way) -> list[Way]:
    if all(map(grid.holds, way.hexes)):
        return [way]
    runs = (tuple(run) for held, run in groupby(old.path(way.hexes), grid.holds) if held)
    return [replace(way, hexes=run) for run in runs if len(run) > 1]


def _check_play(campaign: Campaign, grid: Grid) -> None:
    old = campaign.map.grid
    needed: list[tuple[str, Hex]] = [(f"The airfield “{field.name}”", field.hex) for field in campaign.airfields]
    needed += [("A note", note.hex) for note in campaign.notes]
    for ship in campaign.ships:
        kept = (hex for course in ship.alternatives for hex in course.waypoints)
        needed += [(f"A course of “{ship.name}”", hex) for hex in (*ship.waypoints, *kept)]
    voyages = *campaign.voyages, *(entry.voyage for entry in campaign.journal)
    flown = {line.ship.waypoints for voyage in voyages for line in voyage.log if line.ship}
    needed += [("A logged voyage", hex) for waypoints in flown for hex in old.path(waypoints)]
    # A rewind brings back the courses that a ship kept then.
    logged = (course for voyage in voyages for line in voyage.log if line.ship for course in line.ship.alternatives)
    needed += [("A course kept on a logged voyage", hex) for course in logged for hex in course.waypoints]
    if stranded := next(((what, hex) for what, hex in needed if not grid.holds(hex)), None):
        columns, rows = (max(hex[axis] for _, hex in needed) + 1 for axis in (0, 1))
        raise Refusal(
            f"{stranded[0]} would be off the map at {campaign.map.label(stranded[1])}. "
            f"Keep at least {columns:,} columns and {rows:,} rows."
        )
    if flown and grid.layout != old.layout:
        raise Refusal("The hexes cannot change their layout, because voyages have been flown on them.")
    # Along the map's edge a straight line takes the hex that is on the map, so even a larger map can bend it.
    if any(grid.path(waypoints) != old.path(waypoints) for waypoints in flown):
        raise Refusal(f"A logged voyage follows the map's edge, so keep {old.columns:,} columns and {old.rows:,} rows.")
