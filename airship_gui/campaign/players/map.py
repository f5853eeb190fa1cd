"""The land and the sky as far as the players have seen them, worked out again only where something changed."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Generic, NamedTuple, TypeAlias, TypeVar

import numpy as np

from airship_gui.hexes.grid import Grid
from airship_gui.hexes.region import NOWHERE, Region
from airship_gui.rules.weather_kinds import Kinds
from airship_gui.values import Exact
from airship_gui.world.hex_map import Way
from airship_gui.world.terrain import CHUNK, TERRAIN_CODES, Terrain
from airship_gui.world.zones import Zone, forecast_for

Box: TypeAlias = tuple[int, int, int, int]
Thing = TypeVar("Thing")
Cut = TypeVar("Cut")


def _overlap(one: Box, other: Box) -> bool:
    return (
        one[0] < other[0] + other[2]
        and other[0] < one[0] + one[2]
        and one[1] < other[1] + other[3]
        and other[1] < one[1] + one[3]
    )


class Cutter(Generic[Thing, Cut]):
    """Cuts things down to a region. A cut is redone only if the thing is new or the region changed near it."""

    def __init__(self, box_of: Callable[[Thing], Box], cut: Callable[[Thing, Region], Cut]) -> None:
        self._box_of, self._cut = box_of, cut
        self._seen = NOWHERE
        # Holding the thing itself keeps its id from being used again.
        self._known: dict[int, tuple[Thing, Box, Cut]] = {}

    def __call__(self, things: Sequence[Thing], seen: Region) -> list[Cut]:
        changed = None if seen is self._seen else (seen ^ self._seen).box
        known = {}
        for thing in things:
            entry = self._known.get(id(thing))
            if entry is None:
                entry = thing, self._box_of(thing), self._cut(thing, seen)
            elif changed and _overlap(entry[1], changed) and (cut := self._cut(thing, seen)) != entry[2]:
                entry = thing, entry[1], cut
            known[id(thing)] = entry
        self._known, self._seen = known, seen
        return [known[id(thing)][2] for thing in things]


class _Chunk(NamedTuple):
    key: tuple[int, int]
    codes: bytes

    def box(self) -> Box:
        return self.key[0] * CHUNK, self.key[1] * CHUNK, CHUNK, CHUNK

    def blanked(self, seen: Region) -> bytes:
        codes = np.frombuffer(self.codes, np.uint8)
        return np.where(seen.mask(*self.box()).ravel(), codes, np.uint8(TERRAIN_CODES["blank"])).tobytes()


class SeenTerrain:
    """Blank wherever it has not been seen."""

    def __init__(self) -> None:
        self._cutter = Cutter(_Chunk.box, _Chunk.blanked)
        self._chunks: dict[tuple[int, int], _Chunk] = {}
        self._shown: dict[tuple[int, int], bytes] = {}

    def __call__(self, terrain: Terrain, seen: Region) -> Terrain:
        self._chunks = {
            key: old if (old := self._chunks.get(key)) and old.codes is codes else _Chunk(key, codes)
            for key, codes in terrain.chunks.items()
        }
        cuts = zip(self._chunks, self._cutter(list(self._chunks.values()), seen), strict=True)
        # Paint under the fog makes a new chunk that looks like the old one.
        self._shown = {key: self._shown[key] if self._shown.get(key) == cut else cut for key, cut in cuts}
        return Terrain(terrain.columns, terrain.rows, self._shown)


def way_box(way: Way) -> Box:
    columns, rows = zip(*way.hexes, strict=True)
    return min(columns), min(rows), max(columns) - min(columns) + 1, max(rows) - min(rows) + 1


def seen_stretches(way: Way, seen: Region) -> list[Way]:
    stretches = (tuple(hexes) for is_seen, hexes in groupby(way.hexes, seen.__contains__) if is_seen)
    return [way if hexes == way.hexes else replace(way, hexes=hexes) for hexes in stretches if len(hexes) > 1]


class _Placed(NamedTuple):
    zone: Zone
    grid: Grid
    shift: tuple[int, int]

    def box(self) -> Box:
        """A hex wider all round, since odd and even lines move by different amounts."""
        left, top, width, height = self.zone.runs.box
        left, top = self.grid.moved((left, top), self.shift)
        return left - 1, top - 1, width + 2, height + 2

    def snapshot(self, seen: Region) -> Zone | None:
        zone = self.zone
        runs = zone.runs.moved(self.grid, self.shift) & seen if _overlap(self.box(), seen.box) else NOWHERE
        return Zone(id=zone.id, name=zone.name, weather=zone.weather, runs=runs) if runs else None


class SeenSky:
    """The zones that hold now, where they are now, with nothing to tell when they came or where they will go."""

    def __init__(self) -> None:
        self._cutter = Cutter(_Placed.box, _Placed.snapshot)
        self._placed: dict[int, _Placed] = {}

    def __call__(
        self, grid: Grid, zones: tuple[Zone, ...], kinds: Kinds, clock: Exact, seen: Region
    ) -> tuple[Zone, ...]:
        placed = {}
        holding, shifts_q, shifts_r = (each.tolist() for each in forecast_for(grid, zones, kinds).placed_at(clock))
        for zone, holds, q, r in zip(zones, holding, shifts_q, shifts_r, strict=True):
            if holds and not zone.hidden:
                old = self._placed.get(id(zone))
                placed[id(zone)] = (
                    old if old and old.shift == (q, r) and old.grid is grid else _Placed(zone, grid, (q, r))
                )
        self._placed = placed
        return tuple(zone for zone in self._cutter(list(placed.values()), seen) if zone)
