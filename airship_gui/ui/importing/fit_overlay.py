"""Draws proposed hexes over a picture, so that it is easy to see whether they match the printed ones."""

import math

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen, QTransform

from airship_gui.drawing.outlines import box_over
from airship_gui.drawing.palette import faded
from airship_gui.importers.pictures.grid_fit import GridFit
from airship_gui.world.hex_map import HexMap
from airship_gui.world.terrain import TERRAIN_KINDS, Codes

# No map is printed in this colour.
_INK, _HALO = QColor("#e6007e"), QColor(255, 255, 255, 170)
# Each edge is drawn only near its corners, so the printed line shows between.
_CORNER_SHARE = 0.27
_LEAST_SPACING, _NUMBER_SPACING, _MOST_STAMP = 26, 120, 200
_TINT_BLOCK = 3


def stroke(painter: QPainter, path: QPainterPath, width: float = 1.5) -> None:
    for ink, pen_width in ((_HALO, width + 2), (_INK, width)):
        painter.strokePath(path, QPen(ink, pen_width, c=Qt.PenCapStyle.RoundCap))


def plane_to_screen(fit: GridFit, pixels_to_screen: QTransform) -> QTransform:
    across, down = fit.alignment.pixels_per_unit(fit.grid)
    return QTransform(across, 0, 0, down, fit.alignment.x, fit.alignment.y) * pixels_to_screen


def paint_tints(painter: QPainter, rect: QRectF, fit: GridFit, plane: QTransform, codes: Codes, opacity: float) -> None:
    """`codes` is the terrain, indexed [row, column]."""
    xs, ys = (np.arange(_TINT_BLOCK / 2, side + _TINT_BLOCK, _TINT_BLOCK) for side in (rect.width(), rect.height()))
    columns, rows = fit.grid.hexes_at(*np.meshgrid((xs - plane.dx()) / plane.m11(), (ys - plane.dy()) / plane.m22()))
    held = (columns >= 0) & (rows >= 0) & (columns < codes.shape[1]) & (rows < codes.shape[0])
    tints = [faded(kind.color, opacity * (kind.name != "blank")).rgba() for kind in TERRAIN_KINDS]
    blocks = np.array(tints, np.uint32)[codes[rows * held, columns * held]] * held
    image = QImage(blocks.data, len(xs), len(ys), QImage.Format.Format_ARGB32)
    painter.drawImage(QRectF(0, 0, len(xs) * _TINT_BLOCK, len(ys) * _TINT_BLOCK), image)


def _corner_marks(fit: GridFit, plane: QTransform) -> QPainterPath:
    corners, path = [QPointF(x * plane.m11(), y * plane.m22()) for x, y in fit.grid.corners], QPainterPath()
    for at, corner in enumerate(corners):
        path.moveTo(QLineF(corner, corners[at - 1]).pointAt(_CORNER_SHARE))
        path.lineTo(corner)
        path.lineTo(QLineF(corner, corners[(at + 1) % 6]).pointAt(_CORNER_SHARE))
    return path


def _stamp(marks: QPainterPath, side: int, ratio: float) -> QImage:
    stamp = QImage(round(side * ratio), round(side * ratio), QImage.Format.Format_ARGB32_Premultiplied)
    stamp.setDevicePixelRatio(ratio)
    stamp.fill(0)
    with QPainter(stamp) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        stroke(painter, marks.translated(side / 2, side / 2), 1.5 if side > 2 * _LEAST_SPACING else 1)
    return stamp


def paint_hexes(painter: QPainter, rect: QRectF, fit: GridFit, plane: QTransform, numbered: HexMap) -> None:
    """Hexes too small to judge are thinned out. `numbered` gives the labels."""
    grid, scale, seen = fit.grid, min(plane.m11(), plane.m22()), plane.inverted()[0].mapRect(rect)
    left, top, width, height = box_over(grid, (seen.left(), seen.top(), seen.right(), seen.bottom()))
    every = 1 if scale >= _LEAST_SPACING else math.ceil(1.5 * _LEAST_SPACING / scale)
    columns = range(max(left, 0) // every * every, min(left + width, grid.columns), every)
    rows = range(max(top, 0) // every * every, min(top + height, grid.rows), every)
    centres = {(column, row): plane.map(QPointF(*grid.centre((column, row)))) for column in columns for row in rows}
    marks, side = _corner_marks(fit, plane), 2 * math.ceil(0.6 * max(plane.m11(), plane.m22())) + 6
    if side <= _MOST_STAMP:
        stamp, half = _stamp(marks, side, painter.device().devicePixelRatioF()), QPointF(side, side) / 2
        for centre in centres.values():
            painter.drawImage(centre - half, stamp)
    else:
        for centre in centres.values():
            stroke(painter, marks.translated(centre))
    font = painter.font()
    font.setPixelSize(11)
    painter.setFont(font)
    painter.setPen(Qt.GlobalColor.white)
    sparse = every * math.ceil(_NUMBER_SPACING / (scale * every))
    for hex, centre in centres.items():
        if not (hex[0] % sparse or hex[1] % sparse):
            text = numbered.label(hex)
            chip = QRectF(0, 0, painter.fontMetrics().horizontalAdvance(text) + 6, 14)
            chip.moveCenter(centre)
            painter.fillRect(chip, faded(_INK, 0.8))
            painter.drawText(chip, Qt.AlignmentFlag.AlignCenter, text)
