"""The ragged, curved patches that generated weather comes in."""

from typing import NamedTuple

import numpy as np

from airship_gui.hexes.grid import Grid, Point
from airship_gui.hexes.region import Mask, Region
from airship_gui.world.chance import Chance
from airship_gui.world.terrain import TERRAIN_CODES, Terrain


class Oval(NamedTuple):
    """`depth` is its radius along `facing`, a unit vector, and `breadth` across. `bow` sweeps its tips back."""

    centre: Point
    facing: Point
    depth: float
    breadth: float
    bow: float = 0

    def ahead(self, distance: float) -> "Oval":
        (x, y), (east, south) = self.centre, self.facing
        return self._replace(centre=(x + east * distance, y + south * distance))

    def region(self, grid: Grid, chance: Chance) -> Region:
        """On the map or off it."""
        (east, south), reach = self.facing, 1.6 * max(self.depth + self.bow, self.breadth) + 2
        left, top = grid.hex_at((self.centre[0] - reach, self.centre[1] - reach))
        right, bottom = grid.hex_at((self.centre[0] + reach, self.centre[1] + reach))
        # Starting on an even line keeps the window staggered as the map is.
        left, top = left - left % 2, top - top % 2
        window = Grid(right - left + 1, bottom - top + 1, grid.layout)
        x, y = grid.centres(np.arange(left, right + 1), np.arange(top, bottom + 1)[:, None])
        x, y = x - self.centre[0], y - self.centre[1]
        across = (y * east - x * south) / self.breadth
        along = (x * east + y * south + self.bow * across * across) / self.depth
        ragged = chance.noise(window, max(2.5, min(self.depth, self.breadth) * 0.8), 2)
        return Region.of_mask(along * along + across * across < 1 + 0.9 * ragged, left, top)


def facing(grid: Grid, heading: int) -> Point:
    (q, r), ((qx, qy), (rx, ry)) = grid.steps[heading], grid.axes
    return q * qx + r * rx, q * qy + r * ry


def _around(grid: Grid, region: Region) -> Region:
    grown = region
    for step in grid.steps.values():
        grown |= region.moved(grid, step)
    return grown


class LandAreas:
    """Where on a map the weather that follows the land can form."""

    def __init__(self, grid: Grid, terrain: Terrain) -> None:
        codes = terrain.codes()

        def any_of(*names: str) -> Mask:
            return np.isin(np.arange(len(TERRAIN_CODES)), [TERRAIN_CODES[name] for name in names])[codes]

        water, peaks = any_of("water"), any_of("mountains", "volcano", "ice")
        self.whole = Region.of_mask(np.ones_like(water))
        inshore = Region.of_mask(water) & _around(grid, _around(grid, Region.of_mask(~water)))
        damp = inshore | Region.of_mask(any_of("swamp"))
        self.damp = _around(grid, damp) & self.whole if damp else Region.of_mask(water)
        self.high = _around(grid, Region.of_mask(peaks)) & self.whole or Region.of_mask(any_of("hills"))


_latest: list[tuple[Grid, Terrain, LandAreas]] = []


def land_areas(grid: Grid, terrain: Terrain) -> LandAreas:
    """The same for as long as the terrain is, since a climate asks again every few days."""
    for last_grid, last_terrain, areas in _latest:
        if last_terrain is terrain and last_grid == grid:
            return areas
    made = LandAreas(grid, terrain)
    _latest[:] = [(grid, terrain, made)]
    return made
