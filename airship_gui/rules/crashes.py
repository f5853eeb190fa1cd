"""Damage from crashes and collisions."""

from typing import Literal, TypeAlias

from airship_gui.rules.dice import Dice
from airship_gui.rules.rulebook import Obstacle, Rulebook
from airship_gui.values import Exact

Meeting: TypeAlias = Literal["head-on", "from behind", "side-on"]

# What the other party hits when ours hits each of these.
OTHER_SIDE: dict[Obstacle, Obstacle] = {"solid": "equal", "larger": "smaller", "equal": "equal", "smaller": "larger"}


def crash_dice(book: Rulebook, speed_difference: Exact) -> Dice:
    steps, die = int(speed_difference // book.crash_speed_step), book.crash_die
    return Dice(steps * die.number, die.sides, steps * die.plus)


def closing_speed(ours: Exact, theirs: Exact, meeting: Meeting) -> Exact:
    slower, faster = sorted((ours, theirs))
    return {"head-on": faster + slower, "from behind": faster - slower, "side-on": faster}[meeting]
