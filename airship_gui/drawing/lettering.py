"""Text on the map: labels with halos, badges, and placing them so that none collide."""

import math
import operator
import re
from collections.abc import Iterable
from functools import lru_cache, reduce
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPaintEngine, QPainter, QPainterPath

from airship_gui.drawing.palette import INK, PAPER, faded
from airship_gui.drawing.surface import Art, Surface, pen, set_brush_and_pen
from airship_gui.hexes.grid import Point

_SERIFS = ["Palatino Linotype", "Palatino", "P052", "Georgia", "Noto Serif", "DejaVu Serif"]
_WIDEST = 260
_HALO = 2
_EMOJI = re.compile("[\u231a-\u23ff\u2600-\u2712\u2714-\u27bf\u2b00-\u2bff\ufe0f\U0001f000-\U0001faff]")
_CELL = 4


class Style(NamedTuple):
    """A label's look. With a `badge` colour the text sits on a pill; without, it has a halo."""

    size: int
    color: str = INK
    serif: bool = False
    bold: bool = True
    italic: bool = False
    spacing: float = 0
    badge: str | None = None


@lru_cache(maxsize=128)
def font(size: int, bold: bool = False, serif: bool = False, italic: bool = False, spacing: float = 0) -> QFont:
    face = QFont()
    if serif:
        face.setFamilies(_SERIFS)
        face.setStyleHint(QFont.StyleHint.Serif)
    face.setPixelSize(size)
    face.setBold(bold)
    face.setItalic(italic)
    if spacing:
        face.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, spacing)
    # Hinted widths would differ between the screen, a sharper screen and print.
    face.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    face.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return face


def _face(style: Style) -> QFont:
    return font(style.size, style.bold, style.serif, style.italic, style.spacing)


def shortened(text: str, face: QFont, width: float) -> str:
    return QFontMetricsF(face).elidedText(" ".join(text.split()), Qt.TextElideMode.ElideRight, width)


def _draw(painter: QPainter, text: str, style: Style, width: float) -> None:
    face = _face(style)
    start = QPointF(-width / 2, round(QFontMetricsF(face).capHeight() / 2))
    engine, letters = painter.paintEngine().type(), QPainterPath()
    # A colour emoji has no outline, and asking for one makes Qt lose every emoji that it draws afterwards.
    if traced := engine != QPaintEngine.Type.Raster and not _EMOJI.search(text):
        letters.addText(start, face, text)
    painter.setFont(face)
    if style.badge:
        half = style.size * 0.5 + 3
        set_brush_and_pen(painter, style.badge, faded(INK, 0.55), 1)
        painter.drawRoundedRect(QRectF(-width / 2 - 6, -half, width + 12, 2 * half), half, half)
    elif not traced:
        # Much quicker than stroking the letters' outlines.
        painter.setPen(faded(PAPER, 0.62))
        for step in range(12):
            painter.drawText(start + QPointF(math.cos(step * math.pi / 6), math.sin(step * math.pi / 6)) * 1.8, text)
    else:
        painter.strokePath(letters, pen(faded(PAPER, 0.9), 2 * _HALO))
    # An SVG's viewer may lack the font, so the letters are shapes, with unseen text over them for searching.
    if as_shapes := traced and engine == QPaintEngine.Type.SVG:
        painter.fillPath(letters, QColor(style.color))
    painter.setPen(faded(style.color, not as_shapes))
    painter.drawText(start, text)


@lru_cache(maxsize=4096)
def label(text: str, style: Style) -> Art:
    text = shortened(text, _face(style), _WIDEST + style.spacing * len(text))
    width = QFontMetricsF(_face(style)).horizontalAdvance(text)
    return Art(_draw, (text, style, width), (width / 2 + (7 if style.badge else _HALO + 1), style.size * 0.55 + 3.5))


class Labels:
    """One picture's labels, placed in the order asked. Taken room is kept as a bit for each small square."""

    def __init__(self, surface: Surface) -> None:
        self._surface = surface
        self._taken = [0] * (surface.view.height // _CELL + 1)
        self._busy = self._taken.copy()
        self.placed: list[tuple[Art, Point]] = []

    def _cells(self, x: float, y: float, across: float, down: float) -> tuple[slice, int]:
        left, right = int(x - across) // _CELL, int(x + across) // _CELL + 1
        top, bottom = int(y - down) // _CELL, int(y + down) // _CELL + 1
        if left < 0 or top < 0:
            left, right, top, bottom = (max(edge, 0) for edge in (left, right, top, bottom))
        return slice(top, bottom), (1 << right) - (1 << left)

    def keep_clear(self, x: float, y: float, across: float, down: float, if_possible: bool = False) -> None:
        marks = self._busy if if_possible else self._taken
        rows, bits = self._cells(x, y, across, down)
        marks[rows] = [row | bits for row in marks[rows]]

    def is_free(self, x: float, y: float, across: float, down: float) -> bool:
        return _is_clear(self._taken, *self._cells(x, y, across, down))

    def place(self, arts: list[Art], spots: Iterable[Point]) -> bool:
        """Stacks labels, centred on the first free spot."""
        (across, down), view, best = _stack_reach(arts), self._surface.view, None
        for x, y in spots:
            inside = across <= x <= view.width - across and down <= y <= view.height - down
            if inside and self.is_free(x, y, across - 2, down - 2):
                if _is_clear(self._busy, *self._cells(x, y, across, down)):
                    best = x, y
                    break
                best = best or (x, y)
        if best is None:
            return False
        x, y = best
        self.keep_clear(x, y, across, down - 2)
        for art in arts:
            self.placed.append((art, (x, y - down + art.reach[1])))
            y += 2 * art.reach[1]
        return True

    def beside(self, arts: list[Art], x: float, y: float, radius: float) -> bool:
        """Places labels under, over or next to a symbol."""
        across, down = _stack_reach(arts)
        aside, off = across + radius + 2, down + radius + 2
        steps = (
            (0, off),
            (0, -off),
            (aside, 0),
            (-aside, 0),
            (across, off),
            (-across, off),
            (across, -off),
            (-across, -off),
        )
        return self.place(
            arts, ((x + dx * far, y + dy * far) for far in (1, 1.4) for dx, dy in steps[: 8 if far == 1 else 2])
        )

    def paint(self) -> None:
        for art, spot in self.placed:
            self._surface.stamp(art, 1, (spot,))


def _is_clear(marks: list[int], rows: slice, bits: int) -> bool:
    return not reduce(operator.or_, marks[rows], 0) & bits


def _stack_reach(arts: list[Art]) -> Point:
    return max(art.reach[0] for art in arts), sum(art.reach[1] for art in arts)
