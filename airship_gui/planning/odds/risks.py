"""Why voyages go wrong, as data. `text.odds` words it."""

from collections import Counter
from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeAlias

from airship_gui.hexes.grid import Hex
from airship_gui.rules.rulebook import ManeuverKind
from airship_gui.rules.weather import Weather
from airship_gui.voyage.events import Reason
from airship_gui.voyage.prompts import Choice, Roll
from airship_gui.voyage.state import Outcome, State

# The first thing that went wrong for good: a ship that runs dry and then crashes is lost to "no_fuel".
Cause: TypeAlias = Weather | Reason | ManeuverKind | Literal["ice"]


class Ending(NamedTuple):
    """How and where a voyage ended. `cause` is None if it arrived."""

    outcome: Outcome
    hex: Hex
    cause: Cause | None


class Risk(NamedTuple):
    """A cause, and the share of all voyages that it ends or, where `outcome` is "arrived", only hurts.

    `outcome` and `hex` are its commonest. `elsewhere` says that over a tenth of it is in other hexes.
    """

    cause: Cause
    share: float
    outcome: Outcome
    hex: Hex
    elsewhere: bool = False


def cause_in_roll(before: State, roll: Roll, after: State) -> Cause | None:
    """What the voyage is lost to, if this roll has lost it."""
    if after.outcome == "wrecked" and roll.weather:
        return roll.weather
    crashes = after.harm is not None and after.harm.weather is None
    if before.maneuver and (crashes or after.outcome == "grounded"):
        return before.maneuver.kind
    return None


def cause_in_choice(state: State, choice: Choice) -> Cause | None:
    """What the voyage is lost to, if this is its last chance and nobody takes it."""
    return "ice" if choice.reason == "stall" and state.ice and state.engine_on else choice.reason


def _commonest(endings: Mapping[Ending, int], totals: Mapping[Cause, int], voyages: int) -> Risk:
    # Ties go by name, so that the order in which voyages were flown does not matter.
    cause = max(sorted(totals, key=repr), key=totals.__getitem__)
    hexes, outcomes = Counter[Hex](), Counter[Outcome]()
    for ending, count in endings.items():
        if ending.cause == cause:
            hexes[ending.hex] += count
            outcomes[ending.outcome] += count
    hex, outcome = max(sorted(hexes), key=hexes.__getitem__), max(sorted(outcomes), key=outcomes.__getitem__)
    return Risk(cause, totals[cause] / voyages, outcome, hex, hexes[hex] < 0.9 * hexes.total())


def main_loss(endings: Mapping[Ending, int], voyages: int) -> Risk | None:
    """The commonest cause of not arriving."""
    totals = Counter[Cause]()
    for ending, count in endings.items():
        if ending.cause:
            totals[ending.cause] += count
    return _commonest(endings, totals, voyages) if totals else None


def main_harm(hurt_by: Mapping[Cause, int], hits: Mapping[tuple[Cause, Hex], int], voyages: int) -> Risk | None:
    """The weather that hurts the most voyages."""
    places = {Ending("arrived", hex, cause): count for (cause, hex), count in hits.items()}
    return _commonest(places, hurt_by, voyages) if hurt_by else None
