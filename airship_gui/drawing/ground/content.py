"""The slow-changing part of a scene, which is drawn into cached tiles, and where two versions of it differ."""

from dataclasses import dataclass

import numpy as np

from airship_gui.drawing.outlines import Box
from airship_gui.drawing.scene import ReachShading, Scene
from airship_gui.hexes.grid import Grid
from airship_gui.hexes.region import NOWHERE, Region
from airship_gui.world.hex_map import HexMap
from airship_gui.world.terrain import CHUNK, Codes, Terrain


@dataclass(frozen=True, eq=False)
class GroundContent:
    """What the ground's tiles show. `revealed` is None when there is no fog of war."""

    map: HexMap
    revealed: Region | None
    no_fly: Region
    reach: ReachShading | None
    for_players: bool
    numbers: bool
    grid_lines: bool
    backdrop: str

    @classmethod
    def of(cls, scene: Scene) -> "GroundContent":
        campaign = scene.campaign
        return cls(
            campaign.map,
            campaign.fog.revealed if campaign.fog.enabled else None,
            campaign.route_limits.no_fly if scene.no_fly else NOWHERE,
            scene.reach,
            scene.for_players,
            scene.numbers,
            scene.grid_lines,
            scene.backdrop,
        )

    @property
    def grid(self) -> Grid:
        return self.map.grid

    @property
    def box(self) -> Box:
        return 0, 0, self.map.columns, self.map.rows

    @property
    def known(self) -> Region | None:
        return self.revealed if self.for_players else None

    def codes(self, box: Box) -> tuple[Codes, Box]:
        """The terrain of the map's nearest part to a box, blank where the players may not see it, and that part."""
        left, top = self.grid.clamped(box[:2])
        right, bottom = self.grid.clamped((box[0] + box[2] - 1, box[1] + box[3] - 1))
        part = left, top, right - left + 1, bottom - top + 1
        codes = self.map.terrain.window(*part)
        if self.known is not None:
            codes *= self.known.mask(*part)
        return codes, part

    def may_stand_in_for(self, new: "GroundContent") -> bool:
        """Whether old tiles can stay on screen for the few frames until they are redrawn."""
        return self.grid == new.grid and (self.known is None) == (new.known is None)

    def changes(self, new: "GroundContent") -> list[Box] | None:
        """The boxes of hexes that differ, or None if the whole look does."""
        if self._look() != new._look():
            return None
        boxes = _changed_terrain(self.map.terrain, new.map.terrain)
        for before, after in ((self.revealed, new.revealed), (self.no_fly, new.no_fly)):
            if before is not after and before is not None and after is not None and (changed := before ^ after):
                boxes.append(changed.box)
        if self.map.ways is not new.map.ways:
            before_ways, after_ways = ({id(way): way for way in each.map.ways} for each in (self, new))
            ways = before_ways | after_ways
            boxes += [Region.of(ways[key].hexes).box for key in before_ways.keys() ^ after_ways.keys()]
        return boxes

    def _look(self) -> tuple[object, ...]:
        switches = self.revealed is None, self.for_players, self.numbers, self.grid_lines
        return self.grid, self.map.numbering, self.map.picture, self.reach, self.backdrop, switches


def _changed_terrain(old: Terrain, new: Terrain) -> list[Box]:
    if old is new:
        return []
    boxes = []
    for (x, y), chunk in new.chunks.items():
        if chunk != old.chunks[x, y]:
            differing = np.frombuffer(chunk, np.uint8) != np.frombuffer(old.chunks[x, y], np.uint8)
            rows, columns = np.nonzero(differing.reshape(CHUNK, CHUNK))
            left, top = int(columns.min()), int(rows[0])
            boxes.append((x * CHUNK + left, y * CHUNK + top, int(columns.max()) - left + 1, int(rows[-1]) - top + 1))
    return boxes
