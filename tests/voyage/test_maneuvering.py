"""Takeoffs and landings as they are played: hazards, aborts and crashes."""

from dataclasses import replace
from fractions import Fraction

import icepool
import pytest

from airship_gui.campaign.playing.play import pending_prompt
from airship_gui.rules.maneuvers import Orders
from airship_gui.rules.rulebook import Rules
from tests.builders import events, flown, make_campaign, make_field, scripted, summary


def taking_off(length=1000, **ship):
    return scripted(make_campaign("..", airfields=[make_field(0, length)], rules=Rules(), **ship))


def landing(length=1000, **ship):
    return scripted(make_campaign("..", airfields=[make_field(1, length)], rules=Rules(), **ship), 1, "pass")


def dcs(campaign):
    return [dc.total for dc in pending_prompt(campaign).dcs]


def test_the_hazard_table():
    roll = pending_prompt(taking_off())
    rows = {"uneventful": 75, "crosswind": 15, "air_traffic": 5, "rough_runway": 4, "equipment_failure": 1}
    assert [roll.result(face) for face in range(1, 101)] == [name for name, faces in rows.items() for _ in range(faces)]


@pytest.mark.parametrize(("edge", "die"), [(None, icepool.d20), ("advantage", icepool.d20.highest(2))])
def test_the_chances_of_a_short_landing(edge, die):
    oracle = (die + 9 + 1).map(lambda total: "pass" if total >= 25 else "miss" if total >= 15 else "crash")
    chances = pending_prompt(scripted(landing(300), 1)).chances(edge, bonus=1)
    assert chances == {result: oracle.probability(result) for result in oracle.outcomes()}


def test_a_takeoff_missed_by_under_five_is_rolled_again_at_once_and_by_five_crashes():
    campaign = scripted(taking_off(), 1, 2, -1)
    assert (pending_prompt(campaign).kind, campaign.state.elapsed) == ("takeoff", 0)
    crashed = scripted(campaign, -2, "1 2 3")
    assert (summary(crashed), crashed.ship.hull, crashed.ship.pilot.damage) == (("crashed", 0, 3), 200 - 6 * 4, 0)


def test_any_miss_of_a_routine_landing_crashes_at_speed_30():
    assert summary(scripted(landing(), 1, 10))[0] == "arrived"
    assert scripted(landing(), 1, 9, "0").ship.hull == 200 - 10 * 4
    assert summary(scripted(landing(hull=40), 1, 9, "0"))[0] == "wrecked"


def test_keeping_going_raises_the_dc_until_an_abort():
    campaign = scripted(landing(399), 1, 24, "keep_going", 26, "keep_going")
    assert dcs(campaign) == [10, 29]
    campaign = scripted(campaign, 19, "abort", "3")
    assert dcs(campaign) == [10, 25]
    assert summary(scripted(campaign, 25)) == ("arrived", 64, 6)


def test_the_crosswind_hazard_is_rolled_anew_and_outlasts_an_abort():
    campaign = scripted(landing(), 76, "6")
    assert dcs(campaign) == [10, 15]
    assert dcs(campaign := scripted(campaign, 14, "keep_going", "0")) == [10, 21]
    assert dcs(scripted(campaign, 14, "abort", "1", "1")) == [10, 10]


@pytest.mark.parametrize(
    ("answers", "outcome", "hull"),
    [
        ((15, 10), "arrived", 200),
        ((5, "13", 10), "arrived", 200),
        ((14, "12", "7"), "crashed", 200 - 7),
        ((4, "7"), "crashed", 200 - 7 * 4),
    ],
)
def test_air_traffic(answers, outcome, hull):
    campaign = scripted(landing(), 91, *answers)
    assert (summary(campaign)[0], campaign.ship.hull) == (outcome, hull)


def test_an_equipment_failure_on_takeoff_is_one_check_alone():
    campaign = scripted(taking_off(150), "00")
    assert dcs(campaign) == [15]
    stopped = scripted(campaign, 15)
    assert (summary(stopped), stopped.ship.needs_repair) == (("grounded", 0, 3), True)
    assert summary(flown(stopped)) == ("grounded", 0, 0)
    assert summary(scripted(campaign, 14, 12))[0] == "crashed"


def test_an_equipment_failure_on_landing_allows_no_abort():
    campaign = scripted(landing(), 100, 14)
    assert dcs(campaign) == [10, 17]
    assert scripted(campaign, 17).ship.needs_repair


def test_with_no_fuel_for_the_wait_a_landing_goes_on_with_no_more_aborts():
    campaign = scripted(landing(300, fuel_oz=3, speed=62), 1, 20, "abort", "4")
    assert (campaign.state.elapsed, dcs(campaign)) == (60, [10, 25])
    assert dcs(scripted(campaign, 20)) == [10, 27]


def test_with_no_fuel_for_the_wait_a_takeoff_is_grounded():
    campaign = scripted(taking_off(150, fuel_oz=3), 1, *[20, "abort", "4"] * 13, "end")
    assert summary(campaign) == ("grounded", 60, 3)


def test_a_forced_landing_has_no_hazard_and_no_abort():
    campaign = scripted(landing(300, fuel_oz=3, speed=50), "force_landing", 24)
    assert (dcs(campaign), len(events(campaign, "hazard"))) == ([10, 27], 1)
    assert summary(scripted(campaign, 27)) == ("forced_down", 60, 3)
    assert pending_prompt(scripted(landing(299, fuel_oz=3, speed=50), "force_landing")).kind == "damage"


def test_the_modern_preset_needs_no_roll_on_a_long_flat_runway():
    campaign = flown(make_campaign("..", rules=Rules("modern", hazards=False), speed=70))
    assert (summary(campaign), campaign.dice.position) == (("arrived", Fraction(360, 7), 3), 0)


@pytest.mark.parametrize(
    ("orders", "expected"),
    [(Orders(hazard="rough_runway"), [10, 15]), (Orders(70, "uneventful", short_field=True), [15, 25])],
)
def test_the_gm_may_choose_the_hazard_the_speed_and_a_short_field(orders, expected):
    campaign = make_campaign("..", rules=Rules())
    campaign = campaign.with_ship(replace(campaign.ship, course=replace(campaign.ship.course, landing=orders)))
    assert dcs(scripted(campaign, 1, "pass")) == expected
