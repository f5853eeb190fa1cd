import pickle
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

import pytest

from airship_gui.planning.plan import make_plan
from airship_gui.rules.rulebook import Rules
from airship_gui.text.nav_log import COLUMNS, hex_cells, leg_cells, totals_text, verdict_text
from airship_gui.text.warnings import word_warning
from tests.builders import (
    ACE,
    ICING,
    START,
    STORM,
    flown,
    make_campaign,
    make_field,
    make_zone,
    vortex,
    wind,
)
from tests.planning.lands import random_land


def plan(campaign):
    return make_plan(campaign.state, campaign.world)


def nav_log(found):
    return [(leg_cells(found, leg), [hex_cells(found, row) for row in leg.hexes]) for leg in found.legs]


def with_course(campaign, *waypoints, stops=()):
    return campaign.with_ship(campaign.ship.plotted(waypoints, stops))


def test_each_hex_has_its_heading_weather_speed_times_fuel_and_checks():
    zones = [make_zone(wind("strong", 270), 1), make_zone(vortex(1), 2), make_zone(STORM, 2)]
    start, tailwind, rough, last = plan(make_campaign(zones=zones)).hexes
    assert (start.heading, start.speed, [check.kind for check in start.checks]) == (None, None, ["takeoff"])
    assert (tailwind.heading, tailwind.speed.total, tailwind.arrives, tailwind.fuel) == (90, 90, START + 40, 297)
    assert (rough.weather, rough.speed.total, rough.arrives) == ((STORM, vortex(1)), 30, 520)
    assert [check.chance for check in rough.checks] == [Fraction(5, 6), Fraction(3, 4), Fraction(3, 4)]
    assert [dc.total for dc in last.checks[0].dcs] == [10]


def test_legs_camps_stops_and_their_spans():
    campaign = make_campaign("." * 16, airfields=[make_field(3)])
    found = plan(with_course(campaign, (0, 0), (3, 0), (15, 0), stops=[(3, 0)]))
    assert [(leg.start, leg.end, leg.rows) for leg in found.legs] == [
        ((0, 0), (3, 0), range(4)),
        ((3, 0), (15, 0), range(4, 16)),
    ]
    assert [span[:4] for span in found.spans if not span.aloft] == [("stop", 540, 600, 3), ("camp", 1080, 1800, 11)]
    assert (found.camps, found.minutes, found.minutes_aloft, found.fuel_oz) == (((11, 0),), 28 * 60, 15 * 60, 45)
    assert totals_text(found) == "90 mi · 28 h (15 h aloft) · 45 oz · 1 camp"
    assert verdict_text(found) == "If all goes well, it arrives at 1601 on Day 2, 10:00."
    assert pickle.loads(pickle.dumps(found.summary)).ends == found.end.clock


def test_the_nav_log_has_cells_for_each_leg_and_hex():
    ((leg, hexes),) = nav_log(plan(make_campaign(zones=[make_zone(STORM, 1, 2)])))
    checks = "Takeoff DC 3 (100%), 2 × Lightning (83% to miss), Landing DC 10 (100%)"
    assert leg == ("0101 → 0401", "090°", "thunderstorm", "60", "Day 1, 09:00", "291 oz", checks, "18 mi, arrived")
    assert hexes[1] == ("0201", "090°", "thunderstorm", "60", "Day 1, 07:00", "297 oz", "Lightning (83% to miss)", "")


def test_a_plan_in_mid_step_counts_from_now():
    found = plan(flown(make_campaign(), 90))
    assert (found.minutes, found.fuel_oz, found.hexes[0].hex, found.hexes[0].arrives) == (90, 3, (2, 0), START + 120)
    assert found.position_at(0) == ((1, 0), (2, 0), 0.5)


def test_a_ship_with_no_course_has_an_empty_plan():
    found = plan(with_course(make_campaign(), (0, 0)))
    assert (found.reason, found.legs, found.spans, found.warnings, found.miles) == ("no_course", (), (), (), 0)


@pytest.mark.parametrize("seed", range(12))
def test_spans_and_positions_match_a_flight_that_has_no_bad_luck(seed):
    campaign = random_land(seed, moving=True, crew=(ACE,))
    campaign = replace(campaign, zones=tuple(zone for zone in campaign.zones if zone.weather.kind != "thunderstorm"))
    found = plan(campaign)
    assert (found.spans[0].start, found.spans[-1].end) == (START, found.end.clock)
    assert all(first.end == second.start for first, second in pairwise(found.spans))
    assert {len(cells) for leg, hexes in nav_log(found) for cells in (leg, *hexes)} == {len(COLUMNS)}
    for minutes in range(7, int(found.minutes), 301):
        state = flown(campaign, minutes).voyage.state
        assert found.position_at(START + minutes) == (
            state.came_from,
            state.hex,
            pytest.approx(state.progress(campaign.world)),
        )


HEADWIND = make_zone(wind("strong", "head"), 2)


@pytest.mark.parametrize(
    ("campaign", "column", "text", "help"),
    [
        (make_campaign(cargo_lb=520), 0, "airspeed is 60 − 30 for load = 30, and a takeoff needs 40", "Leave 71 lb"),
        (make_campaign(speed=35), 0, "cannot take off from 0101", "5 more Speed"),
        (make_campaign("f..."), 0, "it is forest, with no airfield", "Add an airfield"),
        (make_campaign(crew=()), 0, "nobody aboard has Piloting", "Piloting modifier"),
        (make_campaign("..~.", [make_zone(ICING, 1, 2)]), 2, "nowhere to land, it will crash", "Arcana"),
        (make_campaign(zones=[HEADWIND], speed=50, rules=Rules(wind_stalls=True)), 2, "will stall", "headwind"),
        (make_campaign(zones=[HEADWIND], speed=30, buoyant=True), 2, "No headway in 0301", "Plot around"),
        (make_campaign(airfields=[make_field(1)], fuel_oz=6), 2, "dry in 0301 on Day 1, 08:00", "Make Field 1 (0201)"),
        (
            make_campaign(zones=[make_zone(vortex(4), 1, 2)]),
            1,
            "no roll can pass, with d20 + 9 against DC 30",
            "vortex",
        ),
        (make_campaign(airfields=[make_field(3, 299)]), 3, "299 ft, and the ship needs 300 ft", "Lengthen"),
        (make_campaign(fuel_oz=11), 3, "cannot leave 0401 again: the tank will be dry", "more fuel"),
        (with_course(make_campaign(), (0, 0), (1, 0), (3, 0), stops=[(1, 0)]), 1, "No fuel is sold", "sells it"),
        (with_course(make_campaign(".~.."), (0, 0), (1, 0), (3, 0), stops=[(1, 0)]), 1, "cannot land", "stop some"),
    ],
)
def test_a_warning_says_where_why_and_what_would_help(campaign, column, text, help):
    (warning,) = (word_warning(each, campaign.world) for each in plan(campaign).warnings)
    assert warning.hex == (column, 0)
    assert text in warning.text
    assert help in warning.help


def test_the_weight_that_a_warning_says_to_leave_is_just_enough():
    assert [plan(make_campaign(cargo_lb=520 - left)).outcome for left in (70, 71)] == ["grounded", "arrived"]
