"""Crossing the map: fuel hours, camps, stops and weather, against figures worked out here."""

from dataclasses import replace
from fractions import Fraction

import icepool
import pytest

from airship_gui.campaign.playing.play import pending_prompt
from airship_gui.rules.rulebook import Rules
from tests.builders import (
    ACE,
    ICING,
    MAGE,
    PILOT,
    STORM,
    events,
    flown,
    make_campaign,
    make_field,
    make_ship,
    make_zone,
    painted,
    scripted,
    summary,
    vortex,
    wind,
)

HEAD = wind("strong", "head")


@pytest.mark.parametrize(
    ("land", "options", "expected"),
    [
        ("." * 8, {"speed": 70}, ("arrived", 360, 18)),
        ("." * 9, {"speed": 70}, ("arrived", Fraction(2880, 7), 21)),
        ("...", {"fuel_oz": 6}, ("arrived", 120, 6)),
        ("...", {"fuel_oz": 5}, ("forced_down", 60, 3)),
        (".~.", {"fuel_oz": 3}, ("crashed", 60, 3)),
        ("..~", {"fuel_oz": 3}, ("forced_down", 60, 3)),
        ("..~", {"fuel_oz": 6, "speed": 50}, ("crashed", 120, 6)),
        ("...", {"fuel_oz": 3, "buoyant": True}, ("stuck", 60, 3)),
        ("..", {"fuel_oz": 2}, ("grounded", 0, 0)),
        ("..", {"speed": 39}, ("grounded", 0, 0)),
        ("f.", {"vtol": True}, ("grounded", 0, 0)),
        ("..", {"speed": 10, "buoyant": True}, ("arrived", 360, 18)),
        ("..", {"speed": 0, "buoyant": True}, ("stuck", 1440, 75)),
        ("..", {"speed": 0, "buoyant": True, "zones": [make_zone(wind("weak", 270), 1)]}, ("arrived", 360, 18)),
        (".~", {}, ("stuck", 60, 3)),
        # Twelve hours are a day: no camp at the course's end, at sea or in weather, or on a night flight.
        ("." * 13, {}, ("arrived", 720, 36)),
        ("." * 14, {}, ("arrived", 1500, 39)),
        ("." * 14, {"night": "fly"}, ("arrived", 780, 39)),
        ("." * 12 + "~.", {}, ("arrived", 780, 39)),
        ("." * 12 + "~..", {}, ("arrived", 1560, 42)),
        ("." * 14, {"zones": [make_zone(ICING, 12, starts_hour=18)]}, ("arrived", 780, 39)),
        ("." * 14, {"fuel_oz": 36, "buoyant": True}, ("forced_down", 1440, 36)),
        # The hex being entered governs, and its wind is read again each hour.
        ("..", {"zones": [make_zone(HEAD, 0)]}, ("arrived", 60, 3)),
        ("..", {"zones": [make_zone(HEAD, 1)], "speed": 40}, ("arrived", 360, 18)),
        ("..", {"zones": [make_zone(HEAD, 1, ends_hour=Fraction(13, 2))]}, ("arrived", 90, 6)),
        (
            "..",
            {"zones": [make_zone(HEAD, 1)], "speed": 55, "rules": Rules("5e", wind_stalls=True)},
            ("forced_down", 0, 3),
        ),
        # With no caster each hex of icing costs 20 Speed, until a camp.
        ("...", {"zones": [make_zone(ICING, 1)]}, ("arrived", 180, 9)),
        ("...", {"zones": [make_zone(ICING, 1, 2)]}, ("forced_down", 90, 6)),
        ("." * 10, {"zones": [make_zone(ICING, 1)]}, ("arrived", 720 + 720 + 60, 39)),
    ],
)
def test_outcome_minutes_and_fuel(land, options, expected):
    assert summary(flown(make_campaign(land, crew=(ACE,), **options))) == expected


def test_the_entry_rolls_come_in_order():
    zones = [make_zone(weather, 1) for weather in (vortex(0), STORM, ICING)]
    campaign = scripted(make_campaign("..", zones, crew=(PILOT, MAGE)), "pass", "pass", "2", "pass", "pass", "pass")
    kinds = [line.event.roll.kind for line in campaign.voyage.log if line.event.roll]
    assert kinds == ["takeoff", "icing", "lightning", "vortex", "vortex", "landing"]


def test_one_lightning_roll_hits_the_ship_and_each_person():
    campaign = scripted(make_campaign("..", [make_zone(STORM, 1)], crew=(PILOT, MAGE), hull=30), "pass")
    assert pending_prompt(campaign).chances()["fail"] == Fraction(1, 6)
    campaign = scripted(campaign, "1")
    assert pending_prompt(campaign).chances()["wrecked"] == (3 @ icepool.d12 >= 30).probability(True)
    struck, wrecked = scripted(campaign, "12 1 4"), scripted(campaign, 36)
    assert (struck.ship.hull, [person.damage for person in struck.ship.crew]) == (13, [17, 17])
    assert (summary(wrecked), wrecked.voyage.hull_damage) == (("wrecked", 0, 3), 30)


def test_a_failed_vortex_check_loses_an_hour_but_no_ground():
    campaign = make_campaign("..", [make_zone(vortex(2), 1)])
    campaign = scripted(campaign, "pass", 20, 19, "1 2 3", "try_again", 20, "pass")
    assert (summary(campaign), campaign.ship.hull) == (("arrived", 180, 9), 194)


def test_ice_builds_in_the_icing_and_any_pass_clears_it():
    campaign = scripted(make_campaign(".....", [make_zone(ICING, 1, 2)], speed=80, crew=(PILOT, MAGE)), "pass")
    levels = [(campaign := scripted(campaign, total)).state.ice for total in (9, 9, 9, 10)]
    assert levels == [1, 2, 2, 0]
    assert summary(scripted(campaign, "pass")) == ("arrived", 60 + 90 + 90 + 45, 15)


def test_proficiency_bears_on_piloting_alone():
    crew = replace(PILOT, proficient=False), MAGE
    campaign = scripted(make_campaign("..", [make_zone(ICING, 1), make_zone(vortex(0), 1)], crew=crew), "pass")
    assert [pending_prompt(each).dcs[0].total for each in (campaign, scripted(campaign, "pass"))] == [10, 15]


def test_a_repaint_changes_the_wind_at_once_and_the_checks_at_their_usual_moment():
    campaign = flown(make_campaign("..", crew=(ACE,)), 30)
    for weather in (wind("strong", "head"), STORM, vortex(0)):
        campaign = painted(campaign, make_zone(weather, 1))
    # Half the hex at 60, a quarter at 30, and after the hour's reading a quarter at 15.
    campaign = flown(campaign)
    assert summary(campaign) == ("arrived", 30 + 30 + 60, 6)
    assert (len(events(campaign, "lightning")), len(events(campaign, "vortex"))) == (0, 1)


def with_stop(land, column, **options):
    campaign = make_campaign(land, airfields=[make_field(column)], **options)
    return campaign.with_ship(make_ship((0, 0), (column, 0), (len(land) - 1, 0), stops=((column, 0),), crew=(ACE,)))


def test_a_stop_fills_the_tank_and_takes_an_hour():
    campaign = flown(with_stop("....", 2))
    assert (summary(campaign), campaign.ship.fuel_oz) == (("arrived", 240, 9), 297)


def test_a_stop_never_stands_in_for_a_nights_rest():
    assert summary(flown(with_stop("." * 15, 11)))[1] == 14 * 60 + 720
    stormy = with_stop("." * 15, 12, zones=[make_zone(STORM, 12, starts_hour=18)])
    assert summary(flown(stormy))[1] == 14 * 60 + 60 + 720


def test_a_stop_at_a_repeated_first_waypoint_is_not_made_for_ever():
    assert summary(flown(with_stop("...", 0), 1000)) == ("arrived", 120, 6)
