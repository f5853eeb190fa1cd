"""The campaigns in maps/ open, fly, and show what they are there to show."""

from dataclasses import replace
from itertools import pairwise

import pytest

from airship_gui.bundled import DEMO, MAPS
from airship_gui.campaign.files.storage import load
from airship_gui.rules.dice import Roller
from airship_gui.rules.maneuvers import runway_fit
from airship_gui.rules.rulebook import Rules
from tests.builders import events, flown

SHIPPED = sorted(MAPS.glob("*.airship"))


def flights(campaign, count):
    return [flown(replace(campaign, dice=Roller(seed))) for seed in range(count)]


def arrivals(flown_campaigns):
    return [each for each in flown_campaigns if each.voyage.state.outcome == "arrived"]


def test_four_campaigns_ship_each_with_its_own_layout():
    assert len({load(path).map.layout for path in SHIPPED}) == 4


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.stem)
def test_each_starts_fresh_on_sound_ground_and_mostly_arrives(path):
    campaign = load(path)
    land = campaign.map
    assert (campaign.dice, campaign.voyage, campaign.journal) == (None, None, ())
    built = [*campaign.airfields, *(place for place in land.places if place.kind != "region")]
    assert "water" not in [land.terrain[thing.hex] for thing in built]
    assert all(land.grid.distance(*step) == 1 for way in land.ways for step in pairwise(way.hexes))
    assert len(arrivals(flights(campaign, 40))) > 24


def test_the_demo_has_every_kind_of_weather_and_airfield():
    demo = load(DEMO)
    world = demo.world
    assert {zone.weather.kind for zone in demo.zones} == set(Rules().book.kinds)
    for feature in ("drift", "ends_hour", "hidden"):
        assert any(getattr(zone, feature) for zone in demo.zones)
    firsts = [field.runways[0] for field in demo.airfields if field.runways]
    fits = {runway_fit(world.book, "landing", world.airframe, runway) for runway in firsts}
    assert fits == {"normal", "short", "too short"}
    assert any(len(field.runways) > 1 for field in demo.airfields)
    assert any(field.clearing for field in demo.airfields)
    assert demo.notes
    assert not {note.hex for note in demo.notes} & set(world.path)


def test_the_demo_usually_rides_a_tailwind_through_a_storm_to_a_short_field():
    arrived = arrivals(flights(load(DEMO), 200))
    assert len(arrived) >= 160
    for each in arrived:
        assert "average tailwind" in str(events(each, "entered")[0].figures[0])
        assert events(each, "lightning")
        assert len(events(each, "camp")) == 1
        assert events(each, "landing")[-1].figures[-1].terms[0].rule == "short_field"
