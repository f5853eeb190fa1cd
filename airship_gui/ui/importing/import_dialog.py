"""Previews another tool's map, and lets the GM correct its terrains, scale and ground layer."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeAlias

import numpy as np
from PySide6.QtCore import QSize, QTimer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.players.view import players_campaign
from airship_gui.drawing.scene import Scene
from airship_gui.errors import Refusal
from airship_gui.hexes.grid import MOST_SIDE
from airship_gui.importers.conversion import report, to_campaign
from airship_gui.importers.imported import HOLE, ImportedMap
from airship_gui.importers.reading import read_map
from airship_gui.rules.rulebook import MOST_HEX_MILES, USUAL_HEX_MILES
from airship_gui.text.quantities import miles_text
from airship_gui.ui.editors.new_campaign import ready_to_play
from airship_gui.ui.editors.scale import add_scale_field
from airship_gui.ui.importing.preview import Preview, beside
from airship_gui.ui.importing.terrain_table import TerrainTable
from airship_gui.ui.importing.tile_pictures import thumbnails, with_color_guesses
from airship_gui.ui.importing.visibility_table import VisibilityTable
from airship_gui.ui.kit.dialog import Dialog
from airship_gui.ui.kit.fields import Dropdown, Form, check_field, text_field, whole_field
from airship_gui.ui.kit.theme import color
from airship_gui.ui.kit.widgets import button, column, label, row
from airship_gui.ui.session.background import Background
from airship_gui.ui.session.reading_dialog import busy_bar, read_then
from airship_gui.values import Exact

_Read: TypeAlias = tuple[ImportedMap, dict[str, QImage]]
_Options: TypeAlias = tuple[float | None, int | None, Exact]
_MOST_LIT = 2000


def _read(
    path: Path, miles_across: float | None = None, layer: int | None = None, hex_miles: Exact = USUAL_HEX_MILES
) -> _Read:
    imported = read_map(path, miles_across=miles_across, layer=layer, hex_miles=hex_miles)
    tiles = thumbnails(imported)
    return with_color_guesses(imported, tiles), tiles


def import_file(window: QWidget, path: Path, create: Callable[[Campaign], object]) -> None:
    read_then(
        window, f"“{path.name}”", partial(_read, path), lambda read: ImportDialog(window, path, read, create).open()
    )


class ImportDialog(Dialog):
    def __init__(self, parent: QWidget, path: Path, read: _Read, create: Callable[[Campaign], object]) -> None:
        super().__init__(parent, f"Import from {read[0].format}", "Import")
        self._path, self._create, self._background, form = path, create, Background(self), Form()
        self._imported = imported = read[0]
        self.name = form.add("Name", text_field(imported.name, "Untitled"))
        self.scale = add_scale_field(form)
        self._first_miles = round(imported.miles_across or USUAL_HEX_MILES)
        self.miles = whole_field(self._first_miles, 1, MOST_HEX_MILES * MOST_SIDE, "miles")
        self.layer = Dropdown({None: "The lowest that players see", **dict(enumerate(imported.layers))})
        if imported.miles_across:
            form.add("Map's width", self.miles)
        if len(imported.layers) > 1:
            form.add("Ground layer", self.layer)
        self.table, self.preview, self._busy = TerrainTable(), Preview(), busy_bar()
        self._summary = label(look="muted", wrap=True)
        self.search = text_field("", "Find a terrain")
        self.search.setAccessibleName("Find a terrain")
        self._set = button("Set selected to", lambda: None)
        self._set.setMenu(self.table.menu)
        self._set.setAutoDefault(False)
        self.remarks = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.remarks.setAccessibleName("Unknown or left out")
        self.remarks.setFixedHeight(130)
        self.visibility = VisibilityTable()
        self.as_players = check_field("Show as the players see it", toggled=lambda _: self._draw())
        hint = label("Click what a terrain becomes to change it. Shift or Ctrl selects several.", "muted", wrap=True)
        side = column(
            form, row(self.search, self._set), self.table, hint, label("Unknown or left out", "heading"), self.remarks
        )
        heading = row(label("What the players will see", "heading"), 1, self.as_players)
        main = column(self.preview, self._busy, self._summary, heading, self.visibility)
        main.setStretch(0, 1)
        self.fill(beside(side, 470, main))
        self.resize(QSize(1240, 800).boundedTo(self.screen().availableSize() * 0.9))
        self._pause = QTimer(self, singleShot=True, interval=300)
        self._accepting = False
        self._connect()
        self._show((None, None, imported.hex_miles), read)

    def _connect(self) -> None:
        self._pause.timeout.connect(self._read_again)
        self.miles.valueChanged.connect(lambda: self._pause.start())
        self.scale.valueChanged.connect(lambda: self._pause.start())
        self.layer.activated.connect(self._read_again)
        self.search.textChanged.connect(self.table.search)
        self.search.textChanged.connect(self._light_selected)
        self.table.edited.connect(self._convert)
        self.table.selectionModel().selectionChanged.connect(self._light_selected)
        self.preview.clicked.connect(self._select_at)
        self.finished.connect(lambda: self._background.cancel("read"))

    def _wanted(self) -> _Options:
        # The width that is shown holds at any scale, though the reader alone might choose another.
        as_read = self.miles.value() == self._first_miles and self.scale.amount == USUAL_HEX_MILES
        across = None if as_read or not self._imported.miles_across else self.miles.value()
        return across, self.layer.chosen, self.scale.amount

    def _read_again(self) -> None:
        self._pause.stop()
        self._busy.show()
        wanted = self._wanted()
        self._background.run(partial(_read, self._path, *wanted), partial(self._show, wanted), self._refused, "read")

    def _refused(self, refusal: Refusal) -> None:
        self._accepting = False
        self._busy.hide()
        self.complain(refusal)

    def _show(self, options: _Options, read: _Read) -> None:
        self._options, self._imported = options, read[0]
        self._busy.hide()
        self.complain("")
        self.table.show_map(*read)
        self.visibility.show_layers(self._imported.visibility)
        self._convert()
        self.preview.fit()
        if self._accepting:
            self.accept()

    def _convert(self) -> None:
        imported = self._imported
        mapping = {name: ours for name, ours in self.table.chosen.items() if name in imported.counts}
        self._campaign = to_campaign(imported, mapping)
        map, remarks = self._campaign.map, report(imported, mapping)
        if blank := map.terrain.counts().get("blank"):
            remarks.append(f"Blank hexes count as flat landing ground: {blank:,} here.")
        self.remarks.setPlainText("\n".join(f"• {remark}" for remark in remarks) or "Nothing.")
        self._summary.setText(
            f"{map.columns:,} × {map.rows:,} hexes of {miles_text(map.hex_miles)} · places: {len(map.places):,} · "
            f"rivers, roads and borders: {len(map.ways):,} · notes: {len(imported.notes):,}"
        )
        self._draw()

    def _draw(self) -> None:
        for_players = self.as_players.isChecked()
        campaign = players_campaign(self._campaign) if for_players else self._campaign
        self.preview.set_scene(Scene(campaign, for_players=for_players, backdrop=color("backdrop").name()))
        self._light_selected()

    def _light_selected(self) -> None:
        selected, imported = self.table.selected, self._imported
        self._set.setEnabled(bool(selected))
        # The last entry is where the index of a hole points.
        rows, columns = np.nonzero(
            np.array([*(each.name in selected for each in imported.terrains), False])[imported.cells]
        )
        every = len(rows) // _MOST_LIT + 1
        if scene := self.preview.scene:
            lit = tuple(zip(columns[::every].tolist(), rows[::every].tolist(), strict=True))
            self.preview.set_scene(replace(scene, lit=lit))

    def _select_at(self) -> None:
        imported, hex = self._imported, self.preview.hex_at(self.preview.pressed_at)
        if imported.grid.holds(hex) and (at := imported.cells[hex[1], hex[0]]) != HOLE:
            self.search.clear()
            self.table.select(imported.terrains[at])

    def accept(self) -> None:
        self._accepting = True
        if self._options == self._wanted():
            super().accept()
            self._create(ready_to_play(self._campaign, self.name.text()))
        else:
            self._read_again()
