"""What is typed in a field is taken as meant, or refused by name."""

from fractions import Fraction

import pytest
from PySide6.QtCore import QLocale, QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDoubleSpinBox, QSpinBox

from airship_gui.ui.kit.number_field import NumberField
from tests.builders import ACE, make_campaign, make_field
from tests.ui.driver import LEFT


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ("1.5", "Amount should be a whole number, not 1.5."),
        ("-5", "Amount should be from 1 to 1,000,000, not -5."),
        ("0", "Amount should be from 1 to 1,000,000, not 0."),
        ("1e3", "Amount should be a whole number or dice such as 2d6+3, not “1e3”."),
        ("1 2", "Amount should be a whole number or dice such as 2d6+3, not “1 2”."),
        ("", "Amount should be a whole number or dice such as 2d6+3, not empty."),
        ("500d6", "Amount should be 1 to 100 dice of 1 to 100 sides, plus at most 100."),
        ("-d6", "Amount should be from 1 to 1,000,000, and −d6 can come to −6."),
    ],
)
def test_a_card_refuses_a_bad_amount_and_keeps_it(start, typed, problem):
    gm = start(make_campaign(crew=(ACE,)))
    before = gm.campaign
    gm.press("Shift+D", "Del")
    gm.enter(f"{typed}\t")
    field = gm.named("Amount")
    assert gm.card.problem.text() == problem and gm.campaign is before
    assert field.text() == typed and field.hasFocus() and field.property("bad")
    gm.enter("7")
    assert gm.campaign.ship.hull == before.ship.hull - 7


def test_ninety_days_are_not_nine(gm):
    before = gm.campaign
    gm.press("Ctrl+G")
    gm.fill(gm.named("Days"), 90)
    gm.push("Generate")
    assert gm.dialog.problem.text() == "Days should be from 1 to 30, not 90." and gm.campaign is before


@pytest.mark.parametrize("keys", ["Ctrl+E", "Ctrl+G", "Ctrl+N", "F2"])
def test_every_number_in_a_dialog_is_checked(gm, keys):
    gm.session.select(gm.campaign.zones[0].id)
    before = gm.campaign
    gm.press(keys)
    dialog = gm.dialog
    assert not dialog.findChildren(QSpinBox) + dialog.findChildren(QDoubleSpinBox)
    fields = [each for each in dialog.findChildren(NumberField) if each.isVisible() and each.isEnabled()]
    assert fields
    for field in fields:
        was = field.text()
        gm.fill(field, "1x2")
        gm.press("Return")
        assert dialog.isVisible() and dialog.problem.text().startswith(f"{field.accessibleName()} should be a ")
        gm.fill(field, was)
    assert gm.campaign is before


@pytest.mark.parametrize(
    ("typed", "cargo"),
    [("0.125", Fraction(1, 8)), (".5", 0.5), ("1/3", Fraction(1, 3)), ("1,250.5", 1250.5), (" 12 lb", 12)],
)
def test_an_amount_keeps_every_digit(gm, typed, cargo):
    gm.press("Ctrl+E")
    gm.fill(gm.dialog.cargo, typed)
    gm.press("Return")
    assert gm.campaign.ship.cargo_lb == cargo


def test_a_point_parts_thousands_where_a_comma_marks_decimals(gm):
    gm.press("Ctrl+E")
    gm.dialog.setLocale(QLocale("de_DE"))
    gm.fill(gm.dialog.cargo, "1.250,5")
    gm.press("Return")
    assert gm.campaign.ship.cargo_lb == 1250.5


def test_dice_are_refused_where_they_make_no_sense(gm):
    gm.press("Ctrl+E")
    gm.fill(gm.dialog.speed, "3d10")
    gm.press("Return")
    assert gm.dialog.problem.text() == "Speed should be a whole number, not dice."


@pytest.mark.parametrize(
    ("name", "pasted", "problem"),
    [
        ("Name", "x" * 201, "Name should be at most 200 characters long, not 201."),
        ("Speed", "4\n0", "Speed should be a whole number, not “4 0”."),
    ],
)
def test_pasted_text_is_not_cut_to_fit(gm, name, pasted, problem):
    gm.press("Ctrl+E")
    gm.fill(gm.named(name), "")
    QApplication.clipboard().setText(pasted)
    gm.press("Ctrl+V", "Return")
    assert gm.dialog.problem.text() == problem


def test_a_bad_field_on_another_tab_is_shown(start):
    gm = start(make_campaign(airfields=[make_field(1)]))
    gm.double_click_hex((1, 0))
    dialog = gm.dialog
    gm.fill(gm.named("Heading"), 400)
    dialog.tabs.setCurrentIndex(1)
    gm.push("OK")
    assert dialog.problem.text() == "Heading should be from 0 to 360, not 400." and gm.named("Heading").hasFocus()


def test_a_field_that_is_put_away_is_no_obstacle(start):
    gm = start(make_campaign(crew=(ACE,)))
    gm.press("Shift+S")
    gm.fill(gm.named("Value"), "lots")
    gm.pick(gm.named("Figure"), "Clock")
    gm.fill(gm.named("Hour"), 9)
    gm.press("Return")
    assert gm.campaign.clock == 9 * 60


def test_a_figure_is_not_set_to_what_was_meant_to_be_added(start):
    gm = start(make_campaign(crew=(ACE,)))
    gm.press("Shift+S")
    gm.fill(gm.named("Value"), "+5")
    gm.press("Return")
    assert "not what to add" in gm.card.problem.text() and gm.campaign.voyage is None


def test_a_panel_refuses_on_enter_and_on_leaving(gm):
    gm.press("R")
    gm.fill(gm.named("Ship sees"), 25)
    gm.press("Return")
    assert gm.toast == "Ship sees should be from 0 to 20, not 25." and gm.named("Ship sees").hasFocus()
    gm.enter("1.5\t")
    assert gm.toast == "Ship sees should be a whole number, not 1.5." and gm.campaign.fog.sight == 2


def test_more_fuel_than_fits_is_refused(start):
    gm = start(make_campaign(crew=(ACE,), fuel_oz=10, tank_oz=50))
    gm.press("Shift+G")
    gm.enter("400")
    assert gm.card.problem.text() == "The tank has room for only 40 oz."


def test_a_level_typed_above_its_typed_most_is_refused(gm):
    gm.press("Ctrl+E")
    gm.fill(gm.dialog.hull, 77)
    gm.fill(gm.dialog.max_hull, 66)
    gm.press("Return")
    assert gm.dialog.problem.text() == "Hull now should not be more than Full hull."


def test_the_arrows_step_within_the_limits_and_down_to_none(gm):
    gm.press("Ctrl+E")
    gm.fill(gm.dialog.purchase_dc, 1)
    gm.press("Down", "Down")
    gm.fill(gm.dialog.speed, 9999)
    gm.press("Up", "Up", "Return")
    assert (gm.campaign.ship.purchase_dc, gm.campaign.ship.speed) == (None, 10_000)


def test_typing_replaces_a_new_rows_placeholder(start):
    gm = start(make_campaign(crew=(ACE,), airfields=[make_field(1)]))
    gm.press("Ctrl+E")
    gm.push("Add a person")
    gm.enter("Sister Aud")
    assert gm.campaign.ship.crew[-1].name == "Sister Aud"
    gm.double_click_hex((1, 0))
    gm.push("Add a runway")
    gm.enter("850")
    assert gm.campaign.airfields[0].runways[-1].length_ft == 850


def test_typing_replaces_the_name_that_a_dialog_opens_with(gm):
    gm.menu("Course", "Add a ship")
    gm.push("Next")
    gm.enter("Heron")
    gm.session.select(gm.campaign.zones[0].id)
    gm.press("F2")
    gm.enter("Squall")
    assert (gm.campaign.ships[-1].name, gm.campaign.zones[0].name) == ("Heron", "Squall")


@pytest.mark.parametrize(
    ("wanted", "found"),
    [
        ("hazard", "d% row: uneventful"),
        ("Hazard table", "d% row: air traffic"),
        ("crashes", "Speed difference in a step"),
        ("terrain", "Open ground: swamp"),
        ("damage lightning", "Lightning damage"),
        ("routine landing", "Base DC: landing"),
    ],
)
def test_house_rules_are_found_by_every_word_that_names_them(gm, wanted, found):
    gm.menu("Edit", "House rules")
    gm.fill(gm.dialog.search, wanted)
    shown = [figure.title for figure in gm.dialog.figures if figure.field.isVisible()]
    assert found in shown and "Hours in camp" not in shown


def click_into(gm, field):
    QTest.mouseClick(field.window().windowHandle(), LEFT, pos=field.mapTo(field.window(), QPoint(20, 12)))
    gm.qtbot.wait(5)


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
