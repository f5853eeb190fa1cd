"""Naming places, pinning notes, and drawing rivers and roads."""

from typing import Literal

from PySide6.QtWidgets import QWidget

from airship_gui.campaign.edits.map_edits import erase_ways, with_way
from airship_gui.hexes.grid import Hex
from airship_gui.ui.editors.selection import edit_note, edit_place
from airship_gui.ui.kit.fields import Tiles
from airship_gui.ui.kit.icons import icon
from airship_gui.ui.kit.widgets import box, column, label
from airship_gui.ui.map.panels.note_list import NoteList
from airship_gui.ui.map.tools.tool import Pointer, Tool
from airship_gui.world.hex_map import WayKind

_Mode = Literal["name", "note", "erase", WayKind]
_MODES: dict[_Mode, tuple[str, str]] = {
    "name": ("map-marker-outline", "Click a hex to name a place or a region, or to change its name."),
    "note": ("note-text-outline", "Click a hex to pin a note. A voyage pauses when the ship enters that hex."),
    "river": ("waves", "Drag through hexes to draw a river."),
    "road": ("road-variant", "Drag through hexes to draw a road."),
    "trail": ("foot-print", "Drag through hexes to draw a trail."),
    "border": ("flag-outline", "Drag through hexes to draw a border."),
    "erase": ("eraser", "Drag over rivers, roads, trails and borders to remove them."),
}


class PlacesTool(Tool):
    hint = "Click a hex to name it or pin a note · drag to draw a river or a road · right-drag to pan"

    def options(self) -> QWidget:
        self.modes = Tiles({mode: (mode.capitalize(), icon(name)) for mode, (name, _) in _MODES.items()}, 4)
        about = label(_MODES["name"][1], "muted", wrap=True)
        self.modes.picked.connect(lambda: about.setText(_MODES[self.modes.chosen][1]))
        self._drawn: list[Hex] = []
        page, self.notes = column(label("Places", "heading"), self.modes, about), NoteList(self.session)
        page.addWidget(self.notes, 1)
        return box(page)

    def click(self, pointer: Pointer) -> None:
        if pointer.on_map:
            (edit_note if self.modes.chosen == "note" else edit_place)(self.window, self.session, pointer.hex)

    def press(self, pointer: Pointer) -> bool:
        if self.modes.chosen in ("name", "note") or not pointer.on_map:
            return False
        self._base, self._drawn = self.session.campaign, [pointer.hex]
        self._apply([pointer.hex])
        return True

    def drag(self, pointer: Pointer) -> None:
        if self._drawn and pointer.hex != self._drawn[-1]:
            added = self.grid.line(self._drawn[-1], pointer.hex)[1:]
            self._drawn += added
            self._apply(added)

    def _apply(self, added: list[Hex]) -> None:
        match self.modes.chosen:
            case "erase":
                for hex in added:
                    self.session.edit("Erase rivers and roads", erase_ways(self.session.campaign, hex), self._drawn)
            case "river" | "road" | "trail" | "border" as kind:
                self.session.edit(f"Draw {kind}", with_way(self._base, kind, self._drawn), self._drawn)

    def release(self, pointer: Pointer) -> None:
        self.cancel()

    def cancel(self) -> None:
        self._drawn = []
