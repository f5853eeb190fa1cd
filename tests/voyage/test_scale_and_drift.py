"""Hexes of other sizes, and zones that drift along a bearing."""

import math
from dataclasses import replace
from fractions import Fraction

import pytest

from airship_gui.hexes.grid import LAYOUTS, Grid
from airship_gui.world.zones import Drift
from tests.builders import ACE, STORM, events, flown, make_campaign, make_zone, summary, vortex, wind


def scaled(miles, *arguments, **ship):
    campaign = make_campaign(*arguments, night="fly", crew=(ACE,), **ship)
    return replace(campaign, map=replace(campaign.map, hex_miles=miles))


@pytest.mark.parametrize(
    ("miles", "speed", "minutes", "hours_paid"),
    [(1, 60, 70, 2), (6, 70, 360, 6), (10, 70, 600, 10), (24, 40, 2520, 42), (60, 90, Fraction(2800), 47)],
)
def test_a_step_takes_600_times_the_miles_over_ground_speed(miles, speed, minutes, hours_paid):
    assert summary(flown(scaled(miles, "." * 8, speed=speed))) == ("arrived", minutes, 3 * hours_paid)


@pytest.mark.parametrize(("miles", "vortex_checks"), [(1, 2), (24, 16)])
def test_checks_on_entering_stay_one_a_hex_and_readings_one_an_hour(miles, vortex_checks):
    done = flown(scaled(miles, "...", [make_zone(STORM, 1, 2), make_zone(vortex(0), 1, 2)]))
    assert (len(events(done, "lightning")), len(events(done, "vortex"))) == (2, vortex_checks)


@pytest.mark.parametrize(("miles", "hours"), [(1, 24), (6, 24), (7, 28), (20, 80)])
def test_a_ship_is_stuck_after_24_hours_or_four_a_mile(miles, hours):
    done = flown(scaled(miles, "..", [make_zone(wind("strong", "head"), 1)], speed=30, buoyant=True))
    assert summary(done)[:2] == ("stuck", hours * 60)


def drifted(grid, toward, hours):
    (hex,) = make_zone(STORM, 40, row=40, drift=Drift(toward, 1)).region_at(grid, hours * 60)
    return hex


def test_due_east_stays_in_its_row_of_flat_topped_hexes():
    assert drifted(Grid(80, 80, "odd-q"), 90, 24) == (64, 40)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("toward", [0, 17, 45, 90, 135, 180, 222, 270, 359])
def test_a_zone_drifts_a_hex_at_a_time_along_its_bearing(layout, toward):
    grid = Grid(80, 80, layout)
    (x0, y0), width = grid.centre((40, 40)), math.dist(grid.centre((40, 40)), grid.centre((41, 40)))
    for hours in range(1, 25):
        hex = drifted(grid, toward, hours)
        assert (grid.distance((40, 40), hex), grid.distance(drifted(grid, toward, hours - 1), hex)) == (hours, 1)
        x, y = grid.centre(hex)
        off_the_line = (x - x0) * math.cos(math.radians(toward)) + (y - y0) * math.sin(math.radians(toward))
        ahead = (x - x0) * math.sin(math.radians(toward)) - (y - y0) * math.cos(math.radians(toward))
        assert abs(off_the_line) < 0.6 * width and ahead > 0
