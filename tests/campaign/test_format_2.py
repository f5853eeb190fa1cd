"""A format-2 campaign that uses every feature must open for ever. Never regenerate the file to make these pass."""

import json
from fractions import Fraction

import pytest

from airship_gui.campaign.archive import past_zones
from airship_gui.campaign.files.file_format import decode, encode
from airship_gui.campaign.files.storage import load
from airship_gui.campaign.playing import play, rewinding
from airship_gui.campaign.playing.encounters import held_encounter, settled
from airship_gui.rules.dice import Dice
from airship_gui.text.dates import clock_text
from airship_gui.world.ship_orders import ShipOrders
from tests.builders import events, flown, log_text
from tests.campaign.files import FORMAT_2


@pytest.fixture(scope="module")
def campaign():
    return load(FORMAT_2)


def is_within(old, new):
    """A later version may add keys."""
    if isinstance(old, dict):
        return all(key in new and is_within(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(is_within, old, new))
    return old == new


def test_it_opens_whole(campaign):
    old, saved = json.loads(FORMAT_2.read_bytes()), encode(campaign)
    # The climate may draw further ahead on opening.
    changing = ("zones", "climate")
    assert [key for key in old if key not in changing and not is_within(old[key], json.loads(saved)[key])] == []
    assert {zone["id"] for zone in old["zones"]} <= {zone.id for zone in campaign.zones}
    assert decode(saved) == campaign


def test_the_calendar_the_climate_and_its_own_weather(campaign):
    climate, (sand, gyre, hail) = campaign.climate, campaign.weather_kinds
    assert (clock_text(campaign.clock, campaign.calendar), campaign.map.hex_miles) == ("19 Thaw, 09:17", 8)
    assert (climate.name, climate.hidden, climate.own[0].every_days, len(climate.deleted)) == ("arid", True, 30, 1)
    assert (sand.sight, sand.check.fail.damage, gyre.check.dc_per_ef, hail.check.fails_on) == (-1, Dice(1, 4), 2, 1)


def test_the_tables(campaign):
    marsh, loot = campaign.encounter_tables
    assert (marsh.chance, marsh.rolled, len(marsh.region), marsh.rows[1].range) == ((1, 2), "both", 8, (2, 6))
    assert (loot.rolled, loot.rows[0].weight) == ("called", 3)


def test_the_ships_are_in_mid_chase(campaign):
    _, wren, kite = campaign.ships
    assert [(person.hit_points, person.damage) for person in wren.crew] == [(40, 5), (30, 5)]
    assert (kite.hidden, kite.scripted, kite.stealth, kite.orders) == (True, True, -2, ShipOrders("pursue", "wren"))
    assert [campaign.hex_of(ship) for ship in campaign.ships] == [(6, 2), (2, 1), (1, 1)]
    assert campaign.voyage.contacts["kite"].met and campaign.notes[1].noticed
    assert campaign.voyage_of("kite").contacts["moth"].lost == ((7, 2), 360)


def test_the_journal_and_the_past_weather(campaign):
    (past,) = campaign.journal
    assert (past.ship_id, past.state.outcome, past.voyage.track) == ("moth", "arrived", [(7, 2), (6, 2)])
    assert [(zone.id, zone.ends_hour) for zone in past_zones(campaign)] == [("dunes", 7)]


def test_it_plays_on_from_its_held_encounter(campaign):
    event = held_encounter(campaign).line.event
    assert event.note == "4 herons, with a bell" and play.run(campaign).campaign == campaign
    end = flown(play.answer_happening(campaign, settled(event, shown=True)))
    assert (end.voyage.state.outcome, end.ship.hex) == ("arrived", (7, 1))
    assert events(end, "ground_wait") and events(end, "rested")


def test_the_log_rewinds_to_the_sighting_and_plays_to_the_same_meeting(campaign):
    assert log_text(campaign)[7].startswith("Sighted Kite in 03.10")
    back = rewinding.rewind(campaign, 7)
    assert (back.clock, back.ship.hull, back.ship.crew[0].damage, back.hex_of(back.ships[2])) == (420, 120, 0, (0, 3))
    met = next(line for line in flown(back).voyage.log if line.event.kind == "meeting")
    assert met.state.clock == campaign.voyage.log[13].state.clock == Fraction(8640, 17)
