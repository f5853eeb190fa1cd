"""Painting and editing on the map."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint

from airship_gui.hexes.grid import LAYOUTS
from airship_gui.hexes.region import Region
from airship_gui.rules.maneuvers import Orders, Runway
from airship_gui.rules.weather import Weather
from airship_gui.world.zones import Drift
from tests.builders import STORM, make_campaign, make_field, make_map, make_ship, make_zone
from tests.ui.driver import LEFT, RIGHT, SHIFT


def field_of(layout="odd-r", **parts):
    land = make_map(*["........~~~~"] * 9, layout=layout)
    return replace(make_campaign(), map=land, ships=(make_ship((0, 4), (7, 4)),), **parts)


@pytest.fixture
def gm(start):
    gm = start(field_of())
    gm.press("Ctrl+0")
    return gm


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_stroke_paints_what_the_brush_covers_as_one_undo_step(start, layout):
    gm = start(field_of(layout))
    before, grid = gm.campaign, gm.campaign.map.grid
    gm.press("Ctrl+0", "T")
    gm.push("Forest")
    gm.drag((2, 2), (5, 2))
    painted = {
        (column, row) for column in range(12) for row in range(9) if gm.campaign.map.terrain[column, row] == "forest"
    }
    assert {*grid.within((2, 2), 1), *grid.within((5, 2), 1), (3, 2), (4, 2)} <= painted
    assert all(min(grid.distance(hex, (column, 2)) for column in range(2, 6)) <= 2 for hex in painted)
    assert gm.window.commands["undo"].iconText() == "Undo: Paint forest"
    gm.press("Ctrl+Z")
    assert gm.campaign is before and not gm.window.isWindowModified()
    gm.press("Ctrl+Shift+Z")
    assert gm.campaign.map.terrain[3, 2] == "forest" and gm.window.isWindowModified()


def test_fill_replaces_one_patch_of_terrain(gm):
    gm.press("T")
    gm.push("Ice")
    gm.push("Fill")
    gm.click_hex((9, 3))
    assert gm.campaign.map.terrain.counts() == {"plains": 72, "ice": 36}


def test_the_brush_adds_to_its_zone_until_the_weather_changes_or_esc(gm):
    gm.press("W")
    gm.click_hex((2, 2))
    gm.click_hex((6, 6))
    assert [len(zone.runs) for zone in gm.campaign.zones] == [14]
    gm.press("Esc")
    gm.click_hex((9, 2))
    gm.push("Wind")
    gm.pick(gm.named("Wind strength"), "Strong")
    gm.pick(gm.named("Wind direction"), "From NW")
    gm.click_hex((2, 2))
    gm.push("Vortex")
    gm.pick(gm.named("EF number"), "EF3")
    gm.click_hex((2, 2))
    weathers = [STORM, STORM, Weather("wind", "strong", 315), Weather("vortex", ef=3)]
    assert [zone.weather for zone in gm.campaign.zones] == weathers
    gm.hover((2, 2))
    assert gm.window.status.readout.text().endswith("strong wind from NW · thunderstorm · vortex EF3")


def test_lasso_then_shift_erase_then_the_eraser(gm):
    gm.press("W")
    gm.push("Lasso")
    gm.drag((1, 1), (7, 1), (7, 7), (1, 7))
    (zone,) = gm.campaign.zones
    assert all((column, row) in zone.runs for column in range(3, 7) for row in range(2, 7)) and (9, 4) not in zone.runs
    gm.push("Brush")
    gm.drag((4, 4), (4, 4), modifiers=SHIFT)
    assert len(gm.campaign.zones[0].runs) == len(zone.runs) - 7
    gm.push("Erase")
    gm.push("Fill")
    gm.click_hex((3, 2))
    assert gm.campaign.zones == ()


def test_weather_fills_a_ring_of_its_own_zone_or_else_the_terrain(start):
    grid = field_of().map.grid
    ring = Region.of(hex for hex in grid.within((4, 4), 3) if grid.distance(hex, (4, 4)) == 3)
    gm = start(field_of(zones=(replace(make_zone(STORM, 0), runs=ring),)))
    gm.press("Ctrl+0", "W")
    gm.click_row(gm.named("Zones"), 0)
    gm.push("Fill")
    gm.click_hex((4, 4))
    assert set(gm.campaign.zones[0].runs) == set(grid.within((4, 4), 3))
    gm.push("Fog")
    gm.click_hex((10, 1))
    assert len(gm.campaign.zones[1].runs) == 36


def test_painting_a_drifting_zone_lands_under_the_pointer(start):
    zone = make_zone(STORM, 0, row=2, drift=Drift(90, 2))
    gm = start(field_of(zones=(zone,)))
    gm.press("Ctrl+0")
    gm.click_hex((3, 2))
    assert gm.session.scene.selected == zone.id
    gm.press("W")
    gm.click_hex((6, 6))
    assert gm.campaign.forecast.sky((6, 6), gm.campaign.clock).weathers == (STORM,)
    assert (3, 6) in gm.campaign.zones[0].runs


def test_zones_are_moved_reordered_hidden_edited_and_deleted(start):
    low, high = make_zone(Weather("fog"), 2, 3, row=2), make_zone(Weather("cloudy"), 3, row=2)
    gm = start(field_of(zones=(low, high)))
    gm.press("Ctrl+0")
    gm.click_hex((2, 2))
    gm.press("Ctrl+Up")
    assert gm.campaign.forecast.sky((3, 2), 0).weathers == (Weather("fog"),)
    gm.drag((2, 2), (4, 6))
    assert set(gm.campaign.zones[1].runs) == {(4, 6), (5, 6)}
    gm.click_row(gm.named("Zones"), 0, switch=True)
    assert gm.campaign.zones[1].hidden
    gm.press("F2")
    dialog = gm.dialog
    gm.fill(dialog.name, "Sea fret")
    gm.pick(dialog.toward, "Toward E")
    gm.click(dialog.will_end)
    gm.fill(dialog.ends.hour, 0)
    gm.push("OK")
    assert "should end after it starts" in gm.words(dialog)
    gm.fill(dialog.ends.hour, 20)
    gm.push("OK")
    zone, grid = gm.campaign.zones[1], gm.campaign.map.grid
    assert (zone.name, zone.ends_hour, zone.drift) == ("Sea fret", 20, Drift(90, 3))
    assert set(zone.region_at(grid, 6 * 60)) == {(4, 6), (5, 6)}, "a new drift does not make it jump"
    assert set(zone.region_at(grid, 9 * 60)) == {(5, 6), (6, 6)}
    gm.press("Del")
    assert gm.campaign.zones == (high,)


def test_waypoints_are_added_dragged_inserted_and_deleted_with_the_plan_following(gm):
    def waypoints():
        return gm.campaign.ship.waypoints

    gm.press("C")
    gm.click_hex((7, 0))
    assert waypoints() == ((0, 4), (7, 4), (7, 0))
    gm.drag((7, 0), (7, 2))
    assert waypoints() == ((0, 4), (7, 4), (7, 2))
    assert (gm.session.plan.miles, gm.session.plan.minutes, gm.session.plan.fuel_oz) == (54, 540, 27)
    gm.drag((3, 4), (3, 6))
    assert waypoints() == ((0, 4), (3, 6), (7, 4), (7, 2))
    gm.click_hex((7, 4), RIGHT)
    gm.press("Down", "Return")
    assert waypoints() == ((0, 4), (3, 6), (7, 2))
    gm.hover((3, 6))
    gm.press("Del")
    assert waypoints() == ((0, 4), (7, 2))


def test_a_waypoint_at_a_field_becomes_a_fuel_stop(start):
    gm = start(
        replace(field_of(airfields=(make_field(3, row=4),)), ships=(make_ship((0, 4), (3, 4), (7, 4), fuel_oz=12),))
    )
    assert gm.session.plan.outcome == "forced_down"
    gm.press("C")
    gm.click_row(gm.named("Waypoints"), 1, switch=True)
    assert gm.campaign.ship.course.stops == ((3, 4),) and gm.session.plan.outcome == "arrived"


def test_a_drag_in_mid_voyage_logs_one_new_course_and_leaves_the_ship(gm):
    gm.hurry()
    gm.fly("N")
    gm.press("C")
    gm.drag((7, 4), (7, 2), (5, 1))
    assert gm.campaign.ship.waypoints == ((1, 4), (5, 1))
    assert sum(line.startswith("New course") for line in gm.log) == 1
    gm.hover((1, 4))
    gm.press("Del")
    assert gm.toast == "That is where the ship is now."


def test_an_airfield_is_added_judged_and_given_orders(gm):
    gm.press("A")
    gm.click_hex((7, 4))
    dialog = gm.dialog
    gm.type("The Abbey")
    gm.fill(dialog.runways.editors[0].length, 320)
    assert "takeoff normal, landing short" in gm.words(dialog)
    gm.push("Add a runway")
    gm.push("OK")
    (airfield,) = gm.campaign.airfields
    assert (airfield.name, airfield.runways) == ("The Abbey", (Runway(320, 90), Runway(600)))
    assert gm.canvas.scene.inset.runway.length_ft == 600
    gm.click_row(gm.named("Runways"), 0)
    assert gm.canvas.scene.inset.footer == "Each try: 25% land · 50% go around · 25% crash"
    gm.pick(gm.named("Hazard"), "Rough runway")
    gm.pick(gm.named("Runway"), "320")
    gm.push("Short-field, under duress")
    assert gm.campaign.ship.course.landing == Orders(None, "rough_runway", True, 0)


def test_a_drawn_clearing_becomes_the_runway(gm, qtbot):
    gm.press("A")
    gm.click_hex((7, 4))
    dialog = gm.dialog
    qtbot.mouseClick(dialog.tabs.tabBar(), LEFT, pos=dialog.tabs.tabBar().tabRect(1).center())
    for corner in ((-175, -30), (175, -30), (175, 30), (-175, 30)):
        qtbot.mouseClick(dialog.clearing.pad, LEFT, pos=dialog.clearing.pad.to_screen(corner).toPoint())
    gm.push("OK")
    inset = gm.canvas.scene.inset
    assert gm.campaign.airfields[0].runways == ()
    assert (inset.runway.length_ft, inset.runway.heading, len(inset.clearing)) == (350, 90, 4)


def test_a_click_on_the_inset_draws_a_clearing_there_and_not_on_the_map_beneath(start, qtbot):
    gm = start(field_of(airfields=(make_field(1, 100, row=1),)))
    gm.press("Ctrl+0", "A")
    gm.click_hex((1, 1))
    qtbot.mouseClick(gm.canvas, LEFT, pos=gm.canvas.rect().bottomRight() - QPoint(90, 90))
    pad = gm.named("Clearing outline")
    for corner in ((-30, -210), (30, -210), (30, 210), (-30, 210)):
        qtbot.mouseClick(pad, LEFT, pos=pad.to_screen(corner).toPoint())
    gm.push("Done")
    assert len(gm.campaign.airfields) == 1 and gm.canvas.scene.inset.runway == Runway(420, 0)


def test_airfields_cannot_share_a_hex(start):
    gm = start(field_of(airfields=(make_field(2, row=2), make_field(3, row=2))))
    gm.press("Ctrl+0")
    gm.click_hex((2, 2))
    gm.drag((2, 2), (3, 2))
    assert gm.toast == "Field 3 is already in that hex." and gm.campaign.airfields[0].hex == (2, 2)


def test_places_notes_and_rivers(gm):
    gm.press("P")
    gm.click_hex((2, 2))
    gm.enter("Millford")
    gm.push("Note")
    gm.click_hex((2, 4))
    gm.type("Griffons")
    gm.push("OK")
    gm.push("River")
    gm.drag((0, 6), (6, 6))
    gm.push("Erase")
    gm.click_hex((3, 6))
    map = gm.campaign.map
    assert [(place.name, place.hex) for place in map.places] == [("Millford", (2, 2))]
    assert [way.hexes for way in map.ways] == [((0, 6), (1, 6), (2, 6)), ((4, 6), (5, 6), (6, 6))]
    gm.hurry()
    gm.fly()
    assert gm.words(gm.card).startswith("A note in 0305\nGriffons\n")
    gm.answer()
    assert gm.campaign.voyage.state.outcome == "arrived"


def test_fog_and_no_fly_brushes(gm):
    gm.press("R")
    gm.click_hex((6, 6))
    assert gm.campaign.fog.enabled and len(gm.campaign.fog.revealed) == 7
    gm.press("X")
    gm.click_hex((3, 4))
    assert len(gm.campaign.route_limits.no_fly) == 7 and gm.canvas.scene.no_fly
    gm.push("Allow everywhere")
    assert not gm.campaign.route_limits.no_fly
