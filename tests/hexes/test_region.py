"""Regions and the gestures that pick them, checked against Python's sets."""

import operator
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from airship_gui.hexes.areas import flood, lasso, stroke
from airship_gui.hexes.grid import LAYOUTS, Grid
from airship_gui.hexes.region import Region

HEXES = st.sets(st.tuples(st.integers(-6, 12), st.integers(-3, 3)), max_size=30)
seeded = settings(max_examples=40, derandomize=True, deadline=None, database=None)
every_layout = pytest.mark.parametrize("grid", [Grid(9, 8, layout) for layout in LAYOUTS], ids=LAYOUTS)


@seeded
@given(HEXES, HEXES)
def test_a_region_behaves_as_a_set(first, second):
    for combine in (operator.or_, operator.and_, operator.sub, operator.xor):
        region, hexes = combine(Region.of(first), Region.of(second)), combine(first, second)
        assert (set(region), len(region), region) == (hexes, len(hexes), Region.of_runs(region.runs()))
        assert all((hex in region) == (hex in hexes) for hex in first | second)


@seeded
@given(HEXES, st.sampled_from(LAYOUTS), st.tuples(st.integers(-3, 3), st.integers(-3, 3)))
def test_a_moved_region_keeps_its_shape(hexes, layout, by):
    grid = Grid(9, 9, layout)
    assert set(Region.of(hexes).moved(grid, by)) == {grid.moved(hex, by) for hex in hexes}


def test_an_edit_that_changes_nothing_gives_the_same_object():
    region = Region.of_runs([(0, 0, 5)])
    assert region | Region.of([(2, 0)]) is region
    assert region - Region.of([(2, 1)]) is region


@every_layout
@pytest.mark.parametrize("radius", [0, 1, 3])
def test_a_stroke_covers_the_map_within_its_radius(grid, radius):
    near = {hex for centre in grid.line((0, 1), (6, 7)) for hex in grid.within(centre, radius)}
    assert set(stroke(grid, (0, 1), (6, 7), radius)) == near


@every_layout
def test_a_lasso_takes_the_centres_inside_it(grid):
    centres = {hex: grid.centre(hex) for hex in product(range(9), range(8))}
    inside = {hex for hex, (x, y) in centres.items() if x < 3.2 and 1.2 < y < 4.2}
    assert set(lasso(grid, [(-5, 1.2), (3.2, 1.2), (3.2, 4.2), (-5, 4.2)])) == inside
    assert not lasso(grid, [(0, 0), (1, 1), (2, 2)])


@every_layout
def test_a_flood_spreads_through_neighbours_only(grid):
    alike = np.array([[(column * 7 + row * row) % 5 < 3 for column in range(9)] for row in range(8)])
    reached = [(0, 0)]
    for hex in reached:
        reached += [near for near in grid.neighbours(hex) if alike[near[::-1]] and near not in reached]
    assert set(flood(grid, alike, (0, 0))) == set(reached)
