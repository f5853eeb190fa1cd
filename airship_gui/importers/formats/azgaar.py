"""What Azgaar's exports share: hexes laid over irregular cells, and terrain from biome and height."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from airship_gui.errors import Refusal
from airship_gui.hexes.grid import LINE_SPACING, MOST_SIDE, Floats, Hex, Ints, Point
from airship_gui.importers.findings import Findings, check_terrain_count
from airship_gui.importers.imported import ImportedMap, SourceTerrain
from airship_gui.importers.vocabulary import guess_terrain
from airship_gui.values import number_text
from airship_gui.world.hex_map import Numbering

BIOMES = (
    "Marine",
    "Hot desert",
    "Cold desert",
    "Savanna",
    "Grassland",
    "Tropical seasonal forest",
    "Temperate deciduous forest",
    "Tropical rainforest",
    "Temperate rainforest",
    "Taiga",
    "Tundra",
    "Glacier",
    "Wetland",
)
# On the generator's scale of heights, from 0 to 100.
LAND, HILLS, MOUNTAINS = 20, 50, 70
_FEWEST_MILES_ACROSS = 60


def cell_terrain(biome: str, height: float, color: str | None = None) -> SourceTerrain:
    if height < LAND:
        return SourceTerrain(biome if guess_terrain(biome) == "water" else f"{biome}, under water", "water", color)
    name = biome + (", mountains" if height >= MOUNTAINS else ", hills" if height >= HILLS else "")
    return SourceTerrain(name, guess_terrain(name), color)


class Overlay:
    """Flat-topped hexes over a rectangle of the source, whose y grows southward.

    `x` and `y` are the source's position of each hex's centre, indexed [row, column].
    """

    def __init__(
        self, corner: Point, size: Point, cells: int, stated: float | None, chosen: float | None, hex_miles: float
    ) -> None:
        if min(size) < 1e-6:
            raise Refusal("its cells cover no area.")
        widest = math.floor(hex_miles * (MOST_SIDE - 1) * min(LINE_SPACING, size[0] / size[1]))
        if chosen is not None and not hex_miles <= chosen <= widest:
            raise Refusal(
                f"it can be from {number_text(hex_miles)} to {widest:,} miles across, "
                f"as a map has at most {MOST_SIDE:,}×{MOST_SIDE:,} hexes."
            )
        usable = stated if stated and _FEWEST_MILES_ACROSS <= stated <= widest else None
        # Failing all else, a cell is made about 20 miles wide.
        roomy = max(round(20 * math.sqrt(cells), -2), 100)
        self.miles = chosen or usable or max(hex_miles, widest if (stated or 0) > widest else min(roomy, widest))
        self._corner, self._step = corner, size[0] * hex_miles / self.miles
        columns, rows = math.ceil(size[0] / self._step / LINE_SPACING), math.ceil(size[1] / self._step)
        self.found = Findings("odd-q", columns, rows)
        if not chosen and not usable:
            reason = (
                f"The file's scale makes it {number_text(stated)} miles across"
                if stated
                else "The file has no scale in a known unit"
            )
            self.found.remarks.append(f"{reason}, so it is taken as {number_text(self.miles)} miles across.")
        x, y = self.found.grid.centres(*np.meshgrid(np.arange(columns), np.arange(rows)))
        self.x = corner[0] + (x + LINE_SPACING / 2) * self._step
        self.y = corner[1] + (y + 0.25) * self._step

    def hexes(self, points: Sequence[Point]) -> list[Hex]:
        """A point at the very edge may fall between the outer hexes, and goes to the nearest."""
        left, top = self._corner
        plane = [((x - left) / self._step - LINE_SPACING / 2, (y - top) / self._step - 0.25) for x, y in points]
        bounded = [(min(max(x, -MOST_SIDE), 2 * MOST_SIDE), min(max(y, -MOST_SIDE), 2 * MOST_SIDE)) for x, y in plane]
        grid = self.found.grid
        return [
            grid.clamped(hex) if grid.distance(hex, grid.clamped(hex)) < 2 else hex
            for hex in self.found.hexes_at(bounded)
        ]

    def result(self, cell_at: Ints, terrains: Sequence[SourceTerrain], name: str = "") -> ImportedMap:
        """`cell_at` indexes `terrains`, which has an entry for each cell."""
        indices = {terrain: index for index, terrain in enumerate(dict.fromkeys(terrains))}
        check_terrain_count(len(indices))
        cells = np.array([indices[terrain] for terrain in terrains], np.int32)[cell_at]
        return replace(self.found.result("Azgaar", cells, list(indices), Numbering(), name), miles_across=self.miles)


def nearest(sites: Floats, x: Floats, y: Floats) -> Ints:
    from scipy.spatial import KDTree

    distinct, first = np.unique(sites, axis=0, return_index=True)
    found: Ints = first[KDTree(distinct).query(np.stack([x, y], axis=-1))[1]]
    return found
