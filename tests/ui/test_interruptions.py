"""A flight waits for a dialog or a menu, and a form or a drag ends when the campaign changes under it."""

from PySide6.QtTest import QTest

from tests.builders import ACE, MAGE, make_campaign
from tests.ui.driver import LEFT, RIGHT


def test_the_ship_does_not_fly_on_behind_a_dialog(start, qtbot):
    gm = start(make_campaign("." * 12, crew=(ACE,)))
    gm.press("Space", "Ctrl+E")
    assert gm.dialog and not gm.window.flight.playing
    gm.press("Esc", "Space", "Ctrl+D")
    assert gm.dialog and not gm.window.flight.playing


def test_the_ship_waits_for_a_waypoints_menu(start):
    gm = start(make_campaign("." * 12, crew=(ACE,)))
    gm.press("C", "Space")
    gm.click_hex((11, 0), RIGHT)
    assert gm.front is not gm.window and not gm.window.flight.playing


def test_a_form_closes_when_its_crew_changes_under_it(start):
    gm = start(make_campaign(crew=(ACE, MAGE)))
    gm.press("Ctrl+E")
    gm.push("Add a person")
    gm.push("OK")
    gm.press("Shift+D")
    gm.pick(gm.named("To"), "Crew")
    gm.push("Undo")
    assert gm.card is None and len(gm.campaign.ship.crew) == 2


def test_a_drag_ends_when_a_key_changes_the_campaign(start):
    gm = start(make_campaign("." * 8, crew=(ACE,)))
    gm.press("C")
    QTest.mousePress(gm.canvas, LEFT, pos=gm.at((7, 0)))
    QTest.mouseMove(gm.canvas, gm.at((6, 0)))
    gm.press("N", "N")
    flown = gm.campaign
    QTest.mouseMove(gm.canvas, gm.at((5, 0)))
    QTest.mouseRelease(gm.canvas, LEFT, pos=gm.at((5, 0)))
    assert flown.under_way and gm.campaign is flown
