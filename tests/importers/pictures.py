"""Invented map pictures, with and without a printed grid."""

import math

import numpy as np
from PySide6.QtCore import QBuffer, QPointF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen
from scipy import ndimage

from airship_gui.hexes.grid import Grid
from airship_gui.importers.pictures.grid_fit import GridFit, covering
from airship_gui.world.picture import Alignment

RGB = QImage.Format.Format_RGBX8888


def hexes_of(fit):
    return [(column, row) for column in range(fit.grid.columns) for row in range(fit.grid.rows)]


def whole(size, layout, column_step, row_step):
    """A grid that runs off every side."""
    fit = covering(size, layout, Alignment(17.3, 9.6, column_step, row_step))
    return fit.part((-1, -1), fit.grid.columns + 2, fit.grid.rows + 2)


def placed(columns, rows, layout, *alignment):
    return GridFit(Grid(columns, rows, layout), Alignment(*alignment))


def land(size, grain=6, seed=1):
    """Blotches of colour with paper grain, crossed by strokes like roads and lettering."""
    dice = np.random.default_rng(seed)
    blotches = ndimage.zoom(dice.uniform(110, 240, (9, 9, 4)), (size[1] / 9, size[0] / 9, 1), order=1)
    pixels = (blotches // 24 * 24 + dice.normal(0, grain, (size[1], size[0], 1))).clip(0, 255).astype(np.uint8)
    pixels[:, :, 3] = 255
    image = QImage(pixels.data, *size, RGB).copy()
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(Qt.GlobalColor.black, 2))
        for x, y in dice.uniform(0, size, (150, 2)):
            painter.drawPolyline([QPointF(x + dx, y + dy) for dx, dy in dice.normal(0, 6, (5, 2)).cumsum(axis=0)])
    return image


def print_grid(image, fit, width=1.0, alpha=120, keep=lambda hex: True):
    across, down = fit.alignment.pixels_per_unit(fit.grid)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(0, 0, 0, alpha), width))
        for x, y in map(fit.centre, filter(keep, hexes_of(fit))):
            painter.drawPolygon([QPointF(x + dx * across, y + dy * down) for dx, dy in fit.grid.corners])
    return image


def pixels_of(image, jpeg=None):
    if jpeg:
        buffer = QBuffer()
        image.save(buffer, "JPEG", jpeg)
        image = QImage.fromData(buffer.data()).convertToFormat(RGB)
    return np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1, 4).copy()


def error(found, true):
    """The furthest that a found centre is from a true one, in pixels."""
    if not found or found.grid.flat_topped != true.grid.flat_topped:
        return math.inf
    if abs(found.alignment.row_step / true.alignment.row_step - 1) > 0.05:
        return math.inf
    return max(math.dist(centre, true.centre(true.hex_at(centre))) for centre in map(found.centre, hexes_of(found)))
