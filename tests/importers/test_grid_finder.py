import numpy as np
import pytest
from scipy import ndimage

from airship_gui.importers.pictures.grid_finder import find_grid
from tests.importers.pictures import error, land, pixels_of, placed, print_grid, whole

SIZE = 600, 440


@pytest.mark.parametrize(
    ("layout", "steps", "alpha", "jpeg"),
    [
        ("odd-q", (43.7, 50.2), 25, 60),
        ("odd-r", (61.3, 47.9), 60, 30),
        ("odd-q", (14.1, 15.6), 120, None),
        ("even-r", (120.5, 110.0), 200, None),
    ],
)
def test_a_cropped_grid_is_found_and_covered(layout, steps, alpha, jpeg):
    true = whole(SIZE, layout, *steps)
    found = find_grid(pixels_of(print_grid(land(SIZE), true, alpha=alpha), jpeg))
    assert error(found, true) < 1.5
    assert found.grid.holds(found.hex_at((steps[0], steps[1])))
    assert found.grid.holds(found.hex_at((SIZE[0] - steps[0], SIZE[1] - steps[1])))


@pytest.mark.parametrize("layout", ["odd-q", "even-q", "odd-r", "even-r"])
def test_a_sparse_grid_in_a_margin_keeps_its_own_size_and_stagger(layout):
    true = placed(9, 6, layout, 85, 80, 53, 55)
    image = print_grid(land(SIZE), true, 3, 255, keep=lambda hex: not (2 < hex[0] < 7 and 0 < hex[1] < 5))
    found = find_grid(pixels_of(image))
    assert found.grid == true.grid
    assert error(found, true) < 1.5


def test_the_finer_of_two_grids_is_taken():
    fine = whole(SIZE, "odd-q", 26, 30)
    image = print_grid(print_grid(land(SIZE), fine, alpha=40), whole(SIZE, "odd-q", 130, 150), 4, 255)
    assert error(find_grid(pixels_of(image)), fine) < 1.5


def test_small_hexes_on_a_large_picture():
    size = 3000, 2200
    true = whole(size, "odd-r", 24.37, 21.2)
    assert error(find_grid(pixels_of(print_grid(land(SIZE).scaled(*size), true))), true) < 1.5


def test_a_skewed_scan_is_fitted_about_its_middle():
    true = whole(SIZE, "odd-q", 43.7, 50.2)
    scan = ndimage.rotate(pixels_of(print_grid(land(SIZE), true)), 1.2, reshape=False, order=1)
    assert error(find_grid(scan), true) < 1.5


def test_no_grid():
    squares = pixels_of(land(SIZE))
    squares[::40] = squares[:, ::40] = 0
    for pixels in (pixels_of(land(SIZE), 20), squares, np.zeros((300, 300), np.uint8), np.zeros((1, 900, 3), np.uint8)):
        assert find_grid(pixels) is None
