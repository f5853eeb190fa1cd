"""What happened, as data. `wording` turns it into text."""

from typing import Annotated, Literal, NamedTuple, TypeAlias

from pydantic import Field

from airship_gui.rules.dice import Edge
from airship_gui.rules.figures import Figure
from airship_gui.rules.weather import Weather
from airship_gui.values import Exact, Name, Prose, Within, record
from airship_gui.voyage.state import Outcome, State

RollKind: TypeAlias = Literal[
    "takeoff",
    "landing",
    "abort_check",
    "traffic",
    "vortex",
    "icing",
    "thaw",
    "lightning",
    "hazard",
    "gust",
    "other_pilot",
    "damage",
    "repair",
    "delay",
    "repair_time",
]
EventKind: TypeAlias = Literal[
    "began",
    "roll",
    "fuel",
    "boost_fuel",
    "boost_dropped",
    "last_fuel",
    "took_off",
    "entered",
    "wind",
    "note",
    "iced",
    "thawed",
    "stall_near",
    "camp",
    "no_camp",
    "woke",
    "hazard",
    "aborted",
    "kept_going",
    "no_more_aborts",
    "forced",
    "landed",
    "no_stop",
    "refuelled",
    "parts",
    "ended",
    "replotted",
    "ordered",
    "refitted",
    "turned_back",
    "fight",
    "wait",
    "boost",
    "engine",
    "damaged",
    "healed",
    "cargo",
    "pilot",
    "deiced",
    "land_here",
    "set",
    "collision",
]
Reason: TypeAlias = Literal[
    "landed",
    "hull",
    "crash",
    "collision",
    "too_slow",
    "no_takeoff",
    "no_fuel",
    "no_pilot",
    "no_course",
    "broken",
    "adrift",
    "no_headway",
    "no_landing",
    "stall",
]
# A band such as "pass" or a hazard's name or, for dice that give a quantity, the total itself.
Result: TypeAlias = str | int
_Number = Annotated[int, Field(ge=-(10**12), le=10**12)]


@record
class Rolled(NamedTuple):
    """`faces` is empty where only a total was given, and `total` is None where the GM ruled the result."""

    kind: RollKind
    dice: Name
    result: Name | _Number
    total: _Number | None = None
    faces: tuple[_Number, ...] = ()
    modifier: _Number = 0
    bonus: _Number = 0
    multiplier: _Number = 1
    edge: Edge | None = None
    who: Name = ""
    by: Literal["app", "table", "gm"] = "app"


@record
class Event(NamedTuple):
    """`sources` are the ids of the zones, airfield or note behind it; in `entered` they pair with `weathers`.

    `name` is a place, person or figure as it was called then; `note` is the GM's own words.
    """

    kind: EventKind
    amount: Annotated[Exact, Within(-(10**12), 10**12)] = 0
    name: Name = ""
    note: Prose = ""
    reason: Reason | None = None
    roll: Rolled | None = None
    figures: tuple[Figure, ...] = ()
    weathers: tuple[Weather, ...] = ()
    sources: tuple[Name, ...] = ()


class Step(NamedTuple):
    """A new state, and what happened on the way to it."""

    state: State
    events: tuple[Event, ...] = ()


def ending(state: State, outcome: Outcome, reason: Reason, *events: Event) -> Step:
    state = state if outcome == "stuck" else state.set_down()
    state = state._replace(phase="ended", outcome=outcome, engine_on=False, maneuver=None, harm=None, hold_until=0)
    return Step(state, (*events, Event("ended", reason=reason)))
