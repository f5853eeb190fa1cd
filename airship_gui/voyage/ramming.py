"""The collision calculator: what a ram does to each party."""

from typing import NamedTuple

from airship_gui.errors import Refusal
from airship_gui.rules.crashes import OTHER_SIDE, Meeting, closing_speed, crash_dice
from airship_gui.rules.dice import Dice
from airship_gui.rules.figures import Figure, Term
from airship_gui.rules.rulebook import Obstacle, Rulebook
from airship_gui.values import MOST_AMOUNT, Exact
from airship_gui.voyage.actions import Acted, damage
from airship_gui.voyage.events import Event
from airship_gui.voyage.state import State
from airship_gui.world.world import World


class Collision(NamedTuple):
    """The dice are rolled once, then multiplied for each side."""

    speed: Exact
    dice: Dice
    ours: int
    theirs: int


def collision(book: Rulebook, our_speed: Exact, their_speed: Exact, meeting: Meeting, obstacle: Obstacle) -> Collision:
    speed = our_speed if obstacle == "solid" else closing_speed(our_speed, their_speed, meeting)
    return Collision(
        speed, crash_dice(book, speed), book.crash_multiplier[obstacle], book.crash_multiplier[OTHER_SIDE[obstacle]]
    )


def mirrored(hit: Collision) -> Collision:
    """As the other party takes it."""
    return hit._replace(ours=hit.theirs, theirs=hit.ours)


def ram(state: State, world: World, hit: Collision, rolled: int, note: str = "") -> Acted:
    """`rolled` is what the collision's dice came to."""
    if not 0 <= rolled <= MOST_AMOUNT:
        raise Refusal(f"The collision's dice should come to between 0 and {MOST_AMOUNT:,}.")
    speed = Figure("Speed difference", (Term("the collision", hit.speed, "crash"),))
    event = Event("collision", rolled * hit.theirs, note=note, figures=(speed,))
    if hit.dice.number:
        event = event._replace(name=str(hit.dice), total=rolled)
    if not rolled * hit.ours:
        return Acted(state, world.ship, (event,))
    struck = damage(state, world, rolled * hit.ours)
    return struck._replace(events=(event, *struck.events))
