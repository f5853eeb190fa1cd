"""The kinds of terrain, and a map's terrain as immutable chunks that edits share."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray
from pydantic import AfterValidator, Field, GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

from airship_gui.bundled import read_table
from airship_gui.hexes.grid import MOST_SIDE, Hex
from airship_gui.hexes.region import Region
from airship_gui.values import AnyCase

Codes: TypeAlias = NDArray[np.uint8]
CHUNK = 64


class TerrainKind(NamedTuple):
    name: str
    symbol: str
    color: str
    ink: str


TERRAIN_KINDS = tuple(TerrainKind(name, **look) for name, look in read_table("terrain").items())
TERRAIN_CODES = {kind.name: code for code, kind in enumerate(TERRAIN_KINDS)}


def _known(name: str) -> str:
    if name not in TERRAIN_CODES:
        raise ValueError(f"“{name}” is not a terrain; use one of {', '.join(TERRAIN_CODES)}")
    return name


TerrainName: TypeAlias = Annotated[str, AfterValidator(_known), AnyCase]


@dataclass(frozen=True)
class TerrainText:
    """Terrain as a file holds it: one character a hex."""

    legend: dict[Annotated[str, Field(min_length=1, max_length=1)], TerrainName]
    rows: Annotated[
        list[Annotated[str, Field(min_length=1, max_length=MOST_SIDE)]], Field(min_length=1, max_length=MOST_SIDE)
    ]


class Terrain:
    """Codes index `TERRAIN_KINDS`. A chunk is `CHUNK` hexes square, held as bytes in reading order."""

    def __init__(self, columns: int, rows: int, chunks: dict[tuple[int, int], bytes]) -> None:
        self.columns, self.rows, self.chunks = columns, rows, chunks

    @classmethod
    def of(cls, codes: Codes) -> Self:
        """From an array indexed [row, column]."""
        rows, columns = codes.shape
        padded = np.pad(codes.astype(np.uint8), ((0, -rows % CHUNK), (0, -columns % CHUNK)))
        corners = ((left, top) for top in range(0, rows, CHUNK) for left in range(0, columns, CHUNK))
        chunks = {(x // CHUNK, y // CHUNK): padded[y : y + CHUNK, x : x + CHUNK].tobytes() for x, y in corners}
        return cls(columns, rows, chunks)

    @classmethod
    def filled(cls, columns: int, rows: int, name: str) -> Self:
        return cls.of(np.full((rows, columns), TERRAIN_CODES[name], np.uint8))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Terrain) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(tuple(self.chunks.values()))

    def __getitem__(self, hex: Hex) -> str:
        (x, column), (y, row) = divmod(hex[0], CHUNK), divmod(hex[1], CHUNK)
        return TERRAIN_KINDS[self.chunks[x, y][row * CHUNK + column]].name

    def _block(self, x: int, y: int) -> Codes:
        return np.frombuffer(self.chunks[x, y], np.uint8).reshape(CHUNK, CHUNK)

    def window(self, left: int, top: int, width: int, height: int, outside: int = 0) -> Codes:
        """Part of the map as a new array indexed [row, column], with `outside` where it overhangs the edge."""
        codes = np.full((height, width), outside, np.uint8)
        x0, y0, x1, y1 = max(left, 0), max(top, 0), min(left + width, self.columns), min(top + height, self.rows)
        if x0 < x1 and y0 < y1:
            xs, ys = range(x0 // CHUNK, (x1 - 1) // CHUNK + 1), range(y0 // CHUNK, (y1 - 1) // CHUNK + 1)
            data = np.frombuffer(b"".join(self.chunks[x, y] for y in ys for x in xs), np.uint8)
            joined = data.reshape(len(ys), len(xs), CHUNK, CHUNK).swapaxes(1, 2).reshape(len(ys) * CHUNK, -1)
            codes[y0 - top : y1 - top, x0 - left : x1 - left] = joined[y0 % CHUNK :, x0 % CHUNK :][: y1 - y0, : x1 - x0]
        return codes

    def codes(self) -> Codes:
        return self.window(0, 0, self.columns, self.rows)

    def counts(self) -> dict[str, int]:
        counts = np.bincount(self.codes().ravel()).tolist()
        return {TERRAIN_KINDS[code].name: count for code, count in enumerate(counts) if count}

    def painted(self, region: Region, name: str) -> "Terrain":
        """This very object if nothing changes."""
        left, top, width, height = region.box
        changed = {}
        for y in range(max(top, 0) // CHUNK, (min(top + height, self.rows) - 1) // CHUNK + 1):
            for x in range(max(left, 0) // CHUNK, (min(left + width, self.columns) - 1) // CHUNK + 1):
                mask = region.mask(x * CHUNK, y * CHUNK, CHUNK, CHUNK)
                mask[self.rows - y * CHUNK :, :] = mask[:, self.columns - x * CHUNK :] = False
                chunk = np.where(mask, np.uint8(TERRAIN_CODES[name]), self._block(x, y)).tobytes()
                if chunk != self.chunks[x, y]:
                    changed[x, y] = chunk
        return Terrain(self.columns, self.rows, self.chunks | changed) if changed else self

    @classmethod
    def _read(cls, text: TerrainText) -> Self:
        width = len(text.rows[0])
        for number, row in enumerate(text.rows):
            if len(row) != width:
                raise ValueError(f"rows[{number}] has {len(row)} characters, but the first row has {width}")
        points = np.frombuffer("".join(text.rows).encode("utf-32-le"), np.uint32).reshape(-1, width)
        lookup = np.full(int(points.max()) + 1, len(TERRAIN_KINDS), np.uint8)
        for symbol, name in text.legend.items():
            lookup[ord(symbol) : ord(symbol) + 1] = TERRAIN_CODES[name]
        codes = lookup[points]
        if codes.max() == len(TERRAIN_KINDS):
            y, x = divmod(int(codes.argmax()), width)
            raise ValueError(f"“{text.rows[y][x]}” at column {x} of rows[{y}] is not in the legend")
        return cls.of(codes)

    def _written(self) -> dict[str, object]:
        symbols = np.frombuffer("".join(kind.symbol for kind in TERRAIN_KINDS).encode(), np.uint8)
        legend = {TERRAIN_KINDS[TERRAIN_CODES[name]].symbol: name for name in self.counts()}
        return {"legend": legend, "rows": [row.tobytes().decode() for row in symbols[self.codes()]]}

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_after_validator_function(
            cls._read,
            handler.generate_schema(TerrainText),
            serialization=core_schema.plain_serializer_function_ser_schema(cls._written),
        )
