"""A ship that is too heavy to take off, and a change that lets it."""

import math
from dataclasses import replace

from airship_gui.rules.rulebook import Rulebook
from airship_gui.values import MOST_AMOUNT, Exact
from airship_gui.world.ships import Ship


def excess_lb(ship: Ship, book: Rulebook, wanted: Exact, boost: int = 0) -> int | None:
    """What to leave behind for the `wanted` airspeed. None if the ship has that, or no lighter load would give it."""
    spare = ship.speed + boost - wanted
    if spare < 0 or ship.airspeed(book, 0, boost).total >= wanted:
        return None
    # The load's penalty goes by whole steps, so the last pound of a step is what counts.
    allowance = book.allowance_lb if ship.allowance_lb is None else ship.allowance_lb
    limit = allowance + (spare // book.load_penalty + 1) * book.load_step_lb
    return math.floor(ship.load_lb - limit) + 1


def fit_to_fly(ship: Ship, book: Rulebook, boost: int = 0) -> Ship | None:
    """An overloaded ship with less cargo or, if that would not do, an allowance for its load. None for any other."""
    if ship.buoyant or (excess := excess_lb(ship, book, book.takeoff_speed, boost)) is None:
        return None
    if excess <= ship.cargo_lb:
        return replace(ship, cargo_lb=ship.cargo_lb - excess)
    return replace(ship, allowance_lb=ship.load_lb) if ship.load_lb <= MOST_AMOUNT else None
