"""Rivers and roads for a generated land."""

import math
from collections.abc import Callable, Iterator, Sequence
from heapq import heappop, heappush

import numpy as np

from airship_gui.hexes.grid import Grid, Hex
from airship_gui.world.chance import Chance, Field
from airship_gui.world.hex_map import Place, Way
from airship_gui.world.terrain import TERRAIN_CODES, TERRAIN_KINDS, Codes

MOST_RIVERS = 120
MOST_ROADS = 80
_LAND_PER_RIVER = 130
_SHORTEST_RIVER = 6
_LONGEST_ROAD = 45
# A search that has looked at this many hexes gives up, which bounds the time on any map.
_PATIENCE = 500
# How far water may pond in a hollow before it flows on.
_DEEPEST_POND = 1.2
# Small bumps in the ground, which keep a river from running dead straight.
_MEANDER = 2.6
_WATER = TERRAIN_CODES["water"]
_GOING = {"plains": 2, "farmland": 2, "desert": 3, "tundra": 3, "hills": 4, "forest": 4, "taiga": 4, "mountains": 12}
_ROAD_COSTS = [_GOING.get(kind.name, 7) for kind in TERRAIN_KINDS]


def _search(
    grid: Grid,
    start: Hex,
    is_goal: Callable[[Hex], bool],
    cost: Callable[[Hex], float | None],
    outlook: Callable[[Hex], float],
) -> list[Hex]:
    """Best first, by the cost so far plus the outlook. A hex with no cost is barred. Empty if there is no way."""
    came_from: dict[Hex, Hex] = {start: start}
    frontier = [(0.0, 0.0, start)]
    for _ in range(_PATIENCE):
        if not frontier:
            break
        _, spent, hex = heappop(frontier)
        for near in grid.neighbours(hex):
            if near in came_from or (step := cost(near)) is None:
                continue
            came_from[near] = hex
            if is_goal(near):
                path = [near]
                while path[-1] != start:
                    path.append(came_from[path[-1]])
                return path[::-1]
            heappush(frontier, (spent + step + outlook(near), spent + step, near))
    return []


def _bumps(chance: Chance) -> Callable[[Hex], float]:
    """From 0 to 1 for each hex."""
    tile = np.abs(chance.scatter(64, 64)).tolist()
    return lambda hex: tile[hex[1] % 64][hex[0] % 64]


def rivers(grid: Grid, codes: Codes, height: Field, rain: float, chance: Chance) -> Iterator[Way]:
    """Each runs from a spring in the hills down to open water, or into a river that does."""
    rows, columns = np.nonzero(np.isin(codes, [TERRAIN_CODES["hills"], TERRAIN_CODES["badlands"]]))
    wanted = min(MOST_RIVERS, 1 + int(np.count_nonzero(codes != _WATER) * rain / _LAND_PER_RIVER))
    flowing: set[Hex] = set()
    drained: set[Hex] = set()

    bump = _bumps(chance)

    def level(hex: Hex) -> float:
        return float(height.item(hex[1], hex[0]))

    def on_the_edge(hex: Hex) -> bool:
        return hex[0] in (0, grid.columns - 1) or hex[1] in (0, grid.rows - 1)

    def is_mouth(hex: Hex) -> bool:
        return hex in flowing or codes.item(hex[1], hex[0]) == _WATER

    for _ in range(min(len(rows), 60 + 3 * wanted)):
        at = chance.between(0, len(rows) - 1)
        spring = int(columns[at]), int(rows[at])
        if spring in drained or not wanted:
            continue
        course = _search(grid, spring, is_mouth, lambda _: 0, lambda hex: level(hex) + _MEANDER * bump(hex))
        # Water that would drain off the map creeps along its edge instead, as no river does.
        if len(course) < _SHORTEST_RIVER or any(map(on_the_edge, course[:-1])):
            continue
        levels = np.array([level(hex) for hex in course[:-1]])
        if (levels - np.minimum.accumulate(levels)).max() <= _DEEPEST_POND:
            flowing.update(course)
            drained.update(grid.within(spring, 3), *(grid.neighbours(hex) for hex in course))
            wanted -= 1
            yield Way("river", tuple(course))


def _new_stretches(path: Sequence[Hex], built: set[frozenset[Hex]]) -> Iterator[Way]:
    """The parts of a path that no road follows yet."""
    start = 0
    for at in range(len(path)):
        step = frozenset(path[at : at + 2])
        if len(step) == 1 or step in built:
            if at > start:
                yield Way("road", tuple(path[start : at + 1]))
            start = at + 1
        built.add(step)


def roads(grid: Grid, codes: Codes, places: Sequence[Place], streams: Sequence[Way], chance: Chance) -> tuple[Way, ...]:
    """Each town is joined to the nearest one founded before it, by easy ground and by roads already there."""
    towns = [place.hex for place in places if place.kind in ("city", "town")][: MOST_ROADS + 1]
    wet = {hex for river in streams for hex in river.hexes}
    paved: set[Hex] = set()
    built: set[frozenset[Hex]] = set()
    ways: list[Way] = []
    bump = _bumps(chance)

    def cost(hex: Hex) -> float | None:
        code = codes.item(hex[1], hex[0])
        return None if code == _WATER else 1 if hex in paved else _ROAD_COSTS[code] + 3 * (hex in wet) + 2 * bump(hex)

    def road(start: Hex, end: Hex) -> list[Hex]:
        end_x, end_y = grid.centre(end)

        def outlook(hex: Hex) -> float:
            x, y = grid.centre(hex)
            return 2.8 * math.sqrt((x - end_x) * (x - end_x) + (y - end_y) * (y - end_y))

        return _search(grid, start, end.__eq__, cost, outlook)

    for at, town in enumerate(towns[1:], 1):
        distance, nearest = min((grid.distance(town, other), other) for other in towns[:at])
        if distance <= _LONGEST_ROAD:
            path = road(town, nearest)
            paved.update(path)
            ways += _new_stretches(path, built)
    return tuple(ways)
