import numpy as np
import pytest
from PySide6.QtCore import QPointF

from airship_gui.drawing.map_painter import hexes_outline
from airship_gui.drawing.outlines import Lattice, box_over, region_loops
from airship_gui.drawing.viewport import Viewport
from airship_gui.hexes.grid import LAYOUTS, Grid
from airship_gui.hexes.region import NOWHERE, Region

pytestmark = pytest.mark.parametrize("layout", LAYOUTS)


def scattered(seed):
    return Region.of_mask(np.random.default_rng(seed).random((9, 11)) < 0.55, seed - 3, 2 - seed)


@pytest.mark.parametrize("seed", range(4))
def test_an_outline_holds_exactly_its_hexes_holes_and_all(layout, seed):
    grid, region = Grid(9, 9, layout), scattered(seed)
    path = hexes_outline(grid, region)
    # Qt miscounts crossings on a line that is level with a corner.
    off_level = QPointF(0, 0.1)
    around = [(column, row) for column in range(-5, 14) for row in range(-4, 13)]
    assert {hex for hex in around if path.contains(QPointF(*grid.centre(hex)) + off_level)} == set(region)
    edges = region_loops(grid, region).edges
    assert np.hypot(*(edges[:, 2:] - edges[:, :2]).T) == pytest.approx(3**-0.5)


def test_nothing_has_no_outline(layout):
    assert hexes_outline(Grid(3, 3, layout), NOWHERE).isEmpty()


@pytest.mark.parametrize("shift", [(0, 0), (1, 0), (-3, 2), (2, -1)])
def test_a_lattice_finds_a_region_where_it_has_drifted_to(layout, shift):
    grid, region = Grid(9, 9, layout), scattered(1)
    moved = region.moved(grid, shift)
    lattice = Lattice(grid, moved.box)
    assert {grid.hex_at(point) for point in lattice.centres(*np.nonzero(lattice.of(region, shift)))} == set(moved)


def test_a_coarse_lattice_does_not_lose_a_thin_line(layout):
    line = Region.of((5, row) for row in range(40))
    assert Lattice(Grid(40, 40, layout), (0, 0, 40, 40), 4).of(line).sum() >= 9


def test_the_box_over_a_view_holds_the_hex_under_every_pixel(layout):
    grid, view = Grid(9, 9, layout), Viewport((3.3, -2.1), 17, 200, 120)
    left, top, width, height = box_over(grid, view.bounds())
    for x in range(0, 201, 10):
        for y in range(0, 121, 10):
            column, row = grid.hex_at(view.to_plane(QPointF(x, y)))
            assert left <= column < left + width and top <= row < top + height
