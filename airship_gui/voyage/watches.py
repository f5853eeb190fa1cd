"""The watches of a night on the ground. They take no time of their own, so plans and odds never work them out."""

import math
from typing import NamedTuple

from airship_gui.values import Exact
from airship_gui.voyage.events import Event, Step
from airship_gui.voyage.nights import rests_until_dawn
from airship_gui.voyage.state import State
from airship_gui.voyage.waits import MOST_HOLD_DAYS
from airship_gui.world.world import World


class Watch(NamedTuple):
    """The `number`th of `of`, counted from 1. The last one of a night may be short."""

    number: int
    of: int
    began: Exact
    ends: Exact


def watch_of(state: State, world: World) -> Watch | None:
    """The watch under way: in a camp, in a wait for dawn, or in any other stay of a voyage that lasts a whole watch."""
    if state.aloft or state.hold_until <= state.clock or state.maneuver or state.departed_at is None:
        return None
    book, began = world.book, state.stay_began
    length, stay = book.watch_hours * 60, state.hold_until - began
    is_night = state.phase == "camped" or stay >= book.camp_hours * 60 or rests_until_dawn(began, world)
    if not (is_night or stay >= length) or state.clock - began >= MOST_HOLD_DAYS * 24 * 60:
        return None
    past = int((state.clock - began) // length)
    began += past * length
    return Watch(past + 1, math.ceil(stay / length), began, min(began + length, state.hold_until))


def until_next_watch(state: State, world: World, until: Exact | None) -> Exact | None:
    """How far time may run in one step, so that no watch is passed over."""
    watch = watch_of(state, world)
    return watch.ends if watch and (until is None or watch.ends < until) else until


def with_watch(before: State, step: Step, world: World, secret: bool = False) -> Step:
    """With a "watch" event last, if the step begins one. Its `amount` is the minutes left, and `total` its number."""
    watch = watch_of(step.state, world)
    if watch is None or ((last := watch_of(before, world)) and last.began == watch.began):
        return step
    if world.ship.chases and watch.began != step.state.clock:
        # A ship in a chase waits a few minutes at a time, and each of those is not a new watch.
        return step
    event = Event("watch", watch.ends - step.state.clock, total=watch.number, secret=secret)
    return Step(step.state, (*step.events, event))
