"""Tools that paint hexes with a brush, a lasso or a fill."""

from collections.abc import Callable
from typing import Literal, TypeAlias

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF
from PySide6.QtWidgets import QLayout, QSlider, QWidget

from airship_gui.campaign.campaign import Campaign
from airship_gui.drawing.map_painter import hexes_outline
from airship_gui.drawing.viewport import Viewport
from airship_gui.hexes.areas import flood, lasso, stroke
from airship_gui.hexes.grid import Hex, Point
from airship_gui.hexes.region import Mask, Region
from airship_gui.ui.kit.fields import Tiles
from airship_gui.ui.kit.icons import icon
from airship_gui.ui.kit.widgets import column, label, row
from airship_gui.ui.map.tools.tool import Pointer, Tool, draw_preview
from airship_gui.ui.session.session import Session
from airship_gui.world.terrain import TERRAIN_CODES

Shape: TypeAlias = Literal["brush", "lasso", "fill"]
Paint: TypeAlias = Callable[[Campaign, Region], Campaign]
_RADII = (0, 1, 2, 3, 5, 8, 12, 20)


class AreaTool(Tool):
    previews = True

    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window, session)
        self._stroke: tuple[str, Paint] | None = None
        self._last: Hex = (0, 0)
        self._loop: list[Point] = []

    def begin(self, erasing: bool) -> tuple[str, Paint]:
        """The undo step's name and the edit, for one gesture. `erasing` is the Shift key."""
        raise NotImplementedError

    def tint(self) -> QColor | None:
        return None

    def fillable(self, start: Hex) -> Mask:
        """The hexes that a fill from `start` may spread through."""
        terrain = self.session.campaign.map.terrain
        alike: Mask = terrain.codes() == TERRAIN_CODES[terrain[start]]
        return alike

    def shape_options(self) -> QLayout:
        icons: dict[Shape, str] = {"brush": "brush", "lasso": "lasso", "fill": "format-color-fill"}
        self.shapes = Tiles({shape: (shape.capitalize(), icon(name)) for shape, name in icons.items()}, 3, 17)
        self.size = QSlider(Qt.Orientation.Horizontal)
        self.size.setAccessibleName("Brush size")
        self.size.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.size.setRange(0, len(_RADII) - 1)
        self.size.setPageStep(1)
        across = label("1 hex", "muted")
        across.setFixedWidth(46)
        self.size.valueChanged.connect(lambda: across.setText(f"{2 * self._radius + 1} hex"))
        self.size.valueChanged.connect(self.wants_repaint)
        self.size.setValue(1)
        self.shapes.picked.connect(lambda: self.size.setEnabled(self.shapes.chosen == "brush"))
        return column(self.shapes, row(label("Size"), self.size, across))

    @property
    def _radius(self) -> int:
        return _RADII[self.size.value()]

    def _apply(self, region: Region) -> None:
        if (gesture := self._stroke) and region:
            self.session.attempt(gesture[0], lambda campaign: gesture[1](campaign, region), gesture)

    def press(self, pointer: Pointer) -> bool:
        if not pointer.on_map and self.shapes.chosen != "lasso":
            return False
        self._stroke, self._last = self.begin(pointer.alternate), pointer.hex
        if self.shapes.chosen == "lasso":
            self._loop = [pointer.point]
        elif self.shapes.chosen == "fill":
            self._apply(flood(self.grid, self.fillable(pointer.hex), pointer.hex))
        else:
            self._apply(stroke(self.grid, pointer.hex, pointer.hex, self._radius))
        return True

    def drag(self, pointer: Pointer) -> None:
        if self._loop:
            self._loop.append(pointer.point)
            self.wants_repaint.emit()
        elif self.shapes.chosen == "brush" and pointer.hex != self._last:
            if pointer.on_map:
                self._apply(stroke(self.grid, self._last, pointer.hex, self._radius))
            self._last = pointer.hex

    def release(self, pointer: Pointer) -> None:
        if self._loop:
            self._apply(lasso(self.grid, self._loop))
        self.cancel()

    def cancel(self) -> None:
        self._stroke, self._loop = None, []
        self.wants_repaint.emit()

    def paint(self, painter: QPainter, viewport: Viewport, pointer: Pointer | None) -> None:
        if self._loop:
            loop = QPainterPath()
            loop.addPolygon(QPolygonF([QPointF(*point) for point in self._loop]))
            loop.closeSubpath()
            draw_preview(painter, viewport, loop, self.tint())
        elif pointer and pointer.on_map:
            under = stroke(self.grid, pointer.hex, pointer.hex, self._radius * (self.shapes.chosen == "brush"))
            draw_preview(painter, viewport, hexes_outline(self.grid, under), self.tint())
