"""The players' screen is the same, pixel for pixel and word for word, whatever the GM keeps secret."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QWidget

from airship_gui.campaign.campaign import Fog
from airship_gui.campaign.edits.map_edits import paint_terrain
from airship_gui.hexes.region import Region
from airship_gui.ui.flight.roll_card import RollCard
from airship_gui.world.hex_map import Place
from airship_gui.world.notes import Note
from tests.builders import ACE, STORM, asking, make_campaign, make_field, make_zone, vortex, wind


def seen(gm):
    players = gm.window.players
    gm.qtbot.waitUntil(lambda: not players.effects.active and players.map.settled, timeout=20_000)
    # A window that has just opened may still have a layout to do.
    gm.qtbot.wait(1)
    words = [players.windowTitle(), *players.log.rows, *(label.text() for label in players.findChildren(QLabel))]
    words += [
        (each.toolTip(), each.accessibleName(), each.accessibleDescription()) for each in players.findChildren(QWidget)
    ]
    return words, players.grab().toImage()


@pytest.fixture
def showing(start):
    def showing(campaign, *keys):
        gm = start(campaign)
        gm.hurry()
        for key in keys:
            gm.fly(key)
        gm.push("Player window")
        gm.qtbot.waitExposed(gm.window.players)
        return gm

    return showing


@pytest.mark.parametrize("weather", [vortex(1), wind("strong", "head"), STORM])
def test_a_hidden_zone_ahead_changes_nothing(showing, weather):
    zone = make_zone(weather, 4, 5, hidden=True)
    without, hidden, shown = (
        seen(showing(make_campaign("." * 8, zones, crew=(ACE,)), "N", "N"))
        for zones in ([], [zone], [replace(zone, hidden=False)])
    )
    assert hidden == without and shown != without
    assert any("Expected to arrive Day 1, 13:00" in str(words) for words in hidden[0])


def test_names_of_hidden_things_and_land_under_the_fog_never_show(showing):
    def campaign(name, terrain):
        zones, fields = [make_zone(STORM, 1, 2, 3, name=name, hidden=True)], [make_field(5, name=name, hidden=True)]
        made = replace(make_campaign("." * 6, zones, fields, crew=(ACE,)), fog=Fog(True, 1))
        made = replace(made, map=replace(made.map, places=(Place(name, (2, 0), hidden=True), Place(name, (3, 2)))))
        made = replace(made, notes=(Note(id="note", hex=(2, 0), text=name),))
        return paint_terrain(made, Region.of((column, 2) for column in range(6)), terrain)

    first, second = (showing(campaign(*parts), "Ctrl+End") for parts in (("Dragon's lair", "water"), ("Xx", "volcano")))
    assert first.campaign.voyage.state.outcome == "arrived" and any("Dragon's lair" in line for line in first.log)
    assert seen(first) == seen(second)


def test_it_follows_the_ship_or_the_gms_view(showing):
    gm = showing(make_campaign("." * 12, crew=(ACE,)))
    gm.fly()
    view = gm.window.players.map
    assert view.viewport.rect.adjusted(40, 40, -40, -40).contains(view.viewport.to_screen((11, 0)))
    gm.menu("View", "Players follow")
    gm.canvas.setFocus()
    gm.press("Right")
    assert view.viewport.centre == pytest.approx(gm.canvas.viewport.centre)


def test_the_player_window_passes_on_the_keys_that_fly_and_no_others(start):
    gm = start(asking(make_campaign("......", [make_zone(STORM, 1)], crew=(ACE,)), "lightning"))
    gm.hurry()
    gm.press("C", "Ctrl+Shift+P")
    players, before = gm.window.players, gm.campaign
    gm.activate(players)
    QTest.keyClick(players.map, Qt.Key.Key_Delete)
    assert gm.campaign is before
    QTest.keyClick(players.map, Qt.Key.Key_Space)
    gm.qtbot.waitUntil(lambda: isinstance(gm.card, RollCard))
    QTest.keyClick(players.map, "4")
    assert gm.card.die.text() == "4"
