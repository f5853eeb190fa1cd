"""A busy GM's slips, and odd moments: none may change the campaign unnoticed."""

from dataclasses import replace
from threading import Event

import pytest
from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from airship_gui.ui.editors.clearing_editor import InsetEditor
from airship_gui.ui.flight.roll_card import RollCard
from airship_gui.ui.session.background import Background
from airship_gui.world.notes import Note
from tests.builders import ACE, MAGE, STORM, asking, make_campaign, make_field, make_zone
from tests.ui.driver import LEFT, RIGHT


def click_into(gm, field):
    QTest.mouseClick(field.window().windowHandle(), LEFT, pos=field.mapTo(field.window(), QPoint(20, 12)))
    gm.qtbot.wait(5)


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
    gm.answer("1")
    assert any(line.endswith("d6: 1") for line in gm.log)
    gm.click_row(gm.window.navigator.nav_log.log.table, 0)
    gm.type("5")
    assert gm.card.die.text() == "5"


def test_the_readout_follows_an_undo(start):
    gm = start(make_campaign())
    gm.press("W")
    gm.hover((1, 0))
    gm.click_hex((1, 0))
    gm.hover((2, 0))
    assert "thunderstorm" in gm.window.status.readout.text()
    gm.press("Ctrl+Z")
    assert gm.window.status.readout.text() == "0301 · plains · flat landing ground"


def test_a_ship_added_in_mid_voyage_is_said_to_wait(at_a_roll):
    gm = at_a_roll
    gm.menu("Course", "Add a ship")
    gm.push("Next")
    gm.push("Add ship")
    assert len(gm.campaign.ships) == 2 and "voyage is over" in gm.toast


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


def test_plotting_on_says_that_the_voyage_went_to_the_journal(start):
    gm = start(make_campaign(crew=(ACE,)))
    gm.fly("Ctrl+End")
    gm.press("C")
    gm.click_hex((1, 0))
    assert len(gm.campaign.journal) == 1 and "journal" in gm.toast


def test_refuelling_in_port_is_no_reason_to_end_a_voyage(start):
    gm = start(make_campaign(crew=(ACE,)))
    gm.fly("Ctrl+End")
    gm.press("Return", "Shift+G", "Return")
    assert gm.card is None and gm.campaign.ship.fuel_oz == 300
    gm.press("Space")
    assert gm.toast.startswith("Plot a course first")
    gm.press("C")
    gm.click_hex((0, 0))
    gm.fly("Ctrl+End")
    assert gm.card.title.text() == "Arrived" and len(gm.campaign.journal) == 1


def test_a_card_offers_only_what_would_help(start):
    gm = start(make_campaign(crew=(ACE,), fuel_oz=1, tank_oz=9))
    gm.fly()
    assert list(gm.card.buttons) == ["End the voyage", "Refuel"]


def test_what_is_taken_away_is_named(gm):
    gm.click_row(gm.window.tools["select"].zones.list, 0)
    gm.press("Del")
    assert gm.toast == "Deleted the zone “The Widow”. Undo brings it back."
    gm.press("Ctrl+Z")
    assert gm.toast == "Undone: Delete zone"
    gm.menu("Course", "Delete the ship")
    assert gm.toast.startswith("Deleted Wren")


def test_delete_takes_the_waypoint_picked_in_the_list(gm):
    first, _, last = gm.campaign.ship.waypoints
    gm.press("C")
    gm.click_row(gm.window.tools["course"].panel.waypoints, 1)
    gm.canvas.leaveEvent(QEvent(QEvent.Type.Leave))
    gm.press("Del")
    assert gm.campaign.ship.waypoints == (first, last)


def test_a_note_cannot_be_buried_under_another(start):
    notes = Note(id="a", hex=(1, 0), text="a"), Note(id="b", hex=(2, 0), text="b")
    gm = start(replace(make_campaign(), notes=notes))
    gm.click_hex((1, 0))
    gm.drag((1, 0), (2, 0))
    assert gm.campaign.notes == notes and "already in that hex" in gm.toast


def test_the_wheel_passes_over_fields(gm):
    gm.press("Ctrl+E")
    dialog, none = gm.dialog, (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase)
    before = gm.campaign
    for field in (dialog.speed, dialog.size_class, dialog.crew.editors[0].weight):
        at = QPointF(9, 9)
        QApplication.sendEvent(field, QWheelEvent(at, field.mapToGlobal(at), QPoint(), QPoint(0, -120), *none, False))
    gm.push("OK")
    assert gm.campaign is before


def test_numbers_are_read_as_they_stand_on_screen(gm):
    gm.press("Ctrl+E")
    dialog = gm.dialog
    click_into(gm, dialog.speed)
    gm.type("85")
    click_into(gm, dialog.allowance)
    gm.press("End")
    gm.type("1,250")
    gm.fill(dialog.max_hull, 90)
    gm.fill(dialog.burn, "1,5")
    gm.fill(dialog.fuel, 100)
    dialog.cargo.setFocus()
    gm.press("Home", "Del", "Del", "0")
    gm.fill(dialog.price, "")
    click_into(gm, dialog.purchase_dc)
    gm.press("End", "Backspace", "Backspace")
    gm.push("OK")
    ship = gm.campaign.ship
    assert (ship.speed, ship.allowance_lb, ship.cargo_lb, ship.purchase_dc) == (85, 1250, 0, None)
    assert (ship.fuel_oz_per_hour, ship.price_gp) == (1.5, None)
    assert (ship.hull, ship.full_hull, ship.fuel_oz, ship.full_tank) == (90, 90, 100, 100)


def test_a_field_in_the_panel_gives_the_keys_back(gm):
    gm.press("R")
    gm.fill(gm.named("Ship sees"), 12)
    assert gm.campaign.fog.sight == 2
    gm.press("Return", "W")
    assert gm.campaign.fog.sight == 12 and gm.canvas.tool is gm.window.tools["weather"]
    gm.window.tools["weather"].zones.list.setFocus()
    gm.press("Down")
    assert gm.session.scene.selected
    gm.press("Esc")
    assert gm.session.scene.selected is None


def test_the_inset_makes_way_for_another_tool_and_a_drawn_clearing_is_kept(start):
    gm = start(make_campaign(airfields=[make_field(1)]))
    gm.click_hex((1, 0))
    gm.menu("Map", "Draw a clearing")
    for corner in (QPoint(50, 50), QPoint(300, 60), QPoint(200, 200)):
        QTest.mouseClick(gm.canvas.findChild(InsetEditor).editor.pad, LEFT, pos=corner)
    gm.push("Course")
    assert gm.canvas.scene.inset is None and len(gm.campaign.airfields[0].clearing.outline) == 3


def test_a_secret_storm_is_secret_from_its_first_hex(start):
    gm = start(make_campaign("." * 8))
    gm.press("W")
    gm.click_hex((1, 0))
    gm.push("Hidden from the players")
    gm.drag((5, 0), (6, 0))
    assert [zone.hidden for zone in gm.campaign.zones] == [False, True]


def test_generated_weather_can_be_secret(gm):
    gm.press("Ctrl+G")
    gm.push("Remove the weather that is there now")
    gm.push("Hidden from the players")
    gm.push("Generate")
    assert {zone.hidden for zone in gm.campaign.zones} == {True}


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


def test_a_job_may_end_while_its_dialog_is_being_deleted(qtbot):
    delivered = []
    for _ in range(300):
        owner, go = QObject(), Event()
        Background(owner).run(go.wait, delivered.append, delivered.append)
        owner.deleteLater()
        go.set()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    qtbot.wait(20)
    assert not delivered
