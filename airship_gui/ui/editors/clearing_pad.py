"""A sheet of 100-ft squares on which the GM draws a clearing, and sees its longest clear run."""

import math

from PySide6.QtCore import QLineF, QPointF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF, QWheelEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from airship_gui.hexes.grid import Point
from airship_gui.rules.maneuvers import FEET_PER_SQUARE
from airship_gui.ui.kit.theme import color
from airship_gui.world.clearing import clear_runs

_MOST_CORNERS = 200
_SNAP_FT = 5
_GRAB_PX = 9
_LEAST_SPAN_FT, _MOST_SPAN_FT = 200, 10_000


class ClearingPad(QWidget):
    changed = Signal()

    def __init__(self, outline: tuple[Point, ...], beam_ft: float) -> None:
        super().__init__()
        self.setAccessibleName("Clearing outline")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.outline, self._beam_ft = outline, beam_ft
        self._held: int | None = None
        xs, ys = zip(*(outline or [(0.0, 0.0)]), strict=True)
        self._centre = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
        self._span_ft = max(500, 1.3 * (max(ys) - min(ys)), 0.8 * (max(xs) - min(xs)))

    @property
    def _scale(self) -> float:
        return max(self.height(), 1) / self._span_ft

    def to_screen(self, point: Point) -> QPointF:
        return (QPointF(*point) - QPointF(*self._centre)) * self._scale + self.rect().toRectF().center()

    def _to_feet(self, position: QPointF) -> Point:
        feet = (position - self.rect().toRectF().center()) / self._scale + QPointF(*self._centre)
        x, y = (float(min(max(round(part / _SNAP_FT) * _SNAP_FT, -50_000), 50_000)) for part in (feet.x(), feet.y()))
        return x, y

    def _set(self, outline: list[Point]) -> None:
        self.outline = tuple(outline)
        self.update()
        if self._held is None:
            self.changed.emit()

    def clear(self) -> None:
        self._set([])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        corners = list(self.outline)
        near = [
            at
            for at, corner in enumerate(corners)
            if QLineF(self.to_screen(corner), event.position()).length() < _GRAB_PX
        ]
        if event.button() == Qt.MouseButton.RightButton:
            self._set([corner for at, corner in enumerate(corners) if at not in near[:1]])
        elif near:
            self._held = near[0]
        elif len(corners) < _MOST_CORNERS:
            self._held = len(corners)
            self._set([*corners, self._to_feet(event.position())])

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._held is not None:
            self._set(
                [
                    self._to_feet(event.position()) if at == self._held else corner
                    for at, corner in enumerate(self.outline)
                ]
            )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._held = None
        self._set(list(self.outline))

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._span_ft = min(max(self._span_ft * 0.999 ** event.angleDelta().y(), _LEAST_SPAN_FT), _MOST_SPAN_FT)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor("#35513b"))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            corners = QPolygonF([self.to_screen(corner) for corner in self.outline])
            painter.setPen(QPen(QColor("#f3efd2"), 1.5))
            painter.setBrush(QColor("#aebb7f"))
            painter.drawPolygon(corners)
            self._paint_squares(painter)
            caption = "Click around the clearing's edge. Drag or right-click a corner; scroll to zoom."
            # Finding the runs takes a few frames, so it waits until the corner is let go.
            if len(self.outline) > 2 and self._held is None:
                run = max(clear_runs(self.outline, self._beam_ft), key=lambda each: each.length_ft)
                band = QPen(QColor(40, 40, 40, 130), self._beam_ft * self._scale, c=Qt.PenCapStyle.FlatCap)
                for pen in (band, QPen(QColor("white"), 1.5, Qt.PenStyle.DashLine)) if run.length_ft else ():
                    painter.setPen(pen)
                    painter.drawLine(self.to_screen(run.start), self.to_screen(run.end))
                caption = f"{run.length_ft:,} ft clear on {run.heading:03}°, for a ship {self._beam_ft:.0f} ft wide"
            painter.setPen(QPen(QColor("#20261f"), 1))
            painter.setBrush(color("accent"))
            for corner in corners.toList():
                painter.drawEllipse(corner, 4.5, 4.5)
            painter.setPen(QColor("white"))
            margins = self.rect().adjusted(8, 6, -8, -6)
            painter.drawText(margins, Qt.AlignmentFlag.AlignBottom | Qt.TextFlag.TextWordWrap, caption)
            painter.drawText(margins, Qt.AlignmentFlag.AlignRight, "100-ft squares · north is up")

    def _paint_squares(self, painter: QPainter) -> None:
        step, origin = FEET_PER_SQUARE * self._scale, self.to_screen((0, 0))
        painter.setPen(QPen(QColor(255, 255, 255, 50), 1))
        for at in range(math.ceil(max(self.width(), self.height()) / step) + 1):
            x, y = origin.x() % step + at * step, origin.y() % step + at * step
            painter.drawLines([QLineF(x, 0, x, self.height()), QLineF(0, y, self.width(), y)])
