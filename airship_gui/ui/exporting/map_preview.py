"""A small view of the picture that is about to be exported, with a piece of it at its actual size."""

from dataclasses import replace

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from airship_gui.drawing.scene import Scene
from airship_gui.drawing.viewport import Viewport
from airship_gui.exports.frames import Frame, screen_frame
from airship_gui.exports.pictures import map_image
from airship_gui.ui.kit.theme import color

_SIZE, _DETAIL, _CAPTION = QSize(600, 440), QSize(200, 130), 18
# A larger picture is previewed as a smaller one would be drawn, which keeps the preview quick.
_MOST_SHRINK = 2


class MapPreview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedSize(_SIZE)
        self.setAccessibleName("Preview")
        self.whole, self._detail = QImage(), QImage()

    def clear(self) -> None:
        self.whole, self._detail = QImage(), QImage()
        self.update()

    def show_map(self, scene: Scene, frame: Frame) -> None:
        self.clear()
        view = frame.view
        shrink = max(view.width / _SIZE.width(), view.height / _SIZE.height(), 1)
        kept = min(1, _MOST_SHRINK / shrink)
        small = Viewport(
            view.centre, view.scale * kept, *(max(1, round(side * kept)) for side in (view.width, view.height))
        )
        self.whole = map_image(scene, screen_frame(small, max(1, self.devicePixelRatio() / shrink / kept)))
        if shrink > _MOST_SHRINK or frame.ratio > self.devicePixelRatio():
            middle = scene.ship_pose.position if scene.ship_pose else view.centre
            across, down = (max(1, round(side / frame.ratio)) for side in (_DETAIL.width(), _DETAIL.height()))
            piece = screen_frame(Viewport(middle, view.scale, across, down), frame.ratio)
            self._detail = map_image(replace(scene, scale_bar=False, inset=None), piece)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), color("panel"))
            if self.whole.isNull():
                return
            ratio = self.devicePixelRatio()
            shown = self.whole.scaled(
                self.size() * ratio, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
            )
            area = QRectF(0, 0, shown.width() / ratio, shown.height() / ratio)
            area.moveCenter(QRectF(self.rect()).center())
            painter.drawImage(area.toRect(), shown)
            if not self._detail.isNull():
                piece = QRect(self.width() - _DETAIL.width() - 9, 9, _DETAIL.width(), _DETAIL.height())
                painter.fillRect(piece.adjusted(-2, -2, 2, _CAPTION), color("raised"))
                painter.drawImage(piece, self._detail)
                caption = QRect(piece.left(), piece.bottom(), piece.width(), _CAPTION)
                painter.drawText(caption, Qt.AlignmentFlag.AlignCenter, "Actual size")
