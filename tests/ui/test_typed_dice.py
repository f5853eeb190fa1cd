"""Dice typed where an amount is asked for are rolled once, with the campaign's dice, and shown."""

from dataclasses import replace

import pytest

from airship_gui.rules.dice import Roller
from tests.builders import ACE, STORM, asking, make_campaign, make_field, make_zone

DICE = Roller(11)
FACES, AFTER = DICE.roll(3, 10)
TOTAL = sum(FACES)
WORKING = f"3d10: {' + '.join(map(str, FACES))} = {TOTAL}"


@pytest.fixture
def gm(start):
    return start(replace(make_campaign("." * 8, crew=(ACE,), fuel_oz=100, tank_oz=300, cargo_lb=50), dice=DICE))


@pytest.mark.parametrize(
    ("keys", "field", "changed_by"),
    [
        ("Shift+D", "Amount", lambda old, new: old.ship.hull - new.ship.hull),
        ("Shift+W", "Length", lambda old, new: (new.clock - old.clock) / 60),
        ("Shift+F", "Length", lambda old, new: (new.clock - old.clock) * 10),
        ("Shift+G", "Fuel", lambda old, new: new.ship.fuel_oz - old.ship.fuel_oz),
        ("Shift+J", "Weight", lambda old, new: old.ship.cargo_lb - new.ship.cargo_lb),
        ("Shift+B", "Speed bonus", lambda old, new: new.state.boost),
        ("Shift+S", "Value", lambda old, new: new.ship.fuel_oz),
        ("Shift+C", "Dice total", lambda old, new: old.ship.hull - new.ship.hull),
    ],
)
def test_an_action_rolls_its_amount(gm, keys, field, changed_by):
    before = gm.campaign
    gm.press(keys)
    gm.fill(gm.named(field, gm.card), "3d10")
    gm.press("Return")
    assert changed_by(before, gm.campaign) == TOTAL and gm.campaign.dice == AFTER
    assert WORKING in gm.toast and sum(WORKING in line for line in gm.log) == 1
    gm.press("Ctrl+Z")
    assert gm.campaign is before


def test_a_collisions_speed_is_rolled_before_its_damage(gm):
    gm.press("Shift+C")
    gm.enter("3d10")
    assert any(WORKING in line for line in gm.log) and gm.campaign.dice.position > AFTER.position


def test_dice_that_come_to_less_than_nothing_do_not_heal(gm):
    gm.press("Shift+D")
    gm.enter("20")
    hurt = gm.campaign.ship.hull
    gm.press("Shift+D")
    gm.enter("3d10-29")
    assert gm.campaign.ship.hull == hurt and gm.toast.endswith("so nothing happens") and gm.campaign.dice == AFTER


def test_a_refused_action_shows_its_dice_and_spends_none(gm):
    gm.press("Shift+J")
    gm.enter("3d10+50")
    assert gm.card.problem.text().endswith(f"= {TOTAL + 50}. There is only 50 lb of cargo aboard.")
    assert gm.campaign.dice == DICE


def test_the_minutes_to_fly_are_rolled(gm):
    before = gm.campaign.clock
    gm.hurry()
    gm.press("M")
    gm.answer("3d10")
    assert gm.campaign.clock == before + TOTAL and WORKING in gm.toast


def test_the_days_of_weather_are_rolled(gm):
    gm.press("Ctrl+G")
    gm.fill(gm.named("Days"), "4d10")
    gm.press("Return")
    assert gm.dialog.problem.text() == "Days should be from 1 to 30, and 4d10 can come to 40."
    gm.enter("3d10")
    assert WORKING in gm.toast and gm.campaign.dice == AFTER
    assert TOTAL - 3 < max(zone.starts_hour for zone in gm.campaign.zones) / 24 <= TOTAL + 1


@pytest.fixture
def at_takeoff(start):
    gm = start(replace(asking(make_campaign(crew=(ACE,), airfields=[make_field(0)]), "maneuvers"), dice=DICE))
    gm.fly()
    return gm


def last_roll(gm, kind):
    return [line.event.roll for line in gm.campaign.voyage.log if line.event.roll and line.event.roll.kind == kind][-1]


def test_a_bonus_of_dice_is_added_to_the_tables_die(at_takeoff):
    gm, (face,) = at_takeoff, DICE.roll(1, 4)[0]
    gm.press("B")
    gm.enter("-1d4")
    gm.enter("15")
    rolled = last_roll(gm, "takeoff")
    assert (rolled.faces, rolled.bonus) == ((15,), -face) and gm.campaign.dice.position == 1


def test_a_bonus_of_dice_does_not_reroll_the_apps_die(at_takeoff):
    gm, (die, roller) = at_takeoff, DICE.roll(1, 20)
    gm.press("B")
    gm.enter("1d4")
    gm.enter()
    rolled = last_roll(gm, "takeoff")
    assert (rolled.faces, (rolled.bonus,)) == (die, roller.roll(1, 4)[0]) and gm.campaign.dice.position == 2


def test_a_bad_bonus_settles_nothing(at_takeoff):
    gm, before = at_takeoff, at_takeoff.campaign
    gm.press("B")
    gm.enter("100")
    assert gm.card.problem.text() == "Bonus should be from −99 to 99, not 100."
    gm.push("Roll")
    assert gm.campaign is before


@pytest.mark.parametrize("typed", ["1d4", "2x3", "1p", "1h", "1D4"])
def test_a_letter_after_a_digit_is_neither_dropped_nor_a_shortcut(at_takeoff, typed):
    gm, before = at_takeoff, at_takeoff.campaign
    gm.press(typed[0], f"Shift+{typed[1]}" if typed[1].isupper() else typed[1], *typed[2:], "Return")
    assert gm.card.die.text().lower() == typed.lower() and "in digits" in gm.card.problem.text()
    assert gm.campaign is before


def test_other_dice_can_be_typed_over_damage(start):
    gm = start(
        replace(asking(make_campaign("....", [make_zone(STORM, 1)], crew=(ACE,)), "lightning", "damage"), dice=DICE)
    )
    gm.hurry()
    gm.fly()
    gm.answer("1")
    hull, total = gm.campaign.ship.hull, sum(gm.campaign.dice.roll(3, 10)[0])
    gm.enter("3d10")
    assert gm.campaign.ship.hull == hull - total and gm.toast.endswith(f"= {total}")
