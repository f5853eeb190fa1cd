"""The airship from above, nose up, two units long."""

from PySide6.QtGui import QBrush, QColor, QLinearGradient, QPainter

from airship_gui.drawing.palette import BRASS, INK, PAPER, faded, mixed
from airship_gui.drawing.surface import draw_shape, placed, set_brush_and_pen, shape

LIVERY = "#b8392b"
_ENVELOPE = (
    "M 0 -1 C .3 -.98 .39 -.55 .38 -.2 C .37 .25 .2 .72 0 .92 C -.2 .72 -.37 .25 -.38 -.2 C -.39 -.55 -.3 -.98 0 -1 Z"
)
_FINS = "M 0 .42 L .4 .8 .42 1 .06 .88 -.06 .88 -.42 1 -.4 .8 Z"
_WINGS = "M 0 -.3 L .66 -.06 .68 .12 0 .1 -.68 .12 -.66 -.06 Z"
_SILHOUETTE = (
    "M 0 -1 C .3 -.98 .39 -.55 .38 -.17 L .66 -.06 .68 .12 .34 .12 Q .3 .4 .19 .6 L .4 .8 .42 1 0 .9 -.42 1 -.4 .8 "
    "-.19 .6 Q -.3 .4 -.34 .12 L -.68 .12 -.66 -.06 -.38 -.17 C -.39 -.55 -.3 -.98 0 -1 Z"
)
_SEAMS = "M 0 -1 C .2 -.8 .28 .1 0 .92 C -.28 .1 -.2 -.8 0 -1 L 0 .5"


def paint_ship(
    painter: QPainter, x: float, y: float, size: float, bearing: float, height: float, livery: str = LIVERY
) -> None:
    """Paints the ship. `size` is half its length. `height`, from 0 on the ground to 1, throws the shadow further."""
    throw = size * (0.07 + 0.3 * height)
    with placed(painter, x + throw * 0.7, y + throw, size * (1 - 0.08 * height), bearing):
        set_brush_and_pen(painter, faded("#10141c", 0.34 - 0.08 * height))
        painter.drawPath(shape(_SILHOUETTE))
    with placed(painter, x, y, size, bearing):
        line = max(0.035, 1 / size)
        draw_shape(painter, _WINGS, "#d9b779", INK, line)
        draw_shape(painter, "M .5 -.2 L .5 .14 M -.5 -.2 L -.5 .14", None, INK, 0.11)
        draw_shape(painter, "M .36 -.27 L .64 -.27 M -.36 -.27 L -.64 -.27", None, faded(PAPER, 0.9), 0.05)
        draw_shape(painter, _FINS, livery, INK, line)
        cloth = QLinearGradient(-0.38, 0, 0.38, 0)
        for stop, color in ((0, "#e3cb9a"), (0.35, "#fff8e2"), (1, "#c9a66b")):
            cloth.setColorAt(stop, QColor(color))
        painter.fillPath(shape(_ENVELOPE), QBrush(cloth))
        draw_shape(painter, "M -.35 -.55 Q 0 -.66 .35 -.55 L .375 -.38 Q 0 -.48 -.375 -.38 Z", livery)
        draw_shape(painter, "M 0 -1 Q .13 -.99 .2 -.88 Q 0 -.92 -.2 -.88 Q -.13 -.99 0 -1", BRASS)
        draw_shape(painter, _SEAMS, None, faded("#6b4f26", 0.55), line * 0.6)
        draw_shape(painter, _ENVELOPE, None, INK, line * 1.2)
        draw_shape(painter, "M 0 .52 L 0 1", None, mixed(livery, INK, 0.35), 0.07)


def other_ship(painter: QPainter, bearing: float, livery: str) -> None:
    with placed(painter, 0, 0, 1 / 16):
        paint_ship(painter, 0, 0, 16, bearing, 0, livery)
    with placed(painter, 0, 0, 1, bearing):
        painter.fillPath(shape(_ENVELOPE), faded(livery, 0.6))
