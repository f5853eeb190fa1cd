"""Exporting the map as a picture."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QGridLayout, QWidget

from airship_gui.drawing.scene import Scene
from airship_gui.exports import frames
from airship_gui.exports.frames import Frame, Layer, TabletopGrid
from airship_gui.exports.pictures import PICTURE_FORMATS, svg_frame
from airship_gui.ui.document.document import Document
from airship_gui.ui.exporting.export_dialog import ExportDialog, Job
from airship_gui.ui.exporting.map_preview import MapPreview
from airship_gui.ui.kit.dialog import Question
from airship_gui.ui.kit.fields import Dropdown, check_field, whole_field
from airship_gui.ui.kit.map_view import MapView
from airship_gui.ui.kit.widgets import label
from airship_gui.ui.session.session import Session

_AREAS = {"screen": "As on screen", "whole": "The whole map", "tabletop": "For a virtual tabletop"}
_FORMATS = {".png": "PNG", ".svg": "SVG"}
_LAYERS: dict[Layer, str] = {
    "weather": "Weather",
    "ship": "Ships, course",
    "names": "Names",
    "numbers": "Hex numbers",
    "grid": "Grid lines",
}
_USUAL_HEX_PX, _TYPING_MS = 70, 200


class MapDialog(ExportDialog):
    def __init__(self, parent: QWidget, session: Session, document: Document, canvas: MapView) -> None:
        super().__init__(parent, session, document, "map")
        self._scene, form = canvas.scene or session.scene, self.form
        self._on_screen = frames.screen_frame(canvas.viewport, canvas.devicePixelRatio())
        self.area = form.add("Area", Dropdown(_AREAS).on_pick(lambda _: self.refresh()))
        self.pixels = form.add("Width", whole_field(frames.usual_width(self._scene.grid), 1, 999_999, "px"))
        self.hex_px = form.add("Hex size", whole_field(_USUAL_HEX_PX, 1, 9999, "px"))
        self.format = form.add("Format", Dropdown(_FORMATS).on_pick(lambda _: self.refresh()))
        self.pixels.setSingleStep(200)
        self._typing = QTimer(self, singleShot=True, interval=_TYPING_MS)
        self._typing.timeout.connect(self.refresh)
        for field in (self.pixels, self.hex_px):
            field.valueChanged.connect(lambda _: self._typing.start())
        off, boxes = frames.left_out(self._scene), QGridLayout()
        self.layers = {
            layer: check_field(name, layer not in off, lambda _: self.refresh()) for layer, name in _LAYERS.items()
        }
        boxes.setVerticalSpacing(8)
        boxes.setContentsMargins(0, 6, 0, 6)
        for at, each in enumerate(self.layers.values()):
            boxes.addWidget(each, *divmod(at, 2))
        form.addRow(label("Show"), boxes)
        self.figures, self.picture = label(look="muted", wrap=True), MapPreview()
        self.figures.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.lay_out(self.figures, self.picture)

    @property
    def formats(self) -> Mapping[str, str]:
        return {self.format.chosen: ""} | _FORMATS

    def _frame(self) -> Frame:
        match self.area.chosen:
            case "whole":
                return frames.frame_of_width(self._scene.grid, self.pixels.value())
            case "tabletop":
                return frames.frame_of_hexes(self._scene.grid, self.hex_px.value())
        return self._on_screen

    def _asked_for(self) -> tuple[Scene, Frame]:
        area, frame = self.area.chosen, self._frame()
        without = [layer for layer, each in self.layers.items() if not each.isChecked()]
        scene = frames.picture_scene(self._scene, self.players, without, area == "screen", area != "tabletop")
        return scene, frame

    def _grid_lines(self) -> list[str]:
        map = self._scene.campaign.map
        return TabletopGrid.of(map.grid, self._frame()).lines(map) if self.area.chosen == "tabletop" else []

    def job(self, suffix: str) -> Job:
        return partial(PICTURE_FORMATS[suffix], *self._asked_for())

    def preview(self) -> None:
        self._typing.stop()
        self.form.setRowVisible(self.pixels, self.area.chosen == "whole")
        self.form.setRowVisible(self.hex_px, self.area.chosen == "tabletop")
        self.figures.clear()
        self.picture.clear()
        scene, frame = self._asked_for()
        self.figures.setText("\n".join([f"{frame.width:,} × {frame.height:,} pixels", *self._grid_lines()]))
        self.picture.show_map(scene, svg_frame(scene, frame) if self.format.chosen == ".svg" else frame)

    def accept(self) -> None:
        if self._typing.isActive():
            self.refresh()
        if self.confirm.isEnabled():
            super().accept()

    def exported(self, path: Path) -> None:
        super().exported(path)
        if self._grid_lines() and (window := self.parentWidget()):
            reminder = Question(window, "Set the tabletop's grid to match", self.figures.text())
            reminder.message.setWordWrap(False)
            reminder.open()
