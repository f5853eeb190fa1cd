"""Notes pinned to hexes, at which a voyage pauses."""

from dataclasses import dataclass

from airship_gui.hexes.grid import Hex
from airship_gui.values import Name, Prose


@dataclass(frozen=True, kw_only=True)
class Note:
    id: Name = ""
    hex: Hex
    text: Prose
    hidden: bool = True
