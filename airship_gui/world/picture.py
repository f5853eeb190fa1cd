"""A picture that serves as the map, and where the hexes lie on it."""

import re
from dataclasses import dataclass, field
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from airship_gui.hexes.grid import LINE_SPACING, Grid, Point

MOST_PIXELS = 150_000_000
PictureFormat: TypeAlias = Literal["png", "jpeg", "webp", "svg"]
_SIGNATURES: dict[PictureFormat, bytes] = {"png": rb"\x89PNG", "jpeg": rb"\xff\xd8\xff", "webp": rb"(?s)RIFF....WEBP"}

_Pixel = Annotated[float, Field(ge=-1e6, le=1e6)]
_Step = Annotated[float, Field(ge=0.1, le=1e6)]


def raster_format(data: bytes) -> PictureFormat | None:
    return next((format for format, signature in _SIGNATURES.items() if re.match(signature, data)), None)


@dataclass(frozen=True)
class Alignment:
    """In the picture's pixels: the centre of hex [0, 0], and the steps from column to column and row to row."""

    x: _Pixel
    y: _Pixel
    column_step: _Step
    row_step: _Step

    def pixels_per_unit(self, grid: Grid) -> Point:
        """Across and down, for one unit of the grid's plane, whose origin is the centre of hex [0, 0]."""
        if grid.flat_topped:
            return self.column_step / LINE_SPACING, self.row_step
        return self.column_step, self.row_step / LINE_SPACING


@dataclass(frozen=True)
class Picture:
    format: PictureFormat
    alignment: Alignment
    # Kept as the file holds it, so that a save never encodes it again.
    base64: str = field(repr=False)
    terrain_opacity: Annotated[float, Field(ge=0, le=1)] = 0.35
