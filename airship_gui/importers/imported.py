"""The plain result that every reader gives."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from airship_gui.hexes.grid import Grid
from airship_gui.hexes.region import Region
from airship_gui.importers.visibility import LayerVisibility
from airship_gui.rules.rulebook import USUAL_HEX_MILES
from airship_gui.values import Exact
from airship_gui.world.hex_map import Numbering, Place, Way
from airship_gui.world.notes import Note

Cells: TypeAlias = NDArray[np.int32]
HOLE = -1


@dataclass(frozen=True)
class TileImage:
    """A local picture file that exists, and the tile's left, top, width and height if it is only a part of it."""

    path: Path
    box: tuple[int, int, int, int] | None = None


@dataclass(frozen=True)
class SourceTerrain:
    """A terrain as the other tool names it. `guess` is one of ours, or None if nothing tells which."""

    name: str
    guess: str | None
    color: str | None = None
    image: TileImage | None = None
    guessed_by_color: bool = False


@dataclass(frozen=True, eq=False, kw_only=True)
class ImportedMap:
    """`cells[row, column]` indexes `terrains`, whose names are unique, or is `HOLE`.

    `secret` holds the hexes whose terrain is for the GM only. `remarks` say what was left out or assumed.
    `miles_across` is set only if the source has no hexes of its own; `layers` only if it has tile layers.
    """

    format: str
    name: str
    grid: Grid
    cells: Cells
    terrains: tuple[SourceTerrain, ...]
    numbering: Numbering
    places: tuple[Place, ...]
    ways: tuple[Way, ...]
    notes: tuple[Note, ...]
    remarks: tuple[str, ...]
    secret: Region
    visibility: tuple[LayerVisibility, ...]
    miles_across: float | None = None
    layers: tuple[str, ...] = ()
    hex_miles: Exact = USUAL_HEX_MILES

    @cached_property
    def counts(self) -> dict[str, int]:
        """Hexes of each source terrain."""
        counts = np.bincount(self.cells[self.cells != HOLE], minlength=len(self.terrains)).tolist()
        return {terrain.name: count for terrain, count in zip(self.terrains, counts, strict=True)}

    @property
    def guesses(self) -> dict[str, str]:
        """From each source terrain to ours, with "blank" for the unknown."""
        return {terrain.name: terrain.guess or "blank" for terrain in self.terrains}
