"""Reading exports back."""

import re
from xml.etree.ElementTree import fromstring

import numpy as np
from PySide6.QtCore import QByteArray
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgGenerator, QSvgRenderer

from airship_gui.exports.pictures import open_buffer

AWKWARD = "<b>x</b> =1+1 | * @everyone & 🎈"
HEBREW = "שלום עולם"


def pixels(image):
    """Indexed [y, x, channel]."""
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    return np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1, 4)[..., :3].astype(int)


def svg_image(data):
    renderer = QSvgRenderer(QByteArray(data))
    image = QImage(renderer.defaultSize(), QImage.Format.Format_RGB32)
    image.fill(0)
    with QPainter(image) as painter:
        renderer.render(painter)
    return image


def svg_texts(data):
    return [each.text or "" for each in fromstring(data).iterfind(".//{*}text")]


def page_texts(handout):
    """The words on each page, as the PDF's painter is given them."""
    pages = []
    for index in range(handout.page_count):
        buffer, generator = open_buffer(), QSvgGenerator()
        generator.setOutputDevice(buffer)
        with QPainter(generator) as painter:
            handout.paint_page(painter, index)
        pages.append(" ".join(" ".join(svg_texts(buffer.data().data())).split()))
    return pages


def undated(pdf):
    """Less the time and the random ids that Qt stamps on every file."""
    return re.sub(rb"D:\d{14}|\d{4}-\d\d-\d\dT[\d:]{8}|uuid:[-0-9a-f]{36}|/ID \[.*?\]", b"", pdf)
