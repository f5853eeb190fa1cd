import pytest

from airship_gui.errors import Refusal
from airship_gui.hexes.grid import LAYOUTS, Grid
from airship_gui.importers.pictures.grid_fit import (
    GridFit,
    covering,
    fit_from_centres,
    fit_from_numbered,
    fit_from_scale_bar,
    keeping_numbers,
)
from airship_gui.world.picture import Alignment
from tests.importers.pictures import error, hexes_of, placed

SIZE = 900, 700


@pytest.mark.parametrize("layout", LAYOUTS)
def test_covering_keeps_the_hexes_and_holds_every_centre_on_the_picture(layout):
    true = placed(1, 1, layout, 333, 251, 47, 52)
    fit = covering(SIZE, layout, true.alignment)
    assert error(fit, true) < 1e-6
    for hex in hexes_of(true.part((0, 0), 40, 40)):
        x, y = true.centre((hex[0] - 20, hex[1] - 20))
        assert fit.grid.holds(fit.hex_at((x, y))) or not (0 <= x < SIZE[0] and 0 <= y < SIZE[1])
    assert fit.grid.columns <= 20 and fit.grid.rows <= 15


@pytest.mark.parametrize("layout", LAYOUTS)
def test_clicked_centres_give_separate_steps(layout):
    true = placed(1, 1, layout, 40, 35, 50, 51)
    hexes = [(3, 3), (4, 3) if true.grid.flat_topped else (3, 4), (9, 8)]
    centres = [true.centre(hex) for hex in hexes]
    assert error(fit_from_centres(SIZE, centres), true) < 1e-6
    assert error(fit_from_numbered(SIZE, centres[::2], hexes[::2], layout), true) < 1e-6


def test_two_centres_in_a_line_give_regular_hexes():
    fit = fit_from_centres(SIZE, [(100, 100), (100, 160)])
    assert fit.grid.flat_topped
    assert (fit.alignment.column_step, fit.alignment.row_step) == pytest.approx((51.96, 60), abs=0.01)


def test_a_scale_bar_gives_six_mile_hexes():
    fit = fit_from_scale_bar(SIZE, (0, 0), (300, 400), miles=60)
    assert (fit.alignment.row_step, fit.grid.columns, fit.grid.rows) == (50, 21, 14)


@pytest.mark.parametrize(
    ("end", "miles", "reason"),
    [((0, 0), 6, "two different"), ((9, 0), 0, "more than 0"), ((9, 0), 1e6, "pixels wide"), ((1, 0), 5, "limit is")],
)
def test_refusals(end, miles, reason):
    with pytest.raises(Refusal, match=reason):
        fit_from_scale_bar((9000, 9000), (0, 0), end, miles)


def test_a_map_in_play_keeps_its_layout_its_size_and_its_first_hex():
    found = GridFit(Grid(12, 9, "even-q"), Alignment(20, 40, 30, 36))
    kept = keeping_numbers(found, Grid(5, 20, "odd-q"), origin=(112, 95))
    assert kept == GridFit(Grid(9, 20, "odd-q"), Alignment(pytest.approx(110), pytest.approx(94), 30, 36))
    assert keeping_numbers(found, Grid(5, 5, "odd-q")).grid.layout == "odd-q"
    assert keeping_numbers(found, Grid(5, 5, "odd-r")) == found
