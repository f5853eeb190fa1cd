"""What every tool is: it gets the pointer's input in hexes, edits the session, and draws its own preview."""

from typing import NamedTuple

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen
from PySide6.QtWidgets import QWidget

from airship_gui.drawing.viewport import Viewport
from airship_gui.hexes.grid import Grid, Hex, Point
from airship_gui.ui.session.session import Session


class Pointer(NamedTuple):
    """`hex` is the nearest one on the map. `reach` is how near, on the plane, counts as touching something."""

    point: Point
    hex: Hex
    on_map: bool
    reach: float
    alternate: bool = False


class Tool(QObject):
    wants_repaint = Signal()
    cursor = Qt.CursorShape.CrossCursor
    hint = ""
    previews = False

    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        self.window, self.session = window, session

    @property
    def grid(self) -> Grid:
        return self.session.campaign.map.grid

    def options(self) -> QWidget:
        """Its page of the left panel. Asked for once, when the tool is first taken up."""
        raise NotImplementedError

    def press(self, pointer: Pointer) -> bool:
        """False lets the drag pan the map."""
        return False

    def drag(self, pointer: Pointer) -> None: ...

    def release(self, pointer: Pointer) -> None: ...

    def click(self, pointer: Pointer) -> None:
        """A press that the tool passed on, let go without having panned."""

    def delete(self, pointer: Pointer | None) -> bool:
        """The Delete key. False lets it delete the selection."""
        return False

    def double_click(self, pointer: Pointer) -> bool:
        return self.press(pointer)

    def right_click(self, pointer: Pointer) -> None: ...

    def cancel(self) -> None:
        """Forget the gesture in progress."""

    def paint(self, painter: QPainter, viewport: Viewport, pointer: Pointer | None) -> None: ...


def draw_preview(painter: QPainter, viewport: Viewport, outline: QPainterPath, fill: QColor | None = None) -> None:
    """An outline in plane units, light on dark so that it shows on any ground."""
    path = viewport.transform.map(outline)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if fill:
        painter.fillPath(path, QColor(fill.red(), fill.green(), fill.blue(), 70))
    # Hairlines: a wider pen costs ten times as much on a long lasso.
    painter.strokePath(path.translated(1, 1), QPen(QColor(20, 20, 20, 220), 1))
    painter.strokePath(path, QPen(QColor(255, 255, 255), 1))
