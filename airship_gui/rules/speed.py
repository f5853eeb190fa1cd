"""Airspeed, wind, ground speed and stalling."""

from typing import Literal, TypeAlias

from airship_gui.rules.figures import Figure, Term
from airship_gui.rules.rulebook import Rulebook
from airship_gui.rules.weather import Weather
from airship_gui.values import Exact, ratio

VortexCheck: TypeAlias = Literal["passed", "failed"]

_WIND_NAMES = {2: "tailwind", 1: "quartering tailwind", 0: "crosswind", -1: "quartering headwind", -2: "headwind"}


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


def wind_term(book: Rulebook, wind: Weather | None, heading: int) -> Term:
    if wind is None or wind.strength is None or wind.from_ is None:
        return Term("still air", 0, "wind")
    halves = _halves_behind(book, wind.from_, heading)
    rule = "wind" if abs(halves) == 2 else "wind_angle"
    return Term(f"{wind.strength} {_WIND_NAMES[halves]}", ratio(book.wind_speed[wind.strength] * halves, 2), rule)


def ground_speed(book: Rulebook, air: Figure, wind: Term, vortex: VortexCheck | None = None) -> Figure:
    speed = Figure("Ground speed", air.terms).plus(wind).floored("ground_speed")
    if vortex is None:
        return speed
    lost_percent = 100 - book.vortex_speed_percent if vortex == "passed" else 100
    return speed.plus(Term("the vortex", -ratio(speed.total * lost_percent, 100), "vortex"))


def stalls(book: Rulebook, air: Exact, wind: Exact, buoyant: bool) -> bool:
    return not buoyant and (air < book.stall_speed or (book.wind_stalls and air + wind < book.stall_speed))


def minutes_per_hex(book: Rulebook, speed: Exact) -> Exact:
    return ratio(book.hex_effort, speed)
