"""Running voyages at the table: goals, pauses, rewinds, reloads and what carries over."""

from dataclasses import replace

import pytest

from airship_gui.campaign.archive import keep_result
from airship_gui.campaign.campaign import Fog
from airship_gui.campaign.files.file_format import decode, encode
from airship_gui.campaign.playing import play, rewinding
from airship_gui.errors import Refusal
from airship_gui.rules.dice import Roller
from airship_gui.rules.rulebook import Rules
from airship_gui.voyage import actions, steering
from airship_gui.voyage.answers import ruled, typed_total
from airship_gui.voyage.prompts import Roll
from airship_gui.world.notes import Note
from tests.builders import (
    ACE,
    GROUPS,
    ICING,
    MAGE,
    START,
    STORM,
    acted,
    asking,
    events,
    flown,
    log_text,
    make_campaign,
    make_zone,
    painted,
    scripted,
    summary,
    vortex,
    wind,
)
from tests.voyage.random_campaigns import random_campaign


def reloaded(campaign):
    return decode(encode(campaign))


def calm(land="....", *zones, **options):
    return make_campaign(land, zones, **{"crew": (ACE,)} | options)


def replotted(campaign, column):
    campaign = keep_result(campaign)
    return campaign.with_ship(campaign.ship.plotted([campaign.ship.hex, (column, 0)]))


def test_each_goal_stops_where_it_says():
    campaign = calm("." * 15, make_zone(vortex(0), 3))
    assert play.run(play.run(campaign, "hex").campaign, "hex").campaign.state.hex == (2, 0)
    first = play.run(campaign, "roll").campaign
    second = play.run(first, "roll").campaign
    assert [play.pending_prompt(each).kind for each in (first, second)] == ["takeoff", "vortex"]
    assert play.pending_prompt(play.run(campaign, "decision").campaign).kind == "day_end"
    assert summary(play.run(campaign, "end").campaign)[0] == "arrived"
    timed = play.run(campaign, "decision", START + 45)
    assert (timed.paused, timed.campaign.clock) == (False, START + 45)


def test_it_pauses_for_a_note_the_last_fuel_and_a_coming_stall():
    campaign = replace(calm("....", make_zone(ICING, 2), fuel_oz=9), notes=(Note(id="n", hex=(1, 0), text="Smoke"),))
    warnings = []
    while (run := play.run(campaign)).warning:
        campaign = run.campaign
        warnings.append(run.warning.kind)
    assert warnings == ["note", "stall_near", "last_fuel"]
    assert play.pending_prompt(run.campaign).kind == "falling"


def test_it_warns_of_a_coming_stall_after_the_tables_own_roll_too():
    campaign = scripted(calm("...", make_zone(ICING, 1), crew=(ACE, MAGE)), "pass")
    failed = play.answer(campaign, typed_total(play.pending_prompt(campaign), "9"))
    assert play.pause_after_answer(campaign, failed).kind == "stall_near"


def test_it_waits_for_the_rolls_that_the_table_makes_and_spends_no_dice():
    waiting = play.run(asking(calm("...", make_zone(STORM, 2)), "lightning")).campaign
    assert play.pending_prompt(waiting).kind == "lightning"
    assert all(play.run(waiting, goal) == (waiting, True, None) for goal in ("hex", "roll", "decision"))
    assert scripted(waiting, "3").dice == waiting.dice


@pytest.mark.parametrize("goal", ["hex", "roll", "decision"])
def test_it_never_wrecks_the_party_unasked(goal):
    campaign = scripted(calm("..", make_zone(STORM, 1), hull=3), "pass", "fail")
    assert play.run(campaign, goal) == (campaign, True, None)
    assert summary(play.answer(campaign, *play.app_roll(campaign)))[0] == "wrecked"


def test_an_answer_is_judged_against_the_roll_as_it_stands():
    campaign = scripted(calm("..", make_zone(STORM, 1), hull=10, max_hull=50), "pass", "fail")
    fatal = typed_total(play.pending_prompt(campaign), "20")
    healed = play.answer(acted(campaign, actions.damage, -40), fatal)
    assert (healed.ship.hull, healed.state.outcome) == (30, None)
    with pytest.raises(Refusal, match="another roll"):
        play.answer(scripted(healed), fatal)
    with pytest.raises(Refusal, match="No roll"):
        play.answer(healed, fatal)
    with pytest.raises(Refusal, match="not open"):
        play.choose(campaign, "abort")


@pytest.mark.parametrize("seed", range(12))
def test_saving_and_reloading_at_every_prompt_changes_nothing(seed):
    campaign = start = asking(random_campaign(seed), *GROUPS)
    while (campaign := reloaded(scripted(campaign))).under_way:
        if isinstance(prompt := play.pending_prompt(campaign), Roll):
            campaign = play.answer(campaign, *play.app_roll(campaign))
        else:
            campaign = play.choose(campaign, next(iter(prompt.options)))
    assert campaign == flown(start)


@pytest.mark.parametrize("seed", range(12))
def test_a_rewind_to_any_line_of_a_reloaded_log_replays_the_same_voyage(seed):
    ended = flown(acted(random_campaign(seed), actions.damage, 150))
    loaded = reloaded(ended)
    for number, line in enumerate(ended.voyage.log[1:], 1):
        back = rewinding.rewind(loaded, number)
        assert (back.voyage.state, back.dice, back.clock) == (line.state, line.dice, line.state.clock)
        assert (back.ship.fuel_oz, back.ship.hull) == (line.state.fuel, 200 - back.voyage.hull_damage)
        assert (flown(back) if back.under_way else back) == ended


def test_a_rewind_undoes_the_gms_actions_and_keeps_map_edits():
    before = flown(calm(), 60)
    after = painted(acted(acted(before, actions.change_cargo, 300), steering.replot, [(0, 2)]), make_zone(STORM, 3))
    back = rewinding.rewind(flown(after), len(before.voyage.log) - 1)
    assert (back.ship, back.clock, back.voyage.log, back.zones) == (before.ship, 420, before.voyage.log, after.zones)
    with pytest.raises(Refusal, match="no such line"):
        rewinding.rewind(before, -1)


def test_a_rewind_tells_apart_two_rolls_that_left_the_same_state():
    once = scripted(calm(), 1)
    assert rewinding.rewind(scripted(once, 2), len(once.voyage.log) - 1) == once


def test_later_changes_to_weather_or_rules_never_rewrite_the_log():
    campaign = flown(calm("....", make_zone(wind("weak", 90), 1), make_zone(vortex(1), 1)), 200)
    changed = replace(campaign, zones=(), rules=Rules("modern", house={"vortex_dc": 3, "hex_effort": 600}))
    assert log_text(flown(reloaded(changed)))[: len(campaign.voyage.log)] == log_text(campaign)


def test_a_reset_keeps_the_preparations_and_brings_new_dice():
    assert rewinding.reset(flown(calm()), Roller(1)) == replace(calm(), selected_ship="wren")
    prepared = acted(calm(), actions.change_cargo, 40)
    assert rewinding.reset(flown(prepared), Roller(9)) == replace(prepared, dice=Roller(9))


def test_fuel_damage_place_clock_and_the_paid_hour_carry_over():
    first = flown(acted(calm(speed=80), actions.damage, 30))
    second = flown(replotted(first, 2))
    assert (summary(first), summary(second)) == (("arrived", 135, 9), ("arrived", 45, 0))
    assert (second.clock, second.ship.hex, second.ship.hull, second.ship.fuel_oz) == (START + 180, (2, 0), 170, 291)
    assert [past.voyage for past in second.journal] == [first.voyage]
    assert rewinding.reopen_last_voyage(keep_result(second)).voyage == second.voyage


def test_ice_carries_over_until_an_hour_on_the_ground():
    landed = replotted(flown(calm("..", make_zone(ICING, 1))), 0)
    assert [summary(flown(acted(landed, actions.hold, wait)))[1] for wait in (59, 60)] == [90, 60]


def test_a_stuck_ship_starts_its_next_voyage_aloft():
    stuck = flown(calm(".~~.", fuel_oz=3, buoyant=True))
    refuelled = acted(stuck, actions.refuel)
    onward = flown(refuelled, 61)
    assert (events(onward, "takeoff"), onward.state.hex, onward.state.aloft) == ([], (2, 0), True)
    assert rewinding.reset(onward, refuelled.dice) == refuelled


def test_a_voyage_in_mid_flight_cannot_be_put_away():
    with pytest.raises(Refusal, match="Wren is still under way"):
        keep_result(flown(calm(), 90))


def test_preparations_can_be_put_away_and_reopened():
    prepared = acted(calm(), actions.change_cargo, 40)
    moved = keep_result(prepared).with_ship(prepared.ship.plotted([(2, 2), (3, 2)]))
    assert summary(flown(moved)) == ("arrived", 60, 3)
    assert reloaded(rewinding.reopen_last_voyage(moved)) == prepared.with_ship(
        replace(prepared.ship, alternatives=(moved.ship.course,))
    )


def test_fog_lifts_along_the_track():
    campaign = flown(replace(calm("......"), fog=Fog(True, sight=1)), 90)
    assert set(campaign.fog.revealed) == {hex for at in range(3) for hex in campaign.map.grid.within((at, 0), 1)}


def test_a_ruling_is_logged_as_the_gms():
    campaign = scripted(calm())
    campaign = play.answer(campaign, ruled(play.pending_prompt(campaign), "pass"))
    assert "Takeoff: passed | Ada, ruled by the GM against routine DC 3" in log_text(campaign)
