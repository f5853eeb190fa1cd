"""The card of a waiting roll keeps its keys, and its roll."""

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from airship_gui.ui.flight.roll_card import RollCard
from tests.builders import ACE, STORM, asking, make_campaign, make_zone


@pytest.fixture
def at_a_roll(start):
    gm = start(asking(make_campaign("......", [make_zone(STORM, 1, 2, 3)], crew=(ACE,)), "lightning"))
    gm.hurry()
    gm.fly()
    return gm


def test_a_backspace_too_many_deletes_no_waypoint(at_a_roll):
    gm, before = at_a_roll, at_a_roll.campaign
    gm.press("C", "4", "Backspace", "Backspace", "Del")
    assert gm.campaign is before and gm.card.die.text() == ""


def test_a_held_key_settles_one_roll(at_a_roll):
    gm, before = at_a_roll, at_a_roll.campaign
    for key, text in ((Qt.Key.Key_Return, "\r"), (Qt.Key.Key_P, "p")):
        repeat = QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier, text, autorep=True)
        QApplication.sendEvent(gm.card.die, repeat)
    assert gm.campaign is before


def test_the_card_says_which_keys_it_has_and_escape_gives_them_back(at_a_roll):
    gm, before = at_a_roll, at_a_roll.campaign
    assert "P passes" in gm.card.keys.text()
    gm.press("Esc", "P")
    assert gm.canvas.tool is gm.window.tools["places"] and gm.campaign is before
    assert "P passes" not in gm.card.keys.text()
    gm.fly()
    assert "P passes" in gm.card.keys.text()


def test_a_die_reaches_its_card_after_a_look_at_the_log_or_a_list(at_a_roll):
    gm = at_a_roll
    gm.click_row(gm.window.flight_panel.records.log, 0)
    gm.press("Esc")
    assert gm.card.die.hasFocus()
    gm.click_row(gm.window.tools["select"].zones.list, 0)
    gm.answer("4")
    assert any(line.endswith("d6: 4") for line in gm.log)
    gm.click_row(gm.window.navigator.nav_log.log.table, 0)
    gm.type("5")
    assert gm.card.die.text() == "5"


def test_a_waiting_roll_outlasts_the_adding_of_a_ship(at_a_roll):
    gm, voyage = at_a_roll, at_a_roll.campaign.voyage
    gm.menu("Course", "Add a ship")
    gm.push("Next")
    gm.push("Add ship")
    assert len(gm.campaign.ships) == 2 and gm.campaign.voyages == (voyage,)
    gm.choose_ship("Wren")
    assert isinstance(gm.card, RollCard) and "Lightning" in gm.words(gm.card)
