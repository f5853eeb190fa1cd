from dataclasses import replace

import pytest

from airship_gui.campaign.edits.ship_edits import plot, waypoints_ahead, with_course
from airship_gui.errors import Refusal
from airship_gui.planning.compare import compare_departures
from airship_gui.planning.plan import make_plan
from airship_gui.ui.navigator import kept_courses
from airship_gui.ui.navigator.departures_page import leave_at
from airship_gui.voyage.actions import hold
from airship_gui.world.ships import Wait
from tests.builders import ACE, START, STORM, acted, flown, make_campaign, make_zone
from tests.ui.navigator.desk import cells, click_at, click_cell, column_of, turn_to, until

STRAIGHT, ROUND = ((0, 0), (4, 0)), ((0, 0), (1, 2), (3, 2), (4, 0))


def stormy(**timing):
    return make_campaign(".....", [make_zone(STORM, 2, **timing)], crew=(ACE,), hull=3)


def test_kept_courses_are_compared_taken_in_hand_and_deleted(start):
    gm = start(stormy())
    page = gm.window.navigator.nav_log.compare
    turn_to(gm, "Compare")
    gm.push("Keep the course in hand")
    assert not page.keep_button.isEnabled()
    gm.session.edit("Go round", plot(gm.campaign, ROUND))
    assert cells(page.table, 0)[1:] == ["…"] * 6
    until(gm, lambda: page.request.result)
    assert cells(page.table, 0)[1:] == ["36 mi", "6 h", "Day 1, 12:00", "18 oz", "0.0", "100% ±0.1"]
    assert cells(page.table, 1)[:5] == ["Course A direct", "24 mi", "4 h", "Day 1, 10:00", "12 oz"]
    assert cells(page.table, 1)[6][:2] in ("83", "84")
    green = [[at for at in range(1, 6) if page.table.rows.cells(row)[at].role == "good"] for row in (0, 1)]
    assert green == [[5], [1, 2, 4]]
    assert gm.session.scene.other_courses == (STRAIGHT,)

    click_cell(page.table, 1, 0)
    assert (2, 0) in gm.session.scene.lit
    steps = gm.session.undo_stack.count()
    gm.push("Take in hand")
    assert gm.campaign.ship.waypoints == STRAIGHT and gm.session.undo_stack.count() == steps + 1
    assert [text[:8] for text in column_of(page.table, 0)] == ["Course A", "Course B"]
    assert gm.session.scene.other_courses == (ROUND,)

    click_cell(page.table, 0, 0)
    gm.press("Del")
    assert [kept.waypoints for kept in gm.campaign.ship.alternatives] == [ROUND]
    turn_to(gm, "Nav log")
    assert gm.session.scene.other_courses == gm.session.scene.lit == ()


def test_a_kept_course_that_has_been_flown_has_no_odds(start):
    gm = start(make_campaign(crew=(ACE,)))
    page = gm.window.navigator.nav_log.compare
    turn_to(gm, "Compare")
    gm.push("Keep the course in hand")
    gm.fly("Ctrl+End")
    assert set(cells(page.table, 0)) == {"Course A ends where the ship now stands"}
    assert page.table.advice == "With the Course tool, click the map to plot a course."


def test_a_kept_course_brings_its_night_flying_and_is_joined_where_the_ship_is():
    campaign = plot(stormy(), ROUND)
    campaign = kept_courses.keep(with_course(campaign, replace(campaign.ship.course, night="fly")))
    campaign = with_course(plot(campaign, ROUND[:3]), replace(campaign.ship.course, waypoints=ROUND[:3], night="camp"))
    taken = kept_courses.take(flown(campaign, 150), 0)
    assert waypoints_ahead(taken) == ((2, 2), (3, 2), (4, 0)) and taken.ship.course.night == "fly"
    assert [kept_courses.is_in_hand(taken, kept) for kept in taken.ship.alternatives] == [True, False]


def test_no_more_are_kept_than_a_file_can_hold():
    campaign = make_campaign("." * 13)
    for column in range(1, kept_courses.MOST_KEPT + 1):
        campaign = kept_courses.keep(plot(campaign, [(0, 0), (column, 0)]))
    with pytest.raises(Refusal, match="kept already"):
        kept_courses.keep(campaign)
    with pytest.raises(Refusal, match="at most 10"):
        kept_courses.keep(plot(campaign, [(0, 0), (12, 0)]))


def test_the_best_departure_is_offered_and_another_can_be_waited_for(start):
    gm = start(stormy(ends_hour=12))
    page = gm.window.navigator.nav_log.departures
    assert page.request.status == "idle"
    turn_to(gm, "Departures")
    until(gm, lambda: page.request.result)
    assert page.summary.text() == "Best: Day 1, 12:00 · 100% ±0.4 · 4 h · 12 oz"
    click_at(page.chart, page.chart.slot(0).center())
    assert page.summary.text().startswith("Now · 8") and not page.wait_button.isEnabled()
    gm.press("Right", "Right", "Right")
    gm.push("Leave then")
    assert (gm.campaign.clock, gm.campaign.ship.course.waits) == (START, (Wait((0, 0), 15),))
    until(gm, lambda: page.request.result)
    assert page.summary.text().startswith("Day 1, 15:00") and not page.wait_button.isEnabled()
    click_at(page.chart, page.chart.slot(0).center())
    gm.push("Leave then")
    assert gm.campaign.ship.course.waits == ()
    gm.press("Ctrl+Z", "Ctrl+Z")
    assert gm.campaign.ship == stormy().ship


@pytest.mark.parametrize("night", ["dawn", "camp", "fly"])
@pytest.mark.parametrize("minutes", [0, 30, 60, 150, 200])
def test_each_departure_is_what_taking_it_gives(night, minutes):
    campaign = plot(
        make_campaign("." * 16, crew=(ACE,), night=night), [(0, 0), (2, 0), (15, 0)], waits=[Wait((2, 0), 11)]
    )
    campaign = flown(campaign, minutes) if minutes else campaign
    campaign = acted(campaign, hold, 10) if minutes == 30 else campaign
    *_, prospects = compare_departures(campaign.state, campaign.world, days=1, voyages=1)
    assert len({each.plan.ends for each in prospects}) > 1
    for each in prospects:
        taken = leave_at(campaign, each.departs)
        assert make_plan(taken.state, taken.world).summary == each.plan
