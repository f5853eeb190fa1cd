"""The takeoff and landing tables, row by row."""

from fractions import Fraction
from itertools import product

import pytest

from airship_gui.rules.figures import Figure, Term
from airship_gui.rules.maneuvers import (
    Airframe,
    Runway,
    approach,
    best_approach,
    difficult_dc,
    maneuver_thresholds,
    runway_fit,
)
from airship_gui.rules.rulebook import Rules
from tests.builders import wind

BOOK = Rules().book
HUGE = Airframe(Fraction(1, 2), vtol=False, proficient=True)
LONG, SHORT = Runway(1000, 90), Runway(300, 90)
KINDS = ("takeoff", "landing")


def way(kind="landing", runway=LONG, ground=(), wind=None, speed=40, book=BOOK, airframe=HUGE, **options):
    return approach(book, kind, airframe, runway, ground, [wind] if wind else [], speed, **options)


@pytest.mark.parametrize(
    ("conditions", "takeoff", "landing"),
    [
        ({}, 0, 0),
        ({"wind": wind("weak", "cross")}, 2, 2),
        ({"wind": wind("average", 0)}, 5, 5),
        ({"wind": wind("strong", 136)}, 10, 10),
        *(({"wind": wind("strong", source)}, 0, 0) for source in (45, 135, 270, 315, "head", "tail")),
        ({"wind": wind("strong", 0), "runway": None}, 0, 0),
        ({"wind": wind("strong", "cross"), "runway": None}, 10, 10),
        *(({"speed": speed}, -2, 2) for speed in (41, 60)),
        *(({"speed": speed}, -5, 5) for speed in (61, 80)),
        *(({"speed": speed}, -10, 10) for speed in (81, 100)),
        ({"speed": 101}, -15, 15),
        ({"ground": ["uneven"]}, 2, 5),
        ({"ground": ["muddy"]}, 5, 10),
        ({"ground": ["uneven", "muddy"], "wind": wind("weak", 180), "speed": 50}, 7, 19),
        ({"airframe": HUGE._replace(proficient=False)}, 5, 5),
        ({"airframe": HUGE._replace(vtol=True), "ground": ["muddy"]}, 5, 10),
    ],
)
def test_routine_dcs(conditions, takeoff, landing):
    assert [way(kind, **conditions).routine.total for kind in KINDS] == [5 + takeoff, 10 + landing]


@pytest.mark.parametrize(
    ("size", "kind", "normal", "short"),
    [
        ("huge", "takeoff", 200, 150),
        ("huge", "landing", 400, 300),
        ("medium", "landing", 200, 150),
        ("large", "takeoff", Fraction(400, 3), 100),
        ("gargantuan", "landing", 800, 600),
        ("colossal", "takeoff", 800, 600),
    ],
)
def test_an_equal_length_is_enough(size, kind, normal, short):
    airframe = HUGE._replace(squares=BOOK.size_squares[size])
    fits = [runway_fit(BOOK, kind, airframe, Runway(feet)) for feet in (normal, normal - 1, short, short - 1)]
    assert fits == ["normal", "short", "short", "too short"]


def test_vtol_ships_and_the_5e_preset_need_no_length():
    assert way(runway=Runway(1), airframe=HUGE._replace(vtol=True), under_duress=True).fit == "normal"
    assert way(runway=Runway(1), book=Rules("5e").book, under_duress=True).fit == "normal"
    assert way(under_duress=True).fit == "short"


@pytest.mark.parametrize(
    ("runway", "airframe", "trouble", "dc"),
    [
        (LONG, HUGE, ("uneventful",), None),
        (LONG, HUGE, ("air_traffic",), None),
        (LONG, HUGE, ("crosswind", 13), 13),
        (LONG, HUGE, ("rough_runway",), 15),
        (LONG, HUGE._replace(vtol=True), ("rough_runway",), None),
        (LONG, HUGE._replace(vtol=True), ("equipment_failure", 0, 2), 19),
        (SHORT, HUGE, ("crosswind", 19), 25),
        (SHORT, HUGE._replace(proficient=False), ("uneventful", 0, 1), 32),
    ],
)
def test_the_difficult_dc_is_the_highest_that_applies(runway, airframe, trouble, dc):
    found = difficult_dc(BOOK, way(runway=runway, airframe=airframe), airframe, *trouble)
    assert (found and found.total) == dc


def test_the_modern_preset_has_no_routine_dc_and_bad_ground_is_difficult():
    book = Rules("modern").book
    muddy = way(ground=["muddy", "uneven"], wind=wind("strong", "cross"), book=book)
    assert (muddy.routine, difficult_dc(book, muddy, HUGE).total) == (None, 15)


def test_the_pilot_takes_the_lowest_difficult_dc_then_the_lowest_routine_dc():
    illegal, short, muddy, uneven = (
        way(runway=Runway(9)),
        way(runway=SHORT),
        way(ground=["muddy"]),
        way(ground=["uneven"]),
    )
    assert best_approach([illegal, short, muddy, uneven]) is uneven
    assert best_approach([illegal, short]) is short
    assert best_approach([illegal]) is None


def test_one_roll_is_held_against_both_dcs():
    for kind, routine, difficult, total in product(KINDS, (None, 3, 12, 27), (None, 10, 25), range(-5, 35)):
        if not routine and not difficult:
            continue
        routine_miss, difficult_miss = (dc - total if dc else 0 for dc in (routine, difficult))
        if routine_miss >= (5 if kind == "takeoff" else 1) or difficult_miss > 10:
            expected = "crash"
        else:
            expected = "miss" if difficult_miss > 0 else "no altitude" if routine_miss > 0 else "pass"
        dcs = (dc and Figure("DC", (Term("", dc, ""),)) for dc in (routine, difficult))
        bands = maneuver_thresholds(BOOK, kind, *dcs)
        assert next((result for least, result in bands if total >= least), "crash") == expected


@pytest.mark.parametrize(("heading", "name"), [(0, "36"), (4, "36"), (5, "01"), (90, "09"), (356, "36")])
def test_runways_are_named_by_heading(heading, name):
    assert Runway(100, heading).designator == name
