"""Short animated effects over a hex: a lightning strike, a failed check, a crash."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QBrush, QRadialGradient

from airship_gui.drawing.lettering import Style, label
from airship_gui.drawing.palette import DANGER, LIGHTNING, SPARK, faded
from airship_gui.drawing.scene import Flash
from airship_gui.drawing.surface import Surface, draw_shape, placed, set_brush_and_pen
from airship_gui.drawing.symbols import paint_burst
from airship_gui.hexes.grid import Grid

_FORK = "M .5 -2.4 L -.1 -1.6 .3 -1.35 -.25 -.7 .12 -.55 0 0 M -.1 -1.6 L -.6 -1.3 -.7 -.9"


def paint_flash(surface: Surface, grid: Grid, flash: Flash) -> None:
    painter, at, age = surface.painter, surface.view.to_screen(grid.centre(flash.hex)), min(max(flash.age, 0), 1)
    size, color = min(max(surface.scale * 0.8, 26), 70), SPARK if flash.kind == "lightning" else DANGER
    with placed(painter, at.x(), at.y(), size):
        painter.setOpacity(1 - age**2)
        glow = QRadialGradient(0, 0, 1.4)
        glow.setStops([(0, faded(color, 0.7)), (1, faded(color, 0))])
        set_brush_and_pen(painter, QBrush(glow))
        painter.drawEllipse(QPointF(0, 0), 1.4, 1.4)
        set_brush_and_pen(painter, None, color, 0.08)
        painter.drawEllipse(QPointF(0, 0), 0.5 + age, 0.5 + age)
        if flash.kind == "lightning":
            for line, width in ((LIGHTNING, 0.2), (SPARK, 0.13), ("#ffffff", 0.05)):
                draw_shape(painter, _FORK, None, line, width)
        elif flash.kind == "crash":
            paint_burst(painter, age)
    if flash.text:
        painter.setOpacity(min(1, 4 * (1 - age)))
        badge = LIGHTNING if flash.kind == "lightning" else DANGER
        surface.stamp(label(flash.text, Style(13, "#ffffff", badge=badge)), 1, ((at.x(), at.y() - size * (0.9 + age)),))
        painter.setOpacity(1)
