"""No players' export changes with a secret, byte for byte, and the GM's does."""

import base64
from dataclasses import replace

import pytest
from PySide6.QtGui import QColor, QImage, QPainter

from airship_gui.campaign.archive import keep_result
from airship_gui.campaign.campaign import Fog
from airship_gui.campaign.edits.map_edits import paint_terrain
from airship_gui.campaign.past import whole_voyage
from airship_gui.campaign.table import Table
from airship_gui.drawing.scene import Scene
from airship_gui.drawing.viewport import Viewport
from airship_gui.errors import Refusal
from airship_gui.exports.briefing import BriefingOptions, briefing_pdf
from airship_gui.exports.frames import frame_of_hexes, frame_of_width, picture_scene, screen_frame
from airship_gui.exports.logs import as_chat, log_file, logbook, trial_logbook
from airship_gui.exports.pictures import map_png, map_svg, open_buffer
from airship_gui.hexes.region import Region
from airship_gui.world.hex_map import Place, Way
from airship_gui.world.notes import Note
from airship_gui.world.picture import Alignment, Picture
from tests.builders import ACE, STORM, flown, make_campaign, make_field, make_map, make_ship, make_zone, painted, vortex
from tests.campaign.fleets import PURSUE, lookout, open_sky, with_and_without_secrets
from tests.campaign.fleets import other as other_ship
from tests.exports.reading import undated

EXPORTS = {
    "png": lambda c, players: map_png(picture_scene(Scene(c), players), frame_of_hexes(c.map.grid, 42)),
    "far png": lambda c, players: map_png(picture_scene(Scene(c), players), frame_of_width(c.map.grid, 90)),
    "svg": lambda c, players: map_svg(picture_scene(Scene(c), players), frame_of_hexes(c.map.grid, 42)),
    "pdf": lambda c, players: undated(briefing_pdf(c, BriefingOptions(players, voyages=200))),
    "md": lambda c, players: log_file(book(c, players), ".md"),
    "csv": lambda c, players: log_file(book(c, players), ".csv"),
    "chat": lambda c, players: as_chat(book(c, players)),
}
DRAWN = "png", "far png", "svg", "pdf"


def book(campaign, players):
    voyage = next(reversed(campaign.every_voyage), None)
    return logbook(campaign, whole_voyage(voyage), players) if voyage else trial_logbook(campaign, players, 1)


def world(secret="Dragon"):
    """Twelve hexes east along the top row. Under fog, the ship sees the first three."""
    campaign = make_campaign(
        zones=[make_zone(STORM, 2, 3, hidden=True, name=f"{secret} storm")],
        airfields=[make_field(0), make_field(11, name=f"{secret} field", hidden=True)],
        crew=(ACE,),
    )
    map = replace(
        make_map(*["." * 12] * 8),
        places=(Place(f"{secret} lair", (5, 2), "city", hidden=True),),
        ways=(Way("road", ((1, 1), (2, 1), (3, 1)), f"{secret} road", hidden=True),),
    )
    ship = campaign.ship.plotted([(0, 0), (11, 0)])
    return replace(campaign.with_ship(ship), map=map, notes=(Note(id="note", hex=(1, 0), text=f"{secret} wakes"),))


def fogged(campaign):
    return replace(campaign, fog=Fog(enabled=True))


def keeps_secret(kind, one, other):
    export = EXPORTS[kind]
    # FreeType traces a letter a 64th of a pixel differently the first time, so each font is used once beforehand.
    export(one, True)
    assert export(one, True) == export(other, True)
    assert export(one, False) != export(other, False)


@pytest.mark.parametrize("kind", [kind for kind in EXPORTS if kind != "far png"])
@pytest.mark.parametrize("minutes", [0, 200])
def test_hidden_things_are_renamed(kind, minutes):
    keeps_secret(kind, *(flown(world(name), minutes) if minutes else world(name) for name in ("Dragon", "Kraken")))


@pytest.mark.parametrize("kind", ["png", "md", "csv", "chat"])
def test_hidden_things_are_renamed_after_the_ship_has_landed_among_them(kind):
    keeps_secret(kind, keep_result(flown(world())), keep_result(flown(world("Kraken"))))


@pytest.mark.parametrize("kind", EXPORTS)
def test_a_hidden_zone_lies_on_the_course(kind):
    keeps_secret(kind, world(), painted(world(), make_zone(vortex(2), 5, 6, hidden=True)))


@pytest.mark.parametrize("kind", EXPORTS)
def test_the_map_under_the_fog_is_altered(kind):
    sea = paint_terrain(world(), Region.of((column, row) for column in range(4, 12) for row in range(8)), "water")
    altered = replace(
        painted(sea, make_zone(vortex(1), 7)),
        airfields=(*sea.airfields, make_field(8, row=1)),
        ships=(*sea.ships, make_ship((9, 3), (2, 3), id="pirate", name="Pirate")),
    )
    keeps_secret(kind, fogged(world()), fogged(altered))


@pytest.mark.parametrize("kind", DRAWN)
def test_a_picture_is_altered_under_the_fog(kind):
    def pictured(color):
        image, buffer = QImage(520, 300, QImage.Format.Format_RGB32), open_buffer()
        image.fill(QColor("tan"))
        with QPainter(image) as painter:
            painter.fillRect(140, 0, 380, 300, QColor(color))
        image.save(buffer, "PNG")
        picture = Picture("png", Alignment(20, 23, 40, 34.64), base64.b64encode(buffer.data().data()).decode())
        return fogged(replace(world(), map=replace(world().map, picture=picture)))

    keeps_secret(kind, pictured("red"), pictured("blue"))


def test_what_the_window_has_put_on_the_map_stays_with_the_gm():
    plain = Scene(world())
    marked = replace(plain, trouble={(3, 0): 0.4}, warnings=((2, 0),), camps=((4, 0),), selected="note", clock=900)
    frame = screen_frame(Viewport((5, 2), 40, 480, 300), 1)

    def picture(scene, players):
        return map_png(picture_scene(scene, players, as_on_screen=True), frame)

    assert picture(plain, True) == picture(marked, True)
    assert picture(plain, False) != picture(marked, False)


def test_hidden_rolls_stay_out_of_the_players_log():
    campaign = flown(replace(world(), table=Table(hidden_rolls=("maneuvers",))))
    assert b"d20" in EXPORTS["csv"](campaign, False) and b"d20" not in EXPORTS["csv"](campaign, True)


def test_the_players_have_no_log_of_a_ship_that_they_cannot_see():
    past = keep_result(flown(world()))
    campaign = fogged(replace(past.with_ship(make_ship((0, 7), id="ours", name="Ours")), selected_ship="ours"))
    assert "Wren" in logbook(campaign, past.journal[0].voyage, False).title
    with pytest.raises(Refusal, match="cannot see Wren"):
        logbook(campaign, past.journal[0].voyage, True)


@pytest.mark.parametrize("kind", [kind for kind in EXPORTS if kind != "far png"])
def test_an_unnoticed_pursuer_and_the_lookouts_failed_rolls_leave_no_trace(kind):
    alone = open_sky(crew=(ACE, lookout(-50)))
    hunted = alone.with_ship(other_ship((2, 4), orders=PURSUE, hidden=True))
    keeps_secret(kind, flown(hunted, 200), flown(alone, 200))


@pytest.mark.parametrize("kind", [kind for kind in EXPORTS if kind != "far png"])
def test_with_every_extra_on_nothing_unshown_leaves_a_trace(kind):
    keeps_secret(kind, *(flown(campaign, 700) for campaign in with_and_without_secrets(0)))
