"""Leaving a camp or a stop when the GM says, mending the hull, and days that pass."""

from dataclasses import replace

import pytest

from airship_gui.campaign.consistency import check
from airship_gui.campaign.playing import play
from airship_gui.campaign.playing.ashore import mend_hull, pass_days
from airship_gui.campaign.playing.rewinding import rewind
from airship_gui.errors import Refusal
from airship_gui.voyage import actions, stays
from airship_gui.voyage.answers import typed_dice
from airship_gui.world.climate import Climate
from airship_gui.world.ships import Person, Wait
from tests.builders import (
    ACE,
    START,
    STORM,
    acted,
    asking,
    events,
    flown,
    log_text,
    make_campaign,
    make_field,
    make_ship,
    make_zone,
    scripted,
)

WRIGHT = Person("Wright", repair=30)
DAY = 24 * 60


def clocks(campaign, kind):
    return [line.state.clock / 60 for line in campaign.voyage.log if line.event.kind == kind]


@pytest.mark.parametrize("night", ["dawn", "camp"])
@pytest.mark.parametrize("hour", [20, 26, 33])
def test_a_camp_breaks_when_the_gm_says_even_in_the_dark(night, hour):
    camped = flown(make_campaign("." * 14, crew=(ACE,), night=night), 14 * 60)
    assert clocks(flown(acted(camped, stays.leave_at, hour * 60)), "woke") == [hour]


def test_leaving_a_stop_at_once_still_fills_the_tank_and_drops_its_wait():
    campaign = make_campaign(airfields=[make_field(1)], crew=(ACE,))
    campaign = campaign.with_ship(campaign.ship.plotted([(0, 0), (1, 0), (3, 0)], [(1, 0)], [Wait((1, 0), 12)]))
    landed = play.run(campaign).campaign
    assert clocks(flown(landed), "took_off") == [6, 12]
    done = flown(acted(landed, stays.leave_at, landed.clock))
    assert (clocks(done, "took_off"), clocks(done, "refuelled")) == ([6, 7], [7])


def test_a_stay_cannot_end_in_the_past_or_aloft():
    campaign = make_campaign("." * 14, crew=(ACE,))
    with pytest.raises(Refusal, match="not past"):
        acted(flown(campaign, 14 * 60), stays.leave_at, 19 * 60)
    with pytest.raises(Refusal, match="not in a camp"):
        acted(flown(campaign, 30), stays.leave_at, DAY)


def test_mending_stops_once_the_hull_is_whole_and_can_be_rewound():
    done = mend_hull(make_campaign(crew=(ACE, WRIGHT), hull=155, max_hull=200), 9)
    assert [event.amount for event in events(done, "mended")] == [20, 20, 5]
    assert (done.ship.hull, done.clock, done.state.phase) == (200, START + DAY, "ready")
    assert (rewind(done, 2).ship.hull, rewind(done, 0).ship.hull) == (175, 155)
    with pytest.raises(Refusal, match="whole"):
        mend_hull(done, 1)


def test_the_table_rolls_each_shift_in_mid_voyage_and_a_failure_only_takes_time():
    camped = flown(make_campaign("." * 14, crew=(ACE,), hull=100, max_hull=200), 13 * 60)
    campaign = mend_hull(asking(camped, "repair"), 2)
    for face in ("14", "15"):
        campaign = play.answer(campaign, typed_dice(play.pending_prompt(campaign), face))
    assert (campaign.ship.hull, campaign.clock, campaign.state.phase) == (120, 38 * 60, "camped")
    assert flown(campaign).voyage.state.outcome == "arrived"


def test_a_wreck_is_towed_home_and_mended_while_the_world_moves_on():
    crew = replace(ACE, hit_points=500), WRIGHT
    campaign = make_campaign("......", [make_zone(STORM, 2, ends_hour=20)], crew=crew)
    wrecked = scripted(campaign, 30, "fail", 200)
    other = make_ship((0, 2), (5, 2), id="tern", name="Tern", crew=(ACE,))
    both = play.run(replace(wrecked.with_ship(other), selected_ship="tern"), until=wrecked.clock).campaign
    both = replace(both, selected_ship="wren")
    later = pass_days(both, 3 * DAY, (0, 1), "Towed by oxen")
    check(later)
    assert (later.clock, later.ship.waypoints) == (both.clock + 3 * DAY, ((0, 1), (5, 0)))
    assert later.voyage_of("tern").state.outcome == "arrived"
    assert not later.forecast.sky((2, 0), later.clock).checks
    assert not later.ship.wounded
    assert "Towed by oxen" in log_text(later)[1]
    back = rewind(later, 0)
    assert (back.clock, back.ships, back.zones) == (both.clock, both.ships, both.zones)
    assert flown(mend_hull(later, 1)).voyage.state.outcome == "arrived"


def test_days_can_pass_in_mid_flight_and_the_voyage_goes_on_from_the_new_place():
    aloft = acted(flown(make_campaign("......", crew=(ACE,)), 90), actions.set_boost, 10)
    later = pass_days(aloft, DAY, (4, 2))
    check(later)
    assert (later.state.aloft, later.state.boost, later.ship.fuel_oz) == (False, 0, aloft.ship.fuel_oz)
    assert later.voyage.track == [(4, 2)]
    assert flown(later).voyage.state.hex == (5, 0)
    assert rewind(later, len(aloft.voyage.log) - 1).state == aloft.state


def test_the_climates_weather_is_there_after_the_days_have_passed():
    campaign = replace(make_campaign(crew=(ACE,)), climate=Climate(name="temperate", seed=7))
    later = pass_days(campaign, 200 * DAY, (1, 1))
    assert any(zone.starts_hour > later.clock_hour for zone in later.zones)
    assert rewind(later, 0).clock == START
