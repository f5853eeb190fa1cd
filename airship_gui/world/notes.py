"""Notes pinned to hexes, at which a voyage pauses."""

from dataclasses import dataclass

from airship_gui.hexes.grid import Hex
from airship_gui.values import Name, NoticeDc, Prose


@dataclass(frozen=True, kw_only=True)
class Note:
    """Once a lookout has `noticed` a hidden one, the players know that something is there, but not its text."""

    id: Name = ""
    hex: Hex
    text: Prose
    hidden: bool = True
    notice_dc: NoticeDc | None = None
    noticed: bool = False
