"""The sky over a hex: layers, timing and drift."""

from fractions import Fraction
from itertools import product

import pytest

from airship_gui.campaign.consistency import check
from airship_gui.errors import Refusal
from airship_gui.hexes.grid import LAYOUTS, Grid
from airship_gui.rules.rulebook import Rules
from airship_gui.rules.weather import Weather
from airship_gui.world.zones import Drift, Forecast
from tests.builders import ICING, STORM, make_campaign, make_zone, vortex, wind

GRID = Grid(9, 9, "odd-r")
KINDS = Rules().book.kinds


def test_layers_add_up_and_the_latest_zone_wins_its_layer():
    weathers = [Weather("fog"), wind("strong", 0), STORM, Weather("clear"), wind("weak", 90), ICING]
    zones = [make_zone(weather, 1, id=str(at)) for at, weather in enumerate(weathers)]
    sky = Forecast(GRID, zones, KINDS).sky((1, 0), 0)
    assert sky.weathers == (Weather("clear"), wind("weak", 90), ICING, STORM)
    assert sky.sources(wind("weak", 90), vortex(0), ICING) == ("4", "5")
    assert Forecast(GRID, zones, KINDS).sky((2, 0), 0).weathers == ()


def test_a_zone_holds_from_its_start_up_to_but_not_including_its_end():
    zone = make_zone(STORM, 1, starts_hour=Fraction(15, 2), ends_hour=9)
    forecast, instant = Forecast(GRID, [zone], KINDS), Fraction(1, 10**9)
    clocks = (450 - instant, 450, 540 - instant, 540)
    assert [bool(forecast.sky((1, 0), clock).weathers) for clock in clocks] == [False, True, True, False]
    assert [zone.holds_at(clock) for clock in clocks] == [False, True, True, False]


def test_a_zone_drifts_a_whole_hex_at_a_time_from_its_start():
    forecast = Forecast(GRID, [make_zone(STORM, 6, starts_hour=5, drift=Drift(270, 2))], KINDS)
    for clock, column in {300: 6, 419: 6, 420: 5, 539: 5, 540: 4}.items():
        assert [at for at in range(9) if forecast.sky((at, 0), clock).weathers] == [column]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_drifting_zone_acts_where_it_is_drawn(layout):
    grid = Grid(9, 9, layout)
    for bearing, hours in product(range(0, 360, 45), (1, 2)):
        zone = make_zone(STORM, 3, 4, 5, row=4, drift=Drift(bearing, 1))
        forecast = Forecast(grid, [zone], KINDS)
        stormy = {hex for hex in product(range(9), repeat=2) if forecast.sky(hex, hours * 60).weathers}
        assert stormy == set(zone.region_at(grid, hours * 60))


def test_impossible_zones_and_weathers_are_rejected():
    with pytest.raises(ValueError, match="end after it starts"):
        make_zone(STORM, 1, starts_hour=3, ends_hour=3)
    with pytest.raises(Refusal, match="wind needs “from”"):
        check(make_campaign(zones=[make_zone(Weather("wind", "weak"), 1)]))
    with pytest.raises(Refusal, match="fog takes no “ef”"):
        check(make_campaign(zones=[make_zone(Weather("fog", ef=1), 1)]))
