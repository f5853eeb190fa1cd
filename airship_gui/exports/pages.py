"""Printed pages: blocks that flow from one to the next, under a header that says whose copy they are."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple, TypeAlias

from PySide6.QtCore import QMarginsF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPageSize, QPainter, QPdfWriter, QTextOption

from airship_gui.drawing.lettering import font, shortened
from airship_gui.drawing.palette import INK
from airship_gui.drawing.surface import SMOOTH, ink, placed
from airship_gui.exports.audience import copy_name
from airship_gui.exports.pictures import open_buffer
from airship_gui.exports.text import in_order, one_line
from airship_gui.planning.progress import Progress

Paper: TypeAlias = Literal["a4", "letter"]
QUIET, RULE, TINT = "#6b665d", "#d8d1bf", "#f6f2e6"
GOOD, CAUTION, BAD, BLUE = "#23754a", "#b57a06", "#b8382e", "#2b619b"
LEFT, CENTRE, RIGHT = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignHCenter, Qt.AlignmentFlag.AlignRight
_SIZES = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
# Everything is measured in 96ths of an inch.
_DPI, _SIDE, _TOP, _BOTTOM = 96, 52, 74, 58
_CELL_PAD, _MOST_LINES = 5, 12


class Words(NamedTuple):
    text: str
    size: int = 10
    color: str = INK
    bold: bool = False
    align: Qt.AlignmentFlag = LEFT
    serif: bool = False

    @property
    def face(self) -> QFont:
        return font(self.size, self.bold, self.serif)

    def height(self, width: float) -> float:
        """When wrapped."""
        metrics, flags = QFontMetricsF(self.face), Qt.TextFlag.TextWordWrap | Qt.TextFlag.TextForceLeftToRight
        whole = metrics.boundingRect(QRectF(0, 0, width, 0), flags, self._fitted(width))
        return max(whole.height(), metrics.height())

    def _fitted(self, width: float) -> str:
        """With no word wider than a line, and few enough lines to share a page."""
        metrics, text = QFontMetricsF(self.face), in_order(self.text)
        if metrics.horizontalAdvance(text) <= width:
            return text
        words = (shortened(word, self.face, width) for word in text.split())
        return shortened(" ".join(words), self.face, width * _MOST_LINES)

    def write(self, painter: QPainter, x: float, y: float, width: float, wrap: bool = False) -> None:
        option = QTextOption(self.align)
        option.setTextDirection(Qt.LayoutDirection.LeftToRight)
        option.setWrapMode(QTextOption.WrapMode.WordWrap if wrap else QTextOption.WrapMode.NoWrap)
        painter.setFont(self.face)
        painter.setPen(QColor(self.color))
        text = self._fitted(width) if wrap else shortened(in_order(self.text), self.face, width)
        painter.drawText(QRectF(x, y, width, 1000), text, option)


class Block(NamedTuple):
    """Drawn down from (0, 0). One that `leads` stays with the next; `resumed_by` goes above one that opens a page."""

    height: float
    draw: Callable[[QPainter], object]
    leads: bool = False
    resumed_by: "Block | None" = None


def paper_size(paper: Paper) -> tuple[int, int]:
    size = QPageSize(_SIZES[paper]).sizePixels(_DPI)
    return size.width(), size.height()


def text_width(paper: Paper) -> int:
    return paper_size(paper)[0] - 2 * _SIDE


def rule(painter: QPainter, x: float, y: float, width: float, color: str = RULE) -> None:
    painter.fillRect(QRectF(x, y, width, 0.7), QColor(color))


def gap(height: float) -> Block:
    return Block(height, lambda _: None)


def paragraph(words: Words, width: float, leads: bool = False) -> Block:
    return Block(words.height(width) + 5, lambda painter: words.write(painter, 0, 0, width, wrap=True), leads)


def heading(title: str, width: float, aside: str = "") -> Block:
    def draw(painter: QPainter) -> None:
        Words(title, 17, bold=True, serif=True).write(painter, 0, 12, width * 0.45)
        Words(aside, 9, QUIET, align=RIGHT).write(painter, width * 0.3, 21, width * 0.7)
        rule(painter, 0, 37, width, INK)

    return Block(44, draw, leads=True)


def table_row(cells: Sequence[Words], widths: Sequence[float], fill: str = "", pad: float = 2.5) -> Block:
    inner = [(cell, width - 2 * _CELL_PAD) for cell, width in zip(cells, widths, strict=True)]
    height = max((cell.height(width) for cell, width in inner if cell.text), default=0) + 2 * pad

    def draw(painter: QPainter) -> None:
        if fill:
            painter.fillRect(QRectF(0, 0, sum(widths), height), QColor(fill))
        for at, (cell, width) in enumerate(inner):
            if cell.text:
                cell.write(painter, sum(widths[:at]) + _CELL_PAD, pad, width, wrap=True)
        rule(painter, 0, height - 0.7, sum(widths))

    return Block(height, draw)


def column_widths(heads: Sequence[str], rows: Sequence[Sequence[Words]], width: float) -> list[float]:
    """Each column gets what its longest cell needs. If that is too much, only the widest columns wrap."""
    needs = [
        2 * _CELL_PAD + 2 + max(QFontMetricsF(cell.face).horizontalAdvance(cell.text) for cell in set(column))
        for column in zip(_head_cells(heads), *rows, strict=True)
    ]
    most, left = width, width
    for at, need in enumerate(sorted(needs)):
        if need > (most := left / (len(needs) - at)):
            break
        left -= need
    widths = [min(need, most) for need in needs]
    return [each + (width - sum(widths)) / len(widths) for each in widths]


def _head_cells(heads: Sequence[str]) -> list[Words]:
    return [Words(head, 8, QUIET, bold=True) for head in heads]


def table(heads: Sequence[str], widths: Sequence[float], rows: Iterable[Block]) -> list[Block]:
    """Its heads are repeated on each page."""
    top = table_row(_head_cells(heads), widths)._replace(leads=True)
    return [top, *(row._replace(resumed_by=top) for row in rows)]


def plain_table(heads: Sequence[str], rows: Sequence[Sequence[Words]], width: float) -> list[Block]:
    widths = column_widths(heads, rows, width)
    return table(heads, widths, (table_row(row, widths) for row in rows))


def stacked(blocks: Sequence[Block]) -> Block:
    def draw(painter: QPainter) -> None:
        top = 0.0
        for block in blocks:
            with placed(painter, 0, top):
                block.draw(painter)
            top += block.height

    return Block(sum(block.height for block in blocks), draw)


def abreast(blocks: Sequence[Block], step: float) -> Block:
    def draw(painter: QPainter) -> None:
        for at, block in enumerate(blocks):
            with placed(painter, at * step, 0):
                block.draw(painter)

    return Block(max(block.height for block in blocks), draw)


def paginate(blocks: Iterable[Block], paper: Paper) -> list[Block]:
    pages: list[list[Block]] = [[]]
    room = left = float(paper_size(paper)[1] - _TOP - _BOTTOM)
    held: list[Block] = []
    for block in blocks:
        held.append(block)
        if block.leads:
            continue
        if sum(each.height for each in held) > left and pages[-1]:
            pages.append([])
            held, left = [held[0].resumed_by, *held] if held[0].resumed_by else held, room
        pages[-1] += held
        held, left = [], left - sum(each.height for each in held)
    pages[-1] += held
    return [stacked(page) for page in pages]


class Handout(NamedTuple):
    title: str
    players: bool
    paper: Paper
    pages: list[Block]

    def paint_page(self, painter: QPainter, index: int) -> None:
        width, foot = text_width(self.paper), paper_size(self.paper)[1] - _BOTTOM + 14
        whose = copy_name(self.players).upper() + " · SHOWS SECRETS" * (not self.players)
        tag = Words(whose, 9, "#ffffff", bold=True, align=CENTRE)
        wide = QFontMetricsF(tag.face).horizontalAdvance(whose) + 22
        with placed(painter, _SIDE, 0):
            painter.setRenderHints(SMOOTH)
            ink(painter, GOOD if self.players else BAD)
            painter.drawRoundedRect(QRectF(width - wide, 38, wide, 19), 3, 3)
            tag.write(painter, width - wide, 42, wide)
            Words(self.title, 10, QUIET).write(painter, 0, 42, width - wide - 12)
            rule(painter, 0, 63, width)
            Words("Airship Navigator", 8, QUIET).write(painter, 0, foot, width)
            Words(f"Page {index + 1} of {len(self.pages)}", 8, QUIET, align=RIGHT).write(painter, 0, foot, width)
            with placed(painter, 0, _TOP):
                self.pages[index].draw(painter)

    def pdf(self, progress: Progress) -> bytes:
        buffer = open_buffer()
        writer = QPdfWriter(buffer)
        writer.setResolution(_DPI)
        writer.setPageSize(QPageSize(_SIZES[self.paper]))
        writer.setPageMargins(QMarginsF())
        writer.setTitle(f"{one_line(self.title)} · {copy_name(self.players)}")
        writer.setCreator("Airship Navigator")
        with QPainter(writer) as painter:
            for index in range(len(self.pages)):
                progress(index / len(self.pages))
                if index:
                    writer.newPage()
                self.paint_page(painter, index)
        return bytes(buffer.data().data())
