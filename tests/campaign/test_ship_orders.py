"""Ships that set out and steer by their orders, and the fights between two ships."""

import gc
from dataclasses import replace
from fractions import Fraction
from functools import partial
from random import Random

import pytest

from airship_gui.campaign.archive import with_clock
from airship_gui.campaign.edits.ship_edits import delete_ship, plot, select_ship
from airship_gui.campaign.files.file_format import decode, encode
from airship_gui.campaign.playing import play
from airship_gui.campaign.playing.engagements import engage
from airship_gui.campaign.playing.foresight import Foresight, find_crossings
from airship_gui.campaign.playing.rewinding import reset, rewind
from airship_gui.errors import Refusal
from airship_gui.rules.dice import Roller
from airship_gui.text.sightings import crossing_text
from airship_gui.voyage import actions
from airship_gui.world.ship_orders import ShipOrders
from tests.builders import ACE, GROUPS, START, STORM, acted, asking, flown, log_text, make_field, make_map, make_zone
from tests.campaign.fleets import FLEE, PATROL, PURSUE, answered, bank, hunt, lines_of, open_sky, other

SEEDS = range(8)


def gull_hex(campaign):
    return campaign.hex_of(campaign.ships[1])


def first_meeting(campaign):
    return next((line.state.clock - START for line in lines_of(flown(campaign), "wren", "meeting")), None)


def test_a_ship_with_orders_sets_out_when_the_clock_runs_and_one_without_stays():
    assert gull_hex(flown(open_sky(other((0, 0), (5, 0))), 180)) == (3, 0)
    assert gull_hex(flown(open_sky(other((0, 0), (5, 0), orders=None)), 180)) == (0, 0)


def test_preparing_in_port_starts_no_other_ships_voyage():
    loaded = acted(open_sky(other((0, 0), (5, 0))), actions.change_cargo, 10)
    assert [voyage.ship_id for voyage in loaded.voyages] == ["wren"]


def test_a_scripted_ship_needs_no_pilot_fuel_or_ground_and_makes_no_rolls():
    campaign = open_sky(other((0, 0), (3, 0), crew=(), fuel_oz=0))
    map = make_map("~" * 24, *["." * 24] * 8)
    gull = flown(replace(campaign, map=map, zones=(make_zone(STORM, 1, 2),))).voyage_of("gull")
    assert (gull.state.outcome, gull.state.elapsed, gull.state.fuel_used) == ("arrived", 180, 0)
    assert not any(line.event.roll for line in gull.log)


def test_a_patrol_flies_its_course_round_and_round():
    track = flown(open_sky(other((0, 0), (2, 0), orders=PATROL)), 599).voyage_of("gull").track
    assert [column for column, _ in track] == [0, 1, 2, 1, 0, 1, 2, 1, 0, 1, 2]


def test_a_patrol_by_the_rules_refuels_where_it_can():
    gull = other((0, 0), (2, 0), orders=PATROL, scripted=False, crew=(ACE,), fuel_oz=15)
    campaign = flown(replace(open_sky(gull, end=(23, 4)), airfields=(make_field(0),)))
    assert len(lines_of(campaign, "gull", "refuelled")) == 3
    assert not campaign.voyage_of("gull").state.outcome


def test_a_run_of_a_ship_that_never_arrives_comes_to_an_end():
    result = play.run(select_ship(open_sky(other((0, 0), (2, 0), orders=PATROL)), "gull"), "end")
    assert (result.paused, result.campaign.clock - START) == (True, 10 * 24 * 60)


def test_a_faster_pursuer_catches_its_quarry_unless_it_boosts_or_jettisons():
    chase = open_sky(other((2, 4), orders=PURSUE, speed=80, hidden=True), speed=90, cargo_lb=300, allowance_lb=0)
    assert chase.state.speeds(chase.world).airspeed == 60
    assert first_meeting(chase) == 202.5
    assert first_meeting(acted(chase, actions.set_boost, 20)) is None
    assert first_meeting(acted(chase, actions.change_cargo, -300)) is None


def test_a_pursuer_that_loses_its_quarry_in_cloud_searches_where_it_last_saw_it():
    chase = open_sky(other((2, 4), orders=PURSUE, hidden=True))
    assert gull_hex(flown(chase)) == (12, 4)
    lost = flown(replace(chase, zones=(bank("cloudy", 7, 20),)))
    assert [line.event.sighting.hex for line in lines_of(lost, "gull", "lost")] == [(7, 4)]
    assert lost.map.grid.distance(gull_hex(lost), (7, 4)) <= 1


def test_a_ship_flees_until_it_is_safe_or_cornered():
    start = open_sky(other((6, 4), orders=FLEE, speed=120))
    later = flown(start, 120)
    assert later.map.grid.distance(gull_hex(later), later.hex_of(later.ship)) == 4
    assert not flown(start).voyage_of("gull").state.outcome


def test_replotting_a_pursuer_ends_its_chase_until_a_rewind():
    chasing = select_ship(flown(open_sky(other((0, 4), orders=PURSUE)), 90), "gull")
    sent = flown(plot(chasing, [chasing.state.hex, (2, 0)]))
    assert (sent.voyage.state.outcome, sent.state.hex, sent.ship.orders) == ("arrived", (2, 0), ShipOrders())
    assert rewind(sent, len(chasing.voyage.log) - 2).ship.orders == PURSUE


def story(campaign):
    logs = {each.ship_id: [line._replace(lifted=None) for line in each.log] for each in campaign.voyages}
    return logs, campaign.ships, campaign.airfields, campaign.map.places, campaign.notes, campaign.fog


def to_the_end(campaign, advance):
    for _ in range(2000):
        if (voyage := campaign.voyage_of("wren")) and voyage.state.outcome:
            return campaign
        campaign = advance(replace(campaign, selected_ship="wren"))
    raise AssertionError("the voyage never ended")


@pytest.mark.parametrize("seed", SEEDS)
def test_splitting_a_hunt_at_random_minutes_changes_nothing(seed):
    random = Random(seed)

    def a_little(campaign):
        return play.run(campaign, "end", campaign.clock + Fraction(random.randint(1, 60), 2)).campaign

    whole = flown(hunt(seed))
    assert len(whole.voyages) == 5
    assert lines_of(whole, "wren", "sighting")
    assert story(to_the_end(hunt(seed), a_little)) == story(whole)


@pytest.mark.parametrize("seed", range(2))
def test_saving_a_hunt_at_every_prompt_changes_nothing(seed):
    def to_the_next_prompt(campaign):
        return answered(decode(encode(play.run(campaign).campaign)))

    assert story(to_the_end(asking(hunt(seed), *GROUPS), to_the_next_prompt)) == story(flown(hunt(seed)))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_rewind_of_a_hunt_replays_the_same(seed):
    end = flown(hunt(seed))
    for line in range(1, len(end.voyage.log) - 3, 11):
        assert story(flown(rewind(end, line))) == story(end)


def test_a_reset_puts_the_pursuer_back_in_port():
    start = open_sky(other((0, 4), orders=PURSUE))
    back = reset(flown(start, 200), Roller(1))
    assert (back.voyages, back.ships) == ((), start.ships)


def test_a_patrol_holds_up_neither_the_clock_nor_its_deletion():
    arrived = flown(open_sky(other((0, 0), (3, 0), orders=PATROL)))
    assert with_clock(arrived, 100).voyages == ()
    assert [ship.id for ship in delete_ship(select_ship(arrived, "gull")).ships] == ["wren"]


def test_deleting_the_quarry_calls_off_the_chase():
    alone = delete_ship(open_sky(other((0, 4), orders=PURSUE)))
    assert decode(encode(alone)).ship.orders is None


def test_a_file_whose_orders_name_no_ship_is_refused():
    with pytest.raises(Refusal, match=r"ships\[1\].orders.ship: should be the id of another ship"):
        decode(encode(open_sky(other((0, 4), orders=ShipOrders("flee", "nobody")))))


def test_the_plan_says_where_ships_meet_and_where_paths_only_cross():
    campaign = open_sky(other((12, 4), (0, 4)), other((6, 0), (6, 8), id="kite", name="Kite", speed=30))
    assert [crossing_text(each, campaign) for each in find_crossings(campaign)] == [
        "Crosses the path of Kite in 0705, Day 1, 07:30, 5 h 30 min ahead of it",
        "Meets Gull in 0905, Day 1, 09:30",
    ]


def test_the_plan_tells_a_ship_passed_head_on_from_one_that_only_follows():
    assert [each.gap for each in find_crossings(open_sky(other((11, 4), (0, 4))))] == [0]
    assert [each.gap for each in find_crossings(open_sky(other((3, 4), (10, 4))))] == [60]


def test_foresight_puts_every_ship_where_it_will_be():
    campaign = open_sky(other((0, 0), orders=PURSUE, speed=75))
    foresight = Foresight(campaign)
    assert any(clock > START + 300 for clock in foresight.turns())
    foreseen, real = foresight.states_at(START + 200)["gull"][0], flown(campaign, 200).voyage_of("gull").state
    assert (foreseen.came_from, foreseen.hex, foreseen.left) == (real.came_from, real.hex, real.left)


def test_a_fight_holds_both_ships_and_a_rewind_takes_a_blow_back_from_both():
    met = answered(play.run(answered(play.run(open_sky(other((12, 4), (0, 4)))).campaign)).campaign)
    fight = partial(actions.hold, minutes=30, fight=True)
    struck = engage(met, "gull", partial(actions.deal, amount=25), partial(actions.damage, amount=25))
    fought = engage(struck, "gull", fight, fight)
    assert log_text(fought)[len(met.voyage.log) :][:2] == ["25 damage to Gull", "A fight of 30 min with Gull"]
    assert (fought.clock - met.clock, fought.ships[1].hull) == (30, 175)
    assert fought.voyage_of("gull").state.left == met.voyage_of("gull").state.left
    assert story(rewind(fought, len(met.voyage.log) - 1)) == story(met)


def test_a_frame_of_flight_leaves_nothing_for_the_garbage_collector():
    campaign = play.run(hunt(1), "end", 7 * 60).campaign
    gc.collect()
    play.run(campaign, "end", campaign.clock + 1)
    assert gc.collect() == 0
