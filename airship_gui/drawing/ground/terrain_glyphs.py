"""The little drawings that tell one terrain from another. A hex is 100 units across."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeAlias

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from airship_gui.drawing.palette import mixed
from airship_gui.drawing.surface import Art, draw_shape, placed, set_brush_and_pen
from airship_gui.world.terrain import TERRAIN_KINDS

VARIANTS = 4
_BOLD_BELOW_SCALE = 30


class GlyphStyle(NamedTuple):
    line: str
    light: str
    body: str
    shade: str
    width: float


def _peak(painter: QPainter, style: GlyphStyle) -> None:
    draw_shape(painter, "M -36 22 L -21 0 -16 2 -2 -28 8 -12 13 -13 36 22 Q 0 28 -36 22", style.light)
    draw_shape(painter, "M -2 -28 L 8 -12 13 -13 36 22 Q 20 25 5 25 L -3 12 3 3 -5 -9 Z", style.shade)
    draw_shape(painter, "M -2 -28 L -10 -11 -6 -13 -4 -8 -3 -17 Z", "#fffdf6")
    draw_shape(painter, "M -36 22 L -21 0 -16 2 -2 -28 8 -12 13 -13 36 22", None, style.line, style.width)
    draw_shape(
        painter, "M -2 -28 L -5 -9 3 3 -3 12 M -16 2 L -19 12 M 13 -13 L 13 2 19 13", None, style.line, style.width / 2
    )


def _volcano(painter: QPainter, style: GlyphStyle) -> None:
    draw_shape(
        painter,
        "M 0 -17 C -12 -24 -4 -32 3 -30 C 6 -41 22 -38 20 -30 C 24 -22 8 -22 0 -17",
        "#e9e4dd",
        style.shade,
        1.5,
    )
    draw_shape(painter, "M -36 26 Q -16 12 -9 -12 L 9 -12 Q 16 12 36 26 Q 0 32 -36 26", style.light)
    draw_shape(painter, "M 3 -12 L 9 -12 Q 16 12 36 26 Q 22 29 10 29 Q 3 10 3 -12", style.shade)
    draw_shape(painter, "M -9 -12 L 9 -12 8 -3 4 -6 1 10 -3 -4 -9 1 Z", "#d9552b")
    draw_shape(painter, "M -36 26 Q -16 12 -9 -12 Q 0 -8 9 -12 Q 16 12 36 26", None, style.line, style.width)


def _hill(painter: QPainter, style: GlyphStyle) -> None:
    draw_shape(painter, "M -24 9 C -14 -2 -9 -11 0 -11 C 10 -11 15 0 24 9 Q 0 12 -24 9", style.light)
    draw_shape(painter, "M 0 -11 C 10 -11 15 0 24 9 L 7 10 Q 10 -3 0 -11", style.body)
    draw_shape(painter, "M -24 9 C -14 -2 -9 -11 0 -11 C 10 -11 15 0 24 9", None, style.line, style.width * 0.9)


def _tree(crown: str, shaded_side: str, painter: QPainter, style: GlyphStyle) -> None:
    draw_shape(painter, "M 0 6 L 0 15.5", None, style.line, style.width * 1.15)
    draw_shape(painter, crown, style.body)
    draw_shape(painter, shaded_side, style.shade)
    draw_shape(painter, crown, None, style.line, style.width * 0.7)


_oak = partial(
    _tree,
    "M -8 7 C -18 6 -17 -6 -10 -7 C -10 -19 9 -20 10 -8 C 18 -6 17 7 7 7 Q 0 10 -8 7",
    "M 10 -8 C 18 -6 17 7 7 7 Q 0 10 -8 7 Q 9 4 10 -8",
)
_fir = partial(
    _tree,
    "M 0 -21 L 7 -8 4 -8 10 2 6 2 12 11 -12 11 -6 2 -10 2 -4 -8 -7 -8 Z",
    "M 0 -21 L 7 -8 4 -8 10 2 6 2 12 11 1 11 Z",
)


def _palm(painter: QPainter, style: GlyphStyle) -> None:
    draw_shape(painter, "M -2 17 Q 3 5 0 -7", None, style.line, style.width * 1.1)
    fronds = (
        "M 0 -7 Q -14 -12 -17 3 Q -9 -5 0 -7 Q -5 -21 -16 -15 Q -7 -13 0 -7 Q 2 -22 14 -18 Q 5 -14 0 -7 "
        "Q 15 -14 18 1 Q 9 -6 0 -7"
    )
    draw_shape(painter, fronds, style.shade, style.line, style.width * 0.7)


def _reeds(painter: QPainter, style: GlyphStyle) -> None:
    draw_shape(painter, "M -16 8 L 16 8 M -8 13 L 9 13", None, "#6f9fae", style.width * 0.9)
    draw_shape(painter, "M 0 7 L 0 -12 M -4 7 Q -5 -2 -11 -6 M 4 7 Q 5 -2 11 -7", None, style.line, style.width * 0.8)
    draw_shape(painter, "M 0 -8 L 0 -13", None, style.line, style.width * 1.6)


def _grass(painter: QPainter, style: GlyphStyle) -> None:
    draw_shape(painter, "M 0 4 L 1 -5 M -4 4 Q -4 0 -7 -2 M 4 4 Q 5 0 8 -2", None, style.line, style.width * 0.7)


def _field(painter: QPainter, style: GlyphStyle) -> None:
    draw_shape(painter, "M -13 -11 L 19 -11 13 11 -19 11 Z", style.light, style.body, style.width * 0.5)
    draw_shape(painter, "M -11 -6 L 14 -6 M -12 0 L 12 0 M -14 6 L 11 6", None, style.line, style.width * 0.6)


def _dune(painter: QPainter, style: GlyphStyle) -> None:
    draw_shape(painter, "M 2 -7 Q 12 2 24 5 Q 10 9 -3 7 Q 6 1 2 -7", style.body)
    draw_shape(painter, "M -24 5 Q -10 2 2 -7 Q 12 2 24 5", None, style.line, style.width * 0.8)


def _mesa(painter: QPainter, style: GlyphStyle) -> None:
    draw_shape(painter, "M -23 11 L -14 3 -12 -11 9 -11 12 3 23 11 Q 0 14 -23 11", style.light)
    draw_shape(painter, "M 2 -11 L 9 -11 12 3 23 11 7 12 3 2 Z", style.shade)
    draw_shape(painter, "M -23 11 L -14 3 -12 -11 9 -11 12 3 23 11 M -6 -6 L -7 2", None, style.line, style.width * 0.8)


def _lichen(painter: QPainter, style: GlyphStyle) -> None:
    draw_shape(
        painter, "M -14 4 L 2 4 M 8 4 L 13 4 M -8 3 L -10 -3 M -4 3 L -3 -4", None, style.line, style.width * 0.7
    )
    set_brush_and_pen(painter, "#ffffff")
    painter.drawEllipse(QPointF(7, -2), 6, 2.2)


def _floe(painter: QPainter, style: GlyphStyle) -> None:
    draw_shape(painter, "M -4 -11 L 3 -2 8 -6 17 8 0 8 Z", style.body)
    draw_shape(painter, "M -17 8 L -4 -11 3 -2 8 -6 17 8 M -9 13 L 6 13", None, style.line, style.width * 0.75)


def _wave(painter: QPainter, style: GlyphStyle) -> None:
    draw_shape(painter, "M -18 2 Q -10 2 -6 -4 Q 0 5 6 -4 Q 10 2 18 2", None, style.line, style.width * 0.7)


Spots: TypeAlias = tuple[tuple[float, float, float], ...]
# For each variant: where its motifs stand and how large, from the back to the front.
_RANGE: tuple[Spots, ...] = (
    ((0, 0, 1.25),),
    ((17, -6, 0.8), (-6, 5, 1.05)),
    ((-17, -7, 0.8), (7, 5, 1.05)),
    ((2, -6, 1.1), (-19, 15, 0.62)),
)
_PAIR: tuple[Spots, ...] = (
    ((12, -8, 0.9), (-10, 13, 1)),
    ((-12, -8, 1), (11, 14, 0.95)),
    ((0, 4, 1.25),),
    ((-3, -13, 0.8), (15, 6, 0.75), (-13, 17, 0.85)),
)
_GROVE: tuple[Spots, ...] = (
    ((1, -14, 0.95), (-20, 9, 1), (18, 12, 1.05)),
    ((-17, -11, 0.95), (17, -9, 1), (-1, 16, 1.05)),
    ((-8, -16, 0.85), (21, -6, 0.9), (-23, 10, 0.85), (6, 19, 0.95)),
    ((12, -14, 0.95), (-17, -2, 1.1), (12, 18, 0.9)),
)
_SPARSE: tuple[Spots, ...] = (((-14, -2, 1), (15, 16, 0.85)), ((8, 2, 1),), (), ((-6, 14, 1),))
_LONE: tuple[Spots, ...] = (((0, 0, 1.1),),) * VARIANTS
_MOTIFS: dict[str, tuple[Callable[[QPainter, GlyphStyle], None], tuple[Spots, ...]]] = {
    "plains": (_grass, _SPARSE),
    "farmland": (_field, _PAIR),
    "hills": (_hill, _PAIR),
    "forest": (_oak, _GROVE),
    "taiga": (_fir, _GROVE),
    "jungle": (_palm, _GROVE),
    "swamp": (_reeds, _PAIR),
    "mountains": (_peak, _RANGE),
    "volcano": (_volcano, _LONE),
    "desert": (_dune, _PAIR),
    "badlands": (_mesa, _PAIR),
    "tundra": (_lichen, _PAIR),
    "ice": (_floe, _SPARSE),
    "water": (_wave, _LONE),
}


def _draw(painter: QPainter, code: int, variant: int, bold: bool) -> None:
    kind = TERRAIN_KINDS[code]
    if kind.name not in _MOTIFS:
        return
    motif, variants = _MOTIFS[kind.name]
    shades = mixed(kind.color, "#fffdf0", 0.4), mixed(kind.color, kind.ink, 0.28), mixed(kind.color, kind.ink, 0.58)
    spots = variants[variant]
    if bold and variants is not _RANGE:
        # Small on screen, a few large motifs read better than many.
        spots = tuple((x * 0.8, y * 0.7, size * 1.3) for x, y, size in spots[-2 if variants is _GROVE else -1 :])
    for x, y, size in spots:
        with placed(painter, x, y, size):
            motif(painter, GlyphStyle(kind.ink, *shades, (4.2 if bold else 2.7) / size))


def glyph(code: int, variant: int, scale: float) -> Art:
    """A terrain's glyph, to be stamped at a hundredth of the scale."""
    return Art(_draw, (code, variant, scale < _BOLD_BELOW_SCALE), (49, 47))
