"""Hovering, turning and coming down early, which must never beat the rules. The ship crosses a hex an hour."""

from dataclasses import replace

import pytest

from airship_gui.campaign.archive import keep_result
from airship_gui.campaign.edits import ship_edits
from airship_gui.campaign.playing import play
from airship_gui.rules.maneuvers import Orders
from airship_gui.rules.weather import Weather
from airship_gui.voyage import actions, steering
from airship_gui.voyage.answers import typed_total
from airship_gui.voyage.maneuvering import approach_of
from airship_gui.voyage.senses import senses_aboard
from tests.builders import (
    ACE,
    START,
    acted,
    events,
    flown,
    make_campaign,
    make_field,
    make_zone,
    scripted,
    summary,
    to_prompt,
    vortex,
    wind,
)


def aloft(minutes, *arguments, **ship):
    return flown(make_campaign(*arguments, **{"crew": (ACE,)} | ship), minutes)


def at_second_centre(*arguments, **ship):
    return play.run(make_campaign(*arguments, **{"crew": (ACE,)} | ship), "hex").campaign


def turned(campaign):
    return acted(campaign, steering.turn_back, campaign.voyage.track)


def answered(campaign, total):
    return play.answer(campaign, typed_total(play.pending_prompt(campaign), str(total)))


def minutes_of(campaign, roll):
    lines = (line for line in campaign.voyage.log if line.event.roll and line.event.roll.kind == roll)
    return [line.state.clock - START for line in lines]


def ordered(campaign, **orders):
    return ship_edits.with_course(campaign, replace(campaign.ship.course, **orders))


@pytest.mark.parametrize("fight", [False, True])
def test_ten_hours_at_a_centre_in_a_vortex_roll_each_hour(fight):
    there = at_second_centre("....", [make_zone(vortex(0), 1, starts_hour=7)], night="fly")
    done = flown(acted(there, actions.hold, 600, fight))
    assert minutes_of(done, "vortex") == list(range(60, 660, 60))
    assert summary(done) == ("arrived", 780, 39)


def test_short_waits_do_not_put_off_the_reading():
    campaign = at_second_centre("....", [make_zone(vortex(0), 1, starts_hour=7)], speed=120)
    for _ in range(3):
        campaign = acted(campaign, actions.hold, 20)
    assert (campaign.clock - START, play.pending_prompt(campaign).kind) == (60, "vortex")


def test_a_ship_that_hovers_over_its_port_reads_the_weather_an_hour_after_takeoff():
    rolling = to_prompt(make_campaign("..", [make_zone(vortex(0), 0)], crew=(ACE,)))
    up = play.answer(rolling, *play.app_roll(rolling))
    assert minutes_of(flown(acted(up, actions.hold, 150)), "vortex") == [60, 120]


@pytest.fixture
def held():
    """Half way into a vortex at minute 60, with the check just failed."""
    return scripted(make_campaign("....", [make_zone(vortex(0), 1)], crew=(ACE,)), "pass", "pass", "fail", 1)


@pytest.mark.parametrize("turns", [1, 2, 3, 4])
def test_no_turn_improves_a_failed_check(held, turns):
    for _ in range(turns):
        held = turned(held)
    later = flown(held, 119)
    assert (later.clock - START, later.state.progress(later.world)) == (119, 0.5)
    assert flown(later, 130).state.progress(later.world) > 0.5


@pytest.mark.parametrize("change", [(steering.replot, [(1, 1)]), (steering.land_here,), (actions.set_boost, 40)])
def test_nor_does_a_replot_a_landing_or_a_boost(held, change):
    later = flown(acted(held, *change), 119)
    assert (later.clock - START, later.state.progress(later.world)) == (119, 0.5)


def test_a_check_failed_at_a_centre_holds_the_ship_whatever_its_new_course():
    there = at_second_centre("....", [make_zone(vortex(0), 1, starts_hour=7, ends_hour=8)])
    failed = answered(answered(acted(there, actions.hold, 5), 0), 1)
    assert flown(acted(failed, steering.replot, [(1, 1)])).clock - START == 180


def test_turning_into_a_vortex_rolls_for_it_at_once():
    back = turned(aloft(80, "....", [make_zone(vortex(2), 1, starts_hour=7)]))
    roll = play.pending_prompt(back)
    assert (back.clock - START, roll.kind, roll.dcs[0].total) == (80, "vortex", 20)
    # The 20 minutes covered take 40 at half speed.
    passed = play.answer(back, *play.app_roll(back))
    assert play.run(passed, "hex").campaign.clock - START == 120


@pytest.mark.parametrize(
    ("asked", "lands", "column"), [(61, 62, 1), (89, 118, 1), (91, 120, 2), (119, 120, 2), (1, 2, 0)]
)
def test_land_here_first_flies_to_the_nearer_centre(asked, lands, column):
    down = scripted(acted(aloft(asked, "....."), steering.land_here), "pass")
    assert (down.clock - START, down.state.hex, down.state.aloft) == (lands, (column, 0), False)
    assert flown(down).clock - START == lands + 60 * (4 - column)


def test_landing_a_minute_into_each_step_gets_nowhere():
    campaign = make_campaign("." * 11, crew=(ACE,))
    for _ in range(10):
        campaign = flown(campaign, campaign.clock - START + 1)
        campaign = scripted(acted(campaign, steering.land_here), "pass")
    assert (campaign.clock - START, campaign.state.hex) == (20, (0, 0))


def test_the_way_back_to_a_centre_is_flown_in_that_hexs_wind():
    campaign = aloft(80, "....", [make_zone(wind("average", 270), 1, starts_hour=7)])
    assert to_prompt(acted(campaign, steering.land_here)).clock - START == 80 + 30


@pytest.mark.parametrize(
    ("minute", "outcome", "column"), [(60, "forced_down", 1), (89, "forced_down", 1), (91, "crashed", 2)]
)
def test_a_ship_whose_engine_is_stopped_comes_down_in_the_nearer_hex(minute, outcome, column):
    done = flown(acted(aloft(minute, "..~."), actions.set_engine, False))
    assert (done.voyage.state.outcome, done.ship.hex, done.clock - START) == (outcome, (column, 0), minute)


def test_stopping_the_engine_at_a_centre_comes_down_there():
    done = flown(acted(at_second_centre("..~."), actions.set_engine, False))
    assert (done.voyage.state.outcome, done.ship.hex) == ("forced_down", (1, 0))


@pytest.mark.parametrize(
    ("ship", "speed", "damage"), [({}, 30, True), ({"vtol": True}, 19, False), ({"buoyant": True}, 19, False)]
)
def test_only_a_buoyant_or_vtol_ship_lands_below_30(ship, speed, damage):
    landing = scripted(ordered(make_campaign("..", **ship), landing=Orders(speed=19)), "pass")
    assert approach_of(landing.state, landing.world).speed == speed
    done = flown(answered(landing, 0))
    assert (done.voyage.state.outcome, done.ship.hull < 200) == ("crashed", damage)


@pytest.mark.parametrize(
    ("weather", "speed", "goggles", "edges"),
    [
        (wind("weak", "head"), 50, False, ("disadvantage", "disadvantage", None)),
        (wind("weak", "head"), 50, True, (None, None, None)),
        (wind("weak", "tail"), 40, False, (None, "disadvantage", None)),
        (Weather("cloudy"), 60, False, (None, "disadvantage", "advantage")),
        (Weather("clear"), 60, False, ("advantage", None, None)),
    ],
)
def test_senses_at_a_centre_are_those_of_the_step_just_flown(weather, speed, goggles, edges):
    there = at_second_centre("....", [make_zone(weather, 1)], speed=speed)
    assert there.state.came_from is None
    assert tuple(sense.edge for sense in senses_aboard(there.state, there.world, goggles)) == edges


def test_the_table_may_choose_open_ground_beside_a_short_field_and_the_pilot_does_not():
    campaign = make_campaign(".n", airfields=[make_field(1, 100)], crew=(ACE,))
    assert summary(flown(campaign))[0] == "stuck"
    chosen = to_prompt(acted(scripted(campaign, "pass"), steering.use_open_ground))
    assert [dc.total for dc in play.pending_prompt(chosen).dcs] == [15]
    onward = ship_edits.plot(flown(chosen), [(1, 0), (0, 0)])
    assert play.pending_prompt(to_prompt(onward)).dcs[0].total == 5 + 2 - 2


def test_a_ship_on_open_ground_can_be_ordered_onto_the_runway():
    campaign = ordered(make_campaign(".s", airfields=[make_field(1)], crew=(ACE,)), landing=Orders(open_ground=True))
    onward = ship_edits.plot(keep_result(flown(campaign)), [(1, 0), (0, 0)])
    for orders, dc in ((Orders(), 5 + 5 - 2), (Orders(runway=0), 5 - 2)):
        assert play.pending_prompt(to_prompt(ordered(onward, takeoff=orders))).dcs[0].total == dc


@pytest.mark.parametrize(("chosen", "dc"), [(False, 20), (True, 10)])
def test_land_here_keeps_the_tables_choice_of_open_ground(chosen, dc):
    campaign = aloft(50, "....", (), [make_field(1, ground=("muddy",))])
    if chosen:
        campaign = acted(campaign, steering.use_open_ground)
    assert play.pending_prompt(to_prompt(acted(campaign, steering.land_here))).dcs[0].total == dc


@pytest.mark.parametrize("chosen", [False, True])
def test_a_fuel_stop_at_a_field_that_is_too_short_is_made_on_open_ground_if_the_table_says(chosen):
    campaign = make_campaign(airfields=[make_field(1, 100, sells_fuel=True)], crew=(ACE,))
    campaign = flown(ship_edits.plot(campaign, [(0, 0), (1, 0), (3, 0)], [(1, 0)]), 50)
    if chosen:
        campaign = acted(campaign, steering.use_open_ground)
    assert len(events(flown(campaign), "refuelled")) == chosen
