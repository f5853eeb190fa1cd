from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from airship_gui.campaign.edits.ship_edits import plot
from airship_gui.ui.navigator import log_page
from airship_gui.ui.navigator.log_cells import ARRIVES, CHECKS, FUEL, HEADING, SPEED, WEATHER, WHERE
from airship_gui.ui.session.planner import LIVE_HEXES
from tests.builders import ACE, STORM, make_campaign, make_field, make_zone, wind
from tests.ui.driver import LEFT
from tests.ui.navigator.desk import cells, click_cell, column_of, turn_to, until


def at_log(start, *arguments, **options):
    gm = start(make_campaign(*arguments, **options))
    return gm, gm.window.navigator.nav_log.log


def test_a_leg_shows_its_weather_speed_arrival_fuel_and_hardest_check(start):
    _, log = at_log(start, zones=[make_zone(wind("strong", 270), 1, 2, 3), make_zone(STORM, 2, 3)])
    leg = cells(log.table, 0)
    assert leg[:CHECKS] == ["0101 → 0401", "090°", "storm, tailwind", "90", "Day 1, 08:00", "294 oz"]
    assert leg[CHECKS].startswith("2 × Lightning (83% to miss)")
    assert log.totals.text() == "If all goes well: Day 1, 08:00 · 18 mi · 2 h · 6 oz"


def test_the_log_follows_a_waypoint_before_it_is_dropped(start):
    gm, log = at_log(start, "......")
    gm.press("C")
    QTest.mousePress(gm.canvas, LEFT, pos=gm.at((5, 0)))
    QTest.mouseMove(gm.canvas, gm.at((3, 0)))
    assert cells(log.table, 0)[ARRIVES] == "Day 1, 09:00"
    QTest.mouseRelease(gm.canvas, LEFT, pos=gm.at((3, 0)))


def test_a_leg_opens_to_its_hexes_and_a_row_lights_the_map(start):
    gm, log = at_log(start)
    click_cell(log.table, 0, WHERE)
    assert gm.session.scene.lit == ((0, 0), (1, 0), (2, 0), (3, 0))
    assert column_of(log.table, FUEL) == ["291 oz", "300 oz", "297 oz", "294 oz", "291 oz"]
    gm.press("Down", "Down")
    assert gm.session.scene.lit == ((1, 0),)
    gm.press("Up", "Up", "Return")
    assert len(column_of(log.table, WHERE)) == 1
    gm.press("Escape")
    assert gm.session.scene.lit == () and gm.canvas.hasFocus()


def test_the_light_follows_the_plan_and_goes_with_its_row_or_its_page(start):
    gm, log = at_log(start)
    click_cell(log.table, 0, HEADING)
    gm.session.edit("Shorten", plot(gm.campaign, [(0, 0), (1, 0)]))
    assert gm.session.scene.lit == ((0, 0), (1, 0))
    turn_to(gm, "Compare")
    assert gm.session.scene.lit == ()
    turn_to(gm, "Nav log")
    click_cell(log.table, 0, HEADING)
    gm.session.edit("Clear", plot(gm.campaign, [(0, 0)]))
    assert gm.session.scene.lit == ()
    assert "Course tool" in log.table.advice


def test_pointing_at_the_map_marks_the_row_and_scrolls_to_it(start):
    gm, log = at_log(start, "." * 11)
    gm.push("Show every hex")
    gm.hover((9, 0))
    assert cells(log.table, log.table.pointed)[WHERE] == "1001"
    assert log.table.viewport().rect().contains(log.table.visualRect(log.table.model().index(log.table.pointed, 0)))
    gm.hover((9, 2))
    assert log.table.pointed == -1


def test_a_cell_gives_its_terms_in_a_tooltip_and_its_rule_on_a_click(start):
    gm, log = at_log(start, zones=[make_zone(wind("weak", 90), 1, 2, 3)], cargo_lb=300)
    tooltip = log.table.model().index(0, SPEED).data(Qt.ItemDataRole.ToolTipRole)
    assert "60 − 10 for load − 10 for weak headwind = 40" in tooltip
    for column, word in ((SPEED, "weak headwind"), (CHECKS, "Ada rolls d20 + 9"), (WEATHER, "Weak wind from E")):
        click_cell(log.table, 0, column)
        assert word in gm.words() and "As printed" in gm.words()
        QApplication.activePopupWidget().close()


def test_a_warning_says_where_why_and_what_would_help_and_leads_there(start):
    gm, log = at_log(start, "......", fuel_oz=6)
    said = " ".join(column_of(log.table, WHERE))
    assert "The tank runs dry in 0301" in said and "Carry more fuel, or add a fuel stop." in said
    assert gm.session.scene.warnings == ((2, 0),)
    with gm.qtbot.waitSignal(gm.session.wants_in_view) as wanted:
        click_cell(log.table, 0, SPEED)
    assert wanted.args == [(2, 0)]
    assert column_of(log.table, ARRIVES)[-1] == "Forced down"


def test_camps_are_on_the_map_even_with_the_panel_hidden(start):
    gm, _ = at_log(start, "." * 15)
    gm.press("F10")
    assert gm.session.scene.camps == ((12, 0),)
    gm.session.edit("Shorten", plot(gm.campaign, [(0, 0), (5, 0)]))
    assert gm.session.scene.camps == ()


def test_a_name_stays_text_in_a_tooltip(start):
    _, log = at_log(start, airfields=[make_field(3, name="<b>x</b>")])
    for column in (WHERE, SPEED):
        assert "&lt;b&gt;x&lt;/b&gt;" in log.table.model().index(0, column).data(Qt.ItemDataRole.ToolTipRole)


def test_a_long_course_is_planned_after_a_pause_and_only_the_rows_in_view_are_worded(start, monkeypatch):
    gm, log = at_log(start, "." * (LIVE_HEXES + 50), fuel_oz=9000, night="fly")
    until(gm, lambda: log.totals.text().startswith("If all goes well"))
    worded, cells_for = [], log_page.cells_for
    monkeypatch.setattr(log_page, "cells_for", lambda *given: worded.append(given) or cells_for(*given))
    gm.push("Show every hex")
    assert log.table.model().rowCount() > LIVE_HEXES and 0 < len(worded) < 15
    gm.session.edit("Speed up", gm.campaign.with_ship(replace(gm.campaign.ship, speed=120)))
    assert log.totals.text() == "Working out the plan…"
    until(gm, lambda: cells(log.table, 0)[SPEED] == "120")


def test_a_plan_made_in_slices_catches_up_with_painting_and_with_flying(start):
    gm, log = at_log(start, "." * 80, crew=(ACE,))
    until(gm, lambda: gm.window.navigator.latest_odds)
    assert cells(log.table, 0)[WEATHER] == "fair"
    gm.press("W")
    gm.drag((39, 0), (40, 0), (41, 0))
    until(gm, lambda: cells(log.table, 0)[WEATHER] == "storm")
    assert gm.session.planner.of is gm.campaign
    gm.press("N", "N")
    until(gm, lambda: not gm.session.flying and gm.session.planner.plan.start == gm.campaign.state)
    assert gm.campaign.under_way and not gm.session.planner.behind
