"""The longest clear run in a clearing."""

import math

import pytest
import shapely

from airship_gui.rules.maneuvers import Runway
from airship_gui.world.airfields import Airfield, Clearing
from airship_gui.world.clearing import clear_runs

STRIP = ((0, 0), (500, 0), (500, 100), (0, 100))
ELL = ((0, 0), (600, 0), (600, 60), (80, 60), (80, 400), (0, 400))
BOW_TIE = ((0, 0), (800, 200), (800, 0), (0, 200))


def lengths(outline, width):
    return {run.heading: run.length_ft for run in clear_runs(outline, width)}


def test_a_rectangle_gives_its_sides_and_less_than_its_diagonal():
    runs = lengths(STRIP, 50)
    assert (runs[90], runs[0]) == (500, 100)
    # Slanting by 15°, the ship's width and its run together span the strip's 100 ft.
    slant = math.radians(15)
    assert runs[75] == runs[105] == math.floor((100 - 50 * math.cos(slant)) / math.sin(slant))


def test_a_ship_exactly_as_wide_fits_and_a_wider_one_does_not():
    assert (lengths(STRIP, 100)[90], lengths(STRIP, 101)[90]) == (500, 0)
    assert set(lengths(STRIP, 600).values()) == {0}


def test_an_l_shape_gives_each_arm_that_is_wide_enough():
    assert (lengths(ELL, 50)[90], lengths(ELL, 50)[0]) == (600, 400)
    assert (lengths(ELL, 70)[90], lengths(ELL, 70)[0]) == (80, 400)


def test_no_run_passes_where_an_outline_crosses_itself():
    assert lengths(BOW_TIE, 50)[90] == 300


@pytest.mark.parametrize("outline", [((0, 0), (100, 100), (300, 300)), ((5, 5),) * 3])
def test_an_outline_with_no_area_has_no_run(outline):
    assert set(lengths(outline, 10).values()) == {0}


@pytest.mark.parametrize("outline", [STRIP, ELL, ELL[::-1], BOW_TIE])
def test_every_run_lies_inside_the_clearing_on_its_heading(outline):
    field = shapely.make_valid(shapely.Polygon(outline)).buffer(0.01)
    for heading, length, start, end in clear_runs(outline, 40):
        along = math.sin(math.radians(heading)), -math.cos(math.radians(heading))
        assert (end[0] - start[0], end[1] - start[1]) == pytest.approx([length * part for part in along], abs=1)
        assert field.contains(shapely.LineString([start, end]).buffer(20, cap_style="flat"))


def test_a_clearings_runs_follow_the_built_runways():
    field = Airfield(name="Glade", hex=(0, 0), runways=(Runway(90),), clearing=Clearing(STRIP, ("muddy",)))
    assert field.runways_for(50)[0] == Runway(90)
    assert Runway(500, 90, ("muddy",)) in field.runways_for(50)
    with pytest.raises(ValueError, match="a runway or a clearing"):
        Airfield(name="Nothing", hex=(0, 0))
