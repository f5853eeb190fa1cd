"""The weather that matters to a route, looked up for many hexes at once, each at its own hour."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from airship_gui.hexes.grid import Floats, Grid, Ints, along_ray
from airship_gui.rules.weather_kinds import Kinds
from airship_gui.values import Exact
from airship_gui.world.zones import MS_PER_MINUTE, Zone

# For each layer that has a zone: the winning zone's number from 1, or 0 for none.
Tops: TypeAlias = NDArray[np.int16]
_CELLS_ACROSS = 32
_WINDOW_MS = 12 * 60 * MS_PER_MINUTE
# Summed in floating point, a time that is exactly a zone's start may fall a hair short of it.
_HAIR_MS = 0.01


def whole_ms(clocks: Floats) -> Ints:
    return (clocks * MS_PER_MINUTE + _HAIR_MS).astype(np.int64)


class Skies:
    """Hexes are numbered in reading order. Zones that stay put are painted once; the rest are tested as needed."""

    def __init__(self, grid: Grid, zones: list[Zone], kinds: Kinds, clock: Exact) -> None:
        self._grid = grid
        self.zones = [zone for zone in zones if zone.runs and zone.timing_ms[1] > clock * MS_PER_MINUTE]
        layers = list(dict.fromkeys(kinds[zone.weather.kind].layer for zone in self.zones)) or [""]
        painted = np.zeros((len(layers), grid.rows, grid.columns), np.int16)
        table, masks, used = [], [], 0
        for number, zone in enumerate(self.zones, 1):
            layer, (left, top, width, height) = layers.index(kinds[zone.weather.kind].layer), zone.runs.box
            if zone.drift or zone.ends_hour is not None or not zone.holds_at(clock):
                masks.append(np.packbits(zone.runs.mask(left, top, width, height), bitorder="little"))
                table.append((number, layer, 8 * used, *zone.timing_ms, left, top, width, height, *zone.ray(grid)))
                used += len(masks[-1])
            elif (
                window := painted[layer, max(top, 0) : max(top + height, 0), max(left, 0) : max(left + width, 0)]
            ).size:
                window[zone.runs.mask(max(left, 0), max(top, 0), window.shape[1], window.shape[0])] = number
        self.still = not table
        self._painted = painted.reshape(len(layers), -1)
        self._moving = np.array(table, np.int64).reshape(-1, 15).T.copy()
        self._bits = np.concatenate(masks) if masks else np.empty(0, np.uint8)
        self._cell = -(-max(grid.columns, grid.rows) // _CELLS_ACROSS)
        self._indexed = 0, -1

    def _index(self, first: int, last: int) -> None:
        """For each coarse cell of the map, list the moving zones that may touch it between two times."""
        _, _, _, starts, ends, pace, left, top, width, height, *rays = self._moving
        q, r = self._grid.to_axial(left, top)
        drifts = np.maximum(np.array([[first], [last]]) - starts, 0) // pace
        shift_q, shift_r = along_ray(drifts, *rays)
        columns, rows = self._grid.from_axial(q + shift_q, r + shift_r)
        edges = np.arange(_CELLS_ACROSS)[:, None] * self._cell
        # A staggered line may end up one further than the corner that was moved, and a drift wavers by one more.
        across = (edges + self._cell + 1 >= columns.min(0)) & (edges <= columns.max(0) + width + 1)
        down = (edges + self._cell + 1 >= rows.min(0)) & (edges <= rows.max(0) + height + 1)
        live = np.flatnonzero((starts <= last) & (ends > first) & across.any(0) & down.any(0))
        cells, near = np.divmod(np.flatnonzero(down[:, None, live] & across[None, :, live]), max(1, len(live)))
        self._near, self._counts = live[near], np.bincount(cells, minlength=_CELLS_ACROSS**2)
        self._ends, self._indexed = self._counts.cumsum(), (first, last)

    def at(self, hexes: Ints, clocks: Floats) -> Tops:
        tops = self._painted.take(hexes, axis=1)
        if self.still or not len(hexes):
            return tops
        now = whole_ms(clocks)
        first, last = int(now.min()), int(now.max())
        if first < self._indexed[0] or last > self._indexed[1]:
            self._index(first - _WINDOW_MS, last + _WINDOW_MS)
        rows = hexes // self._grid.columns
        columns = hexes - rows * self._grid.columns
        cells = rows // self._cell * _CELLS_ACROSS + columns // self._cell
        counts = self._counts[cells]
        # One pair for each hex and each zone near it.
        asked = np.arange(len(hexes)).repeat(counts)
        if not len(asked):
            return tops
        near = self._near[np.arange(len(asked)) + (self._ends[cells] - counts.cumsum())[asked]]
        number, layer, bit, starts, ends, pace, left, top, width, height, *rays = self._moving.take(near, 1)
        (q, r), now = self._grid.to_axial(columns, rows), now[asked]
        drift = (now - starts) // pace
        shift_q, shift_r = along_ray(drift, *rays)
        x, y = self._grid.from_axial(q[asked] - shift_q, r[asked] - shift_r)
        x, y = x - left, y - top
        boxed = np.flatnonzero(((drift | x | y) >= 0) & (now < ends) & (x < width) & (y < height))
        bit = (bit + y * width + x)[boxed]
        inside = boxed[(self._bits[bit >> 3] >> (bit & 7) & 1).astype(bool)]
        np.maximum.at(tops.reshape(-1), layer[inside] * len(hexes) + asked[inside], number[inside].astype(np.int16))
        return tops

    def everywhere(self, clocks: Floats | float, hexes: Ints | None = None) -> Tops:
        """Over the whole map, at one time. Or, with a time for each of some hexes, leaving what moves off the rest."""
        if self.still:
            return self._painted
        hexes = np.arange(self._painted.shape[1]) if hexes is None else hexes
        times = np.broadcast_to(clocks, hexes.shape)
        # In order of time and in parts, so that each part meets few zones and needs little memory.
        order, tops = np.argsort(times, kind="stable"), self._painted.copy()
        for part in np.array_split(order, len(order) // 8192 + 1):
            tops[:, hexes[part]] = self.at(hexes[part], times[part])
        return tops
