"""Many trial flights as the columns of one array, each taking the steps of a plan: camp, enter, read, move."""

import math
from enum import IntEnum

import numpy as np

from airship_gui.hexes.grid import Floats, Ints
from airship_gui.planning.routing.airspace import STALLED, Airspace
from airship_gui.rules.calendar import DAY
from airship_gui.voyage.nights import LEAST_CAMP_MINUTES
from airship_gui.voyage.state import State

HAIR = 1e-7


class Row(IntEnum):
    """BURN is the engine's minutes, with what camps waste of a paid hour. TAG is the caller's own."""

    HEX = 0
    HEADING = 1
    COST = 2
    CLOCK = 3
    DAY_ENDS = 4
    BURN = 5
    ICE = 6
    LEFT = 7
    READINGS = 8
    TAG = 9


def endurance(space: Airspace, state: State) -> float:
    """The BURN at which the tank is dry, for flights begun by `launched`."""
    rate = space.world.ship.fuel_oz_per_hour
    return float(space.world.book.fuel_minutes * (1 + state.fuel // rate)) + HAIR if rate else math.inf


def launched(space: Airspace, state: State) -> Floats:
    """One flight, for a ship that is aloft at a hex's centre with its hour paid."""
    book, flight = space.world.book, np.zeros((len(Row), 1))
    camps = space.world.ship.course.night == "camp" and state.day_start is not None
    flight[Row.HEX], flight[Row.HEADING], flight[Row.CLOCK] = space.number(state.hex), -1, float(state.clock)
    flight[Row.DAY_ENDS] = float((state.day_start or 0) + book.day_hours * 60) if camps else math.inf
    flight[Row.BURN] = float(book.fuel_minutes - (state.paid_until - state.clock))
    flight[Row.ICE] = min(state.ice, space.most_ice)
    return flight


def camp(space: Airspace, flights: Floats) -> None:
    """Rest those at a hex's centre whose day is over, where ground and weather allow."""
    book, hexes, clock = space.world.book, flights[Row.HEX].astype(np.int64), flights[Row.CLOCK]
    dawn, dusk = float(book.calendar.dawn), float(book.calendar.dusk)
    by_day = space.world.ship.course.night == "dawn"
    if by_day:
        is_due = (clock - dusk + HAIR) % DAY <= (dawn - LEAST_CAMP_MINUTES - dusk) % DAY + 2 * HAIR
    else:
        is_due = clock >= flights[Row.DAY_ENDS] - HAIR
    if len(due := is_due.nonzero()[0]):
        due = due[space.easy_camps(hexes[due], clock[due])]
        clock[due] += (dawn - clock[due]) % DAY if by_day else book.camp_hours * 60
        flights[Row.DAY_ENDS, due] = clock[due] + book.day_hours * 60
        flights[Row.BURN, due] = np.ceil((flights[Row.BURN, due] - HAIR) / book.fuel_minutes) * book.fuel_minutes
        flights[Row.ICE, due] = 0


def enter(space: Airspace, flights: Floats, hexes: Ints, headings: Ints) -> None:
    flights[Row.HEX], flights[Row.HEADING] = hexes, headings
    flights[Row.LEFT], flights[Row.READINGS] = float(space.world.book.step_effort), 0


def fly(space: Airspace, flights: Floats, caution: float) -> None:
    """On to the hex's centre, where LEFT is 0, or to the next reading. One that cannot go on gets an infinite COST."""
    book = space.world.book
    hexes, heading, cost, clock, _, burn, ice, left, readings, _ = flights
    skies = space.skies_at(hexes.astype(np.int64), clock)
    reading = (skies * (space.most_ice + 1) + ice.astype(np.int64)) * 2 + (readings == 0)
    speed = space.speeds.take(reading * 6 + heading.astype(np.int64))
    if space.ices:
        ice[:] = space.ice_after.take(reading)
    minutes = np.minimum(left / np.maximum(speed, HAIR), book.reading_minutes)
    left -= speed * minutes
    left[left < HAIR] = 0
    clock += minutes
    burn += minutes
    cost += minutes
    readings += 1
    cost += space.tolls(caution).take(reading)
    cost[(speed == STALLED) | ((left > 0) & (readings >= float(book.stuck_minutes) / book.reading_minutes))] = np.inf
