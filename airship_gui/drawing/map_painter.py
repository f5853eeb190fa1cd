"""The one painter behind the canvas, the player window and every export."""

from PySide6.QtGui import QColor, QPainter, QPainterPath, QPixmap

from airship_gui.drawing.scene import Scene
from airship_gui.drawing.viewport import Viewport
from airship_gui.hexes.grid import Grid
from airship_gui.hexes.region import Region
from airship_gui.world.terrain import TERRAIN_CODES, TERRAIN_KINDS


class MapPainter:
    def paint(self, painter: QPainter, scene: Scene, viewport: Viewport, budget_ms: float | None = None) -> bool:
        """At full quality, unless given a budget; then False means that another call will refine the picture."""
        painter.fillRect(viewport.rect, QColor(scene.backdrop))
        return True


def hexes_outline(grid: Grid, region: Region) -> QPainterPath:
    return QPainterPath()


def terrain_swatch(name: str, size: int, ratio: float = 1) -> QPixmap:
    swatch = QPixmap(size, size)
    swatch.fill(TERRAIN_KINDS[TERRAIN_CODES[name]].color)
    return swatch
