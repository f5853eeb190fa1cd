"""Decoding a background picture, and drawing any part of it at any zoom."""

import base64
import math
from functools import lru_cache

from PySide6.QtCore import QBuffer, QByteArray, QRectF, Qt
from PySide6.QtGui import QImage, QImageReader, QPainter

from airship_gui.drawing.viewport import Viewport
from airship_gui.errors import Refusal
from airship_gui.hexes.grid import Grid
from airship_gui.world.picture import MOST_PIXELS, Picture, raster_format

_SVG_SIDE = 4096
_SMALLEST_LEVEL = 256


def decode_picture(data: bytes) -> QImage:
    """The picture, upright and at the size in pixels that an `Alignment` refers to."""
    return _read(data, sharpen=False)[0]


def stored_bytes(encoded: str) -> bytes:
    """A stored picture's bytes, less an SVG's links: Qt would follow them, and show this machine's files."""
    from airship_gui.importers.pictures.svg_links import self_contained

    data = base64.b64decode(encoded)
    return data if raster_format(data) else self_contained(data)[0]


def unpack(picture: Picture | None) -> None:
    """Decodes a picture ahead of its first drawing, on any thread. That is too slow for the UI thread."""
    if picture:
        _pyramid(picture.base64)


def _read(data: bytes, sharpen: bool) -> tuple[QImage, int]:
    """The picture and how many times it was enlarged, as `sharpen` does to a small SVG."""
    buffer = QBuffer()
    buffer.setData(QByteArray(data))
    QImageReader.setAllocationLimit(MOST_PIXELS * 8 // 2**20 + 1)
    reader = QImageReader(buffer)
    reader.setAutoTransform(True)
    size, times = reader.size(), 1
    if size.width() * size.height() > MOST_PIXELS:
        raise Refusal(
            f"The picture is {size.width():,} × {size.height():,} pixels; "
            f"the most is {MOST_PIXELS // 10**6} megapixels."
        )
    if sharpen and reader.format() == b"svg" and not size.isEmpty():
        times = max(1, _SVG_SIDE // max(size.width(), size.height()))
        reader.setScaledSize(size * times)
    image = reader.read()
    if image.isNull():
        raise Refusal("The picture cannot be read: it is damaged, or is not a PNG, JPEG, WebP or SVG.")
    return image, times


@lru_cache(maxsize=1)
def _pyramid(encoded: str) -> tuple[list[QImage], int]:
    """The picture at sizes that halve. A damaged picture has none, so the map still opens."""
    try:
        image, times = _read(stored_bytes(encoded), sharpen=True)
    except (Refusal, ValueError):
        return [], 1
    formats = QImage.Format
    image.convertTo(formats.Format_ARGB32_Premultiplied if image.hasAlphaChannel() else formats.Format_RGB32)
    levels = [image]
    while min(image.width(), image.height()) > _SMALLEST_LEVEL:
        image = image.scaled(
            image.size() / 2, Qt.AspectRatioMode.IgnoreAspectRatio, Qt.TransformationMode.SmoothTransformation
        )
        levels.append(image)
    return levels, times


def paint_picture(painter: QPainter, view: Viewport, ratio: float, grid: Grid, picture: Picture) -> bool:
    """Paints the part in view, and tells whether there was a picture to draw."""
    levels, times = _pyramid(picture.base64)
    if not levels:
        return False
    fit, full = picture.alignment, levels[0]
    across, down = fit.pixels_per_unit(grid)
    corner = view.to_screen((-fit.x / across, -fit.y / down))
    width, height = full.width() / times / across * view.scale, full.height() / times / down * view.scale
    shrink = min(full.width() / width, full.height() / height) / ratio
    level = levels[min(max(0, math.floor(math.log2(shrink))), len(levels) - 1)]
    # Cut out first: a vector file then holds only what shows, and Qt's scaler stays within its range.
    x, y = width / level.width(), height / level.height()
    part = QRectF(-corner.x() / x, -corner.y() / y, view.width / x, view.height / y).adjusted(-2, -2, 2, 2)
    if not (cut := part.toAlignedRect() & level.rect()).isEmpty():
        target = QRectF(corner.x() + cut.x() * x, corner.y() + cut.y() * y, cut.width() * x, cut.height() * y)
        painter.drawImage(target, level.copy(cut))
    return True
