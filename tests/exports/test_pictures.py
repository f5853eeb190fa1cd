"""The map as a PNG and as an SVG."""

import base64
import re
from dataclasses import replace
from xml.etree.ElementTree import fromstring

import numpy as np
import pytest
from PySide6.QtGui import QImage

from airship_gui.bundled import DEMO
from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.files.storage import load
from airship_gui.drawing.scene import Scene
from airship_gui.errors import Refusal
from airship_gui.exports.frames import TabletopGrid, frame_of_hexes, frame_of_width, picture_scene, usual_width
from airship_gui.exports.pictures import map_image, map_png, map_svg, open_buffer, svg_frame
from airship_gui.hexes.grid import LAYOUTS, Grid
from airship_gui.world.hex_map import Place
from airship_gui.world.picture import Alignment, Picture
from tests.builders import STORM, make_campaign, make_map, make_zone
from tests.exports.reading import AWKWARD, HEBREW, pixels, svg_image, svg_texts


def test_a_png_has_the_width_asked_for_and_the_maps_shape():
    campaign = load(DEMO)
    left, top, right, bottom = campaign.map.grid.bounds
    image = QImage.fromData(map_png(picture_scene(Scene(campaign), True), frame_of_width(campaign.map.grid, 777)))
    assert (image.width(), image.height()) == (777, round(777 * (bottom - top) / (right - left)))
    assert image.text("Title") == f"{campaign.name} · Players' copy"


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("hex_px", [50, 101])
def test_each_hex_lies_where_the_stated_grid_puts_it(layout, hex_px):
    """A far hex, tinted by weather, is found in the pixels, and its place worked out from the figures alone."""
    bare = Campaign(map=make_map(*["." * 14] * 10, layout=layout))
    frame, (column, row) = frame_of_hexes(bare.map.grid, hex_px), (11, 7)
    stated = TabletopGrid.of(bare.map.grid, frame)
    one, other = (
        pixels(map_image(picture_scene(Scene(each), False, ["names"], scale_bar=False), frame))
        for each in (bare, replace(bare, zones=(make_zone(STORM, column, row=row),)))
    )
    ys, xs = np.nonzero(np.abs(one - other).max(2) > 25)
    shift = hex_px / 2 if layout.startswith("odd") else -hex_px / 2
    x, y = column * hex_px + shift, row * stated.hex_height * 0.75
    if layout.endswith("q"):
        x, y = column * stated.hex_width * 0.75, row * hex_px + shift
    found = (xs.min() + xs.max() + 1) / 2, (ys.min() + ys.max() + 1) / 2
    assert found == pytest.approx(np.add(stated.first_centre, (x, y)), abs=1)


@pytest.mark.parametrize("pixels", [-5, 0, 31_000, 10**9, 10**400])
def test_absurd_sizes_are_refused(pixels):
    for frame_of in (frame_of_width, frame_of_hexes):
        with pytest.raises(Refusal, match=r"at least|too large"):
            frame_of(Grid(60, 40, "odd-q"), pixels)


@pytest.mark.parametrize("size", [(60, 40), (1000, 1000), (1, 1), (3, 900), (2000, 1), (1, 2000)])
def test_the_usual_width_and_the_largest_that_a_refusal_offers_are_allowed(size):
    grid = Grid(*size, "odd-r")
    with pytest.raises(Refusal) as refusal:
        frame_of_width(grid, 10**6)
    largest = int(re.search(r"([\d,]+) pixels wide", str(refusal.value))[1].replace(",", ""))
    for width in (largest, usual_width(grid)):
        assert frame_of_width(grid, width).width == width


@pytest.mark.parametrize("layer", ["ship", "weather", "names", "numbers", "grid"])
def test_each_layer_can_be_left_out(layer):
    scene = Scene(make_campaign("......", [make_zone(STORM, 2, 3, row=1, name="Squall")]))
    frame = frame_of_hexes(scene.grid, 50)
    assert map_image(picture_scene(scene, False), frame) != map_image(picture_scene(scene, False, [layer]), frame)


def test_an_svg_is_vectors_and_looks_like_the_png():
    scene = picture_scene(Scene(load(DEMO)), False)
    frame = frame_of_width(scene.grid, 1200)
    svg = map_svg(scene, frame)
    assert b"<image" not in svg and len(svg) < 1_500_000
    # Compared in blocks of 4 × 4, since a symbol's bitmap is set on whole pixels and its vector is not.
    one, other = (
        pixels(image)[:928].reshape(232, 4, 300, 4, 3).mean((1, 3))
        for image in (svg_image(svg), map_image(scene, frame))
    )
    assert np.abs(one - other).mean() < 4


def test_an_svg_of_very_many_hexes_keeps_its_grid_and_stays_light():
    scene = Scene(Campaign(map=make_map(*["." * 160 + "f" * 10] * 160)))
    frame = frame_of_hexes(scene.grid, 50)
    assert TabletopGrid.of(scene.grid, svg_frame(scene, frame)) == TabletopGrid.of(scene.grid, frame)
    svg = map_svg(scene, frame)
    assert len(svg) < 300_000 and fromstring(svg).get("width") == "8525"


def test_a_painted_map_is_embedded_lightly():
    noise = np.random.default_rng(1).integers(100, 140, (700, 700, 3), np.uint8)
    buffer = open_buffer()
    QImage(noise.data, 700, 700, QImage.Format.Format_RGB888).save(buffer, "PNG")
    picture = Picture("png", Alignment(25, 29, 50, 43.3), base64.b64encode(buffer.data().data()).decode(), 0)
    scene = Scene(Campaign(map=replace(make_map(*["~" * 13] * 15), picture=picture)))
    svg = map_svg(scene, frame_of_hexes(scene.grid, 50))
    assert len(svg) < 400_000 and pixels(svg_image(svg))[100:500, 100:500].mean() == pytest.approx(118, abs=6)


def test_names_stay_text_in_an_svg():
    places = (
        Place("<b>x</b> & 1.23456", (4, 1), "city"),
        Place(HEBREW, (8, 1), "city"),
        Place("a\x01\uffff", (4, 4), "city"),
    )
    campaign = Campaign(name=AWKWARD, map=replace(make_map(*["." * 12] * 6), places=places))
    svg = map_svg(picture_scene(Scene(campaign), False), frame_of_hexes(campaign.map.grid, 50))
    assert {"<b>x</b> & 1.23456", *HEBREW.split()} <= {
        part for text in svg_texts(svg) for part in (text, *text.split())
    }
    assert fromstring(svg).findtext("{*}title") == f"{AWKWARD} · GM's copy"
