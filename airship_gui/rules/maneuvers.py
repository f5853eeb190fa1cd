"""Takeoff and landing: runway lengths, both DCs, and what a roll against them means."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Literal, NamedTuple, TypeAlias

from airship_gui.rules.figures import Figure, Term
from airship_gui.rules.rulebook import Hazard, ManeuverKind, Rulebook
from airship_gui.rules.speed import angle_between
from airship_gui.rules.weather import Weather, piloting_dc
from airship_gui.values import Amount, AnyCase, Bearing, Count, Exact, Speed, exact, ratio

FEET_PER_SQUARE = 100
GroundFlaw: TypeAlias = Literal["uneven", "muddy"]
Fit: TypeAlias = Literal["normal", "short", "too short"]
ManeuverResult: TypeAlias = Literal["crash", "miss", "no altitude", "pass"]


@dataclass(frozen=True)
class Runway:
    length_ft: Amount
    heading: Bearing = 0
    ground: tuple[Annotated[GroundFlaw, AnyCase], ...] = ()

    @property
    def designator(self) -> str:
        """Its heading in tens of degrees, as pilots name it: 09 points east."""
        return f"{int((self.heading + 5) // 10 % 36) or 36:02}"


@dataclass(frozen=True)
class Orders:
    """What the GM has decided about one takeoff or landing; the rules settle whatever is left out."""

    speed: Speed | None = None
    hazard: Annotated[Hazard, AnyCase] | None = None
    short_field: bool = False
    runway: Count | None = None
    open_ground: bool = False


def on_open_ground(orders: Orders) -> Orders:
    return replace(orders, open_ground=True, runway=None)


class Airframe(NamedTuple):
    squares: Exact
    vtol: bool
    proficient: bool
    buoyant: bool = False


class Approach(NamedTuple):
    """One way to make a maneuver: on a runway or, with `runway` None, on open ground."""

    kind: ManeuverKind
    runway: Runway | None
    fit: Fit
    speed: Exact
    crosswind: Weather | None
    routine: Figure | None
    difficulties: tuple[Term, ...]
    ground: tuple[GroundFlaw, ...]

    @property
    def is_easy(self) -> bool:
        """Good enough to camp on with no roll."""
        return self.fit == "normal" and not self.crosswind and not self.ground


def run_needed_ft(book: Rulebook, kind: ManeuverKind, squares: Exact, short: bool = False) -> Exact:
    return exact((book.short_run if short else book.normal_run)[kind] * squares * FEET_PER_SQUARE)


def least_landing_speed(book: Rulebook, airframe: Airframe) -> int:
    return 0 if airframe.buoyant or airframe.vtol else min(book.landing_speed, book.stall_speed)


def needs_length(book: Rulebook, airframe: Airframe) -> bool:
    return not airframe.vtol and book.preset != "5e"


def runway_fit(book: Rulebook, kind: ManeuverKind, airframe: Airframe, runway: Runway | None) -> Fit:
    if runway is None or not needs_length(book, airframe):
        return "normal"
    if runway.length_ft >= run_needed_ft(book, kind, airframe.squares):
        return "normal"
    return "short" if runway.length_ft >= run_needed_ft(book, kind, airframe.squares, short=True) else "too short"


def is_crosswind(book: Rulebook, wind: Weather, runway: Runway | None) -> bool:
    if wind.from_ is None:
        return False
    if isinstance(wind.from_, str):
        return wind.from_ == "cross"
    if runway is None:
        return False
    angle = angle_between(wind.from_, runway.heading)
    return min(angle, 180 - angle) > book.crosswind_angle


def _speed_dc(book: Rulebook, kind: ManeuverKind, speed: Exact) -> int:
    if speed > book.fast_over:
        return book.fast_dc[kind] * math.ceil(ratio(speed - book.fast_over, book.fast_step))
    return book.brisk_dc[kind] if speed > book.brisk_over else 0


def approach(
    book: Rulebook,
    kind: ManeuverKind,
    airframe: Airframe,
    runway: Runway | None,
    ground: Sequence[GroundFlaw],
    winds: Sequence[Weather],
    speed: Exact,
    under_duress: bool = False,
) -> Approach:
    fit = runway_fit(book, kind, airframe, runway)
    if fit == "normal" and under_duress and needs_length(book, airframe):
        fit = "short"
    across = (wind for wind in winds if is_crosswind(book, wind, runway))
    crosswind = max(across, key=lambda wind: book.crosswind_dc[wind.strength or "weak"], default=None)
    difficulties = [] if fit == "normal" else [Term("a short field", book.short_field_dc, "short_field")]
    if book.preset == "modern":
        difficulties += [Term(f"{state} ground", book.bad_ground_dc, "modern_ground") for state in ground]
        return Approach(kind, runway, fit, speed, crosswind, None, tuple(difficulties), tuple(ground))
    terms = [Term(f"a {kind}", book.routine_dc[kind], kind)]
    if crosswind and crosswind.strength:
        terms.append(Term(f"{crosswind.strength} crosswind", book.crosswind_dc[crosswind.strength], "crosswind"))
    terms.append(Term(f"speed {speed}", _speed_dc(book, kind, speed), "maneuver_speed"))
    for state, table in (("uneven", book.uneven_dc), ("muddy", book.muddy_dc)):
        terms.append(Term(f"{state} ground", table[kind] if state in ground else 0, "ground"))
    routine = piloting_dc(book, "Routine DC", airframe.proficient, *terms)
    return Approach(kind, runway, fit, speed, crosswind, routine, tuple(difficulties), tuple(ground))


def best_approach(approaches: Sequence[Approach]) -> Approach | None:
    """Of the legal ones, that with the lowest difficult DC, then the lowest routine DC, then the most room."""

    def hardness(option: Approach) -> tuple[Exact, ...]:
        difficult = max((term.value for term in option.difficulties), default=-1)
        return (
            difficult,
            option.routine.total if option.routine else 0,
            -option.runway.length_ft if option.runway else 0,
        )

    return min((option for option in approaches if option.fit != "too short"), key=hardness, default=None)


def difficult_dc(
    book: Rulebook,
    option: Approach,
    airframe: Airframe,
    hazard: Hazard = "uneventful",
    gust: int = 0,
    kept_going: int = 0,
) -> Figure | None:
    """`gust` is the DC rolled for the Crosswind hazard."""
    candidates = list(option.difficulties)
    if hazard == "crosswind":
        candidates.append(Term("the Crosswind hazard", gust, "hazard_crosswind"))
    elif hazard == "rough_runway" and not airframe.vtol:
        candidates.append(Term("Rough Runway", book.rough_runway_dc, "rough_runway"))
    elif hazard == "equipment_failure":
        candidates.append(Term("Equipment Failure", book.equipment_dc, "equipment_failure"))
    if not candidates:
        return None
    pressing_on = Term("keeping going", kept_going * book.keep_going_dc, "abort")
    return piloting_dc(
        book, "Difficult DC", airframe.proficient, max(candidates, key=lambda term: term.value), pressing_on
    )


def maneuver_thresholds(
    book: Rulebook, kind: ManeuverKind, routine: Figure | None, difficult: Figure | None
) -> tuple[tuple[int, ManeuverResult], ...]:
    """The least total for each result, best first. Anything lower is a crash."""
    margins = (routine, book.routine_crash_miss[kind]), (difficult, book.difficult_crash_miss)
    survives = max(int(dc.total) - margin + 1 for dc, margin in margins if dc)
    steady = max(survives, int(difficult.total)) if difficult else survives
    passes = max(steady, int(routine.total)) if routine else steady
    return (passes, "pass"), (steady, "no altitude"), (survives, "miss")
