"""Reads a picture for use as the map, and looks for its printed grid. No widgets: it runs off the UI thread."""

import base64
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from airship_gui.campaign.files.picture_header import pixel_size
from airship_gui.drawing.pictures import decode_picture, stored_bytes, unpack
from airship_gui.errors import Refusal
from airship_gui.importers.findings import counted, one_line
from airship_gui.importers.pictures.grid_fit import GridFit, Size
from airship_gui.importers.pictures.svg_links import self_contained
from airship_gui.importers.source_files import read_bytes
from airship_gui.values import MOST_BYTES
from airship_gui.world.picture import Alignment, Picture, raster_format

# As base64 it grows by a third, and the campaign that holds it must still be small enough to open.
_MOST_PICTURE_BYTES = MOST_BYTES * 5 // 8
# An SVG's stated size is arbitrary. Outside these it is too coarse to find a grid on, or needlessly heavy.
_LEAST_SVG_SIDE, _MOST_SVG_SIDE = 1000, 8000
BLANK_IS_FLAT = (
    "Hexes left unpainted count as flat landing ground, so paint the seas, woods and peaks over the picture."
)


@dataclass(frozen=True)
class PictureFile:
    """`picture` is not yet aligned, unless it came out of a campaign."""

    picture: Picture
    size: Size
    name: str = ""
    remarks: tuple[str, ...] = ()


def read_picture(path: Path) -> PictureFile:
    try:
        data, remarks = read_bytes(path), []
        if not (format := raster_format(data)):
            data, links = self_contained(data)
            data = _sensibly_sized(data)
            remarks = [f"Left out, since the SVG only links to them: {counted(links)}."] if links else []
        if len(data) > _MOST_PICTURE_BYTES:
            raise Refusal(f"it is over {_MOST_PICTURE_BYTES // 2**20} MB. Save it as a JPEG or WebP.")
        size = decode_picture(data).size()
        picture = Picture(format or "svg", Alignment(0, 0, 1, 1), base64.b64encode(data).decode())
        # A campaign holding it could not be saved.
        if not pixel_size(picture):
            raise Refusal("its header is damaged. Save it again from a picture editor.")
    except Refusal as refusal:
        cause = str(refusal)
        raise Refusal(f"“{one_line(path.name)}” cannot be the map: {cause[0].lower()}{cause[1:]}") from refusal
    return PictureFile(picture, (size.width(), size.height()), one_line(path.stem), tuple(remarks))


def _sensibly_sized(svg: bytes) -> bytes:
    renderer = QSvgRenderer(QByteArray(svg))
    size, box = renderer.defaultSize(), renderer.viewBoxF()
    if size.isEmpty() or _LEAST_SVG_SIDE <= (side := max(size.width(), size.height())) <= _MOST_SVG_SIDE:
        return svg
    size *= min(max(side, 2 * _LEAST_SVG_SIDE), _MOST_SVG_SIDE) / side
    root = {"width": str(size.width() or 1), "height": str(size.height() or 1)}
    return self_contained(svg, root | {"viewBox": f"{box.x()} {box.y()} {box.width()} {box.height()}"})[0]


def stored_picture(picture: Picture) -> PictureFile:
    size = decode_picture(stored_bytes(picture.base64)).size()
    return PictureFile(picture, (size.width(), size.height()))


def ready_to_draw(source: PictureFile) -> PictureFile:
    unpack(source.picture)
    return source


def pixels_of(image: QImage) -> NDArray[np.uint8]:
    """A view of a 32-bit image, indexed [row, column, channel]. Keep the image for as long as the view."""
    return np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), image.width(), 4)


def printed_grid(picture: Picture) -> GridFit | None:
    from airship_gui.importers.pictures.grid_finder import find_grid

    image = decode_picture(stored_bytes(picture.base64))
    if image.hasAlphaChannel():
        image.convertTo(QImage.Format.Format_ARGB32_Premultiplied)
        with QPainter(image) as painter:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationOver)
            painter.fillRect(image.rect(), Qt.GlobalColor.white)
    image.convertTo(QImage.Format.Format_RGBX8888)
    return find_grid(pixels_of(image))
