import pytest

from airship_gui.campaign.files.storage import load
from tests.builders import ACE, STORM, flown, make_campaign, make_zone, vortex

STORMY = make_campaign(".....", [make_zone(STORM, 2)], crew=(ACE,), hull=3)


def walled(weather, **timing):
    return [make_zone(weather, 3, row=row, **timing) for row in range(3)]


@pytest.mark.parametrize("goal", ["fastest", "safest", "cheapest"])
@pytest.mark.parametrize("minutes", [None, 30])
def test_a_saved_route_keeps_its_waits_its_plan_and_its_odds(airship, saved, tmp_path, goal, minutes):
    campaign, output = make_campaign("......", walled(STORM, ends_hour=12)), tmp_path / "routed.airship"
    path = saved(flown(campaign, minutes) if minutes else campaign)
    route = airship("route", path, "--goal", goal, "--no-storms", "-o", output, "--json").json
    assert route["waits"] and len(load(output).ship.course.waits) == len(route["waits"])
    assert airship("plan", output, "--json").json | {"goal": goal} == route


def test_alternatives_are_printed_side_by_side(airship, saved):
    lines = [" ".join(line.split()) for line in airship("route", saved(STORMY), "--alternatives").out.splitlines()]
    assert lines[2:4] == ["Quick and cheap on fuel Safe", "Arrives Day 1, 10:00 Day 1, 11:00"]
    assert {"Fuel 12 oz 15 oz", "Quick and cheap on fuel (the course as plotted)", "Safe (--goal safest)"} <= {*lines}


def test_each_alternative_is_the_route_of_its_goal(airship, saved):
    path = saved(STORMY)
    found = airship("route", path, "--alternatives", "--json").json["alternatives"]
    assert [(each["goals"], each["is_plotted"]) for each in found] == [
        (["fastest", "cheapest"], True),
        (["safest"], False),
    ]
    for each in found:
        goal = each["goals"][0]
        assert airship("route", path, "--goal", goal, "--json").json.items() <= (each | {"goal": goal}).items()


@pytest.mark.parametrize("option", [("--goal", "safest"), ("--hexes",), ("-o", "routed.airship")])
def test_alternatives_refuse_the_options_of_one_route(airship, saved, option):
    ran = airship("route", saved(STORMY), "--alternatives", *option)
    assert ran.status == 2 and "--alternatives" in ran.error


@pytest.mark.parametrize("option", [(), ("--alternatives",)])
def test_a_refusal_names_the_option_that_lifts_it(airship, saved, option):
    path = saved(make_campaign("......", walled(vortex(5)), hull=1000))
    assert "--allow-impossible" in airship("route", path, *option).error
    assert airship("route", path, *option, "--allow-impossible").status == 0
