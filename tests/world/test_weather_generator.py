"""Generated weather: repeatable, true to its climate and season, and tied to the land."""

from collections import Counter
from dataclasses import replace

import pytest

from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.files.file_format import decode, encode
from airship_gui.errors import Refusal
from airship_gui.hexes.grid import LAYOUTS
from airship_gui.world.land_generator import generate_land
from airship_gui.world.weather_generator import CLIMATES, MOST_DAYS, MOST_GENERATED, SEASONS, generate_weather
from tests.builders import make_map

LAND = generate_land(50, 36, "odd-q", 1)


def months(climate, season, seeds=3, land=LAND):
    return [zone for seed in range(seeds) for zone in generate_weather(land, climate, season, seed, 6, 28)]


def kinds(climate, season):
    return Counter(zone.weather.kind for zone in months(climate, season))


def hexes_on_map(zone, hour, land=LAND):
    return [hex for hex in zone.region_at(land.grid, hour * 60) if land.grid.holds(hex)]


def test_a_seed_repeats_and_any_other_choice_differs():
    week = generate_weather(LAND, "temperate", "spring", 5, 6, 7)
    assert week == generate_weather(LAND, "temperate", "spring", 5, 6, 7)
    for other in (("temperate", "spring", 6), ("tropical", "spring", 5), ("temperate", "winter", 5)):
        assert week != generate_weather(LAND, *other, 6, 7)


def test_climates_and_seasons_bring_their_own_weather():
    tropical, arctic, arid = kinds("tropical", "summer"), kinds("arctic", "winter"), kinds("arid", "summer")
    assert tropical["icing"] == 0 < arctic["icing"]
    assert tropical["thunderstorm"] > 5 * arctic["thunderstorm"]
    assert arid["clear"] > 3 * arid["cloudy"]
    summer, winter = kinds("temperate", "summer"), kinds("temperate", "winter")
    assert winter["icing"] > 4 * summer["icing"]
    assert summer["thunderstorm"] > winter["thunderstorm"]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_fronts_come_in_from_off_the_map_with_their_wind_and_storm_inside_their_cloud(layout):
    land = replace(LAND, layout=layout)
    zones = generate_weather(land, "maritime", "autumn", 1, 6, 21)
    clouds = [zone for zone in zones if zone.weather.kind == "cloudy" and 6 < zone.starts_hour < 15 * 24]
    assert len(clouds) > 4
    for cloud in clouds:
        assert len(hexes_on_map(cloud, cloud.starts_hour, land)) < len(cloud.runs) / 10
        midway = (cloud.starts_hour + cloud.ends_hour) // 2
        assert len(hexes_on_map(cloud, midway, land)) > len(cloud.runs) / 3
        name = cloud.name.removesuffix("'s cloud")
        parts = [zone for zone in zones if name in zone.name and zone.weather.kind in ("wind", "thunderstorm")]
        assert parts
        for part in parts:
            assert not part.region_at(land.grid, midway * 60) - cloud.region_at(land.grid, midway * 60)


def test_fog_lies_on_damp_ground_in_the_morning_and_rime_on_the_heights():
    def is_near(hex, *names):
        return any(LAND.terrain[near] in names for near in LAND.grid.within(hex, 1))

    zones = months("temperate", "winter", seeds=1)
    fogs = [zone for zone in zones if zone.weather.kind == "fog"]
    rimes = [zone for zone in zones if zone.weather.kind == "icing" and not zone.drift]
    assert fogs
    assert rimes
    assert all(4 <= fog.starts_hour % 24 < fog.ends_hour % 24 <= 12 for fog in fogs)
    assert all(is_near(hex, "water", "swamp") for fog in fogs for hex in fog.runs)
    assert all(is_near(hex, "mountains", "volcano", "ice") for rime in rimes for hex in rime.runs)


def test_flat_dry_land_has_neither():
    zones = months("arctic", "winter", 1, make_map(*["." * 20] * 20))
    assert zones
    assert not [zone for zone in zones if zone.weather.kind in ("fog", "icing") and not zone.drift]


def test_vortices_are_rare_brief_and_born_in_a_storm():
    zones = months("tropical", "spring", seeds=4)
    storms = [zone for zone in zones if zone.weather.kind == "thunderstorm"]
    vortices = [zone for zone in zones if zone.weather.kind == "vortex"]
    assert 0 < len(vortices) < len(storms) / 2
    for vortex in vortices:
        born = vortex.starts_hour * 60
        assert vortex.ends_hour - vortex.starts_hour < 24
        assert any(storm.holds_at(born) and storm.region_at(LAND.grid, born) & vortex.runs for storm in storms)


@pytest.mark.parametrize("climate", CLIMATES)
@pytest.mark.parametrize("size", [(1, 1), (3, 90), (40, 30)])
def test_zones_are_named_fall_within_their_days_and_can_be_saved(climate, size):
    for days, (season, layout) in enumerate(zip(SEASONS, LAYOUTS, strict=True), 1):
        land = generate_land(*size, layout, days)
        zones = generate_weather(land, climate, season, days, 53, days)
        assert any(zone.holds_at(53 * 60) for zone in zones)
        assert all(zone.name and zone.runs and not zone.id for zone in zones)
        assert all(53 <= zone.starts_hour < zone.ends_hour <= 53 + 24 * days for zone in zones)
        opened = decode(encode(Campaign(map=land, zones=zones)))
        assert tuple(replace(zone, id="") for zone in opened.zones) == zones


def test_a_stormy_month_on_a_big_map_is_still_a_short_list_that_lasts_to_the_end():
    zones = generate_weather(generate_land(300, 300, "odd-r", 1), "maritime", "winter", 1, 0, MOST_DAYS)
    assert 40 < len(zones) <= MOST_GENERATED
    assert max(zone.starts_hour for zone in zones if zone.drift) > 24 * (MOST_DAYS - 6)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("lunar", "spring", 1, 6, 3), "not a climate"),
        (("arid", "monsoon", 1, 6, 3), "not a season"),
        (("arid", "spring", 1, 6, 0), "1 to 30 days"),
        (("arid", "spring", 1, 6, 10**9), "1 to 30 days"),
        (("arid", "spring", 1, 10**6, 3), "calendar"),
    ],
)
def test_what_cannot_be_generated_is_refused(arguments, cause):
    with pytest.raises(Refusal, match=cause):
        generate_weather(LAND, *arguments)


def test_morning_fog_lies_over_the_calendars_dawn():
    zones = generate_weather(LAND, "maritime", "autumn", 1, 0, 28, dawn_hour=14)
    assert {zone.starts_hour % 24 for zone in zones if zone.weather.kind == "fog"} == {12}
