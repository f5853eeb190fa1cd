"""A printed document: HTML that Qt lays out in pages, each under a header that says whose copy it is."""

from collections.abc import Callable
from typing import Literal, TypeAlias

from PySide6.QtCore import QMarginsF, QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QFontMetricsF,
    QPageSize,
    QPainter,
    QPdfWriter,
    QPyTextObject,
    QTextDocument,
    QTextFormat,
    QTextOption,
    QTextTable,
)

from airship_gui.drawing.lettering import font, shortened
from airship_gui.drawing.surface import SMOOTH, placed, set_brush_and_pen
from airship_gui.exports.audience import copy_name
from airship_gui.exports.markup import BAD, GOOD, QUIET, RULE, STYLE_SHEET, Text
from airship_gui.exports.pictures import open_buffer
from airship_gui.exports.text import in_order, one_line
from airship_gui.planning.progress import Progress

Paper: TypeAlias = Literal["a4", "letter"]
LEFT, CENTRE, RIGHT = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignHCenter, Qt.AlignmentFlag.AlignRight
_SIZES = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
# Everything is measured in 96ths of an inch.
_DPI, _SIDE, _TOP, _BOTTOM = 96, 52, 74, 58


def paper_size(paper: Paper) -> tuple[int, int]:
    size = QPageSize(_SIZES[paper]).sizePixels(_DPI)
    return size.width(), size.height()


def text_width(paper: Paper) -> int:
    return paper_size(paper)[0] - 2 * _SIDE


def rule(painter: QPainter, x: float, y: float, width: float, color: str = RULE) -> None:
    painter.fillRect(QRectF(x, y, width, 0.7), QColor(color))


def write(painter: QPainter, text: Text, x: float, y: float, width: float, align: Qt.AlignmentFlag = LEFT) -> None:
    """Paints one line, cut short with … to fit."""
    option, face = QTextOption(align), font(text.size, text.bold, text.serif)
    option.setWrapMode(QTextOption.WrapMode.NoWrap)
    painter.setFont(face)
    painter.setPen(QColor(text.color))
    painter.drawText(QRectF(x, y, width, 1000), shortened(in_order(text.text), face, width), option)


class Drawings(QPyTextObject):
    """A document's maps and plots. They take the place of its images, so that they are printed as vectors."""

    def __init__(self) -> None:
        super().__init__()
        self._drawings: list[tuple[QSizeF, Callable[[QPainter], object]]] = []

    def add(self, width: float, height: float, draw: Callable[[QPainter], object]) -> str:
        """Gives the HTML for what `draw` paints down from (0, 0)."""
        self._drawings.append((QSizeF(width, height), draw))
        return f'<img src="{len(self._drawings) - 1}">'

    def intrinsicSize(self, document: QTextDocument, position: int, format: QTextFormat) -> QSizeF:
        return self._drawings[int(format.toImageFormat().name())][0]

    def drawObject(
        self, painter: QPainter, rect: QRectF | QRect, document: QTextDocument, position: int, format: QTextFormat
    ) -> None:
        with placed(painter, rect.x(), rect.y()):
            self._drawings[int(format.toImageFormat().name())][1](painter)


class Handout:
    """A document laid out for its paper."""

    def __init__(self, title: str, players: bool, paper: Paper, html: str, drawings: Drawings) -> None:
        self.title, self.players, self.paper, self._drawings = title, players, paper, drawings
        self._height = paper_size(paper)[1] - _TOP - _BOTTOM
        self._document = document = QTextDocument(documentMargin=0, useDesignMetrics=True, undoRedoEnabled=False)
        document.setDefaultFont(font(10))
        document.setDefaultStyleSheet(STYLE_SHEET)
        document.documentLayout().registerHandler(QTextFormat.ObjectTypes.ImageObject, drawings)
        document.setPageSize(QSizeF(text_width(paper), self._height))
        document.setHtml(html)
        self._keep_tables_whole()
        self.page_count = document.pageCount()

    def _keep_tables_whole(self) -> None:
        """Starts a page for each table without header rows that would be split. Qt has no `page-break-inside`."""
        for table in self._document.rootFrame().childFrames():
            if isinstance(table, QTextTable) and not (format := table.format()).headerRowCount():
                rect = self._document.documentLayout().frameBoundingRect(table)
                if rect.top() // self._height != rect.bottom() // self._height:
                    format.setPageBreakPolicy(QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore)
                    table.setFormat(format)

    def paint_page(self, painter: QPainter, index: int) -> None:
        width, foot = text_width(self.paper), _TOP + self._height + 14
        whose = copy_name(self.players).upper()
        if not self.players:
            whose += " · SHOWS SECRETS"
        wide = QFontMetricsF(font(9, bold=True)).horizontalAdvance(whose) + 22
        with placed(painter, _SIDE, 0):
            painter.setRenderHints(SMOOTH)
            set_brush_and_pen(painter, GOOD if self.players else BAD)
            painter.drawRoundedRect(QRectF(width - wide, 38, wide, 19), 3, 3)
            write(painter, Text(whose, 9, "#ffffff", bold=True), width - wide, 42, wide, CENTRE)
            write(painter, Text(self.title, 10, QUIET), 0, 42, width - wide - 12)
            rule(painter, 0, 63, width)
            write(painter, Text("Airship Navigator", 8, QUIET), 0, foot, width)
            write(painter, Text(f"Page {index + 1} of {self.page_count}", 8, QUIET), 0, foot, width, RIGHT)
            painter.translate(0, _TOP - index * self._height)
            self._document.drawContents(painter, QRectF(-1, index * self._height, width + 2, self._height))

    def pdf(self, progress: Progress) -> bytes:
        buffer = open_buffer()
        writer = QPdfWriter(buffer)
        writer.setResolution(_DPI)
        writer.setPageSize(QPageSize(_SIZES[self.paper]))
        writer.setPageMargins(QMarginsF())
        writer.setTitle(f"{one_line(self.title)} · {copy_name(self.players)}")
        writer.setCreator("Airship Navigator")
        with QPainter(writer) as painter:
            for index in range(self.page_count):
                progress(index / self.page_count)
                if index:
                    writer.newPage()
                self.paint_page(painter, index)
        return bytes(buffer.data().data())
