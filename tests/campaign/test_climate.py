"""Weather that never runs out: the same however time passes, and never over what the GM did or the ships lived."""

import json
from dataclasses import replace

import pytest

from airship_gui.campaign import days_ahead
from airship_gui.campaign.archive import keep_result, with_clock, zones_during
from airship_gui.campaign.days_ahead import is_out_of_room, kept_up, with_climate, with_days_ahead
from airship_gui.campaign.edits import map_edits, zone_edits
from airship_gui.campaign.edits.kind_edits import delete_kind
from airship_gui.campaign.files.file_format import decode, encode
from airship_gui.campaign.players.view import players_campaign
from airship_gui.campaign.playing import play
from airship_gui.campaign.playing.rewinding import rewind
from airship_gui.errors import Refusal
from airship_gui.planning.plan import make_plan
from airship_gui.rules.calendar import DAY, Calendar, Month
from airship_gui.rules.dice import Dice
from airship_gui.rules.weather_kinds import Effect, WeatherCheck, WeatherKind
from airship_gui.voyage import actions
from airship_gui.world.climate import LINGERING_HOURS, SPELL_HOURS, Climate, Frequency, draw_spell
from airship_gui.world.ships import Wait
from tests.builders import ACE, STORM, acted, events, flown, log_text, make_campaign, make_map, make_zone

ASH = WeatherKind(kind="ash", name="Ashfall", speed=-10)
CLIMATE = Climate(name="temperate", seed=7, own=(Frequency("ash", 4),))
TWO_SEASONS = Calendar((Month("Sun", 20, "High Summer"), Month("Snow", 20, "Winter")))


def under(climate=CLIMATE, kind=ASH, calendar=Calendar(), **ship):
    campaign = make_campaign("." * 16, crew=(ACE,), hull=5000, **ship)
    return with_climate(replace(campaign, weather_kinds=(kind,), calendar=calendar), climate)


def weather(campaign, first_day, last_day):
    return zones_during(campaign, first_day * DAY, last_day * DAY)


def to_come(campaign):
    return [zone for zone in campaign.zones if zone.starts_hour > campaign.clock_hour + 24]


def waited(campaign, days):
    return acted(campaign, actions.hold, days * DAY)


def drawn(climate, spells, calendar=Calendar(), map=None):
    campaign = under()
    zones = (draw_spell(climate, spell, map or campaign.map, calendar, campaign.book.kinds) for spell in range(spells))
    return [zone for each in zones for zone in each]


def test_the_same_seed_gives_the_same_weather_however_time_passes():
    start = by_weeks = under()
    for _ in range(9):
        by_weeks = decode(encode(waited(by_weeks, 7)))
    hour = by_weeks.clock_hour
    expected = weather(by_weeks, 64, 74)
    assert len(expected) > 10
    for other in (
        waited(start, 63),
        with_clock(start, hour),
        with_clock(keep_result(flown(start)), hour),
        with_clock(with_clock(start, 24 * 150), hour),
        acted(start, actions.set_figure, "clock", hour * 60),
    ):
        assert weather(other, 64, 74) == expected
    assert weather(with_clock(under(replace(CLIMATE, seed=8)), hour), 64, 74) != expected
    assert weather(with_clock(by_weeks, 6), 0, 70) == weather(by_weeks, 0, 70)


def test_a_long_wait_meets_the_weather_of_every_day():
    check = WeatherCheck(skill="piloting", dc=99, fail=Effect(Dice(1, 4)))
    start = under(
        replace(CLIMATE, own=(Frequency("ash", 1),), hidden=True), replace(ASH, reaches_ground=True, check=check)
    )
    start = start.with_ship(start.ship.plotted([(8, 1), (9, 1)]))
    met, expected = [], []
    for campaign, clocks in ((start, met), (with_days_ahead(start, 60 * DAY), expected)):
        campaign = flown(waited(campaign, 50))
        clocks += [(line.state.clock, line.secrets) for line in campaign.voyage.log if line.event.sources]
    assert met == expected and any(clock > 30 * DAY and secrets for clock, secrets in met)


def test_a_plan_with_a_long_wait_has_weather_to_its_end():
    campaign = under(waits=(Wait((0, 0), 24 * 90),))
    plan = make_plan(campaign.state, campaign.world)
    assert plan.end.clock > 90 * DAY
    assert with_days_ahead(campaign, plan.end.clock) is campaign


def test_a_slow_ships_plan_has_weather_to_its_end():
    campaign = under(speed=5, buoyant=True, fuel_oz=3000)
    campaign = with_days_ahead(map_edits.with_scale(campaign, 30))
    plan = make_plan(campaign.state, campaign.world)
    assert with_days_ahead(campaign, plan.end.clock) is campaign
    assert max(zone.starts_hour for zone in campaign.zones) > 100 * 24


def test_a_rewind_flies_the_same_voyage_again():
    whole = flown(under(waits=(Wait((0, 0), 24 * 20),)))
    assert any(event.weathers for event in events(whole, "entered"))
    assert log_text(flown(rewind(whole, 0))) == log_text(whole)


def test_weather_follows_the_season_and_own_kinds_come_as_often_as_set():
    climate = replace(CLIMATE, own=(Frequency("ash", 2, "winter"),))
    zones = drawn(climate, 120, TWO_SEASONS)
    days = [zone.starts_hour // 24 % 40 for zone in zones if zone.weather.kind == "ash"]
    assert min(days) >= 20 and 75 <= len(days) <= 105
    sleet = [zone.starts_hour // 24 % 40 for zone in zones if zone.weather.kind == "icing"]
    assert sleet and min(sleet) >= 20


@pytest.mark.parametrize("miles", [1, 6, 60])
def test_no_weather_lingers_longer_than_is_looked_back(miles):
    map = replace(make_map(*["." * 220] * 30), hex_miles=miles)
    for zone in drawn(replace(CLIMATE, name="maritime"), 12, map=map):
        assert zone.ends_hour <= zone.starts_hour // SPELL_HOURS * SPELL_HOURS + SPELL_HOURS + LINGERING_HOURS


def test_a_change_of_climate_or_calendar_redraws_only_what_has_not_begun():
    before = waited(under(), 20)
    for after in (
        with_climate(before, replace(CLIMATE, name="arctic")),
        kept_up(before, replace(before, calendar=TWO_SEASONS)),
    ):
        assert weather(after, 0, 20.25) == weather(before, 0, 20.25)
        assert to_come(after) and not {zone.id for zone in to_come(after)} & {zone.id for zone in to_come(before)}
    removed = with_climate(before, None)
    assert weather(removed, 0, 20.25) == weather(before, 0, 20.25) and not to_come(removed)


def test_days_that_a_kept_voyage_lived_are_not_redrawn_when_the_clock_is_set_back():
    lived = keep_result(waited(under(), 10))
    changed = with_climate(with_clock(lived, 6), replace(CLIMATE, name="arid"))
    assert weather(changed, 0, 10) == weather(lived, 0, 10)


def test_setting_the_clock_back_before_the_climate_began_finds_weather():
    late = with_climate(with_clock(with_climate(under(), None), 2400), CLIMATE)
    assert weather(with_clock(late, 6), 0, 10) == weather(under(), 0, 10)


@pytest.mark.parametrize("days", [0, 5])
def test_what_the_gm_edited_deleted_or_erased_stays_so(days):
    campaign = with_clock(under(), 6 + 24 * days)
    edited, deleted, erased, *rest = (zone for zone in to_come(campaign) if zone.weather.kind != "ash")
    campaign = map_edits.delete(zone_edits.with_zone(campaign, replace(edited, name="Mine")), deleted.id)
    campaign = zone_edits.erase(campaign, erased.runs, 0, only=erased.id)
    for climate in (replace(CLIMATE, name="arid"), replace(CLIMATE, own=())):
        campaign = decode(encode(with_climate(campaign, climate)))
    campaign = with_clock(with_clock(campaign, 2000), 6)
    assert [zone.name for zone in campaign.zones if zone.id in (edited.id, deleted.id, erased.id)] == ["Mine"]
    assert set(rest) <= set(campaign.zones)


def test_painted_and_generated_weather_win_over_the_climate():
    campaign = zone_edits.with_zone(under(), painted := make_zone(STORM, 3))
    campaign = zone_edits.with_generated(campaign, [make_zone(STORM, 4, name="Asked for", generated=True)])
    assert [zone.name for zone in with_clock(campaign, 2000).zones[-2:]] == ["Asked for", painted.name]


def test_a_hidden_climate_shows_the_players_nothing():
    shown = with_clock(under(), 100)
    assert players_campaign(shown).zones and players_campaign(shown).climate is None
    hidden = with_climate(shown, replace(CLIMATE, hidden=True))
    assert not players_campaign(hidden).zones and not players_campaign(waited(hidden, 30)).zones


def test_years_leave_few_zones_in_force_and_a_leap_draws_nothing_between():
    assert len(waited(under(), 200).zones) < 80
    assert sum(batch.count for batch in with_clock(under(), 900_000).past_weather) < 150
    with pytest.raises(Refusal, match="at most 366 days"):
        waited(under(), 400)


def test_the_limit_on_zones_stops_the_climate_until_there_is_room(monkeypatch):
    start = under()
    with monkeypatch.context() as patch:
        patch.setattr(days_ahead, "MOST_ZONES", 305)
        full = with_days_ahead(start.with_ship(start.ship.plotted([(0, 0), (5, 0)], waits=[Wait((0, 0), 1000)])))
        assert is_out_of_room(full) and full.zones == start.zones
        assert play.run(full, "end").campaign.voyage.state.outcome
    assert weather(with_days_ahead(full), 0, 50) == weather(with_days_ahead(start, 50 * DAY), 0, 50)


def test_a_deleted_kind_comes_no_more():
    campaign = decode(encode(with_clock(delete_kind(under(), "ash"), 1000)))
    assert campaign.zones and all(zone.weather.kind != "ash" for zone in campaign.zones)


def written(**climate):
    tree = json.loads(encode(with_climate(under(), None)))
    return json.dumps(tree | {"climate": {"name": "temperate", "seed": 7} | climate}).encode()


def test_a_climate_written_by_hand_has_its_weather_on_opening():
    assert weather(decode(written(own=[{"kind": "ash", "every_days": 4}])), 8, 14) == weather(under(), 8, 14)


@pytest.mark.parametrize(
    ("climate", "complaint"),
    [
        ({"name": "balmy"}, "“balmy” is not a climate"),
        ({"season": "wet"}, "“wet” is not a season"),
        ({"own": [{"kind": "sand", "every_days": 2}]}, r"climate.own\[0\].kind"),
        ({"own": [{"kind": "ash", "every_days": 0}]}, "every_days"),
    ],
)
def test_nonsense_in_a_file_is_refused(climate, complaint):
    with pytest.raises(Refusal, match=complaint):
        decode(written(**climate))


def test_the_spell_that_is_prepared_is_the_next_that_play_draws():
    start = under()
    spell = days_ahead.next_spell(start)
    assert start.climate.has_drawn(spell - 1) and not start.climate.has_drawn(spell)
    assert waited(start, 3).climate.drawn[-1][1] == spell
