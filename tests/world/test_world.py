"""Ships, the map, and the look-ups that the engine makes of them."""

import pickle
from dataclasses import replace

import numpy as np
import pytest

from airship_gui.hexes.region import Region
from airship_gui.rules.maneuvers import Orders, Runway
from airship_gui.rules.rulebook import Rules
from airship_gui.world.hex_map import Numbering
from airship_gui.world.ships import Person
from airship_gui.world.terrain import TERRAIN_CODES, Terrain
from tests.builders import STORM, make_campaign, make_field, make_map, make_ship, make_zone, wind


def test_the_first_pilot_flies_and_the_best_caster_casts():
    crew = Person("A", 100, arcana=-1), Person("B", 100, piloting=0), Person("C", 60, piloting=9, arcana=2)
    ship = make_ship(crew=crew, cargo_lb=40)
    assert (ship.pilot.name, ship.caster.name, ship.mechanic) == ("B", "C", None)
    assert [replace(ship, allowance_lb=lb).airspeed(Rules().book).total for lb in (None, 0, 300)] == [50, 30, 60]


def test_damage_and_burnt_fuel_do_not_shrink_a_ship():
    worn = replace(make_ship(), hull=1, fuel_oz=0)
    assert (worn.full_hull, worn.full_tank) == (200, 300)
    with pytest.raises(ValueError, match="max_hull"):
        replace(worn, hull=201)


def test_a_new_course_keeps_only_the_stops_and_orders_that_still_fit():
    ship, orders = make_ship((0, 0), (1, 0), (2, 0), (3, 0), stops=((1, 0), (2, 0))), Orders(speed=50)
    ship = replace(ship, course=replace(ship.course, takeoff=orders, landing=orders))
    course = ship.plotted([(0, 0), (2, 0), (1, 0)]).course
    assert (course.stops, course.takeoff, course.landing) == (((2, 0),), orders, Orders())
    assert replace(ship, hex=(5, 5)).waypoints[:2] == ((5, 5), (0, 0))


@pytest.mark.parametrize("preset", ["combined", "5e", "modern"])
def test_some_ground_bars_every_ship_unless_it_has_an_airfield(preset):
    world = make_campaign(".nsf^~~", airfields=[make_field(6)], rules=Rules(preset), vtol=True).world
    for kind in ("takeoff", "landing"):
        assert [column for column in range(7) if not world.approach(kind, (column, 0), 0, 60)] == [3, 4, 5]


def test_open_ground_follows_the_terrain():
    world = make_campaign(".ns").world
    assert [world.approach("landing", (column, 0), 0, 60).routine.total for column in range(3)] == [10, 15, 20]


def test_the_gm_may_order_a_legal_runway_and_a_speed_that_the_ship_has():
    field = make_field(0, runways=(Runway(900, 90), Runway(900, 0), Runway(10, 0)))
    world = make_campaign(zones=[make_zone(wind("strong", 0), 0)], airfields=[field]).world
    ways = [world.approach("takeoff", (0, 0), 0, 60, Orders(90, runway=runway)) for runway in (None, 0, 2, 7)]
    assert [field.runways.index(way.runway) for way in ways] == [1, 0, 1, 1]
    assert {way.speed for way in ways} == {60}


def test_an_easy_camp_needs_a_normal_landing_and_quiet_weather():
    zones = [make_zone(STORM, 1), make_zone(wind("strong", 0), 0)]
    world = make_campaign("..~..", zones, [make_field(3, 399), make_field(4, 400)]).world
    assert [world.is_easy_camp((column, 0), 0) for column in range(5)] == [True, False, False, False, True]
    assert pickle.loads(pickle.dumps(world)).path == world.path


def test_painting_terrain_makes_a_new_map_that_shares_untouched_chunks():
    before = Terrain.filled(130, 70, "plains")
    after = before.painted(Region.of_runs([(69, 60, 200), (70, 0, 5)]), "water")
    expected = np.full((70, 130), TERRAIN_CODES["plains"])
    expected[69, 60:] = TERRAIN_CODES["water"]
    assert after == Terrain.of(expected) and after.counts() == {"plains": 9030, "water": 70}
    assert (before[64, 69], after[64, 69]) == ("plains", "water")
    assert after.chunks[0, 0] is before.chunks[0, 0] and after.painted(Region.of([(64, 69)]), "water") is after
    assert (after.window(128, 68, 3, 3, outside=99)[:2, :2] == expected[68:, 128:]).all()


def test_hexes_are_labelled_as_the_map_numbers_them():
    small = make_map("...", "...")
    assert (small.label((0, 0)), make_map("." * 100).label((99, 0))) == ("0101", "100001")
    assert replace(small, numbering=Numbering(-1, 10, ".", row_first=True)).label((0, 1)) == "11.-01"
