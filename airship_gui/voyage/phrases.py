"""The names of times, outcomes, hazards and prompts, as people read them."""

import math

from airship_gui.rules.dice import Edge
from airship_gui.rules.rulebook import OpenGround
from airship_gui.values import Exact, number_text
from airship_gui.voyage.events import Reason, Result, RollKind
from airship_gui.voyage.prompts import Roll

ROLL_NAMES: dict[RollKind, str] = {
    "takeoff": "Takeoff",
    "landing": "Landing",
    "abort_check": "Abandoning the takeoff",
    "traffic": "Dodging air traffic",
    "vortex": "Vortex check",
    "icing": "Icing check",
    "thaw": "Clearing the ice",
    "lightning": "Lightning",
    "hazard": "Hazard",
    "gust": "Crosswind DC",
    "other_pilot": "The other pilot",
    "damage": "Damage",
    "repair": "Repair check",
    "delay": "Minutes going around",
    "repair_time": "Hours of repair",
}
REASONS: dict[Reason, str] = {
    "landed": "Safely on the ground",
    "hull": "No hull is left",
    "crash": "It hit the ground",
    "collision": "It hit another ship",
    "too_slow": "Too slow to take off",
    "no_takeoff": "No legal takeoff from here",
    "no_fuel": "Less than an hour's fuel is left",
    "no_pilot": "Nobody aboard has Piloting",
    "no_course": "No course is plotted",
    "broken": "An equipment failure needs repair",
    "adrift": "Adrift with no fuel",
    "no_headway": "It cannot get across this hex",
    "no_landing": "No legal landing here",
    "stall": "Too slow to stay up",
}


def title_of(key: str) -> str:
    """For keys that are already words: "forced_down" is "Forced down"."""
    return key.replace("_", " ").capitalize()


def ground_text(ground: OpenGround) -> str:
    return "nowhere to land" if ground == "none" else f"{ground} landing ground"


def time_of_day(clock: Exact) -> str:
    return "{:02}:{:02}".format(*divmod(math.floor(clock) % 1440, 60))


def day_of(clock: Exact) -> int:
    return int(clock // 1440) + 1


def clock_text(clock: Exact) -> str:
    return f"Day {day_of(clock)}, {time_of_day(clock)}"


def duration_text(minutes: float | Exact) -> str:
    if 0 < minutes < 1:
        return f"{number_text(minutes * 60)} s"
    if 1 < minutes < 10 and (seconds := round(minutes * 60)) % 60:
        return "{} min {} s".format(*divmod(seconds, 60))
    hours, rest = divmod(round(minutes), 60)
    return " ".join(part for part in (f"{hours:,} h" * bool(hours), f"{rest} min" * bool(rest or not hours)) if part)


def percent_text(share: float | Exact, decimals: int = 0) -> str:
    """Never rounds a possibility to 0% or a risk to 100%."""
    step = 1 / 10 ** (2 + decimals)
    if 0 < share <= step / 2:
        return f"<{step:.{decimals}%}"
    return f">{1 - step:.{decimals}%}" if 1 - step / 2 <= share < 1 else f"{float(share):.{decimals}%}"


def shares_text(*named: tuple[str, float | Exact]) -> str:
    """For example, "90% land · 10% crash". What cannot happen is left out."""
    return " · ".join(f"{percent_text(share)} {name}" for name, share in named if share)


def result_text(kind: RollKind, result: Result) -> str:
    if kind == "lightning":
        return "misses" if result == "pass" else "strikes"
    if kind == "hazard":
        return title_of(str(result))
    return {"pass": "passed", "fail": "failed", "miss": "missed", "crash": "crashed"}.get(str(result), str(result))


def roll_formula(roll: Roll) -> str:
    """For example, "d20 + 9" or "3d10 × 4"."""
    modifier = f" {'+' if roll.modifier > 0 else '−'} {abs(roll.modifier)}" if roll.modifier else ""
    return f"{roll.dice}{modifier}{f' × {roll.multiplier}' if roll.multiplier != 1 else ''}"


def chances_text(roll: Roll, edge: Edge | None = None, bonus: int = 0) -> str:
    """For example, "40% pass · 50% miss · 10% crash". Empty for dice that give a quantity."""
    if not roll.bands or roll.kind == "damage":
        return ""
    shares = sorted(roll.chances(edge, bonus).items(), key=lambda share: (share[0] != roll.best, share[0] == "crash"))
    names = {"pass": "miss", "fail": "strike"} if roll.kind == "lightning" else {}
    return shares_text(*((names.get(str(result), str(result).replace("_", " ")), share) for result, share in shares))
