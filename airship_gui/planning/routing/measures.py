"""What makes one trial flight better than another. A search keeps the best by each of several measures."""

import math
from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from airship_gui.hexes.grid import Floats
from airship_gui.planning.routing.flights import BOUGHT, CLOCK, DAY_ENDS, DELAY, DRY_AT, HARM, ICE, RISK

# Less is better.
Measure: TypeAlias = Callable[[Floats], Floats]
# The minutes that a certain loss is worth to a measure of time, so that risk only breaks ties.
_TIE = 0.01
# The risk that a minute is worth to a measure of risk, so that time only breaks ties.
_HASTE = 1e-7
# The risk that a minute of fuel is worth.
_THRIFT = 1e-5
# What one stroke of bad luck costs, in minutes and in hull points.
_USUAL_DELAY, _USUAL_DAMAGE = 120, 16
_LONG_DELAY = 1200
# Roughly, the chance that some takeoff or landing has to be tried again, and what that takes.
_GOES_AROUND, _GO_AROUND_MINUTES = 0.05, 15


def cautious(minutes: float) -> Measure:
    """Time, with so many minutes added for a certain loss."""
    return lambda flights: flights[CLOCK] + minutes * (flights[RISK] + flights[HARM])


earliest = cautious(_TIE)


def _risk_of_more(mean: Floats, most: Floats | float, lump: float) -> Floats:
    """Roughly, that a loss which comes in lumps, and has that mean, is over `most`. As a logarithm, like RISK."""
    most = np.maximum(most, 0)
    # Square roots make a count of rare events nearly normal, and the logistic curve stands in for the normal one.
    deviations = 2 * (np.sqrt(most + lump / 2) - np.sqrt(mean)) / math.sqrt(lump)
    chance = np.minimum(1 / (1 + np.exp(np.minimum(1.7 * deviations, 50))), mean / np.maximum(most, lump / 2))
    return np.asarray(-np.log1p(-np.minimum(chance, 0.999)))


def risk_of_running_dry(flights: Floats) -> Floats:
    spare = flights[DRY_AT] - flights[CLOCK]
    going_around = np.where(spare < _GO_AROUND_MINUTES, _GOES_AROUND, 0)
    return np.asarray(_risk_of_more(flights[DELAY], spare, _USUAL_DELAY) + going_around)


def safe(hull: int, for_harm: float) -> Measure:
    """The risk of not arriving, were the flight to end here, and so much more for each whole hull of harm."""

    def measure(flights: Floats) -> Floats:
        lost = _risk_of_more(flights[HARM], 1, _USUAL_DAMAGE / max(1, hull)) + risk_of_running_dry(flights)
        return np.asarray(flights[RISK] + lost + for_harm * flights[HARM] + _HASTE * flights[CLOCK])

    return measure


def untroubled(flights: Floats) -> Floats:
    """Risk, harm and delay in one sum, for a flight that has more of them to come. Fuel to spare breaks a tie."""
    trouble = flights[RISK] + flights[HARM] / 3 + flights[DELAY] / _LONG_DELAY
    return np.asarray(trouble + _HASTE * flights[CLOCK] + _THRIFT * thrifty(flights))


def thrifty(flights: Floats) -> Floats:
    """The engine's minutes so far."""
    return np.asarray(flights[BOUGHT] - flights[DRY_AT] + flights[CLOCK] + 1e-4 * earliest(flights))


def most_left(row: int, horizon: float = math.inf) -> Measure:
    """The most time until `DRY_AT` or `DAY_ENDS`. Any moment past the horizon is as good as any other."""
    return lambda flights: flights[CLOCK] - np.minimum(flights[row], horizon) + 1e-4 * earliest(flights)


def longest_day(horizon: float) -> Measure:
    """The most time until either the day or the fuel ends."""
    day, fuel = most_left(DAY_ENDS, horizon), most_left(DRY_AT, horizon)
    return lambda flights: np.maximum(day(flights), fuel(flights))


def with_fuel(measure: Measure, minutes: float) -> Measure:
    """Among flights with at least that much fuel."""
    return lambda flights: np.where(flights[DRY_AT] - flights[CLOCK] >= minutes, measure(flights), np.inf)


def with_little_ice(measure: Measure, most_ice: int) -> list[Measure]:
    """One for each of the first few levels of ice, so that an early, iced ship does not shut out a later, clean one."""

    def with_at_most(ice: int) -> Measure:
        return lambda flights: np.where(flights[ICE] <= ice, measure(flights), np.inf)

    return [with_at_most(ice) for ice in range(min(3, most_ice))]
