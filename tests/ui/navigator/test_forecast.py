from dataclasses import replace

import pytest
from PySide6.QtGui import QColor

from airship_gui.campaign.edits.ship_edits import plot
from airship_gui.rules.calendar import DAY
from airship_gui.rules.rulebook import Rules
from airship_gui.ui.navigator.strip import Strip
from airship_gui.ui.navigator.timeline import Scale
from tests.builders import START, STORM, make_campaign, make_field, make_zone, painted, wind
from tests.ui.navigator.desk import slide_to


def strip_of(gm):
    return gm.window.navigator.nav_log.forecast.strip


def test_dragging_shows_the_hour_with_the_ship_where_the_plan_puts_it(start):
    gm = start(make_campaign())
    before = gm.campaign
    slide_to(strip_of(gm), START + 90)
    scene, grid = gm.session.scene, before.map.grid
    assert scene.clock == START + 90 and gm.campaign is before
    assert scene.pose.position[0] == pytest.approx((grid.centre((1, 0))[0] + grid.centre((2, 0))[0]) / 2)
    assert (scene.pose.bearing, scene.pose.aloft) == (90, True)
    gm.push("Now")
    assert (gm.session.scene.clock, gm.session.scene.pose) == (None, None)


def test_a_camped_ship_is_shown_on_the_ground(start):
    gm = start(make_campaign("." * 15))
    slide_to(strip_of(gm), START + 18 * 60)
    assert gm.session.scene.pose[::2] == (gm.campaign.map.grid.centre((12, 0)), False)


def test_the_keys_step_through_days_with_no_ship_at_all(start):
    gm = start(replace(make_campaign(), ships=()))
    strip_of(gm).setFocus()
    gm.press("Right", "Right", "PgUp", "Left")
    assert (gm.session.scene.clock, gm.session.scene.pose) == (START + 7 * 60, None)
    gm.press("End")
    assert gm.session.scene.clock == START + 3 * DAY
    gm.press("Escape")
    assert gm.session.scene.clock is None


def test_the_forecast_reaches_the_last_timed_weather(start):
    gm = start(make_campaign(zones=[make_zone(STORM, 1, starts_hour=140, ends_hour=150)]))
    assert strip_of(gm).maximum() == 150 * 60


def test_an_edit_keeps_the_hour_and_moves_the_ship_but_flying_returns_to_now(start):
    gm = start(make_campaign())
    slide_to(strip_of(gm), START + 120)
    gm.session.edit("Shorten", plot(gm.campaign, [(0, 0), (1, 0)]))
    assert gm.session.scene.clock == START + 120
    assert gm.session.scene.pose.position == gm.campaign.map.grid.centre((1, 0))
    gm.push("Fly")
    assert (gm.session.scene.clock, gm.session.scene.pose) == (None, None)


def test_the_strip_is_coloured_where_the_trip_meets_weather(start):
    gm = start(make_campaign())
    strip = strip_of(gm)

    def stormy(minutes):
        return strip.grab().toImage().pixelColor(strip.x_at(START + minutes), 10) == QColor(
            Rules().book.kinds[STORM.kind].color
        )

    assert not stormy(70)
    gm.session.edit("Paint", painted(gm.campaign, make_zone(STORM, 2)))
    assert [stormy(minutes) for minutes in (50, 70, 110, 130)] == [False, True, True, False]
    assert strip.describe(START + 70) == "Day 1, 07:10 · 0301 · thunderstorm"


@pytest.mark.parametrize("trip", [0, 30, DAY, 400 * DAY])
def test_the_scale_maps_both_ways_and_its_ticks_keep_apart(trip):
    scale = Scale(START, START + trip, START + trip + 2 * DAY)
    for share in (0, 0.3, 0.72, 0.9, 1):
        assert scale.share_at(scale.clock_at(share)) == pytest.approx(share)
    assert 0 < len(list(scale.ticks(0.1))) <= 12


def test_the_runway_picker_reads_the_wind_at_the_hour_on_the_strip(start):
    gale = make_zone(wind("strong", "cross"), 3, starts_hour=12)
    gm = start(make_campaign(zones=[gale], airfields=(make_field(3, 900),)))
    gm.press("A")
    gm.click_hex((3, 0))
    assert "No crosswind" in gm.words()
    slide_to(gm.window.findChild(Strip), 13 * 60)
    assert "No crosswind" not in gm.words() and "rosswind" in gm.words()
