from dataclasses import replace

import pytest

from airship_gui.planning.odds.odds import find_odds
from airship_gui.planning.runways import choice_odds, runway_chances
from airship_gui.rules.maneuvers import Orders, Runway
from airship_gui.rules.rulebook import Rules
from tests.builders import START, make_campaign, make_field, make_zone, scripted, wind

SHORT = make_campaign("..", airfields=[make_field(1, 300)])


def tries(found):
    return pytest.approx((found.succeeds, found.goes_around, found.crashes))


def test_each_runway_has_its_own_chances_and_one_is_chosen():
    field = replace(make_field(1), runways=(Runway(100, 90), Runway(300, 90), Runway(900, 0)))
    world = make_campaign("..", [make_zone(wind("average", 270), 1)], [field]).world
    stub, short, across = found = runway_chances(world, (1, 0), "landing", START)
    # With +9: 16 or more meets DC 25, and 5 or less misses it by more than 10, or misses the crosswind's DC 15.
    assert [tries(stub), tries(short), tries(across)] == [(0, 0, 0), (0.25, 0.5, 0.25), (0.75, 0, 0.25)]
    assert (short.difficult.total, [way.chosen for way in found]) == (25, [False, False, True])
    assert short.in_the_end == pytest.approx((0.5, 0, 0.5))
    assert [way.chosen for way in runway_chances(world, (1, 0), "landing", START, Orders(runway=1))] == [
        False,
        True,
        False,
    ]


def test_a_takeoff_that_gains_no_altitude_is_another_try():
    (swamp,) = runway_chances(
        make_campaign("s.", speed=40, crew=(replace(SHORT.ship.pilot, piloting=0),)).world, (0, 0), "takeoff", START
    )
    assert tries(swamp) == (0.55, 0.2, 0.25)


def test_a_chosen_crosswind_hazard_is_averaged_over_its_dice():
    (plain,) = runway_chances(SHORT.world, (0, 0), "landing", START, Orders(hazard="crosswind"))
    assert plain.succeeds == pytest.approx(sum((30 - dc) / 20 for dc in range(10, 20)) / 10)


def test_the_chance_in_the_end_counts_hazards_as_the_odds_do():
    campaign = replace(SHORT, rules=Rules())
    (takeoff,), (landing,) = (
        runway_chances(campaign.world, (at, 0), kind, START) for at, kind in enumerate(("takeoff", "landing"))
    )
    odds = find_odds(campaign.state, campaign.world, 40_000)
    assert takeoff.in_the_end.succeeds * landing.in_the_end.succeeds == pytest.approx(odds.share("arrived"), abs=0.01)


def test_the_odds_of_aborting_and_of_keeping_going():
    campaign = scripted(SHORT, 20, 20)
    succeeds, still_trying = 0, 1
    for dc in range(27, 42, 2):
        passes, survives = (max(0, 30 - least) / 20 for least in (dc, dc - 10))
        succeeds, still_trying = succeeds + still_trying * passes, still_trying * (survives - passes)
    odds = choice_odds(campaign.state, campaign.world)
    assert odds == {"abort": pytest.approx((0.5, 0, 0.5)), "keep_going": pytest.approx((succeeds, 0, 1 - succeeds))}
    assert choice_odds(SHORT.state, SHORT.world) == {}
