"""What holds of every voyage: it repeats, it ends, it may be cut anywhere, and every figure bears on it."""

import random
from dataclasses import replace
from fractions import Fraction
from functools import cache

import pytest

from airship_gui.campaign.playing import play
from airship_gui.campaign.playing.ashore import mend_hull
from airship_gui.campaign.table import Table
from airship_gui.rules.dice import Dice
from airship_gui.rules.rulebook import Rules, default_entries
from airship_gui.rules.senses import senses
from airship_gui.voyage import actions
from airship_gui.voyage.state import OUTCOMES
from airship_gui.world.ships import Person
from tests.builders import (
    ACE,
    PILOT,
    STORM,
    acted,
    asking,
    flown,
    log_text,
    make_campaign,
    make_field,
    make_zone,
    summary,
    vortex,
)
from tests.voyage.random_campaigns import random_campaign

SEEDS = range(60)


@cache
def usual(seed):
    return flown(random_campaign(seed))


def test_the_random_campaigns_reach_every_outcome():
    assert {summary(usual(seed))[0] for seed in SEEDS} == set(OUTCOMES)


def test_splitting_a_voyage_at_random_minutes_changes_nothing():
    for seed in SEEDS:
        campaign, pick = random_campaign(seed), random.Random(seed).choice
        while not campaign.voyage or campaign.under_way:
            until = campaign.clock + pick([0, 1, 15, 60, Fraction(360, 7), Fraction(1234, 1000), -campaign.clock % 60])
            campaign = play.run(campaign, "end", until).campaign
            assert campaign.clock == until or not campaign.under_way
        assert campaign == usual(seed)


def test_a_seed_gives_the_same_voyage_on_any_machine():
    campaign = make_campaign(zones=[make_zone(vortex(1), 1), make_zone(STORM, 2)], seed=1)
    assert [line for line in log_text(flown(campaign)) if not line.startswith("Fuel")] == [
        "Wren is in 0101 | 300 oz aboard",
        "Takeoff: passed | Ada, d20: 12 + 9 = 21 against routine DC 3",
        "Took off from 0101",
        "Entering 0201 · vortex EF1 | Ground speed 60, 1 h a hex, before the vortex",
        "Vortex check: failed | Ada, d20: 3 + 9 = 12 against DC 15",
        "13 damage to the ship and crew | 2d10: 9 + 4 = 13",
        "Vortex check: passed | Ada, d20: 13 + 9 = 22 against DC 15",
        "Vortex check: passed | Ada, d20: 17 + 9 = 26 against DC 15",
        "Entering 0301 · thunderstorm | Ground speed 60, 1 h a hex",
        "Lightning strikes in 0301 | d6: 1",
        "18 damage to the ship and crew | 3d12: 2 + 5 + 11 = 18",
        "Entering 0401 | Ground speed 60, 1 h a hex",
        "Landing: passed | Ada, d20: 6 + 9 = 15 against routine DC 10",
        "Landed at 0401",
        "Arrived | Safely on the ground",
    ]


def test_a_run_stops_at_a_minute_or_a_prompt():
    campaign = asking(make_campaign(zones=[make_zone(STORM, 2)], rules=Rules("modern", hazards=False)), "lightning")
    early = play.run(campaign, until=400).campaign
    assert (early.clock, early.state.progress(early.world), play.pending_prompt(early)) == (
        400,
        pytest.approx(2 / 3),
        None,
    )
    later = play.run(early).campaign
    assert (later.clock, play.pending_prompt(later).kind) == (420, "lightning")


@pytest.mark.parametrize(
    "house",
    [
        {"difficult_crash_miss": 19, "routine_crash_miss": {"takeoff": 19, "landing": 19}, "keep_going_dc": 0},
        {"routine_dc": {"takeoff": 30}, "routine_crash_miss": {"takeoff": 19}, "abort_minutes": "100d100+100"},
        {"stall_speed": 0, "takeoff_speed": 0, "load_penalty": 100, "allowance_lb": 0, "stuck_hours": 240},
        {"hex_effort": 100_000, "reading_minutes": 1440, "fuel_minutes": 1440, "stuck_hours": 1, "day_hours": 1},
        {"hex_effort": 60, "vortex_speed_percent": 1, "vortex_damage": "d1", "stop_minutes": 0, "landing_speed": 0},
    ],
)
def test_every_voyage_ends_under_extreme_house_rules_even_with_free_fuel(house):
    for seed in range(12):
        campaign = random_campaign(seed, house)
        assert summary(flown(campaign.with_ship(replace(campaign.ship, fuel_oz_per_hour=0))))[0] in OUTCOMES


def test_a_course_of_the_greatest_length_is_flown():
    campaign = make_campaign("." * 101, crew=(ACE,), speed=3600, fuel_oz=1000, night="fly")
    campaign = flown(campaign.with_ship(campaign.ship.plotted([(0, 0), (100, 0)] * 50 + [(0, 0)])))
    assert (summary(campaign), len(campaign.voyage.track)) == (("arrived", 10_000, 501), 10_001)


def test_an_edited_house_rule_changes_a_voyage():
    short_days = Rules("5e", house={"day_hours": 2, "camp_hours": 5})
    assert summary(flown(make_campaign(crew=(ACE,)))) == ("arrived", 180, 9)
    assert summary(flown(make_campaign(crew=(ACE,), rules=short_days))) == ("arrived", 480, 9)


def a_night_of_mending(house):
    wounded = Person("Ada", piloting=30, repair=30, hit_points=90, damage=90)
    campaign = make_campaign(rules=Rules(house=house), night="dawn", hull=100, max_hull=200, crew=(wounded,))
    return flown(mend_hull(replace(campaign, table=Table(pauses=("watch",))), 2)).voyage


def past_a_hidden_field(house):
    crew = (replace(PILOT, perception=3),)
    return flown(
        make_campaign(airfields=[make_field(2, row=1, hidden=True)], rules=Rules(house=house), crew=crew)
    ).voyage


def at_the_table(house):
    """What the figures do that no unattended voyage meets."""
    campaign = make_campaign(rules=Rules(house=house), needs_repair=True, price_gp=400, purchase_dc=30)
    campaign = acted(acted(campaign, actions.fight_rounds, 5), actions.set_engine, True)
    campaign = acted(acted(campaign, actions.set_boost, 10), actions.set_figure, "ice", 1)
    campaign = acted(campaign, actions.repair)
    voyages = flown(campaign).voyage, a_night_of_mending(house), past_a_hidden_field(house)
    return voyages, senses(campaign.rules.book, [], False, 50, False)


def changed(value):
    if isinstance(value, dict):
        return {row: changed(each) for row, each in value.items()}
    if isinstance(value, int):
        return value + 1
    if value in ("flat", "uneven", "muddy", "none"):
        return "flat"
    return 3 if "/" in value else str(Dice.parse(value)._replace(plus=20))


# Where one more is too small a change to show, or is not allowed.
CHANGES = {
    "allowance_lb": 100,
    "load_step_lb": 20,
    "stall_speed": 44,
    "takeoff_speed": 50,
    "wind_angles": {"full_tail": 0, "half_tail": 0, "half_head": 180, "full_head": 180},
    "stuck_hours": 2,
    "routine_crash_miss": {"landing": 10},
    "thaw_minutes": 10_000,
    "normal_run": {"landing": 30},
    "crosswind_angle": 90,
    "brisk_over": 50,
    "fast_over": 70,
    "fast_step": 5,
    "difficult_crash_miss": 3,
    "hazard_table": default_entries()["hazard_table"].value,
    "traffic_modifier": -20,
    "crash_speed_step": 10,
    "rest_heals_percent": 10,
}


@pytest.mark.parametrize("key", default_entries())
def test_every_figure_has_an_effect(key):
    house = {key: CHANGES[key] if key in CHANGES else changed(default_entries()[key].value)}
    assert at_the_table(house) != at_the_table({}) or any(
        flown(random_campaign(seed, house)).voyage != usual(seed).voyage for seed in SEEDS
    )
