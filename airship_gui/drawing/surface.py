"""A painter with the quick strokes, fills and stamps that the map's layers share."""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import pairwise
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
import shiboken6
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPaintEngine, QPainter, QPainterPath, QPen, QPolygonF, QTransform

from airship_gui.drawing.caches import SizedCache
from airship_gui.drawing.outlines import Loops
from airship_gui.drawing.viewport import Viewport
from airship_gui.hexes.grid import Floats, Grid, Hex, Point

Color: TypeAlias = str | QColor
Hatch: TypeAlias = Literal["rising", "falling", "level"]
SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
_HATCH_GAP = 8
_stamps: SizedCache[QImage] = SizedCache(20 * 2**20, QImage.sizeInBytes)


class Art(NamedTuple):
    """A symbol to stamp. `draw(painter, *details)` stays within the reach around (0, 0), in its own units."""

    draw: Callable[..., None]
    details: tuple[Hashable, ...] = ()
    reach: Point = (1.15, 1.15)


def pen(color: Color, width: float) -> QPen:
    return QPen(QColor(color), width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)


def set_brush_and_pen(
    painter: QPainter, fill: Color | QBrush | None, line: Color | None = None, width: float = 0
) -> None:
    painter.setBrush(Qt.BrushStyle.NoBrush if fill is None else QColor(fill) if isinstance(fill, str) else fill)
    painter.setPen(QPen(Qt.PenStyle.NoPen) if line is None else pen(line, width))


@lru_cache(maxsize=512)
def shape(outline: str) -> QPainterPath:
    """A path from SVG's absolute M, L, Q, C and Z commands, separated by spaces."""
    path = QPainterPath()
    moves: dict[str, tuple[Callable[..., None], int]] = {
        "M": (path.moveTo, 2),
        "L": (path.lineTo, 2),
        "Q": (path.quadTo, 4),
        "C": (path.cubicTo, 6),
    }
    numbers: list[float] = []
    for word in outline.split():
        if word == "Z":
            path.closeSubpath()
        elif word in moves:
            move, wanted = moves[word]
        else:
            numbers.append(float(word))
            if len(numbers) == wanted:
                move(*numbers)
                numbers.clear()
    return path


def draw_shape(
    painter: QPainter, outline: str, fill: Color | None, line: Color | None = None, width: float = 0
) -> None:
    set_brush_and_pen(painter, fill, line, width)
    painter.drawPath(shape(outline))


@contextmanager
def placed(painter: QPainter, x: float, y: float, size: float = 1, turn: float = 0) -> Iterator[None]:
    painter.save()
    painter.translate(x, y)
    painter.rotate(turn)
    painter.scale(size, size)
    yield
    painter.restore()


def polygon(points: Floats) -> QPolygonF:
    """The points as a polygon, filled through its buffer: a hundred times quicker than point by point."""
    result: Any = QPolygonF()
    result.resize(len(points))
    buffer: Any = shiboken6.VoidPtr(result.data(), points.size * 8, True)  # type: ignore[call-arg]
    np.frombuffer(buffer, np.float64)[:] = points.ravel()
    filled: QPolygonF = result
    return filled


def path_of(loops: Loops) -> QPainterPath:
    path = QPainterPath()
    for first, last in pairwise(loops.starts.tolist()):
        path.addPolygon(polygon(loops.points[first:last]))
        path.closeSubpath()
    return path


def centres_of(grid: Grid, hexes: Sequence[Hex]) -> Floats:
    if not len(hexes):
        return np.empty((0, 2))
    columns, rows = np.array(hexes, np.int64).reshape(-1, 2).T
    return np.column_stack(grid.centres(columns, rows))


def dashes(edges: Floats, count: int = 1, share: float = 0.5) -> Floats:
    """`count` dashes along each edge."""
    marks = (np.arange(count)[:, None] + [0.5 - share / 2, 0.5 + share / 2]).reshape(1, -1, 1) / count
    cut: Floats = edges[:, None, :2] * (1 - marks) + edges[:, None, 2:] * marks
    return cut.reshape(-1, 4)


def blank_image(width: int, height: int) -> QImage:
    image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    return image


def _hatch_lines(hatch: Hatch, path: QPainterPath, gap: float) -> list[QLineF]:
    """Hatching, cut to the path by arithmetic, since not every SVG viewer honours a clip."""
    rings = [np.array([point.toTuple() for point in ring.toList()]) for ring in path.toSubpathPolygons()]
    slope = {"rising": -1, "falling": 1, "level": 0}[hatch]
    (x0, y0), (x1, y1) = np.vstack([ring[:-1] for ring in rings]).T, np.vstack([ring[1:] for ring in rings]).T
    start, end, lines = y0 - slope * x0, y1 - slope * x1, []
    for height in np.arange(start.min() // gap * gap + 0.5, start.max(), gap).tolist():
        met = (start < height) != (end < height)
        crossings = np.sort(x0[met] + (x1 - x0)[met] * (height - start[met]) / (end - start)[met])
        lines += [QLineF(a, height + slope * a, b, height + slope * b) for a, b in crossings.reshape(-1, 2).tolist()]
    return lines


@lru_cache(maxsize=64)
def _hatch_brush(hatch: Hatch, fill: int, line: int, ratio: float) -> QBrush:
    gap = max(2, round(_HATCH_GAP * ratio))
    image = blank_image(gap * 16, gap * 2)
    with QPainter(image) as painter:
        painter.setRenderHints(SMOOTH)
        painter.fillRect(image.rect(), QColor.fromRgba(fill))
        painter.setPen(pen(QColor.fromRgba(line), 1.2 * ratio))
        around = QPainterPath()
        around.addRect(QRectF(image.rect()).adjusted(-gap, -gap, gap, gap))
        painter.drawLines(_hatch_lines(hatch, around, gap))
    return QBrush(image)


class Surface:
    """A painter and its viewport, in logical pixels. On a vector device nothing is cached as pixels."""

    def __init__(self, painter: QPainter, view: Viewport) -> None:
        self.painter, self.view, self.scale = painter, view, view.scale
        self.vector = painter.paintEngine().type() != QPaintEngine.Type.Raster
        self.ratio = 1.0 if self.vector else painter.deviceTransform().m11()
        self._origin = np.array(view.origin)
        painter.setRenderHints(SMOOTH)

    def on_screen(self, points: Floats) -> Floats:
        """The screen positions of points, or of edges as rows of four."""
        moved: Floats = points.reshape(-1, 2) * self.scale + self._origin
        return moved.reshape(points.shape)

    def lines(self, edges: Floats, color: Color, width: float, reach: float = 1) -> None:
        """Edges on the plane, none longer than `reach`. Square caps take Qt's quick way of stroking."""
        edges = self.on_screen(edges.compress(self.view.shows(edges, self.scale * reach + width), 0))
        if len(edges):
            cap = Qt.PenCapStyle.RoundCap if self.vector else Qt.PenCapStyle.SquareCap
            self.painter.setPen(QPen(QColor(color), width, Qt.PenStyle.SolidLine, cap))
            first: Any = shiboken6.wrapInstance(edges.ctypes.data, QLineF)
            self.painter.drawLines(first, len(edges))

    def hairlines(self, edges: Floats, color: Color) -> None:
        self.lines(edges, color, 1 / self.ratio)

    def path(self, loops: Loops) -> QPainterPath:
        return path_of(Loops(self.on_screen(loops.points), loops.starts))

    def fill(self, loops: Loops, color: Color) -> None:
        self.painter.fillPath(self.path(loops), QColor(color))

    def wash(self, path: QPainterPath, fill: QColor, hatch: Hatch | None = None, line: QColor | None = None) -> None:
        """A see-through fill, perhaps hatched. Its edge is left rough, which is quicker, for an outline to cover."""
        painter = self.painter
        painter.setRenderHints(SMOOTH, False)
        if hatch is None or line is None or self.vector:
            painter.fillPath(path, fill)
        else:
            brush = _hatch_brush(hatch, fill.rgba(), line.rgba(), self.ratio)
            x, y = (round(part * self.ratio) % brush.textureImage().width() for part in self.view.origin)
            brush.setTransform(QTransform.fromScale(1 / self.ratio, 1 / self.ratio).translate(x, y))
            painter.fillPath(path, brush)
        painter.setRenderHints(SMOOTH)
        if hatch and line is not None and self.vector and not path.isEmpty():
            painter.setPen(pen(line, 1.2))
            painter.drawLines(_hatch_lines(hatch, path, _HATCH_GAP))

    @contextmanager
    def device_pixels(self) -> Iterator[None]:
        with placed(self.painter, 0, 0, 1 / self.ratio):
            self.painter.setRenderHints(SMOOTH, False)
            yield

    def stamp(self, art: Art, size: float, points: Iterable[Sequence[float]]) -> None:
        """Draws the art at points on screen, with one of its units `size` pixels long."""
        painter, ratio = self.painter, self.ratio
        if self.vector:
            for x, y in points:
                with placed(painter, x, y, size):
                    art.draw(painter, *art.details)
            return
        image = _stamps.get((art, size * ratio), lambda: _rendered(art, size * ratio))
        across, down = image.width() // 2 - 0.5, image.height() // 2 - 0.5
        if ratio != 1:
            painter.save()
            painter.scale(1 / ratio, 1 / ratio)
        for x, y in points:
            painter.drawImage(QPointF((x * ratio - across) // 1, (y * ratio - down) // 1), image)
        if ratio != 1:
            painter.restore()

    def stamp_finely(self, art: Art, x: float, y: float) -> None:
        """Stamps art whose unit is a pixel to the nearest quarter of one, so that it glides when it moves slowly."""
        (column, right), (row, down) = (divmod(round(part * self.ratio * 4), 4) for part in (x, y))
        quarter, reach = 0.25 / self.ratio, (art.reach[0] + 1, art.reach[1] + 1)
        nudged = Art(_draw_nudged, (art, right * quarter, down * quarter), reach)
        self.stamp(nudged, 1, ((column / self.ratio, row / self.ratio),))

    def mark(self, art: Art, size: float, points: Floats) -> list[list[float]]:
        """Stamps those points of the plane that show, and gives their places on screen."""
        spots: list[list[float]] = self.on_screen(points[self.view.shows(points, size * max(art.reach))]).tolist()
        if spots:
            self.stamp(art, size, spots)
        return spots


def _draw_nudged(painter: QPainter, art: Art, right: float, down: float) -> None:
    with placed(painter, right, down):
        art.draw(painter, *art.details)


def _rendered(art: Art, size: float) -> QImage:
    across, down = (math.ceil(reach * size) + 1 for reach in art.reach)
    image = blank_image(2 * across, 2 * down)
    with QPainter(image) as painter, placed(painter, across, down, size):
        painter.setRenderHints(SMOOTH)
        art.draw(painter, *art.details)
    return image
