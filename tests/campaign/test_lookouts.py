"""Lookouts' rolls, sightings and meetings, and what the players learn of them."""

from dataclasses import replace

import pytest

from airship_gui.campaign.campaign import Fog
from airship_gui.campaign.players.view import players_campaign, players_record
from airship_gui.campaign.playing import play
from airship_gui.campaign.playing.happenings import held_happening
from airship_gui.campaign.playing.rewinding import rewind
from airship_gui.world.hex_map import Place
from airship_gui.world.notes import Note
from tests.builders import ACE, START, asking, events, flown, log_text, make_field
from tests.campaign.fleets import PATROL, PURSUE, answered, bank, lines_of, lookout, open_sky, other

SHARP, BLIND = (ACE, lookout(50)), (ACE, lookout(-50))


def with_a_hidden_field(crew, **changes):
    return replace(open_sky(crew=crew), airfields=(make_field(9, row=4, hidden=True),), **changes)


def tries(campaign):
    return [(event.sighting.hexes, event.roll.edge) for event in events(flown(campaign), "perception")]


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, [(2, None), (1, None), (0, None)]),
        ({"zones": (bank("clear", 0, 23),)}, [(hexes, "advantage") for hexes in (3, 2, 1, 0)]),
        ({"zones": (bank("fog", 0, 23),)}, [(0, "disadvantage")]),
        ({"zones": (bank("fog", 9, 9),)}, [(0, "disadvantage")]),
        ({"clock_hour": 19}, [(1, "disadvantage"), (0, "disadvantage")]),
    ],
)
def test_there_is_one_try_on_coming_into_sight_and_one_for_each_hex_nearer(changes, expected):
    assert tries(with_a_hidden_field(BLIND, **changes)) == expected


def test_a_crew_with_no_perception_plays_as_if_nothing_were_there():
    campaign = replace(with_a_hidden_field((ACE,)), ships=(open_sky().ship, other((12, 4), (0, 4), hidden=True)))
    assert flown(campaign).voyage == flown(with_a_hidden_field((ACE,))).voyage
    assert not any(line.event.sighting for line in flown(campaign).voyage.log)


def test_a_sighted_site_pauses_play_becomes_known_and_is_hidden_again_by_a_rewind():
    campaign = with_a_hidden_field(SHARP, notes=(Note(id="n", hex=(11, 3), text="A dragon sleeps here"),))
    campaign = replace(campaign, map=replace(campaign.map, places=(Place("Tower", (12, 5), hidden=True),)))
    paused = play.run(campaign).campaign
    assert log_text(paused)[-1] == "Sighted Field 9 in 1005 | 15 mi E (90°)"
    assert players_campaign(paused).airfields == ()
    end = flown(paused)
    known = players_campaign(end)
    assert [len(known.airfields), len(known.map.places), len(known.notes)] == [1, 1, 1]
    assert "dragon" not in repr(known)
    back = rewind(end, 3)
    assert (back.airfields, back.map.places, back.notes) == (campaign.airfields, campaign.map.places, campaign.notes)


def test_a_sites_own_dc_counts():
    campaign = replace(open_sky(crew=SHARP), airfields=(make_field(9, row=4, hidden=True, notice_dc=99),))
    assert flown(campaign).airfields[0].hidden


def test_a_sighted_ship_shows_only_while_it_is_in_sight_and_keeps_its_secrets():
    campaign = open_sky(other((12, 4), (0, 4), hidden=True, crew=(lookout(7),)), crew=SHARP)
    paused = play.run(campaign).campaign
    assert log_text(paused)[-1] == "Sighted Gull in 1005 | 18 mi E (90°), closing in 1 h 30 min"
    seen = answered(paused)
    assert [len(players_campaign(each).ships) for each in (paused, seen, flown(seen), rewind(seen, 3))] == [1, 2, 1, 1]
    assert (players_campaign(seen).ships[1].crew, players_campaign(seen).ships[1].waypoints) == ((), ((9, 4),))
    assert players_record(seen, seen.voyage_of("gull")) is None


@pytest.mark.parametrize("column", [11, 12])
def test_ships_that_pass_head_on_meet_once(column):
    assert len(lines_of(flown(open_sky(other((column, 4), (0, 4)))), "wren", "meeting")) == 1


def test_a_ship_at_the_edge_of_sight_is_sighted_only_once():
    campaign = open_sky(other((2, 4), (20, 4), hidden=True, speed=55), crew=SHARP)
    assert len(lines_of(flown(campaign), "wren", "sighting")) == 1


def test_cloud_gives_a_ship_advantage_on_stealth():
    campaign = replace(open_sky(other((9, 4), hidden=True, stealth=4), crew=BLIND), zones=(bank("cloudy", 9, 9),))
    die, bonus = events(flown(campaign), "perception")[0].figures[0].terms
    assert (die.label, bonus.value) == ("d20 with advantage", 4)


def test_nobody_misses_a_pursuer_alongside():
    paused = play.run(open_sky(other((2, 4), orders=PURSUE, speed=120, hidden=True), crew=BLIND)).campaign
    assert (paused.ship.id, held_happening(paused).line.event.kind) == ("wren", "meeting")


def test_the_table_may_make_the_lookouts_roll():
    paused = play.run(asking(with_a_hidden_field(SHARP), "lookouts")).campaign
    asked = held_happening(paused).line.event
    missed = play.answer_happening(paused, asked._replace(held=False, roll=asked.roll._replace(result="fail")))
    assert held_happening(play.run(missed).campaign).line.event.sighting.hexes == 1


def frames(campaign):
    """What the players have at each frame of the window, and whether play paused there."""
    seen = []
    while not (campaign.voyage and campaign.voyage.state.outcome):
        campaign, paused, _ = play.run(campaign, until=campaign.clock + 7)
        seen.append((players_campaign(campaign), players_record(campaign, campaign.voyage), paused))
        campaign = answered(campaign) if paused and campaign.under_way else campaign
    return seen


@pytest.mark.parametrize("fog", [Fog(), Fog(True)])
def test_the_players_get_the_same_frames_and_pauses_with_and_without_what_they_miss(fog):
    alone = replace(open_sky(crew=BLIND, night="dawn"), fog=fog, clock_hour=12)
    lurkers = (
        other((2, 4), orders=PURSUE, speed=50, night="dawn", hidden=True, scripted=False, crew=(ACE,)),
        other((9, 2), (9, 6), id="kite", orders=PATROL, hidden=True),
    )
    crowded = replace(alone, ships=(*alone.ships, *lurkers), airfields=(make_field(8, row=3, hidden=True),))
    assert len(events(flown(crowded), "perception")) > 4
    assert flown(crowded).clock > START + 24 * 60
    assert frames(crowded) == frames(alone)
