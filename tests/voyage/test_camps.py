"""When and where a ship camps, and what reaches it on the ground. The ship crosses a hex an hour, on 3 oz."""

from dataclasses import replace
from fractions import Fraction

import pytest

from airship_gui.campaign.edits import ship_edits
from airship_gui.campaign.playing import play
from airship_gui.planning.plan import make_plan
from airship_gui.rules.calendar import Calendar
from airship_gui.rules.weather import Weather
from airship_gui.rules.weather_kinds import WeatherKind
from airship_gui.voyage import actions, steering
from airship_gui.world.zones import Drift
from tests.builders import (
    ACE,
    ICING,
    STORM,
    acted,
    events,
    flown,
    make_campaign,
    make_field,
    make_zone,
    scripted,
    summary,
    to_prompt,
    vortex,
    wind,
)

ASH = WeatherKind(kind="ash", name="Ash", no_camp=True)


def leaving_at(hour, land="....", zones=(), airfields=(), night="dawn", **ship):
    campaign = make_campaign(land, zones, airfields, night=night, **{"crew": (ACE,)} | ship)
    return replace(campaign, clock_hour=hour, weather_kinds=(ASH,))


def camps(campaign):
    """The column, the hour and the length in hours of each."""
    lines = (line for line in campaign.voyage.log if line.event.kind == "camp")
    return [(line.state.hex[0], Fraction(line.state.clock, 60), Fraction(line.event.amount, 60)) for line in lines]


def at_dusk(*arguments, **options):
    """At the centre of the second hex at 18:00."""
    return scripted(leaving_at(17, *arguments, **options), "pass")


@pytest.mark.parametrize(
    ("night", "hour", "expected"),
    [
        ("dawn", 6, [(12, 18, 12)]),
        ("dawn", 15, [(3, 18, 12)]),
        ("dawn", Fraction(1019, 60), [(2, Fraction(1139, 60), Fraction(661, 60))]),
        ("camp", 15, [(12, 27, 12)]),
        ("fly", 15, []),
    ],
)
def test_a_camp_falls_due_by_the_courses_choice(night, hour, expected):
    assert camps(flown(leaving_at(hour, "." * 15, night=night))) == expected


@pytest.mark.parametrize(("minute", "expected"), [(0, [(12, 29, 1)]), (1, [])])
def test_the_last_camp_is_an_hour_before_dawn(minute, expected):
    assert camps(flown(leaving_at(17 + Fraction(minute, 60), "." + "~" * 11 + "..."))) == expected


@pytest.mark.parametrize(
    ("minute", "takes_off"), [(1079, 1079), (1080, 1800), (1440, 1800), (1740, 1800), (1741, 1741), (120, 360)]
)
def test_a_ship_that_would_set_out_at_night_waits_for_dawn_and_burns_nothing(minute, takes_off):
    done = flown(leaving_at(Fraction(minute, 60), ".."))
    assert (done.clock, done.ship.fuel_oz) == (takes_off + 60, 297)


def test_dawn_and_dusk_are_the_calendars():
    campaign = replace(leaving_at(12, "." * 7), calendar=Calendar(dawn_hour=9, dusk_hour=15))
    assert camps(flown(campaign)) == [(3, 15, 18)]


def test_a_camp_that_a_wait_draws_out_into_the_next_night_lasts_until_dawn():
    waited = acted(play.choose(at_dusk(), "camp"), actions.hold, 26 * 60)
    assert waited.clock_hour == 44
    done = flown(waited)
    assert (done.clock_hour, len(camps(done))) == (56, 1)


def test_a_new_course_rests_from_dusk_until_dawn():
    parked = ship_edits.plot(make_campaign(), [(0, 0)])
    assert ship_edits.plot(parked, [(0, 0), (3, 0)]).ship.course.night == "dawn"


@pytest.mark.parametrize(
    ("land", "weather", "field", "is_easy"),
    [
        (".", None, None, True),
        ("n", None, None, False),
        ("s", None, None, False),
        ("s", wind("strong", "cross"), None, False),
        ("f", None, None, False),
        (".", wind("weak", "cross"), None, False),
        (".", wind("strong", 0), None, True),
        (".", Weather("fog"), None, True),
        (".", STORM, None, False),
        (".", ICING, None, False),
        (".", vortex(0), None, False),
        (".", Weather("ash"), None, False),
        ("~", None, make_field(1, 400), True),
        (".", None, make_field(1, 399), False),
        (".", None, make_field(1, 100), False),
        (".", None, make_field(1, ground=("muddy",)), False),
        (".", None, make_field(1, ground=("uneven",)), False),
        (".", wind("weak", 45), make_field(1), True),
        (".", wind("weak", 44), make_field(1), False),
    ],
)
def test_the_unattended_pilot_camps_only_where_it_is_easy(land, weather, field, is_easy):
    # The weather comes as the ship arrives, so that it changes nothing on the way.
    zones = [make_zone(weather, 1, starts_hour=18)] if weather else []
    done = flown(leaving_at(17, f".{land}..", zones, [field] if field else []))
    assert camps(done) == ([(1, 18, 12)] if is_easy else [(2, 19, 11)])
    assert len(events(done, "landing")) == len(events(done, "takeoff")) == 1


def test_the_gm_may_camp_in_a_swamp_with_both_rolls():
    dusk = at_dusk(".s..", [make_zone(wind("strong", "cross"), 1)])
    landing = scripted(dusk, "land_and_camp")
    assert play.pending_prompt(landing).dcs[0].total == 10 + 10 + 10
    morning = scripted(landing, "pass")
    roll = play.pending_prompt(morning)
    assert (morning.clock_hour, roll.kind, roll.dcs[0].total) == (30, "takeoff", 5 + 10 + 5 - 2)
    assert morning.state.fuel_used == 6


@pytest.mark.parametrize(("land", "weather", "rolls"), [("....", None, 0), (".n..", None, 1), ("....", STORM, 1)])
def test_camp_here_flies_to_the_nearer_centre_and_rolls_unless_it_is_easy(land, weather, rolls):
    zones = [make_zone(weather, 1, starts_hour=7)] if weather else []
    done = flown(acted(flown(leaving_at(6, land, zones), 40), steering.camp_here))
    assert camps(done) == [(1, 7, 23)]
    assert len(events(done, "landing")) == len(events(done, "takeoff")) == 1 + rolls


def test_flat_ground_that_the_table_chooses_beside_a_poor_field_is_an_easy_camp():
    dusk = at_dusk(airfields=[make_field(1, ground=("muddy",))])
    assert play.pending_prompt(dusk).kind == "hard_camp"
    assert play.pending_prompt(acted(dusk, steering.use_open_ground)).kind == "day_end"


@pytest.mark.parametrize(
    ("speed", "buoyant", "outcome"),
    [(25, False, "grounded"), (39, False, "grounded"), (40, False, "arrived"), (25, True, "arrived")],
)
def test_breaking_camp_needs_takeoff_speed(speed, buoyant, outcome):
    camped = acted(play.choose(at_dusk(buoyant=buoyant), "camp"), actions.set_figure, "speed", speed)
    done = flown(camped)
    assert done.voyage.state.outcome == outcome
    assert (done.ship.fuel_oz == 297) == (outcome == "grounded")


def test_a_wait_on_the_ground_is_no_part_of_the_flying_day():
    down = scripted(acted(flown(leaving_at(6, "." * 15, night="camp"), 119), steering.land_here), "pass")
    waited = acted(down, actions.hold, 5 * 60)
    assert (waited.clock_hour, waited.state.fuel_used) == (13, 6)
    assert camps(flown(waited)) == [(12, 23, 12)]


def test_touching_down_does_not_start_a_new_flying_day():
    late = flown(leaving_at(6, "." * 16, night="camp"), 12 * 60 - 1)
    down = scripted(acted(late, steering.land_here), "pass")
    assert camps(flown(down)) == [(13, 19, 12)]


@pytest.mark.parametrize("hours", [1, 24])
def test_a_wait_at_the_takeoff_roll_stops_the_engine_and_is_not_flying(hours):
    waited = acted(to_prompt(leaving_at(6, "." * 14, night="camp")), actions.hold, hours * 60)
    assert (waited.clock_hour, waited.ship.fuel_oz, waited.state.engine_on) == (6 + hours, 297, False)
    done = flown(waited)
    assert camps(done) == [(12, 18 + hours, 12)]
    assert summary(done) == ("arrived", 25 * 60, 3 + 13 * 3)


COMES_AT_22 = {
    "starting": make_zone(vortex(5), 1, starts_hour=22, ends_hour=25),
    "drifting": make_zone(vortex(5), 3, starts_hour=20, drift=Drift(270, 1)),
}


@pytest.mark.parametrize("how", COMES_AT_22)
def test_a_vortex_that_reaches_a_camp_pauses_play_and_is_a_warning_in_the_plan(how):
    start = leaving_at(17, zones=[COMES_AT_22[how]])
    (warning,) = make_plan(start.state, start.world).warnings
    assert (warning.kind, warning.hex, warning.state.clock) == ("threat", (1, 0), 22 * 60)
    reached = play.run(play.choose(scripted(start, "pass"), "camp")).campaign
    assert (reached.clock_hour, play.pending_prompt(reached).kind) == (22, "threat")
    spared = flown(play.choose(reached, "ride_out"))
    assert (spared.ship.hull, events(spared, "vortex"), spared.clock_hour) == (200, [], 32)
    struck = play.choose(reached, "take_damage")
    assert str(play.pending_prompt(struck).dice) == "6d10"
    done = flown(scripted(struck, 33))
    assert (done.ship.hull, done.ship.crew[0].damage, done.clock_hour) == (167, 33, 32)


@pytest.mark.parametrize("weather", [STORM, ICING])
def test_a_ship_on_the_ground_makes_no_weather_checks(weather):
    done = flown(leaving_at(17, zones=[make_zone(weather, 1, starts_hour=19)]))
    assert [line.event.roll.kind for line in done.voyage.log if line.event.roll] == ["takeoff", "landing"]


def test_a_wait_in_port_stops_for_a_vortex_and_then_runs_out():
    parked = ship_edits.plot(make_campaign(zones=[make_zone(vortex(1), 0, starts_hour=9)]), [(0, 0)])
    reached = acted(parked, actions.hold, 10 * 60)
    assert (reached.clock_hour, play.pending_prompt(reached).kind) == (9, "threat")
    assert play.choose(reached, "ride_out").clock_hour == 16
    struck = play.choose(reached, "take_damage")
    assert play.answer(struck, *play.app_roll(struck)).clock_hour == 16


@pytest.mark.parametrize(("sells", "left"), [(True, 297), (False, 291)])
def test_a_stop_fills_the_tank_only_where_fuel_is_sold(sells, left):
    campaign = leaving_at(6, airfields=[make_field(2, sells_fuel=sells)])
    done = flown(campaign.with_ship(campaign.ship.plotted([(0, 0), (2, 0), (3, 0)], [(2, 0)])))
    assert (done.ship.fuel_oz, done.clock_hour) == (left, 10)
