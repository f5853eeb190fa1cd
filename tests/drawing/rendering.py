"""Painting scenes into arrays of pixels."""

import base64
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QColor, QImage, QPainter

from airship_gui.drawing.map_painter import MapPainter
from airship_gui.drawing.viewport import Viewport
from airship_gui.world.picture import Alignment, Picture


def view_of(scene, scale=None, size=(420, 300)):
    fitted = Viewport((0, 0), 1, *size).fitted(scene.grid.bounds)
    return replace(fitted, scale=scale or fitted.scale)


def pixels_of(image):
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., 2::-1].astype(int)


def render(scene, view=None, painter=None, budget_ms=None, ratio=1):
    """With a budget, frame after frame until the picture has settled."""
    view, painter = view or view_of(scene), painter or MapPainter()
    image = QImage(round(view.width * ratio), round(view.height * ratio), QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(ratio)
    for _ in range(200):
        with QPainter(image) as device:
            if painter.paint(device, scene, view, budget_ms):
                return pixels_of(image)
    raise AssertionError("the picture never settled")


def patch(pixels, view, point, reach=0.25):
    """The pixels around a point of the plane."""
    at, half = view.to_screen(point).toPoint(), max(1, round(reach * view.scale))
    return pixels[at.y() - half : at.y() + half, at.x() - half : at.x() + half]


def color_at(pixels, view, point):
    return np.median(patch(pixels, view, point).reshape(-1, 3), axis=0)


def rgb(color):
    return np.array(QColor(color).getRgb()[:3])


def encoded(image, format="png"):
    buffer = QBuffer()
    image.save(buffer, format)
    return bytes(buffer.data().data())


def with_picture(campaign, image, alignment=Alignment(10, 10, 20, 20)):
    picture = Picture("png", alignment, base64.b64encode(encoded(image)).decode())
    return replace(campaign, map=replace(campaign.map, picture=picture))


def plain_image(width, height, color):
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(QColor(color))
    return image
