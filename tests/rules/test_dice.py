"""Dice, with icepool as the oracle for their chances."""

from collections import Counter

import icepool
import pytest

from airship_gui.rules.dice import D20, Dice, Roller, chances, net_edge


def shares(die):
    return {total: die.probability(total) for total in die.outcomes()}


@pytest.mark.parametrize("text", ["d20", "3d12", "d4+1", "d10+9", "2d4", "6d10", "d100", "4d1"])
def test_chances_and_notation(text):
    dice = Dice.parse(text)
    assert chances(dice) == shares(dice.number @ icepool.d(dice.sides) + dice.plus)
    assert (str(dice), dice.least, dice.most) == (text, min(chances(dice)), max(chances(dice)))


def test_an_edge_keeps_one_of_two_dice_and_opposite_edges_cancel():
    assert chances(D20, net_edge(True, False)) == shares(icepool.d20.highest(2))
    assert chances(D20, net_edge(False, True)) == shares(icepool.d20.lowest(2))
    assert chances(D20, net_edge(True, True)) == shares(icepool.d20)


def test_dice_are_read_as_people_write_them():
    assert (Dice.parse(" 1D4 + 1 "), Dice.parse("d%")) == (Dice(1, 4, 1), Dice(1, 100))


@pytest.mark.parametrize("text", ["", "d", "12", "0d6", "d0", "101d6", "d1000000000", "d6-1", "d6+101", "2d6+d4"])
def test_absurd_dice_are_rejected(text):
    with pytest.raises(ValueError, match="should be"):
        Dice.parse(text)


def test_a_seed_gives_the_same_faces_however_they_are_drawn():
    first, roller = Roller(1).roll(2, 20)
    assert first + roller.roll(1, 10)[0] + Roller(1, 3).roll(1, 10)[0] == (12, 3, 9, 4)
    assert Roller(2).roll(8, 20)[0] != Roller(1).roll(8, 20)[0]


def test_the_roller_is_fair():
    counts = Counter(Roller(3).roll(20_000, 20)[0])
    assert set(counts) == set(range(1, 21))
    # Chi-squared with 19 degrees of freedom is over 43.8 once in a thousand.
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 43.8
