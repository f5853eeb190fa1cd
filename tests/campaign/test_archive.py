"""Expired weather and old voyages: out of the way, whole, and there when their time is looked at."""

import random
from dataclasses import replace

import pytest

from airship_gui.campaign import archive
from airship_gui.campaign.archive import keep_result, moment_of, past_zones, with_clock, zones_during
from airship_gui.campaign.edits import map_edits, zone_edits
from airship_gui.campaign.files import json_text
from airship_gui.campaign.files.file_format import decode, encode
from airship_gui.campaign.past import Packed, PastZone, PastZones
from airship_gui.campaign.players.view import players_campaign
from airship_gui.campaign.playing.rewinding import reopen_last_voyage, rewind
from airship_gui.errors import Refusal
from airship_gui.exports.logs import as_markdown, logbook
from airship_gui.rules.weather import Weather
from airship_gui.values import MOST_HOURS
from airship_gui.voyage import actions
from airship_gui.world.ships import MOST_COURSE_HEXES
from airship_gui.world.weather_generator import generate_weather
from airship_gui.world.zones import MOST_ZONES
from benchmarks.campaigns import campaign_on, weeks_of
from tests.builders import ACE, START, STORM, acted, flown, log_text, make_campaign, make_zone, painted, wind

FOG, CLOUD = Weather("fog"), Weather("cloudy")


def ids(zones):
    return [zone.id for zone in zones]


def through_fog(**changes):
    """Flown through fog that has lifted by the end, and not yet kept."""
    zones = make_zone(FOG, 1, id="fog", ends_hour=8, **changes), make_zone(CLOUD, 0, row=2, id="cloud")
    return flown(make_campaign("......", zones, crew=(ACE,)))


def test_weather_is_put_away_whole_once_the_voyage_through_it_is_kept():
    ended = through_fog()
    assert ids(ended.zones) == ["fog", "cloud"]
    kept = decode(encode(keep_result(ended)))
    assert ids(kept.zones) == ids(kept.forecast.zones) == ["cloud"]
    assert past_zones(kept) == [ended.zones[0]]
    assert kept.journal[0].voyage == ended.voyage


def test_opening_planning_and_saving_unpack_nothing():
    opened = decode(data := encode(weeks_of(campaign_on("Demo", 1), 3)))
    assert encode(opened) == data
    flown(opened), players_campaign(opened)
    parts = [each.packed for each in (*opened.journal, *opened.past_weather)]
    assert len(parts) > 4 and not any("items" in vars(part) for part in parts)


def test_a_reopened_voyage_flies_through_the_same_weather_again():
    ended = through_fog()
    again = rewind(reopen_last_voyage(decode(encode(keep_result(ended)))), 0)
    assert again.zones == ended.zones and not again.past_weather
    assert log_text(flown(again)) == log_text(ended)


def test_rewinding_a_wait_in_port_brings_its_weather_back():
    start = make_campaign(zones=[make_zone(FOG, 1, ends_hour=8)])
    waited = acted(start, actions.hold, 600)
    assert not waited.zones
    assert rewind(waited, 0).zones == start.zones


@pytest.mark.parametrize("seed", range(20))
def test_the_sky_of_any_hour_is_as_it_was_however_the_clock_has_jumped(seed):
    chance = random.Random(seed)
    starts = [chance.randrange(50) for _ in range(15)]
    zones = tuple(
        make_zone(FOG, 1, id=f"z{at}", starts_hour=hour, ends_hour=hour + chance.randint(1, 30))
        for at, hour in enumerate(starts)
    )
    campaign = make_campaign(zones=zones)
    for hour in chance.choices(range(90), k=8):
        campaign, looked_at = with_clock(campaign, hour), chance.randrange(90) * 60
        assert ids(campaign.zones) == [zone.id for zone in zones if zone.ends_hour > hour]
        assert ids(zones_during(campaign, looked_at, looked_at)) == [z.id for z in zones if z.holds_at(looked_at)]
    assert with_clock(campaign, 0).zones == zones


@pytest.mark.parametrize("deleted", [["above"], ["above", "beneath"]])
def test_a_painted_zone_still_wins_when_its_neighbours_have_been_deleted(deleted):
    zones = (
        make_zone(wind("weak", 0), 1, id="made", generated=True),
        make_zone(CLOUD, 1, id="beneath"),
        make_zone(wind("weak", 90), 1, id="over", ends_hour=8),
        make_zone(CLOUD, 1, id="above"),
    )
    later = map_edits.delete(with_clock(make_campaign(zones=zones), 9), *deleted)
    assert ids(with_clock(later, 6).zones) == [zone.id for zone in zones if zone.id not in deleted]


def test_a_zone_painted_since_stays_above_one_that_comes_back():
    later = painted(with_clock(make_campaign(zones=[make_zone(FOG, 1, id="old", ends_hour=8)]), 9), make_zone(CLOUD, 1))
    assert ids(with_clock(later, 6).zones) == ["old", "cloudy-1-0"]


@pytest.mark.parametrize("players", [False, True])
@pytest.mark.parametrize("hidden_then", [False, True])
@pytest.mark.parametrize("hidden_now", [False, True])
def test_an_old_voyage_has_the_same_log_and_map_as_on_the_day(players, hidden_then, hidden_now):
    ended = through_fog(hidden=hidden_then)
    ended = painted(ended, replace(ended.zones[0], hidden=hidden_now))
    old = decode(encode(with_clock(ended, 5000)))
    text, is_secret = as_markdown(logbook(old, old.journal[0].voyage, players)), players and hidden_now
    assert text == as_markdown(logbook(ended, ended.voyage, players))
    assert ("fog" in text.lower()) != is_secret
    then = moment_of(old, old.journal[0].voyage, 0)
    shown = players_campaign(then) if players else then
    assert (shown.clock, shown.state.hex) == (START, (0, 0))
    assert (FOG in shown.forecast.sky((1, 0), START).weathers) != is_secret


def test_the_players_map_of_an_old_voyage_leaves_out_a_ship_hidden_since():
    kept = keep_result(through_fog())
    hidden = kept.with_ship(replace(kept.ship, hidden=True))
    assert not players_campaign(moment_of(hidden, hidden.journal[0].voyage, 1)).ships


def test_an_old_voyage_unpacks_only_the_weather_near_its_time():
    old = decode(encode(weeks_of(campaign_on("Demo", 1), 12)))
    logbook(old, old.journal[1].voyage, players=True)
    unpacked = ["items" in vars(batch.packed) for batch in old.past_weather]
    assert any(unpacked) and not any(unpacked[-6:])


def many(count, stem, **changes):
    zone = make_zone(FOG, 1, **changes)
    return tuple(replace(zone, id=f"{stem}{at}") for at in range(count))


def test_past_weather_does_not_count_toward_the_limit_nor_come_back_over_it():
    later = replace(make_campaign(zones=many(MOST_ZONES, "old", ends_hour=8)), clock_hour=9)
    full = zone_edits.with_generated(later, many(2, "new", starts_hour=9))
    assert (len(full.zones), len(PastZones(full.past_weather))) == (2, MOST_ZONES)
    with pytest.raises(Refusal, match="Delete some past weather"):
        with_clock(full, 6)


@pytest.mark.parametrize("map", ["Demo", "316²"])
def test_weekly_play_to_the_end_of_the_clock_stays_within_every_limit_of_the_reader(map):
    start = replace(campaign_on(map, 1), zones=())
    played, weeks = encode(weeks_of(start, 4)), MOST_HOURS / (7 * 24)

    def at_the_end(measure):
        return measure(played) + (measure(played) - measure(encode(weeks_of(start, 2)))) / 2 * weeks

    assert at_the_end(len) < json_text.MOST_BYTES
    assert at_the_end(json_text.count_values) < json_text.MOST_VALUES


def test_the_past_does_not_count_toward_the_limit_on_text(monkeypatch):
    campaign = weeks_of(campaign_on("Demo", 1), 8)
    size = len(encode(campaign))
    monkeypatch.setattr(json_text, "MOST_TEXT_BYTES", size // 2)
    assert decode(encode(campaign)).journal == campaign.journal
    wordy = replace(campaign, zones=many(size // 200, "live"))
    with pytest.raises(Refusal, match="over the limit"):
        encode(wordy)


def test_deleting_past_zones_by_number_leaves_the_others_even_with_the_same_id():
    first = with_clock(make_campaign(zones=many(3, "z", ends_hour=8)), 9)
    both = with_clock(replace(first, zones=many(2, "z", ends_hour=10)), 11)
    past = PastZones(both.past_weather)
    assert [(past.at(at).id, past.at(at).ends_hour) for at in (0, 1, 2, 4)] == [
        ("z1", 10),
        ("z0", 10),
        ("z2", 8),
        ("z0", 8),
    ]
    left = replace(both, past_weather=past.without([0, 1, 3]))
    assert ids(with_clock(left, 6).zones) == ["z0", "z2"]


def test_damaged_weather_is_refused_when_wanted_saved_as_it_is_and_can_be_deleted():
    later = with_clock(make_campaign(zones=many(2, "z", ends_hour=8)), 9)
    damaged = replace(later, past_weather=(replace(later.past_weather[0], packed=Packed(PastZone, "AAAA" * 200)),))
    assert decode(encode(damaged)) == damaged
    with pytest.raises(Refusal, match="damaged"):
        with_clock(damaged, 6)
    past = PastZones(damaged.past_weather)
    assert past.at(0) is None and past.without([0, 1]) == ()


def test_weather_brought_back_starts_now_and_leaves_the_past_alone():
    campaign = make_campaign("." * 20)
    later = with_clock(
        zone_edits.with_generated(campaign, generate_weather(campaign.map, "temperate", "winter", 1, 6, 3)), 500
    )
    old = past_zones(later)[0]
    back = zone_edits.brought_back(later, [old])
    new, grid = back.zones[-1], back.map.grid
    assert (new.starts_hour, new.ends_hour - 500) == (500, old.ends_hour - old.starts_hour)
    assert new.region_at(grid, 505 * 60) == old.region_at(grid, (old.starts_hour + 5) * 60)
    assert new.id != old.id and back.past_weather is later.past_weather


def test_the_last_voyage_stays_if_the_file_would_not_open_without_it():
    late = keep_result(flown(replace(make_campaign(crew=(ACE,)), clock_hour=MOST_HOURS)))
    with pytest.raises(Refusal, match="set the clock back"):
        archive.without_past_voyages(late, late.journal)


def test_the_longest_course_through_one_long_storm_stays_within_every_limit_of_the_reader():
    hexes, crew = 200, tuple(replace(ACE, name=f"Hand {at}", piloting=0) for at in range(8))
    storm = make_zone(STORM, *range(1, hexes))
    start = make_campaign("." * (hexes + 1), [storm], crew=crew, hull=10**6, fuel_oz=1000, night="fly", vtol=True)
    ended = flown(start)
    assert len(ended.voyage.track) > hexes and ended.voyage.hull_damage > hexes
    data, times = encode(ended), MOST_COURSE_HEXES / hexes
    assert len(data) * times < json_text.MOST_TEXT_BYTES
    assert json_text.count_values(data) * times < json_text.MOST_VALUES
    assert decode(encode(keep_result(ended))).journal[0].voyage == ended.voyage
