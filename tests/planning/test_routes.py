import math
import random
from dataclasses import replace
from fractions import Fraction

import networkx
import numpy as np
import pytest

from airship_gui.errors import Refusal
from airship_gui.hexes.region import Region
from airship_gui.planning.odds.odds import find_odds
from airship_gui.planning.plan import make_plan
from airship_gui.planning.routing.airspace import Airspace
from airship_gui.planning.routing.flights import CLOCK, DAY_ENDS, DRY_AT, HEX, PLACE, TAG, Flying, Place
from airship_gui.planning.routing.measures import earliest, most_left
from airship_gui.planning.routing.obstacles import NoRoute
from airship_gui.planning.routing.proposals import course_of
from airship_gui.planning.routing.routes import find_route
from airship_gui.planning.routing.search import Search, close_scope
from airship_gui.planning.routing.trials import Proposal, keeps_to, setting_out, trial
from airship_gui.rules.rulebook import Rules
from airship_gui.rules.speed import Share, stalls
from airship_gui.text.routes import route_text
from airship_gui.voyage.actions import set_engine
from airship_gui.world.route_limits import RouteLimits
from airship_gui.world.ships import Wait
from airship_gui.world.zones import Drift
from tests.builders import ACE, ICING, MAGE, PILOT, START, STORM, acted, flown, make_campaign, make_field, vortex, wind
from tests.planning.lands import belt, open_land, plan_of, random_land, unless_blocked
from tests.planning.rivals import small_campaign


def route(campaign, goal="fastest", **limits):
    return unless_blocked(find_route(campaign.state, campaign.world, RouteLimits(**limits), goal), campaign)


def aloft(campaign):
    """Of the fastest route; infinite if there is none."""
    try:
        return route(campaign).plan.minutes
    except Refusal:
        return math.inf


def exact_graph(world, no_fly):
    grid, graph = world.map.grid, networkx.DiGraph()
    graph.add_nodes_from((column, row) for column in range(grid.columns) for row in range(grid.rows))
    for hex in graph:
        for near in set(grid.neighbours(hex)) - set(no_fly):
            sky = world.forecast.sky(near, START)
            passed = (Share("vortex", 50),) if any(each.kind == "vortex" for each in sky.weathers) else ()
            speeds = world.speeds(sky, grid.heading(hex, near), shares=passed)
            if speeds.ground_speed >= 2.5 and not stalls(world.book, speeds.airspeed, speeds.wind, False):
                graph.add_edge(hex, near, weight=Fraction(3600) / speeds.ground_speed)
    return graph


@pytest.mark.parametrize("seed", range(40))
def test_in_still_weather_fastest_is_as_fast_as_networkx_finds(seed):
    campaign = random_land(seed, night="fly", crew=(ACE,))
    no_fly = Region.of((3, row) for row in range(seed % 5))
    graph, (start, end) = exact_graph(campaign.world, no_fly), campaign.ship.waypoints
    if not networkx.has_path(graph, start, end):
        with pytest.raises(Refusal, match="No route"):
            route(campaign, no_fly=no_fly)
        return
    plan = plan_of(campaign, route(campaign, no_fly=no_fly))
    assert (plan.outcome, plan.minutes_aloft) == ("arrived", networkx.dijkstra_path_length(graph, start, end))
    assert not any(hex in no_fly for hex in plan.world.path)


@pytest.mark.parametrize("seed", range(30))
def test_the_search_and_the_engine_agree_on_the_hour_and_the_fuel_of_its_flights(seed):
    campaign = small_campaign(seed)
    state, world, end = campaign.state, campaign.world, campaign.world.path[-1]
    if isinstance(leaving := setting_out(state, world, end), NoRoute):
        assert make_plan(state, world).outcome != "arrived"
        return
    space = Airspace(leaving[1], campaign.route_limits, leaving[0])
    starts, flying = float(leaving[0].clock - space.midnight), Flying(space, leaving[0])
    by = earliest, most_left(DRY_AT), most_left(DAY_ENDS)
    search = Search(flying, close_scope(by, np.arange(space.size), starts, starts + 40 * 60), end)
    search.bound = starts + 40 * 60
    flights = np.concatenate(list(search.spread()), axis=1)
    arrivals = flights[:, (flights[PLACE] == Place.ARRIVED) & (flights[HEX] != space.number(state.hex))]
    for flight in random.Random(seed).sample(list(arrivals.T), min(12, arrivals.shape[1])):
        plan = trial(state, world, course_of(search, flight[TAG]))
        if len(set(plan.world.path)) == len(plan.world.path):
            there = next(
                turn.after for turn in plan.turns if turn.after.hex == plan.world.path[-1] and not turn.after.came_from
            )
            assert float(there.clock - space.midnight) == pytest.approx(flight[CLOCK], abs=0.001)
            if not there.boost:
                dry_at = there.paid_until + there.fuel // 3 * 60
                assert float(dry_at - space.midnight) == pytest.approx(flight[DRY_AT], abs=0.001)


def test_fair_weather_gives_the_straight_course_with_two_waypoints():
    assert route(open_land(30, 20, (1, 2), (27, 15))).course.waypoints == ((1, 2), (27, 15))


def test_weather_is_taken_at_the_hour_of_arrival_which_a_camp_shifts():
    # Column 15 is reached at 20:00 by flying through, and at 08:00 next day after a camp.
    late_vortex = belt(vortex(2), 15, range(3), starts_hour=30)
    campers, fliers = (open_land(20, 5, (0, 0), (19, 0), [late_vortex], night=night) for night in ("camp", "fly"))
    assert route(fliers, most_ef=1).course.waypoints == ((0, 0), (19, 0))
    assert min(row for column, row in plan_of(campers, route(campers, most_ef=1)).world.path if column == 15) >= 3


def test_a_ship_with_no_caster_crosses_only_as_much_icing_as_it_can_carry():
    zones = [belt(ICING, 4, range(7)), belt(ICING, 5, range(5))]
    campaign = open_land(10, 7, (0, 0), (9, 0), zones, night="fly")
    assert make_plan(campaign.state, campaign.world).outcome == "forced_down"
    plan = plan_of(campaign, route(campaign))
    assert (plan.outcome, max(turn.after.ice for turn in plan.turns)) == ("arrived", 1)


@pytest.mark.parametrize("drift", [None, Drift(90, 50)])
@pytest.mark.parametrize("hull", [40, 1000])
def test_safest_goes_round_a_storm_belt_that_fastest_crosses(drift, hull):
    storms = [belt(STORM, column, range(6), drift=drift) for column in (5, 6, 7)]
    campaign = open_land(13, 9, (0, 1), (12, 1), storms, [make_field(12, 300, row=1)], hull=hull, crew=(PILOT,))

    def strikes(goal):
        rows = plan_of(campaign, route(campaign, goal)).hexes
        return sum(check.kind == "lightning" for row in rows for check in row.checks)

    assert (strikes("fastest"), strikes("safest")) == (3, 0)


@pytest.mark.parametrize("seed", [1, 2, 3, 5, 7])
def test_safest_has_no_worse_odds_than_fastest(seed):
    campaign = random_land(seed, moving=seed % 2, icing=True, hull=30, crew=(PILOT, MAGE), speed=90)
    plans = [plan_of(campaign, route(campaign, goal)) for goal in ("fastest", "safest")]
    fastest, safest = (find_odds(plan.start, plan.world, 2000, seed=9) for plan in plans)
    assert safest.share("arrived") >= fastest.share("arrived") - fastest.margin("arrived")


def test_a_small_tank_yields_fuel_stops_only_where_fuel_is_sold_and_the_ship_can_land():
    unfit = [make_field(5, sells_fuel=False), make_field(6, length_ft=100)]
    fields = [*unfit, make_field(2), make_field(4, row=2), make_field(10, row=1)]
    campaign = open_land(17, 4, (0, 0), (16, 0), airfields=fields, fuel_oz=21)
    found = route(campaign)
    assert found.course.stops == ((4, 2), (10, 1))
    assert flown(campaign.with_ship(campaign.ship.plotted(*found.course))).voyage.state.outcome == "arrived"


def test_no_stop_is_made_that_the_tank_does_not_need():
    fields = [make_field(column) for column in range(1, 10)]
    assert len(route(open_land(11, 1, (0, 0), (10, 0), airfields=fields, fuel_oz=18)).course.stops) == 1
    assert route(open_land(11, 1, (0, 0), (10, 0), airfields=fields, fuel_oz=30)).course.stops == ()


@pytest.mark.parametrize("seed", range(8))
def test_the_chain_of_stops_is_the_fastest_there_is_in_still_weather(seed):
    campaign = random_land(seed, night="fly", speed=70, fuel_oz=21)
    (start, end), grid = campaign.ship.waypoints, campaign.map.grid
    fields = [make_field(column, row=column * 3 % grid.rows) for column in range(1, grid.columns - 1)]
    campaign, hops = replace(campaign, airfields=tuple(fields)), networkx.DiGraph()
    graph, places = exact_graph(campaign.world, ()), [start, end, *(field.hex for field in fields)]
    for place in places:
        in_range = networkx.single_source_dijkstra_path_length(graph, place, cutoff=7 * 60)
        hops.add_weighted_edges_from(
            (place, other, in_range[other] + (0 if other == end else 60)) for other in places if other in in_range
        )
    assert aloft(campaign) == networkx.single_source_dijkstra_path_length(hops, start).get(end, math.inf)


def test_a_route_that_comes_back_to_its_own_field_for_fuel_says_to_refuel_first():
    campaign = open_land(9, 1, (0, 0), (8, 0), airfields=[make_field(0)], fuel_oz=9, tank_oz=30, night="fly")
    assert [warning.kind for warning in route(campaign).plan.warnings] == ["back_for_fuel"]


def test_only_a_hidden_ship_is_routed_to_a_hidden_airfield():
    fields = [make_field(5, hidden=True), make_field(5, row=2)]
    campaigns = (open_land(11, 4, (0, 0), (10, 0), (), fields, fuel_oz=21, hidden=hidden) for hidden in (False, True))
    assert [route(campaign).course.stops for campaign in campaigns] == [((5, 2),), ((5, 0),)]


def test_a_route_that_flies_through_the_night_says_so():
    sea = make_campaign("." + "~" * 19 + ".", crew=(ACE,))
    assert "stays aloft for 20 h" in route_text("fastest", route(sea), sea.world)
    short = open_land(9, 1, (0, 0), (8, 0))
    assert "aloft" not in route_text("fastest", route(short), short.world)


def test_hovering_in_weather_that_the_limits_rule_out_breaks_them_even_in_the_first_hex():
    campaign = flown(open_land(5, 1, (0, 0), (4, 0), [belt(vortex(0), 1, [0])]), 10)
    courses = (Proposal(((4, 0),), (), waits) for waits in ((), (Wait((1, 0), 12, aloft=True),)))
    plans = (trial(campaign.state, campaign.world, course) for course in courses)
    assert [keeps_to(plan, RouteLimits(most_ef=-1)) for plan in plans] == [True, False]


def test_fuel_stops_keep_to_the_limits():
    fields = [make_field(5), make_field(5, row=2)]
    campaign = open_land(11, 4, (0, 0), (10, 0), [belt(STORM, 5, range(2))], fields, fuel_oz=21)
    assert route(campaign).course.stops == ((5, 0),)
    assert route(campaign, thunderstorms=False).course.stops == ((5, 2),)


def test_a_route_from_mid_step_finishes_the_step_first():
    campaign = flown(open_land(9, 5, (0, 0), (8, 0), [belt(vortex(3), 5, range(3))]), 90)
    found = route(campaign, most_ef=2)
    assert found.course.waypoints[0] == campaign.state.hex == (2, 0)
    assert found.plan.minutes_aloft == 30 + 60 * campaign.map.grid.path_length(found.course.waypoints)
    assert route(flown(open_land(3, 1, (0, 0), (2, 0)), 90)).plan.minutes == 30


def test_a_ship_that_is_about_to_fall_gets_no_route():
    with pytest.raises(Refusal, match="tank runs dry"):
        route(flown(open_land(2, 1, (0, 0), (1, 0), fuel_oz=3, speed=40), 30))
    with pytest.raises(Refusal, match="engine is stopped"):
        route(acted(flown(open_land(5, 1, (0, 0), (4, 0)), 60), set_engine, False))


WALL = Region.of((4, row) for row in range(3))


@pytest.mark.parametrize(
    ("changes", "limits", "cause"),
    [
        ({}, {"no_fly": WALL}, "every way there meets a no-fly hex"),
        ({}, {"no_fly": Region.of([(8, 0)])}, "it is a no-fly hex"),
        ({"zones": [belt(vortex(2), 4, range(3))]}, {"most_ef": 1, "icing": False}, "meets a vortex over EF1, which"),
        (
            {"zones": [belt(STORM, 4, range(3), ends_hour=99)]},
            {"thunderstorms": False},
            "storm.*not help",
        ),
        ({"zones": [belt(STORM, 2, range(3))]}, {"thunderstorms": False, "no_fly": WALL}, "no-fly hex or .*thunder"),
        ({"zones": [belt(ICING, 4, range(3))], "speed": 40}, {}, "weather stops.*stall in 0501"),
        ({"zones": [belt(vortex(5), 4, range(3))], "crew": (PILOT,)}, {}, "no roll can pass.*0501.*allow impossible"),
        ({"zones": [belt(STORM, 4, range(2))], "fuel_oz": 24}, {"thunderstorms": False}, "that the fuel allows meets"),
        ({"fuel_oz": 9}, {}, "the 9 oz aboard runs out"),
        ({"fuel_oz": 9, "airfields": [make_field(3)]}, {}, r"tank is too small.*as near as Field 3 \(0401\)"),
        ({"airfields": [make_field(8, length_ft=200)]}, {}, "longest run is 200 ft, and the ship needs 300"),
        ({"cargo_lb": 500}, {}, "cannot take off"),
    ],
)
def test_with_no_route_it_says_what_blocks_it(changes, limits, cause):
    with pytest.raises(Refusal, match=cause):
        route(open_land(9, 3, (0, 0), (8, 0), **changes), **limits)


def test_a_check_that_no_roll_can_pass_is_crossed_only_if_the_gm_allows_it():
    campaign = open_land(9, 3, (0, 0), (8, 0), [belt(vortex(5), 4, range(3))], crew=(PILOT,))
    assert [each.kind for each in route(campaign, impossible_checks=True).plan.warnings] == ["impossible"]


def test_a_ship_with_no_caster_lands_to_thaw_after_each_hex_of_icing():
    found = route(open_land(9, 1, (0, 0), (8, 0), [belt(ICING, column, [0]) for column in (3, 5)], night="fly"))
    assert [(wait.hex, wait.aloft) for wait in found.course.waits] == [((3, 0), False), ((5, 0), False)]


def test_a_headwind_that_stalls_the_ship_is_not_blamed_on_fuel():
    campaign = open_land(9, 3, (0, 0), (8, 0), [belt(wind("strong", "head"), 4, range(3))], speed=50, crew=(ACE,))
    with pytest.raises(Refusal, match="weather stops"):
        route(replace(campaign, rules=Rules(wind_stalls=True)))


def test_a_course_that_ends_where_it_starts_has_no_route():
    with pytest.raises(Refusal, match="already is"):
        route(open_land(3, 3, (1, 1), (1, 1)))
