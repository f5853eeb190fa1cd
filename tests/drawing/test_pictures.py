import base64
import struct
import zlib
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtGui import QColor, QImage, QPainter

from airship_gui.campaign.campaign import Campaign
from airship_gui.drawing.pictures import decode_picture, stored_bytes
from airship_gui.drawing.scene import Scene
from airship_gui.errors import Refusal
from airship_gui.hexes.region import Region
from airship_gui.world.hex_map import HexMap
from airship_gui.world.picture import Alignment
from airship_gui.world.terrain import Terrain
from tests.drawing.rendering import color_at, encoded, plain_image, render, rgb, view_of, with_picture


def blank(layout="odd-q"):
    return Campaign(map=HexMap(10, 10, layout, Terrain.filled(10, 10, "blank")))


@pytest.mark.parametrize("format", ["png", "jpeg", "webp"])
def test_each_format_is_read(format):
    assert decode_picture(encoded(plain_image(30, 20, "red"), format)).size().toTuple() == (30, 20)


def test_an_svg_is_read_at_its_own_size():
    svg = b'<svg xmlns="http://www.w3.org/2000/svg" width="30" height="20"><rect width="30" height="20"/></svg>'
    assert decode_picture(svg).size().toTuple() == (30, 20)


def test_a_photograph_is_turned_upright():
    jpeg = encoded(plain_image(30, 20, "red"), "jpeg")
    exif = b"Exif\0\0MM\0*" + struct.pack(">IHHHIHHI", 8, 1, 0x0112, 3, 1, 6, 0, 0)
    turned = jpeg[:2] + b"\xff\xe1" + struct.pack(">H", len(exif) + 2) + exif + jpeg[2:]
    assert decode_picture(turned).size().toTuple() == (20, 30)


def test_too_many_pixels_are_refused_from_the_header():
    png = encoded(plain_image(1, 1, "red"))
    header = b"IHDR" + struct.pack(">II", 20_000, 10_000) + png[24:29]
    with pytest.raises(Refusal, match="20,000 × 10,000"):
        decode_picture(png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:])


def test_what_is_not_a_picture_is_refused():
    with pytest.raises(Refusal, match="cannot be read"):
        decode_picture(b"Dear diary")


@pytest.mark.parametrize("scale", [6, 25, 70])
@pytest.mark.parametrize(("layout", "pixel"), [("odd-q", (50 + 5 * 80, 40 + 4.5 * 60)), ("even-r", (450, 40 + 4 * 60))])
def test_a_picture_lies_where_its_alignment_says(scale, layout, pixel):
    image = plain_image(900, 700, "white")
    with QPainter(image) as painter:
        painter.fillRect(int(pixel[0]) - 36, int(pixel[1]) - 28, 72, 56, QColor("red"))
    scene = Scene(with_picture(blank(layout), image, Alignment(50, 40, 80, 60)), numbers=False)
    view = view_of(scene, scale)
    colors = [color_at(render(scene, view), view, scene.grid.centre(hex)) for hex in ((5, 4), (4, 5))]
    assert np.allclose(colors, [rgb("red"), rgb("white")], atol=30)


def test_terrain_is_see_through_over_a_picture():
    campaign = with_picture(blank(), plain_image(240, 240, "black"))
    terrain = campaign.map.terrain.painted(Region.of([(5, 5)]), "water")
    view = view_of(scene := Scene(replace(campaign, map=replace(campaign.map, terrain=terrain))), 25)
    assert np.allclose(color_at(render(scene, view), view, scene.grid.centre((5, 5))), rgb("#a8c8d4") * 0.35, atol=3)


def test_a_stored_svg_cannot_show_another_file(tmp_path):
    private = QImage(8, 8, QImage.Format.Format_RGB32)
    private.fill(0xFF0000)
    private.save(str(tmp_path / "private.png"))
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="8" height="8">'
        f'<rect width="8" height="8" fill="blue"/>'
        f'<image width="8" height="8" xlink:href="{tmp_path}/private.png"/></svg>'
    ).encode()
    assert decode_picture(stored_bytes(base64.b64encode(svg).decode())).pixelColor(4, 4).name() == "#0000ff"
