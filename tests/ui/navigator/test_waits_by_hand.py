from dataclasses import replace

from airship_gui.campaign.edits.ship_edits import plot
from airship_gui.campaign.playing.rewinding import rewind
from airship_gui.rules.calendar import sample_calendars
from airship_gui.ui.navigator.log_cells import ARRIVES
from airship_gui.ui.navigator.timeline import pose_at
from airship_gui.world.ships import Wait
from tests.builders import ACE, flown, make_campaign, make_field
from tests.ui.driver import RIGHT
from tests.ui.navigator.desk import choose, column_of, turn_to

MILL = 2, 0


def by_the_mill(*waits, land="....."):
    fields = [make_field(2, name="Mill")] if land[2] == "." else []
    return plot(make_campaign(land, airfields=fields, crew=(ACE,)), [(0, 0), MILL, (4, 0)], waits=waits)


def at_course(start, campaign):
    gm = start(campaign)
    gm.press("C")
    return gm, gm.window.tools["course"].panel.waypoints


def listed(waypoints):
    return [f"{row.title} | {row.detail}" for row in waypoints.rows if row.icon == "timer-sand"]


def test_leaving_later_is_one_menu_entry_and_one_undo(start):
    gm = start(by_the_mill())
    gm.menu("Course", "Wait at a waypoint")
    gm.enter("5")
    assert "That hour has passed" in gm.words(gm.card) and not gm.campaign.ship.course.waits
    gm.fill(gm.named("Hour"), 14)
    gm.enter()
    assert gm.campaign.ship.course.waits == (Wait((0, 0), 14),) and gm.card is None
    assert gm.session.plan.end.clock == 18 * 60
    gm.press("Ctrl+Z")
    assert gm.campaign.ship == by_the_mill().ship


def test_a_wait_is_added_on_the_map_then_changed_and_removed_in_the_list(start):
    gm, waypoints = at_course(start, by_the_mill())
    gm.click_hex(MILL, RIGHT)
    choose(gm, "Wait here…")
    assert "The ship gets there on Day 1, 08:00." in gm.words(gm.card)
    gm.enter("11")
    assert listed(waypoints) == ["Until Day 1, 11:00 | wait on the ground"]
    gm.click_row(waypoints, 2)
    gm.pick(gm.named("Wait"), "Aloft")
    gm.push("Apply")
    assert gm.campaign.ship.course.waits == (Wait(MILL, 11, aloft=True),)
    gm.click_row(waypoints, 2, switch=True)
    assert gm.campaign.ship == by_the_mill().ship and gm.session.undo_stack.count() == 3


def test_a_dragged_waypoint_takes_its_wait_along(start):
    gm, _ = at_course(start, by_the_mill(Wait(MILL, 11)))
    gm.drag(MILL, (2, 1), (2, 2))
    assert gm.campaign.ship.course.waits == (Wait((2, 2), 11),)


def test_a_wait_is_set_in_mid_flight_and_leaves_the_list_when_it_is_over(start):
    gm, waypoints = at_course(start, flown(by_the_mill(), 30))
    gm.click_row(waypoints, 1)
    gm.push("Wait at the waypoint")
    assert gm.front is gm.window
    gm.enter("11")
    gm.session.edit("Fly", flown(gm.campaign, 150))
    assert not gm.campaign.state.aloft and len(listed(waypoints)) == 1
    gm.session.edit("Fly", flown(gm.campaign, 310))
    assert gm.campaign.state.aloft and not listed(waypoints)


def test_removing_the_wait_that_is_being_served_lets_the_ship_go(start):
    gm, waypoints = at_course(start, flown(by_the_mill(Wait(MILL, 15)), 180))
    gm.click_row(waypoints, 1)
    gm.push("Remove the wait")
    assert gm.session.plan.end.clock == 11 * 60 and not listed(waypoints)


def test_a_wait_that_is_over_comes_back_with_a_rewind(start):
    gm, waypoints = at_course(start, flown(by_the_mill(Wait(MILL, 11)), 330))
    assert not listed(waypoints)
    gm.session.edit("Rewind", rewind(gm.campaign, 2))
    assert listed(waypoints) == ["Until Day 1, 11:00 | wait on the ground"]


def test_the_nav_log_the_strip_and_compare_show_a_wait(start):
    gm = start(by_the_mill(Wait(MILL, 11)))
    panel = gm.window.navigator.nav_log
    assert column_of(panel.log.table, 0)[1] == "Wait at Mill until Day 1, 11:00 3 h on the ground"
    assert panel.forecast.strip.describe(9 * 60).endswith("wait on the ground until Day 1, 11:00")
    assert not pose_at(gm.session.plan, 9 * 60).aloft
    turn_to(gm, "Compare")
    assert column_of(panel.compare.table, 0) == ["In hand 1 wait, by Mill"]


def test_a_wait_where_the_ship_cannot_land_is_shown_as_aloft(start):
    gm, waypoints = at_course(start, by_the_mill(Wait(MILL, 11), land="..~.."))
    assert listed(waypoints) == ["Until Day 1, 11:00 | wait aloft"]
    assert column_of(gm.window.navigator.nav_log.log.table, 0)[1].endswith("3 h aloft")
    assert pose_at(gm.session.plan, 9 * 60).aloft


def test_a_late_date_fits_the_nav_log(start):
    table = start(replace(by_the_mill(), clock_hour=7222 * 24 + 6)).window.navigator.nav_log.log.table
    assert column_of(table, ARRIVES)[-1] == "Day 7223, 10:00"
    assert table.columnWidth(ARRIVES) >= table.text_width("Day 7223, 10:00") + 8


def test_the_form_fits_a_small_screen_with_a_calendar(start):
    calendar = next(each for each in sample_calendars().values() if each.months)
    gm = start(replace(by_the_mill(Wait((0, 0), 11)), calendar=calendar))
    gm.menu("Course", "Wait at a waypoint")
    assert gm.named("Remove the wait") and gm.window.minimumSizeHint().height() <= 720
