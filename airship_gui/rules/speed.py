"""Airspeed, wind, ground speed and stalling."""

from collections.abc import Iterable
from typing import Annotated, NamedTuple

from pydantic import Field

from airship_gui.rules.figures import Figure, Term
from airship_gui.rules.rulebook import Rulebook
from airship_gui.rules.weather import Weather
from airship_gui.rules.weather_kinds import KindId
from airship_gui.values import Exact, ratio, record

WIND_RULES = "wind", "wind_angle"
_WIND_NAMES = {2: "tailwind", 1: "quartering tailwind", 0: "crosswind", -1: "quartering headwind", -2: "headwind"}


@record
class Share(NamedTuple):
    """The share of its ground speed that a weather's check leaves a ship, until the next reading."""

    kind: KindId
    percent: Annotated[int, Field(ge=0, le=1000)]
    failed: bool = False


def angle_between(first: Exact, second: Exact) -> Exact:
    return min((first - second) % 360, (second - first) % 360)


def airspeed(book: Rulebook, speed: int, excess_lb: Exact, ice: int = 0, boost: int = 0) -> Figure:
    load = max(0, excess_lb) // book.load_step_lb * book.load_penalty
    changes = Term("boost", boost, "boost"), Term("load", -load, "load"), Term("ice", -ice * book.ice_penalty, "icing")
    return Figure("Airspeed", (Term("the ship's Speed", speed, "airspeed"),)).plus(*changes).floored("airspeed")


def _halves_behind(book: Rulebook, source: Exact | str, heading: int) -> int:
    if isinstance(source, str):
        return {"tail": 2, "cross": 0, "head": -2}[source]
    angle, limits = angle_between(source + 180, heading), book.wind_angles
    behind = (angle <= limits["full_tail"]) + (angle <= limits["half_tail"])
    return behind - (angle >= limits["half_head"]) - (angle >= limits["full_head"])


def pushes(book: Rulebook, weathers: Iterable[Weather], heading: int) -> tuple[Term, ...]:
    """What each weather adds to ground speed on a heading, by its wind and by its own Speed."""
    terms = []
    for weather in weathers:
        if weather.strength and weather.from_ is not None:
            halves = _halves_behind(book, weather.from_, heading)
            push, rule = ratio(book.wind_speed[weather.strength] * halves, 2), WIND_RULES[abs(halves) < 2]
            terms.append(Term(f"{weather.strength} {_WIND_NAMES[halves]}", push, rule))
        if (kind := book.kinds[weather.kind]).speed:
            terms.append(Term(kind.noun, kind.speed, kind.rule))
    return tuple(terms)


def wind_in(terms: Iterable[Term]) -> Exact:
    """The wind's part of a speed: under 0 for a headwind."""
    return sum(term.value for term in terms if term.rule in WIND_RULES)


def ground_speed(book: Rulebook, air: Figure, pushed: Iterable[Term], shares: Iterable[Share] = ()) -> Figure:
    speed = Figure("Ground speed", air.terms).plus(*pushed).floored("ground_speed")
    for share in shares:
        kind = book.kinds[share.kind]
        speed = speed.plus(Term(kind.noun, ratio(speed.total * (share.percent - 100), 100), kind.rule))
    return speed


def stalls(book: Rulebook, air: Exact, wind: Exact, buoyant: bool) -> bool:
    return not buoyant and (air < book.stall_speed or (book.wind_stalls and air + wind < book.stall_speed))


def minutes_per_hex(book: Rulebook, speed: Exact) -> Exact:
    return ratio(book.step_effort, speed)
