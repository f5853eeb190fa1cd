import base64
import struct
import zlib

import pytest
from PySide6.QtGui import QColor, QImage

from airship_gui.campaign.files.picture_header import check_picture
from airship_gui.drawing.pictures import decode_picture
from airship_gui.errors import Refusal
from airship_gui.ui.importing.picture_file import printed_grid, read_picture
from tests.importers.pictures import hexes_of, land, placed

RED = QColor("red")


def svg(body, size='width="20" height="20"', head=""):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f"{head}<svg {spaces} {size}>{body}</svg>".encode()


def linking(link, key="xlink:href"):
    return svg(f'<image width="20" height="20" {key}="{link}"/>')


def embedded(data):
    return f"data:image/png;base64,{base64.b64encode(data).decode()}"


def middle(picture):
    image = decode_picture(base64.b64decode(picture.base64))
    return image.pixelColor(image.rect().center())


@pytest.fixture
def read(tmp_path, qapp):
    def read(data):
        (path := tmp_path / "map.svg").write_bytes(data)
        return read_picture(path)

    return read


@pytest.fixture
def red(tmp_path):
    image = QImage(4, 4, QImage.Format.Format_RGB32)
    image.fill(RED)
    image.save(str(path := tmp_path / "red.png"))
    return path


@pytest.mark.parametrize("format", ["png", "jpeg", "webp"])
def test_the_format_is_told_by_content_and_the_bytes_are_kept(tmp_path, format, qapp):
    land((90, 60)).save(str(path := tmp_path / "misnamed.png"), format)
    found = read_picture(path)
    check_picture(found.picture)
    assert (found.picture.format, found.size) == (format, (90, 60))
    assert base64.b64decode(found.picture.base64) == path.read_bytes()


def test_an_svg_keeps_what_it_embeds_and_loses_what_it_links_to(read, red):
    assert middle(read(linking(embedded(red.read_bytes()))).picture) == RED
    for data in (linking(red), linking(red, "href"), linking(embedded(linking(red)))):
        found = read(data)
        assert middle(found.picture).alpha() == 0
        assert "only links to" in found.remarks[0]


def test_an_svg_reads_no_style_sheet_or_entity_from_a_file(read, tmp_path):
    (sheet := tmp_path / "red.css").write_text("rect {fill: red}")
    (part := tmp_path / "part.xml").write_text('<rect width="20" height="20" fill="red"/>')
    head = f'<?xml-stylesheet type="text/css" href="{sheet}"?><!DOCTYPE svg [<!ENTITY e SYSTEM "{part}">]>'
    assert middle(read(svg('<rect width="20" height="20"/>&e;', head=head)).picture) == QColor("black")


@pytest.mark.parametrize("unit", [0.1, 1, 40])
def test_a_see_through_svg_of_any_stated_size_is_fitted(read, unit):
    true = placed(9, 7, "odd-q", 70, 60, 90, 100)
    across, down = true.alignment.pixels_per_unit(true.grid)
    outlines = (
        " ".join(f"{x + dx * across},{y + dy * down}" for dx, dy in true.grid.corners)
        for x, y in map(true.centre, hexes_of(true))
    )
    body = "".join(f'<polygon points="{points}" fill="none" stroke="black" stroke-width="2"/>' for points in outlines)
    found = read(svg(body, f'viewBox="0 0 1000 800" width="{1000 * unit}" height="{800 * unit}"'))
    check_picture(found.picture)
    fit = printed_grid(found.picture)
    assert fit.grid == true.grid
    assert fit.alignment.row_step == pytest.approx(found.size[1] / 8, rel=0.005)


def test_refusals(read, red):
    data = red.read_bytes()
    header = b"IHDR" + struct.pack(">II", 20_000, 8_000) + data[24:29]
    for content, reason in (
        (data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:], "150 megapixels"),
        (b"", "not a PNG"),
        (b"<html/>", "not a PNG"),
        (svg("<g>" * 999 + "</g>" * 999), "nested too deeply"),
    ):
        with pytest.raises(Refusal, match=f"“map.svg” cannot be the map: .*{reason}"):
            read(content)
