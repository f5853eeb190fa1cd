"""Waits on a course: on the ground, aloft, and together with camps, stops, weather and edits."""

from dataclasses import replace

import pytest

from airship_gui.campaign.edits.ship_edits import plot, with_course
from airship_gui.world.ships import Course, Wait
from tests.builders import ACE, events, flown, log_text, make_campaign, make_field, make_zone, summary, vortex


def waiting(land, *waits, night="fly", stops=(), **others):
    campaign = make_campaign(land, crew=(ACE,), night=night, **others)
    waypoints = sorted({(0, 0), *(wait.hex for wait in waits), *stops, (len(land) - 1, 0)})
    return plot(campaign, waypoints, stops, waits)


def test_a_late_start_burns_nothing_and_counts_in_the_trip():
    done = flown(waiting("....", Wait((0, 0), 14)))
    assert summary(done) == ("arrived", 11 * 60, 9)
    assert "Waiting in 0101 | On the ground until Day 1, 14:00, with the engine off" in log_text(done)


def test_a_wait_on_the_ground_lands_and_takes_off_and_buys_no_fuel():
    done = flown(waiting("....", Wait((1, 0), 12), airfields=[make_field(1)]))
    assert summary(done) == ("arrived", 8 * 60, 9)
    assert (len(events(done, "landed")), len(events(done, "took_off")), events(done, "refuelled")) == (2, 2, [])


@pytest.mark.parametrize(("land", "aloft"), [("....", True), (".~..", False)])
def test_a_wait_aloft_or_where_no_ship_can_land_burns_fuel(land, aloft):
    done = flown(waiting(land, Wait((1, 0), 12, aloft)))
    assert summary(done) == ("arrived", 8 * 60, 24)
    assert len(events(done, "landed")) == 1


def test_a_wait_at_the_end_puts_off_the_landing():
    assert summary(flown(waiting("...", Wait((2, 0), 10)))) == ("arrived", 4 * 60, 12)


def test_a_wait_that_is_over_is_not_even_landed_for():
    done = flown(waiting("....", Wait((2, 0), 8)))
    assert (summary(done), len(events(done, "landed"))) == (("arrived", 180, 9), 1)


def test_a_wait_at_a_stop_follows_the_refuelling():
    done = flown(waiting("....", Wait((1, 0), 12, aloft=True), stops=((1, 0),), airfields=[make_field(1)]))
    assert (summary(done), done.voyage.state.fuel) == (("arrived", 8 * 60, 9), 294)


def test_a_vortex_is_checked_each_hour_of_a_hover():
    zone = make_zone(vortex(0), 1, starts_hour=8, ends_hour=11)
    assert len(events(flown(waiting("...", Wait((1, 0), 12, aloft=True), zones=[zone])), "vortex")) == 3


def test_a_wait_on_the_ground_is_no_part_of_the_flying_day():
    done = flown(waiting("." * 14, Wait((1, 0), 12), night="camp"))
    assert summary(done)[1] == (13 + 5 + 12) * 60
    assert [line.state.hex for line in done.voyage.log if line.event.kind == "camp"] == [(12, 0)]


def test_a_short_wait_does_not_start_a_new_day():
    done = flown(waiting("." * 12 + "n..", Wait((12, 0), 19), night="camp"))
    assert summary(done)[1] == (14 + 12) * 60


def test_a_hover_breaks_off_to_camp_and_the_wait_goes_on_in_camp():
    done = flown(waiting("...", Wait((1, 0), 24 + 9, aloft=True), night="dawn"))
    assert summary(done) == ("arrived", 28 * 60, 13 * 3)


@pytest.mark.parametrize("hour", [22, 24 + 5.5])
@pytest.mark.parametrize("place", [0, 1])
def test_a_wait_that_ends_at_night_lasts_until_dawn(place, hour):
    done = flown(waiting("...", Wait((place, 0), 24 + hour), night="dawn"))
    assert done.voyage.state.clock == (48 + 6 + 2 - place) * 60


@pytest.mark.parametrize("aloft", [False, True])
def test_changing_a_wait_that_is_being_served_takes_effect_at_once(aloft):
    held = flown(waiting("....", Wait((1, 0), 16, aloft)), 180)
    shortened = with_course(held, replace(held.ship.course, waits=(Wait((1, 0), 10, aloft),)))
    dropped = plot(held, [(1, 0), (3, 0)], waits=())
    assert [summary(flown(each))[1] for each in (held, shortened, dropped)] == [12 * 60, 6 * 60, 5 * 60]


def test_a_hover_of_years_ends_at_once():
    done = flown(waiting("...", Wait((1, 0), 900_000, aloft=True), fuel_oz_per_hour=0))
    assert summary(done)[:2] == ("stuck", 60)


def test_a_wait_goes_with_its_waypoint_and_a_hex_has_only_one():
    assert plot(waiting("....", Wait((1, 0), 16)), [(0, 0), (3, 0)]).ship.course.waits == ()
    with pytest.raises(ValueError, match="only one wait"):
        Course(waits=(Wait((1, 0), 8), Wait((1, 0), 9)))
