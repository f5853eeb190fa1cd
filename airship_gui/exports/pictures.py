"""The map as a PNG or an SVG."""

import math

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgGenerator

from airship_gui.drawing.ground.glyph_layer import EVERY_HEX_FROM_SCALE
from airship_gui.drawing.map_painter import MapPainter
from airship_gui.drawing.scene import Scene
from airship_gui.drawing.viewport import Viewport
from airship_gui.errors import Refusal
from airship_gui.exports.audience import copy_name
from airship_gui.exports.frames import Frame
from airship_gui.exports.svg import tidied
from airship_gui.exports.text import one_line
from airship_gui.hexes.grid import LINE_SPACING
from airship_gui.planning.progress import Progress, no_progress

_MOST_SVG_HEXES, _MOST_SVG_AREA = 25_000, 24 * 10**6
# Qt's "quality" for a PNG sets how hard it is squeezed. This is twice as quick as the usual, and a tenth larger.
_PNG_QUALITY = 60


def _title(scene: Scene) -> str:
    return f"{one_line(scene.campaign.name)} · {copy_name(scene.for_players)}"


def open_buffer() -> QBuffer:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    return buffer


def map_image(scene: Scene, frame: Frame) -> QImage:
    image = QImage(frame.width, frame.height, QImage.Format.Format_RGB32)
    if image.isNull():
        raise Refusal(f"There is not enough memory for a picture of {frame.width:,} × {frame.height:,} pixels.")
    image.fill(scene.backdrop)
    with QPainter(image) as painter:
        painter.scale(frame.ratio, frame.ratio)
        MapPainter().paint(painter, scene, frame.view)
    return image


def map_png(scene: Scene, frame: Frame, progress: Progress = no_progress) -> bytes:
    image, buffer = map_image(scene, frame), open_buffer()
    progress(0.4)
    image.setText("Title", _title(scene))
    writer = QImageWriter(buffer, b"png")
    writer.setQuality(_PNG_QUALITY)
    if not writer.write(image):
        raise Refusal(f"The picture could not be made: {writer.errorString()}.")
    return bytes(buffer.data().data())


def svg_frame(scene: Scene, frame: Frame) -> Frame:
    """The same picture. If it has too many hexes to draw one by one, it is drawn as from afar, and enlarged."""
    view, grid = frame.view, scene.grid
    area = view.width * view.height
    if min(grid.columns * grid.rows, area / view.scale**2 / LINE_SPACING) <= _MOST_SVG_HEXES:
        return frame
    shrink = max(1, view.scale / (EVERY_HEX_FROM_SCALE - 0.1), math.sqrt(area / _MOST_SVG_AREA))
    scale, size = view.scale / shrink, (math.ceil(view.width / shrink), math.ceil(view.height / shrink))
    left, top, _, _ = view.bounds()
    centre = left + size[0] / 2 / scale, top + size[1] / 2 / scale
    return frame._replace(view=Viewport(centre, scale, *size), ratio=frame.ratio * shrink)


def map_svg(scene: Scene, frame: Frame, progress: Progress = no_progress) -> bytes:
    frame = svg_frame(scene, frame)
    buffer, generator = open_buffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    generator.setOutputDevice(buffer)
    generator.setResolution(72)
    with QPainter(generator) as painter:
        MapPainter().paint(painter, scene, frame.view)
    progress(0.4)
    return tidied(bytes(buffer.data().data()), _title(scene), frame)


PICTURE_FORMATS = {".png": map_png, ".svg": map_svg}
