"""Typed dice, typed totals and the GM's rulings."""

import pytest

from airship_gui.errors import Refusal
from airship_gui.rules.dice import D100, Dice, Roller
from airship_gui.rules.rulebook import Rules
from airship_gui.rules.weather import thaw_dc
from airship_gui.voyage.answers import rolled_by_app, ruled, rulings, typed_dice, typed_total
from airship_gui.voyage.prompts import Roll, check, quantity

CHECK = check("icing", "Bram", 5, thaw_dc(Rules().book), print)
PERCENTILE, DELAY = quantity("hazard", D100, print), quantity("delay", Dice(1, 4, 1), print)
CRASH = Roll("damage", Dice(3, 10), print, multiplier=4)


@pytest.mark.parametrize(
    ("roll", "text", "total"),
    [
        (CHECK, " 07 ", 12),
        (PERCENTILE, "00", 100),
        (PERCENTILE, "100", 100),
        (DELAY, "4", 5),
        (CRASH, "4 0 2", 64),
        (CRASH, "4+10 + 2", 64),
        (CRASH, "4, 10, 2,", 64),
        (CRASH, "16", 64),
    ],
)
def test_dice_are_read_as_they_fell(roll, text, total):
    assert typed_dice(roll, text).total == total


@pytest.mark.parametrize(
    ("roll", "text", "complaint"),
    [
        *((CHECK, text, "in digits") for text in ("", " + ", "-3", "1.5", "ten", "9" * 5000)),
        (CHECK, "21", "d20 has no 21"),
        (CHECK, "0", "d20 has no 0"),
        (CHECK, "3 4", "2 dice"),
        (PERCENTILE, "0", "d100 has no 0"),
        (DELAY, "5", "d4 has no 5"),
        (CRASH, "0", "cannot add up to 0"),
        (CRASH, "31", "cannot add up to 31"),
        (CRASH, "1 2 11", "d10 has no 11"),
    ],
)
def test_impossible_dice_are_refused(roll, text, complaint):
    with pytest.raises(Refusal, match=complaint):
        typed_dice(roll, text)


def test_an_edge_keeps_one_die_and_a_bonus_adds():
    assert [typed_dice(CHECK, "3 17", edge, 1).result for edge in ("advantage", "disadvantage")] == ["pass", "fail"]
    assert typed_dice(CHECK, "4", "advantage", 1).result == "pass"
    rolled, dice = rolled_by_app(CHECK, Roller(1), "disadvantage")
    assert (rolled.faces, rolled.total, dice) == ((12, 3), 8, Roller(1, 2))
    assert rolled_by_app(DELAY, Roller(1), "advantage")[1] == Roller(1, 1)


def test_a_total_may_hold_any_bonus_and_damage_may_be_edited():
    typed = (CHECK, "−2"), (CHECK, "+41"), (PERCENTILE, "00"), (CRASH, "0"), (CRASH, "999")
    assert [typed_total(roll, text).total for roll, text in typed] == [-2, 41, 100, 0, 999]
    for roll, text in (DELAY, "1"), (PERCENTILE, "101"), (CRASH, "-1"), (CHECK, "x"):
        with pytest.raises(Refusal):
            typed_total(roll, text)


def test_the_gm_may_rule_a_check_but_not_a_quantity():
    assert (rulings(CHECK), rulings(DELAY), ruled(CHECK, "fail").by) == (["pass", "fail"], [], "gm")
    with pytest.raises(Refusal, match="cannot be ruled"):
        ruled(CHECK, "crash")
