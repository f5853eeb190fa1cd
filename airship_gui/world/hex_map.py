"""The map: its grid, terrain, hex numbers, place names, rivers and roads."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from airship_gui.hexes.grid import Grid, Hex, Layout, Side
from airship_gui.rules.rulebook import USUAL_HEX_MILES, HexMiles
from airship_gui.values import AnyCase, Name, NoticeDc
from airship_gui.world.picture import Picture
from airship_gui.world.terrain import Terrain

PlaceKind: TypeAlias = Literal["city", "town", "village", "castle", "ruin", "landmark", "region"]
WayKind: TypeAlias = Literal["river", "road", "trail", "border"]
_FirstNumber = Annotated[int, Field(ge=-99_999, le=99_999)]


@dataclass(frozen=True)
class Numbering:
    """How people see a hex: by default [0, 0] is 0101."""

    first_column: _FirstNumber = 1
    first_row: _FirstNumber = 1
    separator: Annotated[str, Field(max_length=3)] = ""
    row_first: bool = False


@dataclass(frozen=True)
class Place:
    name: Name
    hex: Hex
    kind: Annotated[PlaceKind, AnyCase] = "town"
    hidden: bool = False
    notice_dc: NoticeDc | None = None


@dataclass(frozen=True)
class Way:
    """A river, road, trail or border through hex centres."""

    kind: Annotated[WayKind, AnyCase]
    hexes: Annotated[tuple[Hex, ...], Field(min_length=2)]
    name: Name = ""
    hidden: bool = False


@dataclass(frozen=True)
class HexMap:
    columns: Side
    rows: Side
    layout: Annotated[Layout, AnyCase]
    terrain: Terrain
    numbering: Numbering = Numbering()
    places: tuple[Place, ...] = ()
    ways: tuple[Way, ...] = ()
    picture: Picture | None = None
    hex_miles: HexMiles = USUAL_HEX_MILES

    def __post_init__(self) -> None:
        if (self.terrain.columns, self.terrain.rows) != (self.columns, self.rows):
            raise ValueError(
                f"the map has {self.columns} columns and {self.rows} rows, "
                f"but its terrain has {self.terrain.columns} and {self.terrain.rows}"
            )

    @cached_property
    def grid(self) -> Grid:
        return Grid(self.columns, self.rows, self.layout)

    @cached_property
    def site_at(self) -> dict[Hex, Place]:
        """The places that name one hex, which a region does not."""
        return {place.hex: place for place in self.places if place.kind != "region"}

    @cached_property
    def _digits(self) -> int:
        last = max(self.columns + self.numbering.first_column, self.rows + self.numbering.first_row) - 1
        return max(2, len(str(abs(last))))

    def label(self, hex: Hex) -> str:
        numbers = hex[0] + self.numbering.first_column, hex[1] + self.numbering.first_row
        parts = [f"{'-' if number < 0 else ''}{abs(number):0{self._digits}}" for number in numbers]
        return self.numbering.separator.join(reversed(parts) if self.numbering.row_first else parts)

    def hex_labelled(self, label: str) -> Hex | None:
        """The hex with that `label`, if the map has one."""
        number, numbering = rf"(-?[0-9]{{{self._digits}}})", self.numbering
        if not (found := re.fullmatch(number + re.escape(numbering.separator) + number, label)):
            return None
        column, row = map(int, reversed(found.groups()) if numbering.row_first else found.groups())
        hex = column - numbering.first_column, row - numbering.first_row
        return hex if self.grid.holds(hex) else None
