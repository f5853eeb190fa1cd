"""Routes and reach, held against courses that a GM plotted by hand and courses found by trial and error."""

import math
from dataclasses import replace
from pathlib import Path

import pytest

from airship_gui.campaign.files.storage import load
from airship_gui.planning.plan import make_plan
from airship_gui.planning.routing.reach import find_reach
from airship_gui.planning.routing.routes import find_alternatives, find_route
from airship_gui.world.route_limits import RouteLimits
from tests.builders import PILOT, STORM, make_field, wind
from tests.planning.lands import belt, open_land, plan_of
from tests.planning.rivals import chance_of, reach_against_routes, small_campaign, verdict


def saved(name):
    return load(Path(__file__).parent / "campaigns" / f"{name}.airship")


def routed(campaign, goal="fastest"):
    return plan_of(campaign, find_route(campaign.state, campaign.world, campaign.route_limits, goal))


def plotted(campaign):
    return make_plan(campaign.state, campaign.world)


@pytest.mark.parametrize("seed", [*range(20, 25), 97, 175, 180])
def test_no_rival_is_faster_or_two_points_safer_and_no_refusal_hides_one(seed):
    found = verdict(seed, tries=150, weighed=5)
    assert (found.hides_a_route, found.minutes) == (False, 0)
    assert found.points <= 2


@pytest.mark.parametrize("seed", range(10))
def test_reach_shades_the_hexes_that_a_route_gets_to_and_no_others(seed):
    for by_route, by_reach in reach_against_routes(seed, 5):
        # A route trims its waits to the minute, which reach does not.
        assert by_route == by_reach == math.inf or -0.01 < by_reach - by_route < 30


def test_safest_keeps_a_fuel_stop_that_the_plan_does_not_need_but_bad_luck_does():
    campaign = saved("safest-fuel")
    assert find_route(campaign.state, campaign.world, goal="safest").is_plotted
    assert chance_of(plotted(campaign), 8000) == pytest.approx(0.56, abs=0.02)


def test_safest_adds_a_stop_where_the_odds_show_the_ship_running_dry():
    assert chance_of(routed(small_campaign(1810), "safest"), 2000) > 0.6


def test_safest_lands_after_a_crosswind_has_ended():
    plan = routed(saved("safest-crosswind"), "safest")
    assert plan.end.clock >= 10.25 * 60
    assert chance_of(plan, 40_000) >= chance_of(plotted(saved("safest-crosswind-hand")), 40_000) > 0.75


def test_fastest_counts_camps_and_so_keeps_a_course_over_the_sea():
    assert routed(saved("fastest-camps")).minutes == 15 * 60


def test_fastest_is_no_later_than_a_detour_that_lets_icing_end():
    assert routed(saved("slower-than-by-hand")).end.clock <= plotted(saved("slower-than-by-hand-hand")).end.clock == 980


@pytest.mark.parametrize(
    ("name", "by_hand"), [("noroute-storm-straight", "noroute-storm-hand"), ("blames-the-tank", "blames-the-tank-hand")]
)
def test_a_way_that_a_gm_can_find_is_never_refused(name, by_hand):
    assert routed(saved(name)).end.clock <= plotted(saved(by_hand)).end.clock


def test_of_two_ways_to_let_a_storm_end_fastest_takes_the_one_that_burns_less():
    plan = routed(saved("noroute-storm-straight"))
    assert (plan.fuel_oz, [(wait.until_hour, wait.aloft) for wait in plan.world.ship.course.waits]) == (
        12,
        [(7, False)],
    )


@pytest.mark.parametrize("impossible_checks", [False, True])
def test_fastest_goes_round_an_ef5_when_that_takes_no_longer(impossible_checks):
    campaign = replace(saved("through-an-ef5"), route_limits=RouteLimits(impossible_checks=impossible_checks))
    plan = routed(campaign)
    assert ((4, 1) in plan.world.path, plan.end.clock) == (False, plotted(campaign).end.clock)


def test_reach_comes_back_from_beyond_a_hex_of_icing():
    campaign = saved("reach-icing")
    assert find_reach(campaign.state, campaign.world).there_and_back.all()
    assert (plotted(campaign).outcome, plotted(campaign).fuel_oz) == ("arrived", 30)


def test_a_wait_of_nearly_two_days_opens_a_way_on_a_large_map_too():
    wall = belt(STORM, 30, range(40), ends_hour=6 + 29 + 46)
    campaign = replace(
        open_land(60, 40, (0, 20), (59, 20), [wall], night="fly"), route_limits=RouteLimits(avoid=("thunderstorm",))
    )
    assert routed(campaign).minutes == (59 + 46) * 60


def test_a_trip_longer_than_any_close_search_still_finds_its_fuel_stops():
    fields = [make_field(column, row=column % 7) for column in range(15, 200, 15)]
    plan = routed(open_land(200, 12, (0, 3), (199, 3), airfields=fields, fuel_oz=105, night="fly"))
    assert (plan.outcome, len(plan.world.ship.course.stops)) == ("arrived", 6)


def test_alternatives_are_offered_only_where_they_differ():
    fair = open_land(8, 3, (0, 0), (7, 0))
    (only,) = find_alternatives(fair.state, fair.world)
    assert (only.goals, only.route.is_plotted) == (("fastest", "safest", "cheapest"), True)
    storms = [belt(STORM, column, range(4)) for column in (3, 4, 5)]
    gale = replace(belt(wind("strong", 270), 0, [0], starts_hour=30), id="gale")
    gale = replace(gale, runs=gale.runs.of((column, 0) for column in range(10)))
    campaign = open_land(10, 6, (0, 0), (9, 0), [*storms, gale], hull=25, crew=(PILOT,), night="fly")
    quick, safe, cheap = find_alternatives(campaign.state, campaign.world)
    assert [each.goals for each in (quick, safe, cheap)] == [("fastest",), ("safest",), ("cheapest",)]
    assert (quick.route.plan.minutes, cheap.route.plan.fuel_oz) == (9 * 60, 6 * 3)
    assert safe.odds.share("arrived") > quick.odds.share("arrived") + 0.05
