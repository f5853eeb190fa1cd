"""Towns, their fields and the names of things, for a generated land."""

import math
from collections.abc import Iterator, Sequence
from itertools import cycle, islice

import numpy as np

from airship_gui.hexes.grid import Grid, Hex
from airship_gui.world.chance import Chance
from airship_gui.world.hex_map import Place, PlaceKind, Way
from airship_gui.world.terrain import TERRAIN_CODES, TERRAIN_KINDS, Codes

MOST_SETTLEMENTS = 260
MOST_REGIONS = 40
_LAND_PER_SETTLEMENT = 95
_HEXES_PER_REGION = 400
_SITES_TRIED = 12
_WATER = TERRAIN_CODES["water"]
_FOUNDING_ORDER: tuple[PlaceKind, ...] = (
    *("city", "town", "town", "village", "castle", "town"),
    *("village", "ruin", "town", "village", "landmark", "village"),
)
_HOMELY = {"plains": 4, "hills": 2, "forest": 1, "desert": 1, "tundra": 1, "taiga": 1, "jungle": 1}
_APPEAL: dict[PlaceKind, dict[str, int]] = {
    "castle": {"hills": 4, "badlands": 3, "mountains": 1, "plains": 1},
    "ruin": {"swamp": 4, "jungle": 4, "desert": 4, "forest": 3, "taiga": 3, "ice": 3, "hills": 1},
    "landmark": {"volcano": 4, "mountains": 3, "hills": 1},
}


class Namer:
    """Invents names, never the same one twice, and uses up every stem before it repeats one."""

    def __init__(self, chance: Chance, stems: list[str], patterns: dict[str, list[str]]) -> None:
        self._chance, self.patterns = chance, patterns
        self._stems = cycle(sorted(stems, key=lambda _: chance.share()))
        self._given: set[str] = set()

    def name(self, sort: str) -> str:
        """Empty once there are no new ones to be found."""
        for stem in islice(self._stems, 100):
            pattern = self._chance.pick(self.patterns[sort])
            # “Hartton” and “Elmmouth” read badly.
            if "{}" + stem[-1] not in pattern and (name := pattern.format(stem)) not in self._given:
                self._given.add(name)
                return name
        return ""


def _terrain_at(codes: Codes, hex: Hex) -> str:
    return TERRAIN_KINDS[int(codes[hex[1], hex[0]])].name


def _inner_hexes(grid: Grid, codes: Codes, chance: Chance, land_only: bool) -> Iterator[Hex]:
    """At random without end, away from the edge, where a label would be cut off. None if there are none."""
    margin = min(3, (min(grid.columns, grid.rows) - 1) // 4)
    inner = codes[margin : grid.rows - margin, margin : grid.columns - margin]
    spots = np.flatnonzero((inner != _WATER) | (not land_only))
    while len(spots):
        row, column = divmod(int(spots[chance.between(0, len(spots) - 1)]), inner.shape[1])
        yield column + margin, row + margin


def settlements(grid: Grid, codes: Codes, rivers: Sequence[Way], namer: Namer, chance: Chance) -> tuple[Place, ...]:
    """Each takes the best of a few sites: towns like harbours and rivers, castles hills, and ruins the wilds."""
    wanted = min(MOST_SETTLEMENTS, 2 + int(np.count_nonzero(codes != _WATER)) // _LAND_PER_SETTLEMENT)
    wet = {hex for river in rivers for hex in river.hexes}
    sites = _inner_hexes(grid, codes, chance, land_only=True)
    crowded: set[Hex] = set()
    places: list[Place] = []

    def setting(hex: Hex) -> str:
        if any(codes[row, column] == _WATER for column, row in grid.neighbours(hex)):
            return "port"
        return "crossing" if hex in wet else "inland"

    def appeal(kind: PlaceKind, hex: Hex) -> int:
        ground = _APPEAL.get(kind, _HOMELY).get(_terrain_at(codes, hex), 0) * (hex not in crowded)
        return ground and ground + 2 * (kind not in _APPEAL and setting(hex) != "inland")

    for kind in islice(cycle(_FOUNDING_ORDER), wanted):
        scored = [(appeal(kind, hex), hex) for hex in islice(sites, _SITES_TRIED)]
        score, hex = max(scored, key=lambda each: each[0], default=(0, (0, 0)))
        if score and (name := namer.name(kind if kind in _APPEAL else setting(hex))):
            places.append(Place(name, hex, kind))
            crowded.update(grid.within(hex, 4))
    return tuple(places)


def farmed(grid: Grid, codes: Codes, places: Sequence[Place], chance: Chance) -> Codes:
    codes = codes.copy()
    for place in places:
        reach = {"city": 2, "town": 1}.get(place.kind)
        for hex in grid.within(place.hex, reach) if reach else ():
            if _terrain_at(codes, hex) == "plains" and (grid.distance(hex, place.hex) < 2 or chance.share() < 0.6):
                codes[hex[1], hex[0]] = TERRAIN_CODES["farmland"]
    return codes


def region_names(grid: Grid, codes: Codes, places: Sequence[Place], namer: Namer, chance: Chance) -> tuple[Place, ...]:
    """For the hearts of the widest forests, ranges and seas."""
    area = grid.columns * grid.rows
    wanted = min(MOST_REGIONS, area // _HEXES_PER_REGION)
    spacing = math.sqrt(area / max(wanted, 1)) / 2
    crowded = {hex for place in places for hex in grid.within(place.hex, 3)}

    def breadth(hex: Hex) -> int:
        column, row = hex
        around = codes[max(0, row - 2) : row + 3, max(0, column - 4) : column + 5]
        return int(np.count_nonzero(around == codes[row, column]))

    tried = islice(_inner_hexes(grid, codes, chance, land_only=False), 50 * wanted)
    hearts = sorted(((breadth(hex), hex) for hex in tried if hex not in crowded), key=lambda each: -each[0])
    named: list[Place] = []
    sorts: list[str] = []
    for size, hex in hearts:
        sort = _terrain_at(codes, hex)
        if len(named) == wanted or size < 18:
            break
        if sort not in namer.patterns or sorts.count(sort) > wanted // 4:
            continue
        gaps = (grid.distance(hex, other.hex) / (1 + (sort == was)) for other, was in zip(named, sorts, strict=True))
        if all(gap >= spacing * 0.8 for gap in gaps) and (name := namer.name(sort)):
            named.append(Place(name, hex, "region"))
            sorts.append(sort)
    return tuple(named)
