from dataclasses import replace

import pytest

from airship_gui.rules.rulebook import Rules
from airship_gui.world.loads import fit_to_fly
from airship_gui.world.ships import Person
from tests.builders import make_ship

BOOK = Rules().book


@pytest.mark.parametrize("cargo", [600, 777, 50_000])
def test_just_enough_cargo_is_left_behind(cargo):
    fixed = fit_to_fly(make_ship(cargo_lb=cargo), BOOK)
    one_more = replace(fixed, cargo_lb=fixed.cargo_lb + 1)
    assert one_more.airspeed(BOOK).total < BOOK.takeoff_speed <= fixed.airspeed(BOOK).total


def test_where_the_people_alone_are_too_heavy_the_allowance_rises():
    fixed = fit_to_fly(make_ship(crew=(Person("Ogre", 900),), cargo_lb=50), BOOK)
    assert (fixed.allowance_lb, fixed.cargo_lb, fixed.airspeed(BOOK).total) == (950, 50, 60)


@pytest.mark.parametrize("figures", [{}, {"speed": 10, "cargo_lb": 900}, {"buoyant": True, "cargo_lb": 900}])
def test_no_fix_is_offered_where_the_load_does_not_keep_the_ship_down(figures):
    assert fit_to_fly(make_ship(**figures), BOOK) is None
