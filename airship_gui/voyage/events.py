"""What happened, as data. `text.log` turns it into text."""

from typing import Annotated, Literal, NamedTuple, TypeAlias

from pydantic import Field

from airship_gui.hexes.grid import Hex
from airship_gui.rules.dice import Edge
from airship_gui.rules.figures import Figure
from airship_gui.rules.weather import Weather
from airship_gui.values import Exact, Name, Prose, Within, record
from airship_gui.voyage.state import Outcome, State

FixedRoll: TypeAlias = Literal[
    "takeoff",
    "landing",
    "abort_check",
    "traffic",
    "thaw",
    "hazard",
    "gust",
    "other_pilot",
    "damage",
    "repair",
    "delay",
    "repair_time",
    "mend",
    "perception",
]
# A `FixedRoll`, or the name of a weather's check (`WeatherKind.roll`).
RollKind: TypeAlias = Name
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
    "encounter",
    "iced",
    "thawed",
    "stall_near",
    "camp",
    "no_camp",
    "watch",
    "woke",
    "dawn_wait",
    "ground_wait",
    "hover",
    "threatened",
    "open_ground",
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
    "caster",
    "down",
    "rested",
    "mending",
    "mended",
    "leave_at",
    "days_passed",
    "deiced",
    "land_here",
    "set",
    "collision",
    "dealt",
    "steered",
    "sighting",
    "unnoticed",
    "lost",
    "meeting",
    "parted",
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
    "pilots_down",
    "no_course",
    "broken",
    "adrift",
    "no_headway",
    "no_landing",
    "stall",
    "long_wait",
]
# A band such as "pass" or a hazard's name or, for dice that give a quantity, the total itself.
Result: TypeAlias = str | int
_Number = Annotated[int, Field(ge=-(10**12), le=10**12)]


@record
class Rolled(NamedTuple):
    """A roll as it fell. `faces` is empty where only a total was given, and `total` None where the GM ruled."""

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


Sighted: TypeAlias = Literal["ship", "airfield", "place", "note"]


@record
class Sighting(NamedTuple):
    """How a ship or a site lay from a lookout: so many `hexes` off, `in_range` of sight or not, `covered` by cloud.

    `closing` is the minutes in which the two would meet.
    """

    what: Sighted
    id: Name
    hex: Hex
    hexes: _Number
    in_range: bool = True
    covered: bool = False
    miles: Annotated[Exact, Within(0, 10**12)] = 0
    bearing: Annotated[int, Field(ge=0, lt=360)] = 0
    closing: _Number | None = None


@record
class OtherShip(NamedTuple):
    """The other party to a fight, a blow or a collision. It has no `name` if the players had not noticed it."""

    id: Name
    name: Name = ""


@record
class Event(NamedTuple):
    """One thing that happened. `sources` are the ids of the zones, airfield or note behind it, first of `weathers`.

    `name` is a key, or a place or person as it was called then; `note` is the GM's own words. For damage or healing,
    `amount` is what the hull lost or gained, `total` what was dealt, and it went to `people`, and to the "hull"
    or "all" if that is the `name`. An event with an `occasion` came from outside the engine, and may be `held` for
    the GM or `secret`: see `campaign.playing.happenings`.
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
    total: _Number | None = None
    people: tuple[Name, ...] = ()
    occasion: Name = ""
    held: bool = False
    secret: bool = False
    sighting: Sighting | None = None
    other: OtherShip | None = None


class Step(NamedTuple):
    """A new state, and what happened on the way to it."""

    state: State
    events: tuple[Event, ...] = ()


def ending(state: State, outcome: Outcome, reason: Reason, *events: Event) -> Step:
    state = state if outcome == "stuck" else state.set_down()
    state = state._replace(phase="ended", outcome=outcome, engine_on=False, maneuver=None, hold_until=0)
    state = state._replace(harm=None, reading=None, threat=None)
    return Step(state, (*events, Event("ended", reason=reason)))
