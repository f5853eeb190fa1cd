"""An immutable set of hexes, cheap to test, combine and keep many versions of."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Self, TypeAlias

import numpy as np
from numpy.typing import NDArray
from pydantic import GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

from airship_gui.hexes.grid import LEAST_INDEX, MOST_INDEX, Grid, Hex, Index, Ints

Mask: TypeAlias = NDArray[np.bool_]
Run: TypeAlias = tuple[Index, Index, Index]


class Region:
    """Each row is one integer whose bits are its columns, so an edit shares every row that it leaves alone."""

    def __init__(self, bits_by_row: dict[int, int] | None = None) -> None:
        self._bits = {row: bits for row, bits in (bits_by_row or {}).items() if bits}

    @classmethod
    def of(cls, hexes: Iterable[Hex]) -> Self:
        return cls.of_runs((row, column, column) for column, row in hexes)

    @classmethod
    def of_runs(cls, runs: Iterable[Run]) -> Self:
        rows: dict[int, int] = {}
        for row, first, last in runs:
            rows[row] = rows.get(row, 0) | ((1 << last - first + 1) - 1) << first - LEAST_INDEX
        return cls(rows)

    @classmethod
    def of_mask(cls, mask: Mask, left: int = 0, top: int = 0) -> Self:
        """From an array indexed [row, column]. What lies beyond the limits of an index is dropped."""
        skipped = max(0, LEAST_INDEX - left)
        packed = np.packbits(mask[:, skipped : max(0, MOST_INDEX - left + 1)], axis=1, bitorder="little")
        shift = left + skipped - LEAST_INDEX
        rows = enumerate(packed, top)
        return cls(
            {row: int.from_bytes(bits, "little") << shift for row, bits in rows if LEAST_INDEX <= row <= MOST_INDEX}
        )

    def __contains__(self, hex: Hex) -> bool:
        return hex[0] >= LEAST_INDEX and bool(self._bits.get(hex[1], 0) >> hex[0] - LEAST_INDEX & 1)

    def __bool__(self) -> bool:
        return bool(self._bits)

    def __len__(self) -> int:
        return sum(bits.bit_count() for bits in self._bits.values())

    def __iter__(self) -> Iterator[Hex]:
        return ((column, row) for row, first, last in self.runs() for column in range(first, last + 1))

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Region) and self._bits == other._bits)

    @cached_property
    def _hash(self) -> int:
        return hash(frozenset(self._bits.items()))

    def __hash__(self) -> int:
        return self._hash

    def __repr__(self) -> str:
        return f"Region.of_runs({self.runs()})"

    def __or__(self, other: "Region") -> "Region":
        return self._with({row: self._bits.get(row, 0) | bits for row, bits in other._bits.items()})

    def __sub__(self, other: "Region") -> "Region":
        return self._with({row: self._bits[row] & ~other._bits[row] for row in self._bits.keys() & other._bits.keys()})

    def __and__(self, other: "Region") -> "Region":
        return Region({row: bits & other._bits.get(row, 0) for row, bits in self._bits.items()})

    def __xor__(self, other: "Region") -> "Region":
        return self._with({row: self._bits.get(row, 0) ^ bits for row, bits in other._bits.items()})

    def _with(self, rows: dict[int, int]) -> "Region":
        """This very object if nothing changes, so that `is` tells whether an edit did anything."""
        changed = {row: bits for row, bits in rows.items() if bits != self._bits.get(row, 0)}
        return Region(self._bits | changed) if changed else self

    @cached_property
    def box(self) -> tuple[int, int, int, int]:
        """Left column, top row, width and height."""
        if not self:
            return 0, 0, 0, 0
        columns = 0
        for bits in self._bits.values():
            columns |= bits
        first, top = (columns & -columns).bit_length() - 1, min(self._bits)
        return first + LEAST_INDEX, top, columns.bit_length() - first, max(self._bits) - top + 1

    def mask(self, left: int, top: int, width: int, height: int) -> Mask:
        """A window of the region as an array indexed [row, column]."""
        keep, size, shift = (1 << width) - 1, (width + 7) // 8, left - LEAST_INDEX
        rows = (self._bits.get(row, 0) for row in range(top, top + height))
        data = b"".join(
            ((bits >> shift if shift >= 0 else bits << -shift) & keep).to_bytes(size, "little") for bits in rows
        )
        packed = np.frombuffer(data, np.uint8).reshape(height, size)
        return np.unpackbits(packed, axis=1, count=width, bitorder="little").view(np.bool_)

    def indices(self) -> tuple[Ints, Ints]:
        """The columns and the rows of every hex."""
        rows, columns = np.nonzero(self.mask(*self.box))
        return columns + self.box[0], rows + self.box[1]

    def runs(self) -> list[Run]:
        """[row, first column, last column] for each unbroken stretch, in reading order."""
        left, top, width, height = self.box
        rows, edges = np.nonzero(np.diff(self.mask(left - 1, top, width + 2, height), axis=1))
        firsts, lasts = edges[::2] + left, edges[1::2] + left - 1
        return list(zip((rows[::2] + top).tolist(), firsts.tolist(), lasts.tolist(), strict=True))

    def moved(self, grid: Grid, by: tuple[int, int]) -> "Region":
        """The same shape an axial offset away."""
        if by == (0, 0) or not self:
            return self
        left, top, width, height = self.box
        mask, moved = self.mask(left, top, width, height), Region()
        # Odd and even lines of a staggered grid move by different amounts.
        for parity in (0, 1):
            part = np.zeros_like(mask)
            lines = np.s_[:, parity::2] if grid.flat_topped else np.s_[parity::2, :]
            part[lines] = mask[lines]
            column, row = grid.moved((left + parity, top + parity), by)
            moved |= Region.of_mask(part, column - parity, row - parity)
        return moved

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_after_validator_function(
            _Listed,
            handler.generate_schema(list[Run]),
            serialization=core_schema.plain_serializer_function_ser_schema(cls.runs),
        )


class _Listed(Region):
    """As a file gives it. Its rows can take fifty times the room of its text, so they are not built until needed."""

    def __init__(self, runs: list[Run]) -> None:
        if backward := next((run for run in runs if run[2] < run[1]), None):
            raise ValueError(f"the run {list(backward)} ends before it starts")
        self._runs = runs

    @cached_property
    def _bits(self) -> dict[int, int]:  # type: ignore[override]
        return Region.of_runs(vars(self).pop("_runs"))._bits


NOWHERE = Region()
