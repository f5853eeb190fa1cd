import math

import numpy as np
import pytest

from airship_gui.errors import Refusal
from airship_gui.hexes.region import Region
from airship_gui.planning.routing.reach import find_reach
from airship_gui.planning.routing.trials import Proposal, trial
from airship_gui.voyage.actions import set_boost
from airship_gui.world.route_limits import RouteLimits
from tests.builders import acted, flown, make_zone, wind
from tests.planning.lands import open_land, unless_blocked


def reach(campaign, **limits):
    return unless_blocked(find_reach(campaign.state, campaign.world, RouteLimits(**limits)), campaign)


def test_hours_count_camps_and_the_masks_count_fuel():
    found = reach(open_land(30, 1, (0, 0), (1, 0), fuel_oz=61))
    assert found.hours[0, [0, 1, 12, 13, 20, 21]].tolist() == [0, 1, 12, 25, 32, math.inf]
    assert (found.one_way.sum(), found.there_and_back.sum()) == (1 + 20, 1 + 10)


@pytest.mark.parametrize("speed", [50, 55, 70, 85])
@pytest.mark.parametrize("ends_hour", [None, 20])
def test_the_masks_end_just_where_the_engine_runs_dry(speed, ends_hour):
    breeze = make_zone(wind("average", 270), *range(2, 15), ends_hour=ends_hour)
    campaign = open_land(50, 1, (0, 0), (1, 0), [breeze], speed=speed, fuel_oz=91, night="fly")
    state, world, found = campaign.state, campaign.world, reach(campaign)
    for mask, back in ((found.one_way, []), (found.there_and_back, [(0, 0)])):
        outcomes = [trial(state, world, Proposal(((column, 0), *back))).outcome for column in range(1, 50)]
        assert mask[0, 1:].tolist() == [outcome == "arrived" for outcome in outcomes]


def test_a_boost_that_is_on_takes_its_fuel():
    campaign = acted(open_land(30, 1, (0, 0), (1, 0), fuel_oz=61), set_boost, 10)
    assert reach(campaign).one_way[0].tolist() == [column <= 11 for column in range(30)]


def test_no_fly_hexes_and_what_lies_behind_them_are_out_of_reach():
    found = reach(open_land(6, 1, (0, 0), (1, 0)), no_fly=Region.of([(0, 0), (3, 0)]))
    assert found.hours[0].tolist() == [0, 1, 2, math.inf, math.inf, math.inf]
    assert np.array_equal(found.there_and_back, np.isfinite(found.hours))


def test_reach_in_mid_step_counts_the_rest_of_the_step():
    assert reach(flown(open_land(4, 1, (0, 0), (3, 0)), 30)).hours[0].tolist() == [1.5, 0.5, 1.5, 2.5]


def test_a_ship_that_cannot_take_off_is_told_why():
    with pytest.raises(Refusal, match="cannot take off"):
        reach(open_land(4, 1, (0, 0), (3, 0), fuel_oz=2))
