"""The engine, answered as a plan answers it: every roll comes out at its best."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from airship_gui.hexes.grid import Hex
from airship_gui.rules.figures import Figure
from airship_gui.voyage.crew import after_rests
from airship_gui.voyage.engine import tick
from airship_gui.voyage.events import Event, Result, RollKind, Step
from airship_gui.voyage.prompts import Roll, never_resumed
from airship_gui.voyage.state import State
from airship_gui.world.world import World


class Turn(NamedTuple):
    """One turn of the engine, and the roll that it took for granted, if any."""

    before: State
    after: State
    events: tuple[Event, ...]
    roll: Roll | None


def rehearse(state: State, world: World) -> Iterator[Turn]:
    while (following := tick(state, world)) is not None:
        if isinstance(following, Step):
            turn = Turn(state, following.state, following.events, None)
        elif isinstance(following, Roll):
            turn = Turn(state, *following.then(following.best), following)
        else:
            turn = Turn(state, *following.usual, None)
        yield turn
        if world.ship.wounded and (rested := after_rests(world.ship, state, turn.after, world.book)) is not world.ship:
            world = replace(world, ship=rested)
        state = turn.after


@lru_cache(maxsize=1024)
def _chances(roll: Roll) -> dict[Result, Fraction]:
    return roll.chances()


def without_sequel(roll: Roll) -> Roll:
    """A roll that is only to be described, and can be sent to another process."""
    return roll._replace(then=never_resumed)


def chances_of(roll: Roll) -> dict[Result, Fraction]:
    """`roll.chances()`, worked out once for all the rolls of a voyage that are alike."""
    return _chances(roll._replace(then=never_resumed, dcs=(), sources=(), weather=None))


class Check(NamedTuple):
    """A roll that the plan counts on."""

    hex: Hex
    roll: Roll

    @property
    def kind(self) -> RollKind:
        return self.roll.kind

    @property
    def dcs(self) -> tuple[Figure, ...]:
        return self.roll.dcs

    @property
    def chance(self) -> Fraction:
        """That one try passes or, for a weather's bare die, that it misses."""
        return chances_of(self.roll).get(self.roll.best, Fraction(0))


def check_in(turn: Turn) -> Check | None:
    roll = turn.roll
    return (
        Check(turn.before.hex, roll) if roll and (roll.is_check or (roll.weather and roll.kind != "damage")) else None
    )
