import random
from dataclasses import replace

import pytest

from airship_gui.planning.compare import compare_courses, compare_departures
from airship_gui.planning.odds import odds as odds_module
from airship_gui.planning.odds.odds import find_odds, stream_odds
from airship_gui.planning.odds.passages import Passages
from airship_gui.planning.odds.population import _streams
from airship_gui.planning.rehearsal import chances_of
from airship_gui.rules.rulebook import Rules
from airship_gui.text.odds import chance_text
from airship_gui.voyage.engine import tick
from airship_gui.voyage.prompts import Choice, Roll
from airship_gui.world.ships import Course, Wait
from airship_gui.world.zones import Drift
from tests.builders import (
    ICING,
    MAGE,
    PILOT,
    START,
    STORM,
    flown,
    make_campaign,
    make_field,
    make_zone,
    scripted,
    vortex,
    wind,
)
from tests.voyage.random_campaigns import random_campaign

ROUGH = make_campaign(
    "......",
    [make_zone(STORM, 1, 2), make_zone(ICING, 3, 4)],
    [make_field(5, 300)],
    Rules(),
    crew=(PILOT, MAGE),
    hull=30,
)


def odds(campaign, *arguments, **options):
    return find_odds(campaign.state, campaign.world, *arguments, **options)


def test_a_seed_gives_the_same_odds_however_the_work_is_divided(monkeypatch):
    whole = odds(ROUGH, 500, 4)
    assert whole != odds(ROUGH, 500, 5)
    monkeypatch.setattr(odds_module, "_LARGEST_BATCH", 7)
    monkeypatch.setattr(odds_module, "_MOST_SIZE", 200)
    assert odds(ROUGH, 500, 4) == whole


def test_the_dice_are_the_published_splitmix64_sequence():
    assert _streams(0, range(2)).tolist() == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]


def test_results_stream_in_and_only_the_last_is_complete():
    *early, last = stream_odds(ROUGH.state, ROUGH.world, 1000)
    assert early and not any(each.complete for each in early)
    assert (last.voyages, sum(last.shares.values())) == (1000, pytest.approx(1))
    assert last.margin("arrived") < early[0].margin("arrived")
    assert last.share("stuck") == 0 < last.margin("stuck") < 0.005


@pytest.mark.parametrize("bars", [2, 5, 24])
def test_histograms_hold_every_voyage_in_no_more_bars_than_asked(bars):
    found = odds(ROUGH, 2000)
    damage, arrival = found.damage_histogram(bars), found.arrival_histogram(bars)
    assert max(len(damage.shares), len(arrival.shares)) <= bars
    assert (sum(damage.shares), sum(arrival.shares)) == pytest.approx((1, found.share("arrived")))
    assert (damage.first, max(found.damage_counts), found.arrival_by(0)) == (0, 30, START + 300)


def test_trouble_is_placed_in_the_hex_where_it_happens():
    found = odds(make_campaign(zones=[make_zone(STORM, 2)], hull=3))
    (spot,) = found.trouble
    assert spot == ((2, 0), pytest.approx(1 / 6, abs=0.015), "wrecked", found.mean_hull_damage)


def test_odds_of_a_voyage_under_way_are_for_the_whole_voyage():
    landing = scripted(make_campaign(zones=[make_zone(STORM, 1)]), 20, 1, 17)
    found = odds(landing, 50, damage_so_far=landing.voyage.hull_damage)
    assert (found.mean_hull_damage, found.mean_elapsed_minutes, found.mean_fuel_used_oz) == (17, 180, 9)


def test_leaving_after_the_storm_is_seen_to_be_safer():
    campaign = make_campaign(zones=[make_zone(STORM, 1, 2, ends_hour=12)], hull=3)
    *_, found = compare_departures(campaign.state, campaign.world, days=1, every_hours=6, voyages=200)
    assert [(each.departs / 60, each.odds.share("arrived") == 1) for each in found] == [
        (6, False),
        (12, True),
        (18, True),
        (24, True),
    ]
    assert (found[1].plan.ends, found[1].odds.mean_elapsed_minutes) == (15 * 60, 9 * 60)


def test_courses_are_compared_from_where_the_ship_is():
    campaign = make_campaign("......", [make_zone(STORM, 3)], hull=3)
    courses = [
        campaign.ship.course,
        Course(((0, 0), (2, 0), (2, 1), (4, 1), (5, 0)), name="South"),
        Course(((0, 0), (0, 2), (5, 0))),
    ]
    *_, found = compare_courses(campaign.state, campaign.world, courses[:2], 200)
    assert [(each.course, each.odds.share("arrived") == 1) for each in found] == [
        (courses[0], False),
        (courses[1], True),
    ]
    under_way = flown(campaign, 30)
    *_, found = compare_courses(under_way.state, under_way.world, courses, 10)
    assert [each.plan.minutes for each in found] == [270, 330, 30 + 8 * 60]


def test_a_compared_course_keeps_its_own_night():
    campaign = make_campaign("." * 15)
    *_, found = compare_courses(campaign.state, campaign.world, [replace(campaign.ship.course, night="fly")], 10)
    assert found[0].plan.minutes == 14 * 60


def test_weather_damage_hits_the_crew_in_full_and_a_crash_does_not():
    stormy = odds(make_campaign(zones=[make_zone(STORM, 2)], hull=3))
    assert stormy.mean_crew_damage == pytest.approx(19.5 / 6, abs=0.25)
    crashing = odds(make_campaign("......", [], [make_field(5, 300)], Rules()))
    assert crashing.mean_crew_damage == 0 < crashing.mean_hull_damage


@pytest.mark.parametrize(
    ("campaign", "words"),
    [
        (make_campaign(), "100% chance to arrive."),
        (
            make_campaign(zones=[make_zone(STORM, 2)], hull=3),
            "83% chance to arrive. Main risk: wrecked by the thunderstorm at 0301 (17%).",
        ),
        (
            make_campaign(zones=[make_zone(STORM, 2)]),
            "100% chance to arrive. Main risk: damage from the thunderstorm at 0301 (17%).",
        ),
    ],
)
def test_the_chance_to_arrive_comes_with_the_main_risk(campaign, words):
    assert chance_text(odds(campaign, 100_000), campaign.world) == words


@pytest.mark.parametrize(
    ("campaign", "cause"),
    [
        (make_campaign(fuel_oz=4), "no_fuel"),
        (make_campaign("." * 9, [make_zone(ICING, *range(1, 8))]), "ice"),
        (make_campaign("......", [], [make_field(5, 300)], Rules()), "landing"),
        (make_campaign(crew=()), "no_pilot"),
    ],
)
def test_the_main_risk_is_the_first_thing_that_went_wrong(campaign, cause):
    found = odds(campaign, 1000)
    assert found.main_risk.cause == cause
    assert (1 - found.share("arrived")) / 2 < found.main_risk.share <= 1 - found.share("arrived") + 1e-9


def test_odds_stop_at_a_margin_however_the_work_is_divided(monkeypatch):
    early = odds(ROUGH, margin=0.03)
    assert early.complete and early.voyages < 2000 and 0.025 < early.margin("arrived") <= 0.03
    assert early == odds(ROUGH, early.voyages)
    monkeypatch.setattr(odds_module, "_LARGEST_BATCH", 7)
    assert odds(ROUGH, margin=0.03) == early
    assert odds(ROUGH, 150, margin=0.001).voyages == 150


def days_of_changing_weather(seed):
    """Voyages that drift apart in time and fuel, so that they meet different skies, stops and ends."""
    pick, zones = random.Random(seed).choice, [make_zone(ICING, 1, 2, 3, id="ice")]
    for number in range(12):
        weather = pick([wind("average", "head"), wind("weak", "tail"), STORM, ICING, vortex(0)])
        first, starts = pick(range(3, 26)), pick(range(8, 70))
        timing = pick([{"ends_hour": starts + pick([1, 3, 9])}, {"drift": Drift(270, pick([1, 5]))}])
        zones.append(make_zone(weather, first, first + 1, first + 2, id=str(number), starts_hour=starts, **timing))
    ship = {"crew": (PILOT, MAGE), "speed": pick([70, 85]), "fuel_oz": pick([48, 75, 300])}
    campaign = make_campaign(
        "." * 30, zones, [make_field(14)], Rules(), night=pick(["camp"] * 3 + ["dawn", "fly"]), **ship
    )
    waits = [Wait((21, 0), pick([38, 40, 58]), aloft=seed % 5 > 0)] if seed % 2 else []
    return campaign.with_ship(campaign.ship.plotted([(0, 0), (14, 0), (21, 0), (29, 0)], pick([(), [(14, 0)]]), waits))


def as_it_matters(state, world):
    state = state if world.ship.course.night == "camp" else state._replace(day_start=None)
    return state._replace(threats_met=(), down_since=0 if state.aloft else state.down_since)


def to_next_roll(state, world):
    while (following := tick(state, world)) and not isinstance(following, Roll):
        state = (following.usual if isinstance(following, Choice) else following).state
    return state, following


@pytest.mark.parametrize("seed", [*range(32), 98])
def test_reused_passages_end_just_where_the_engine_does(seed):
    campaign = days_of_changing_weather(seed) if seed % 4 else random_campaign(seed)
    world, dice = campaign.world, random.Random(seed)
    passages = Passages(world)
    for _ in range(40):
        (state, roll), (position, _) = to_next_roll(campaign.state, world), passages.start(campaign.state)
        while roll:
            chances = chances_of(roll)
            (result,) = dice.choices(list(chances), list(map(float, chances.values())))
            state, roll = to_next_roll(roll.then(result).state, world)
            position, _ = passages.follow(position, result)
            assert as_it_matters(passages.state_at(position), world) == as_it_matters(state, world)
