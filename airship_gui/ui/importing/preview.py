"""The map beside a dialog's fields."""

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication, QBoxLayout, QLayout

from airship_gui.ui.kit.map_view import MapView
from airship_gui.ui.kit.widgets import box, row


def beside(side: QLayout, width: int, main: QLayout) -> QBoxLayout:
    panel = box(side)
    panel.setFixedWidth(width)
    page = row(panel, spacing=16)
    page.addLayout(main, 1)
    return page


class Preview(MapView):
    """It tells a click, which was at `pressed_at`, from a drag that pans."""

    clicked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.pressed_at = QPointF()
        self.setAccessibleName("Preview")
        self.setMinimumSize(360, 240)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.pressed_at = event.position()
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        still = (event.position() - self.pressed_at).manhattanLength() < QApplication.startDragDistance()
        if still and event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit()
