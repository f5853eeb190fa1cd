import pytest

from airship_gui.rules.dice import Roller
from airship_gui.rules.dice_sums import DiceSum, Throw


@pytest.mark.parametrize(
    ("text", "shown", "least", "most"),
    [
        ("3d10", "3d10", 3, 30),
        ("2D6+3", "2d6 + 3", 5, 15),
        ("d4-1", "d4 − 1", 0, 3),
        (" 2d6 + 1d4 ", "2d6 + d4", 3, 16),
        ("−1d4", "−d4", -4, -1),
        ("10 - d%", "10 − d100", -90, 9),
    ],
)
def test_dice_are_read_as_meant(text, shown, least, most):
    dice = DiceSum.parse(text)
    assert (str(dice), dice.least, dice.most) == (shown, least, most)
    assert DiceSum.parse(shown) == dice


@pytest.mark.parametrize(
    "text", ["", "12", "d", "3d", "2d6+", "2d6 3", "1 2d6", "2d6*2", "1.5d6", "d6d6", "d6--1", "٣d6"]
)
def test_anything_else_is_not_dice(text):
    assert DiceSum.parse(text) is None


@pytest.mark.parametrize("text", ["0d6", "d0", "101d6", "d101", "+".join(["d6"] * 13)])
def test_impossible_dice_are_refused(text):
    with pytest.raises(ValueError, match="should"):
        DiceSum.parse(text)


def test_a_throw_spends_the_campaigns_dice_and_shows_its_working():
    (a, b), roller = Roller(7).roll(2, 6)
    (c,), roller = roller.roll(1, 4)
    throw = Throw(Roller(7))
    assert throw.amount(12) == 12 and (throw.roller, throw.working) == (Roller(7), "")
    assert throw.amount(DiceSum.parse("2d6-d4+5")) == a + b - c + 5
    assert (throw.roller, throw.working) == (roller, f"2d6 − d4 + 5: {a} + {b} − {c} + 5 = {a + b - c + 5}")


def test_an_amount_is_never_below_zero_but_a_bonus_may_be():
    assert Throw(Roller()).amount(DiceSum.parse("d1-3")) == 0
    assert Throw(Roller()).signed(DiceSum.parse("d1-3")) == -2
