"""Rolls as people read them: their names, dice, chances and results."""

from collections.abc import Sequence

from airship_gui.rules.dice import Edge
from airship_gui.rules.figures import Figure
from airship_gui.rules.rulebook import Rulebook
from airship_gui.rules.weather import Weather
from airship_gui.text.quantities import joined, shares_text, signed_text, title_of
from airship_gui.text.weather import check_name
from airship_gui.values import number_text
from airship_gui.voyage.events import Event, Result, Rolled, RollKind
from airship_gui.voyage.prompts import Roll

# The name of each roll that is not a weather's, and the keys of its rules.
_FIXED_ROLLS: dict[RollKind, tuple[str, tuple[str, ...]]] = {
    "takeoff": ("Takeoff", ("takeoff", "maneuver_roll")),
    "landing": ("Landing", ("landing", "maneuver_roll")),
    "abort_check": ("Abandoning the takeoff", ("equipment_failure",)),
    "traffic": ("Dodging air traffic", ("air_traffic",)),
    "thaw": ("Clearing the ice", ("icing",)),
    "hazard": ("Hazard", ("hazards",)),
    "gust": ("Crosswind DC", ("hazard_crosswind",)),
    "other_pilot": ("The other pilot", ("air_traffic",)),
    "damage": ("Damage", ("crash",)),
    "repair": ("Repair check", ("repair",)),
    "mend": ("Mending the hull", ("mending",)),
    "delay": ("Minutes going around", ("abort",)),
    "perception": ("Perception", ("lookouts", "senses")),
    "repair_time": ("Hours of repair", ("repair",)),
}
_FIXED_GROUPS = {
    "maneuvers": "Takeoffs and landings",
    "hazards": "Hazards and the other pilot",
    "damage": "Damage",
    "repair": "Repair checks",
    "lookouts": "Lookouts' Perception",
    "time": "Time lost to aborts and repairs",
}
_RESULTS = {"pass": "passed", "fail": "failed", "miss": "missed", "crash": "crashed"}


def roll_name(kind: RollKind, weather: Weather | None, book: Rulebook) -> str:
    if weather is None:
        return _FIXED_ROLLS[kind][0] if kind in _FIXED_ROLLS else title_of(kind)
    name = check_name(book.kinds[weather.kind])
    return f"{name.removesuffix(' check')} damage" if kind == "damage" else name


def roll_rules(kind: RollKind, weather: Weather | None, book: Rulebook) -> tuple[str, ...]:
    if weather:
        return (book.kinds[weather.kind].rule,)
    return _FIXED_ROLLS[kind][1] if kind in _FIXED_ROLLS else ("checks",)


def group_name(group: str, book: Rulebook) -> str:
    """Of a group of rolls in the table's choice of dice."""
    if group in _FIXED_GROUPS:
        return _FIXED_GROUPS[group]
    name = check_name(book.kinds.by_roll[group])
    return f"{name}s" if name.endswith(" check") else name


def is_strike(kind: RollKind, dcs: Sequence[Figure]) -> bool:
    """Whether it is a weather's bare die, which strikes or misses where a check fails or passes."""
    return kind not in _FIXED_ROLLS and not dcs


def result_text(kind: RollKind, result: Result, dcs: Sequence[Figure]) -> str:
    if is_strike(kind, dcs):
        return "misses" if result == "pass" else "strikes"
    return title_of(str(result)) if kind == "hazard" else _RESULTS.get(str(result), str(result))


def roll_formula(roll: Roll) -> str:
    """For example, "d20 + 9" or "3d10 × 4"."""
    times = roll.multiplier != 1 and f"× {roll.multiplier}"
    return joined(roll.dice, roll.modifier and signed_text(roll.modifier), times, by=" ")


def chances_text(roll: Roll, edge: Edge | None = None, bonus: int = 0) -> str:
    """For example, "40% pass · 50% miss · 10% crash". Empty for dice that give a quantity."""
    if not roll.bands or roll.kind == "damage":
        return ""
    shares = sorted(roll.chances(edge, bonus).items(), key=lambda share: (share[0] != roll.best, share[0] == "crash"))
    names = {"pass": "miss", "fail": "strike"} if is_strike(roll.kind, roll.dcs) else {}
    return shares_text(*((names.get(str(result), str(result).replace("_", " ")), share) for result, share in shares))


def dcs_text(dcs: Sequence[Figure]) -> str:
    """For example, "10 and 25"."""
    return " and ".join(number_text(dc.total) for dc in dcs)


def _working(rolled: Rolled) -> str:
    faces = (" and " if rolled.edge else " + ").join(map(str, rolled.faces))
    modifier, bonus = rolled.modifier and signed_text(rolled.modifier), rolled.bonus and signed_text(rolled.bonus)
    working = joined(faces, rolled.edge and f"({rolled.edge})", modifier, bonus and f"{bonus} bonus", by=" ")
    return working if rolled.multiplier == 1 else f"({working}) × {rolled.multiplier}"


def dice_text(rolled: Rolled, against: Sequence[Figure] = ()) -> str:
    """Every die, modifier and DC: "Ada, d20: 9 + 12 = 21 against DC 15"."""
    if rolled.total is None:
        text = "ruled by the GM" if rolled.who else "Ruled by the GM"
    elif not rolled.faces:
        text = f"{rolled.dice}: a total of {number_text(rolled.total)}"
    else:
        # The dice's own plus is in the working.
        text = f"{rolled.dice.partition('+')[0]}: {(working := _working(rolled))}"
        if working != str(rolled.total):
            text += f" = {number_text(rolled.total)}"
    dcs = " and ".join(
        f"{dc.name[:1].lower() + dc.name[1:] if ' ' in dc.name else dc.name} {number_text(dc.total)}" for dc in against
    )
    return joined(joined(rolled.who, text, by=", "), dcs, by=" against ")


def brief_dice_text(event: Event) -> str:
    """For a narrow column: "d20: 9 + 12 = 21 vs DC 10 and 25"."""
    return joined(dice_text(event.roll._replace(who="")), dcs_text(event.figures), by=" vs DC ") if event.roll else ""
