"""The players' picture gives nothing away, even from a campaign that still holds its secrets."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QBuffer, QRect, QSize
from PySide6.QtGui import QColor, QPainter
from PySide6.QtSvg import QSvgGenerator

from airship_gui.campaign.campaign import Campaign, Fog
from airship_gui.drawing.map_painter import MapPainter
from airship_gui.drawing.scene import Scene
from airship_gui.hexes.region import Region
from airship_gui.world.hex_map import Place, Way
from airship_gui.world.notes import Note
from tests.builders import STORM, make_field, make_map, make_zone
from tests.drawing.rendering import plain_image, render, view_of, with_picture

WEST, EAST = (Region.of_runs((row, first, first + 7) for row in range(10)) for first in (0, 8))
FOGGED = Campaign(map=make_map(*["." * 16] * 10, layout="odd-q"), fog=Fog(True, revealed=WEST))
SECRETS = replace(
    FOGGED,
    map=replace(
        FOGGED.map,
        terrain=FOGGED.map.terrain.painted(EAST, "water"),
        places=(Place("Lair", (5, 5), "city", hidden=True), Place("Far town", (9, 5), "city")),
        ways=(Way("road", ((4, 4), (7, 4)), hidden=True),),
    ),
    zones=(make_zone(STORM, 5, 6, row=3, hidden=True), make_zone(STORM, 8, 9, row=5)),
    airfields=(make_field(6, row=6, hidden=True), make_field(9, row=6)),
    notes=(Note(hex=(7, 7), text="Ambush"),),
)


def svg_of(scene, view):
    buffer, generator = QBuffer(), QSvgGenerator()
    generator.setOutputDevice(buffer)
    generator.setSize(QSize(view.width, view.height))
    with QPainter(generator) as painter:
        MapPainter().paint(painter, scene, view)
    return bytes(buffer.data().data())


@pytest.mark.parametrize("scale", [4, 9, 28])
@pytest.mark.parametrize("draw", [render, svg_of])
def test_hidden_things_and_what_is_under_the_fog_leave_no_trace(scale, draw):
    view = view_of(Scene(FOGGED), scale)
    assert np.array_equal(*(draw(Scene(each, for_players=True), view) for each in (FOGGED, SECRETS)))
    assert not np.array_equal(*(draw(Scene(each), view) for each in (FOGGED, SECRETS)))


@pytest.mark.parametrize("scale", [4, 9, 90])
@pytest.mark.parametrize("draw", [render, svg_of])
def test_the_fog_hides_a_picture_and_its_margins(scale, draw):
    plain = plain_image(400, 260, "tan")
    marked = plain.copy()
    with QPainter(marked) as painter:
        painter.fillRect(QRect(164, 0, 300, 260), QColor("red"))
        painter.fillRect(QRect(0, 211, 400, 50), QColor("blue"))
    view, campaigns = view_of(Scene(FOGGED), scale), [with_picture(FOGGED, image) for image in (plain, marked)]
    assert np.array_equal(*(draw(Scene(each, for_players=True), view) for each in campaigns))
    assert not np.array_equal(*(draw(Scene(each), view) for each in campaigns))


def test_names_stay_text_in_an_svg():
    named = replace(FOGGED, map=replace(FOGGED.map, places=(Place("<b>x</b> & co", (7, 5)),)))
    svg = svg_of(Scene(named), view_of(Scene(named), 28))
    assert b"&lt;b&gt;x&lt;/b&gt; &amp; co" in svg and b"<image" not in svg
