"""A picture that stays still while hexes are moved over it, or points are marked on it."""

import math
from dataclasses import replace
from typing import Literal, TypeAlias

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPainterPath, QTransform

from airship_gui.campaign.edits.picture_edits import blank_campaign
from airship_gui.drawing.scene import Scene
from airship_gui.hexes.grid import LINE_SPACING, MOST_SIDE, Grid, Point
from airship_gui.importers.pictures.grid_fit import GridFit
from airship_gui.ui.importing.fit_overlay import paint_hexes, paint_tints, plane_to_screen, stroke
from airship_gui.ui.importing.picture_file import PictureFile
from airship_gui.ui.importing.preview import Preview
from airship_gui.ui.kit.theme import color
from airship_gui.world.hex_map import HexMap
from airship_gui.world.picture import Alignment
from airship_gui.world.terrain import Codes

Method: TypeAlias = Literal["nudge", "centres", "scale"]
_ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
_SHIFT = Qt.KeyboardModifier.ShiftModifier


class FitView(Preview):
    """`marks` are in the picture's pixels: hex centres, or the two ends of the scale bar."""

    marked = Signal()
    nudged = Signal(Alignment)

    def __init__(self, source: PictureFile) -> None:
        super().__init__()
        self.method: Method = "nudge"
        self.marks: list[Point] = []
        self._shown: tuple[GridFit, HexMap] | None = None
        self._tints: tuple[Codes, float] | None = None
        self._held: tuple[Point, Alignment] | None = None
        self._measuring = False
        # The painter shows the picture under unseen hexes of this many pixels, which set how far it zooms.
        width, height = source.size
        self._unit = unit = max(min(max(width, height) / 20, 80), max(width, height) / MOST_SIDE * 2, 1)
        campaign = blank_campaign(Grid(math.ceil(width / unit / LINE_SPACING), math.ceil(height / unit), "odd-q"))
        picture = replace(source.picture, alignment=Alignment(0, 0, unit * LINE_SPACING, unit))
        campaign = replace(campaign, map=replace(campaign.map, picture=picture))
        backdrop = color("backdrop").name()
        self.set_scene(Scene(campaign, numbers=False, grid_lines=False, scale_bar=False, backdrop=backdrop))
        self.fit((0, 0, width / unit, height / unit))
        self.setAccessibleName("Picture")
        self.clicked.connect(self._mark_centre)

    @property
    def to_screen(self) -> QTransform:
        """From the picture's pixels."""
        return QTransform.fromScale(1 / self._unit, 1 / self._unit) * self.viewport.transform

    def _pixel(self, position: QPointF) -> Point:
        x, y = self.viewport.to_plane(position)
        return x * self._unit, y * self._unit

    def use(self, method: Method) -> None:
        self.method, self.marks = method, []
        self.setCursor(Qt.CursorShape.ArrowCursor if method == "nudge" else Qt.CursorShape.CrossCursor)
        self.update()

    def show_hexes(self, fit: GridFit, numbered: HexMap) -> None:
        self._shown = fit, numbered
        self.update()

    def show_terrain(self, codes: Codes | None, opacity: float) -> None:
        self._tints = None if codes is None else (codes, opacity)
        self.update()

    def paint_overlay(self, painter: QPainter) -> None:
        # A wrong grid would only be in the way of marking the right one.
        if self._shown and (self.method == "nudge" or (len(self.marks) > 1 and not self._measuring)):
            (fit, numbered), rect = self._shown, QRectF(self.rect())
            plane = plane_to_screen(fit, self.to_screen)
            if self._tints:
                paint_tints(painter, rect, fit, plane, *self._tints)
            paint_hexes(painter, rect, fit, plane, numbered)
        points, path = [self.to_screen.map(QPointF(*mark)) for mark in self.marks], QPainterPath()
        for point in points:
            path.addEllipse(point, 7, 7)
            path.addEllipse(point, 0.5, 0.5)
        if self.method == "scale" and points:
            path.moveTo(points[0])
            path.lineTo(points[-1])
        stroke(painter, path, 2)

    def _mark_centre(self) -> None:
        if self.method == "centres":
            self.marks.append(self._pixel(self.pressed_at))
            self.marked.emit()
            self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        left, pixel = event.button() == Qt.MouseButton.LeftButton, self._pixel(event.position())
        if left and event.modifiers() & _SHIFT and self._shown:
            self._held = pixel, self._shown[0].alignment
        elif left and self.method == "scale":
            self.marks, self._measuring = [pixel, pixel], True
        else:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        x, y = self._pixel(event.position())
        if self._held:
            start, was = self._held
            self.nudged.emit(replace(was, x=was.x + x - start[0], y=was.y + y - start[1]))
        elif self._measuring:
            self.marks[1] = x, y
            self.update()
        else:
            super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._held:
            self._held = None
        elif self._measuring:
            self.marks[1], self._measuring = self._pixel(event.position()), False
            self.marked.emit()
            self.update()
        else:
            super().mouseReleaseEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Backspace and self.method == "centres" and self.marks:
            self.marks.pop()
            self.marked.emit()
            self.update()
        elif (way := _ARROWS.get(Qt.Key(event.key()))) and self._shown:
            # One pixel of the screen, so zooming in makes it finer. A stretch moves the far edge by that much.
            (fit, _), pixel = self._shown, 1 / self.to_screen.m11()
            was, across, down = fit.alignment, way[0] * pixel, way[1] * pixel
            if event.modifiers() & _SHIFT:
                steps = was.column_step + across / fit.grid.columns, was.row_step + down / fit.grid.rows
                self.nudged.emit(Alignment(was.x, was.y, *steps))
            else:
                self.nudged.emit(replace(was, x=was.x + across, y=was.y + down))
        else:
            super().keyPressEvent(event)
