"""The travel tables, row by row: speed, weather, senses and crashes."""

from fractions import Fraction

import pytest

from airship_gui.rules.crashes import crash_dice
from airship_gui.rules.rulebook import Rules
from airship_gui.rules.senses import senses
from airship_gui.rules.speed import Share, airspeed, ground_speed, minutes_per_hex, pushes, stalls, wind_in
from airship_gui.rules.weather import GUSTS_MPH, Weather, check_damage, check_dc
from airship_gui.text.quantities import figure_text
from airship_gui.voyage.ramming import collision
from tests.builders import ICING, STORM, vortex, wind

BOOK = Rules().book


def edges(cover=None, push=0, speed=40, goggles=False):
    return [sense.edge for sense in senses(BOOK, [Weather(cover)] if cover else [], push < 0, speed, goggles)]


@pytest.mark.parametrize(
    ("speed", "minutes", "a_day", "flies", "blurs"),
    [
        (10, 360, 2, False, False),
        (20, 180, 4, False, False),
        (30, 120, 6, True, False),
        (40, 90, 8, True, False),
        (50, 72, 10, True, True),
        (60, 60, 12, True, True),
        (70, Fraction(360, 7), 14, True, True),
        (80, 45, 16, True, True),
    ],
)
def test_travel_distances(speed, minutes, a_day, flies, blurs):
    assert minutes_per_hex(BOOK, speed) == minutes == Fraction(BOOK.day_hours * 60, a_day)
    assert stalls(BOOK, speed, 0, buoyant=False) != flies
    assert edges(speed=speed) == [None, "disadvantage" if blurs else None, None]


@pytest.mark.parametrize(("excess", "speed"), [(-200, 70), (0, 70), (49, 70), (50, 65), (149, 60), (5000, 0)])
def test_only_full_steps_of_load_slow_a_ship(excess, speed):
    assert airspeed(BOOK, 70, excess).total == speed


def test_airspeed_shows_its_sum():
    assert figure_text(airspeed(BOOK, 70, 100, ice=2, boost=30)) == "70 + 30 for boost − 10 for load − 40 for ice = 50"


@pytest.mark.parametrize(("strength", "push"), [("weak", 10), ("average", 20), ("strong", 30)])
def test_winds(strength, push):
    felt = [wind_in(pushes(BOOK, [wind(strength, source)], 90)) for source in ("tail", "cross", "head")]
    assert felt == [push, 0, -push]


@pytest.mark.parametrize(
    ("angle", "push"), [(0, 30), (45, 30), (46, 15), (75, 15), (76, 0), (104, 0), (105, -15), (134, -15), (135, -30)]
)
def test_wind_at_an_angle_on_either_side(angle, push):
    assert {wind_in(pushes(BOOK, [wind("strong", (210 + side * angle) % 360)], 30)) for side in (1, -1)} == {push}


def test_ground_speed_is_floored_before_a_vortex_cuts_it():
    head = pushes(BOOK, [wind("strong", "head")], 0)
    passed, failed = [Share("vortex", 50)], [Share("vortex", 0, failed=True)]
    speeds = [ground_speed(BOOK, airspeed(BOOK, 55, 0), head, check).total for check in ([], passed, failed)]
    assert speeds == [25, Fraction(25, 2), 0]
    assert ground_speed(BOOK, airspeed(BOOK, 10, 0), head, passed).total == 0


def test_wind_stalls_a_ship_only_by_house_rule_and_never_a_gasbag():
    house = Rules(wind_stalls=True).book
    assert not stalls(BOOK, 40, -30, False) and not stalls(house, 40, -10, False) and not stalls(house, 0, -30, True)
    assert stalls(house, 40, -15, False) and stalls(house, 25, 30, False)


def test_what_weather_does_to_the_senses():
    assert edges("clear") == ["advantage", "advantage", None]
    assert edges("cloudy") == [None, None, "advantage"]
    assert edges("fog", goggles=True) == edges(push=-5) == ["disadvantage", "disadvantage", None]
    assert edges(push=-30, goggles=True) == edges(push=30) == edges("clear", push=-10, speed=60) == [None] * 3


@pytest.mark.parametrize(
    ("ef", "dc", "gusts"),
    [
        (0, 10, "65–85"),
        (1, 15, "86–110"),
        (2, 20, "111–135"),
        (3, 25, "136–165"),
        (4, 30, "166–200"),
        (5, 35, "over 200"),
    ],
)
def test_vortices(ef, dc, gusts):
    assert (check_dc(BOOK, vortex(ef), True).total, check_dc(BOOK, vortex(ef), False).total) == (dc, dc + 5)
    assert (check_damage(BOOK, vortex(ef)), GUSTS_MPH[ef]) == ((1 + ef, 10, 0), gusts)


def test_icing_and_lightning():
    assert (check_dc(BOOK, ICING).total, str(BOOK.kinds["thunderstorm"].check.die), str(check_damage(BOOK, STORM))) == (
        10,
        "d6",
        "3d12",
    )


@pytest.mark.parametrize(("speed", "dice"), [(19, 0), (20, 1), (39, 1), (70, 3)])
def test_a_crash_is_a_d10_for_each_full_20(speed, dice):
    assert crash_dice(BOOK, speed) == (dice, 10, 0)


@pytest.mark.parametrize(
    ("meeting", "obstacle", "speed", "ours", "theirs"),
    [
        ("head-on", "equal", 130, 1, 1),
        ("from behind", "larger", 30, 2, 1),
        ("side-on", "smaller", 80, 1, 2),
        ("head-on", "solid", 50, 4, 1),
    ],
)
def test_collisions(meeting, obstacle, speed, ours, theirs):
    assert collision(BOOK, 50, 80, meeting, obstacle) == (speed, (speed // 20, 10, 0), ours, theirs)
