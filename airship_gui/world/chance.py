"""Seeded draws and smooth noise for the generators, the same on every machine.

Everything comes from a hash and from arithmetic that IEEE 754 fixes to the last bit: no library's random stream,
and no sine or power.
"""

from collections.abc import Mapping, Sequence
from hashlib import shake_128
from typing import TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from airship_gui.hexes.grid import Floats, Grid

Field: TypeAlias = NDArray[np.float32]
T = TypeVar("T")


class Chance:
    """A run of draws. Runs with different keys have nothing to do with each other."""

    def __init__(self, *key: object) -> None:
        self._key, self._drawn = ":".join(map(str, key)), 0

    def _bytes(self, count: int) -> bytes:
        self._drawn += 1
        return shake_128(f"{self._key}:{self._drawn}".encode()).digest(count)

    def share(self) -> float:
        """From 0 up to but not including 1."""
        return int.from_bytes(self._bytes(4)) / 2**32

    def between(self, least: int, most: int) -> int:
        return least + int(self.share() * (most - least + 1))

    def pick(self, options: Sequence[T]) -> T:
        return options[self.between(0, len(options) - 1)]

    def weighted(self, weights: Mapping[T, int]) -> T:
        return self.pick([option for option, weight in weights.items() for _ in range(weight)])

    def times(self, expected: float) -> int:
        """A whole number that is `expected` on average."""
        return int(expected + self.share())

    def scatter(self, rows: int, columns: int) -> Field:
        """Unrelated values from −1 to 1."""
        draws = np.frombuffer(self._bytes(2 * rows * columns), "<i2").reshape(rows, columns)
        return draws.astype(np.float32) / np.float32(2**15)

    def noise(self, grid: Grid, widest: float, finest: float = 2.5, roughness: float = 0.55) -> Field:
        """A value for each hex, indexed [row, column], with swells from `widest` down to `finest` hexes across."""
        total, strength = self._swell(grid, widest), 1.0
        while (widest := widest / 2) >= finest:
            strength *= roughness
            total += np.float32(strength) * self._swell(grid, widest)
        return total

    def _swell(self, grid: Grid, width: float) -> Field:
        # Work on the plane, not in columns and rows, so that no layout stretches or shears the land.
        # Every other line of a staggered grid makes a plain rectangle, which can be smoothed one way at a time.
        _, _, right, bottom = grid.bounds
        knots = self.scatter(int((bottom + 1) / width) + 6, int((right + 1) / width) + 6)
        shift_x, shift_y = self.share(), self.share()
        swell = np.empty((grid.rows, grid.columns), np.float32)
        for parity in (0, 1):
            lines = np.s_[:, parity::2] if grid.flat_topped else np.s_[parity::2, :]
            rows, columns = np.arange(grid.rows)[lines[0]], np.arange(grid.columns)[lines[1]]
            x = grid.centres(columns, np.full_like(columns, parity))[0]
            y = grid.centres(np.full_like(rows, parity), rows)[1]
            across = _spline(knots.T.copy(), (x + 1) / width + shift_x).T.copy()
            swell[lines] = _spline(across, (y + 1) / width + shift_y)
        return swell


def _spline(knots: Field, at: Floats) -> Field:
    """A cubic B-spline down the rows of `knots`. Its bump is so nearly round that the lattice does not show."""
    first = at.astype(np.int64)
    t = (at - first).astype(np.float32)[:, None]
    u = 1 - t
    weights = u * u * u, 4 + t * t * (3 * t - 6), 4 + u * u * (3 * u - 6), t * t * t
    total = np.zeros((len(at), knots.shape[1]), np.float32)
    for offset, weight in enumerate(weights):
        total += knots[first + offset] * (weight / 6)
    return total


def ranked(values: Field, among: NDArray[np.bool_] | None = None) -> Field:
    """Roughly the share of the values (of those `among`) that lie below each one."""
    sample = (values if among is None or not among.any() else values[among]).ravel()
    sample = np.sort(sample[:: len(sample) // 20_000 + 1])
    low, span = values.min(), np.ptp(values) + np.float32(1e-6)
    levels = 4096
    below = np.searchsorted(sample, low + span * np.arange(levels + 1, dtype=np.float32) / levels)
    ranks: Field = (below / len(sample)).astype(np.float32)[((values - low) / span * levels).astype(np.int32)]
    return ranks
