"""Mending a damaged hull on the ground, by shifts that each end in a Repair check."""

import math

from airship_gui.rules.figures import Figure, Term
from airship_gui.voyage.events import Event, Result, Step
from airship_gui.voyage.prompts import Roll, check
from airship_gui.voyage.state import State
from airship_gui.world.world import World

MOST_SHIFTS = 100


def mended_by_a_shift(world: World) -> int:
    """Rounded up, and no more than the hull lacks."""
    ship = world.ship
    return min(-(-ship.full_hull * world.book.mend_percent // 100), ship.full_hull - ship.hull)


def shifts_needed(world: World) -> int:
    """To make the hull whole, if every check passes."""
    return math.ceil((world.ship.full_hull - world.ship.hull) / (mended_by_a_shift(world) or 1))


def at_work(state: State, world: World, shifts: int) -> State:
    """Beginning the first of so many shifts, or done if there are none."""
    if not shifts:
        return state._replace(phase=state.resume, resume="ready", shifts=0)
    return state._replace(phase="mend", shifts=shifts).held_for(world.book.mend_hours * 60)


def check_mending(state: State, world: World) -> Roll:
    """Whoever answers adds what is "mended" to the hull."""

    def then(result: Result) -> Step:
        gained = mended_by_a_shift(world) if result == "pass" else 0
        is_whole = world.ship.hull + gained == world.ship.full_hull
        going_on = at_work(state, world, 0 if is_whole else max(0, state.shifts - 1))
        return Step(going_on, (Event("mended", gained, total=world.ship.hull + gained),) if gained else ())

    dc = Figure("DC", (Term("mending the hull", world.book.mend_dc, "mending"),))
    return check("mend", *world.ship.who_repairs, dc, then)
