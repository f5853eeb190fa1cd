"""The sample ships."""

from dataclasses import replace

import pytest

from airship_gui.world.sample_ships import sample_ships
from tests.builders import flown, make_campaign


@pytest.mark.parametrize("ship", sample_ships(), ids=lambda ship: ship.name)
def test_each_is_called_an_invention_and_flies_with_its_crew_and_cargo(ship):
    assert "invention" in ship.description
    campaign = replace(make_campaign(), ships=(replace(ship, id="sample").plotted([(0, 0), (3, 0)]),))
    assert flown(campaign).voyage.state.outcome == "arrived"


def test_they_vary():
    ships = sample_ships()
    assert len({ship.size for ship in ships}) == 5
    assert len({ship.price_gp for ship in ships}) == len(ships)
    assert {(ship.vtol, ship.buoyant) for ship in ships} == {(False, False), (True, False), (False, True)}


def test_the_icarus_engine_burns_three_ounces_and_its_turbocharger_three_more():
    (icarus,) = (ship for ship in sample_ships() if "Icarus" in ship.description)
    assert (icarus.fuel_oz_per_hour, icarus.boost_oz(make_campaign().rules.book)) == (3, 3)


def test_one_carries_five_heavy_adventurers_and_their_gear_at_full_speed():
    ship = next(ship for ship in sample_ships() if ship.name == "Second Wind")
    laden = replace(ship, crew=tuple(replace(person, weight_lb=240) for person in ship.crew))
    assert (len(laden.crew), laden.airspeed(make_campaign().book).total) == (5, ship.speed)
