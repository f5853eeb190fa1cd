"""Grid math, checked against plain geometry on the plane."""

import math
import random
from itertools import pairwise, product

import pytest

from airship_gui.hexes.grid import LAYOUTS, Grid


@pytest.fixture(params=LAYOUTS)
def grid(request):
    return Grid(7, 6, request.param)


def every_hex(grid):
    return list(product(range(grid.columns), range(grid.rows)))


@pytest.mark.parametrize(
    ("layout", "diagonals"),
    [
        ("odd-q", {(1, 1), (3, 1)}),
        ("even-q", {(1, 3), (3, 3)}),
        ("odd-r", {(1, 1), (1, 3)}),
        ("even-r", {(3, 1), (3, 3)}),
    ],
)
def test_each_layout_shifts_the_lines_that_it_names(layout, diagonals):
    assert set(Grid(5, 5, layout).neighbours((2, 2))) == {(2, 1), (2, 3), (1, 2), (3, 2)} | diagonals


def test_a_neighbour_lies_one_unit_away_on_its_heading(grid):
    for hex in every_hex(grid):
        for near in grid.neighbours(hex):
            (x, y), heading = grid.centre(hex), math.radians(grid.heading(hex, near))
            assert grid.centre(near) == pytest.approx((x + math.sin(heading), y - math.cos(heading)))


def test_a_line_takes_the_nearest_hex_with_ties_to_the_lower_row_then_column(grid):
    centres = {hex: grid.centre(hex) for hex in every_hex(grid)}
    for start, end in product(list(centres)[::5], centres):
        (x0, y0), (x1, y1), steps = centres[start], centres[end], max(1, grid.distance(start, end))
        for step, hex in enumerate(grid.line(start, end)):
            point = x0 + (x1 - x0) * step / steps, y0 + (y1 - y0) * step / steps
            assert hex == min(centres, key=lambda each: (round(math.dist(centres[each], point), 6), each[::-1]))
        assert grid.line(start, end) == grid.line(end, start)[::-1]


def test_waypoints_along_a_path_give_that_path_again(grid):
    dice = random.Random(1)
    for _ in range(50):
        path = grid.path(dice.choices(every_hex(grid), k=5))
        assert all(after in grid.neighbours(before) for before, after in pairwise(path))
        assert grid.path(grid.waypoints_along(path)) == path


def test_a_long_straight_path_needs_only_its_ends():
    grid = Grid(2000, 1, "odd-r")
    assert grid.waypoints_along(grid.line((0, 0), (1999, 0))) == ((0, 0), (1999, 0))


@pytest.mark.parametrize(
    ("layout", "bearing", "heading"),
    [
        ("odd-q", 29, 0),
        ("odd-q", 30, 60),
        ("odd-q", 330, 0),
        ("odd-r", 0, 30),
        ("odd-r", 359, 330),
        ("odd-r", 180, 210),
    ],
)
def test_the_nearest_heading_is_clockwise_on_a_tie(layout, bearing, heading):
    assert Grid(1, 1, layout).nearest_heading(bearing) == heading


def test_points_just_inside_a_hexs_corners_are_in_it_and_in_bounds(grid):
    left, top, right, bottom = grid.bounds
    for hex, (dx, dy) in product(every_hex(grid), grid.corners):
        x, y = grid.centre(hex)[0] + dx * 0.99, grid.centre(hex)[1] + dy * 0.99
        assert grid.hex_at((x, y)) == hex
        assert left < x < right and top < y < bottom
