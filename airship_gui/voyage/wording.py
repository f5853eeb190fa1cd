"""The one place where a log line becomes text. All of it is plain text, never markup."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from airship_gui.rules.figures import Figure
from airship_gui.rules.weather import uppermost
from airship_gui.values import Exact, number_text
from airship_gui.voyage.events import Event, EventKind, Rolled, RollKind
from airship_gui.voyage.log import LogLine
from airship_gui.voyage.mishaps import HURTS_CREW
from airship_gui.voyage.phrases import (
    REASONS,
    ROLL_NAMES,
    clock_text,
    duration_text,
    result_text,
    time_of_day,
    title_of,
)
from airship_gui.world.hex_map import HexMap

Tone: TypeAlias = Literal["plain", "good", "warning", "bad"]


class Wording(NamedTuple):
    """`rules` are the keys of the rules behind the line, beyond those of its figures' terms."""

    title: str
    detail: str
    tone: Tone
    rules: tuple[str, ...]


ROLL_RULES: dict[RollKind, tuple[str, ...]] = {
    "takeoff": ("takeoff", "maneuver_roll"),
    "landing": ("landing", "maneuver_roll"),
    "abort_check": ("equipment_failure",),
    "traffic": ("air_traffic",),
    "vortex": ("vortex",),
    "icing": ("icing",),
    "thaw": ("icing",),
    "lightning": ("thunderstorm",),
    "hazard": ("hazards",),
    "gust": ("hazard_crosswind",),
    "other_pilot": ("air_traffic",),
    "damage": ("crash",),
    "repair": ("repair",),
    "delay": ("abort",),
    "repair_time": ("repair",),
}
# Title, detail, tone and rule. The names in braces are filled in by `_facts`.
_LINES: dict[EventKind, tuple[str, str, Tone, str]] = {
    "began": ("{name} is in {hex}", "{fuel} oz aboard", "plain", "step"),
    "fuel": ("Fuel paid until {paid_until}", "{amount} oz, {fuel} left", "plain", "fuel"),
    "boost_fuel": ("Boost paid until {paid_until}", "{amount} oz more, {fuel} left", "plain", "boost"),
    "boost_dropped": ("The boost cuts out", "Too little fuel to pay for it", "warning", "boost"),
    "last_fuel": ("The last hour of fuel", "The engine stops at {paid_until}", "warning", "fuel"),
    "took_off": ("Took off from {place}", "", "good", "takeoff"),
    "entered": ("Entering {hex}{weather}", "{pace}", "plain", "ground_speed"),
    "wind": ("The wind changes{weather}", "{pace}", "plain", "step"),
    "note": ("A note in {hex}", "", "warning", "gm"),
    "iced": ("Ice on the wings", "Level {ice}", "bad", "icing"),
    "thawed": ("The ice is gone", "", "good", "icing"),
    "stall_near": ("Close to stalling", "One more level of ice would bring the ship down", "warning", "airspeed"),
    "camp": ("Camp in {hex}", "{duration} with the engine off", "plain", "camp"),
    "no_camp": ("No camp in {hex}", "The day is over, but the ship flies on", "warning", "camp"),
    "woke": ("Broke camp", "", "plain", "camp"),
    "hazard": ("Hazard: {key}", "Chosen by the GM", "warning", "hazards"),
    "aborted": ("Aborted", "", "warning", "abort"),
    "kept_going": ("Kept going", "The difficult DC rises", "warning", "abort"),
    "no_more_aborts": ("No fuel to go around", "The landing goes on, with no more aborts", "bad", "abort"),
    "forced": ("Forced landing in {hex}", "{reason}", "bad", "forced_landing"),
    "landed": ("Landed at {place}", "", "good", "landing"),
    "no_stop": ("No stop in {hex}", "There is no legal landing, so the ship flies on", "warning", "stops"),
    "refuelled": ("Refuelled", "{amount} oz, {fuel} aboard", "good", "stops"),
    "parts": ("Parts bought", "{cost}", "plain", "repair"),
    "ended": ("{outcome}", "{reason}", "bad", "outcomes"),
    "replotted": ("New course from {hex}", "", "plain", "mid_step"),
    "ordered": ("The GM changed the orders", "", "plain", "gm"),
    "refitted": ("The GM changed the ship's details", "", "plain", "gm"),
    "turned_back": ("Turned back toward {hex}", "", "warning", "mid_step"),
    "fight": ("A fight of {duration}", "", "warning", "mid_step"),
    "wait": ("A wait of {duration}", "", "plain", "mid_step"),
    "boost": ("Boost {boost}", "", "plain", "boost"),
    "engine": ("Engine {engine}", "", "plain", "engine"),
    "damaged": ("Damage: {name}", "", "bad", "gm"),
    "healed": ("Healing: {name}", "", "good", "gm"),
    "cargo": ("{cargo} lb", "{figure}", "plain", "load"),
    "pilot": ("{name} takes the helm", "", "plain", "gm"),
    "deiced": ("De-iced", "", "good", "gm"),
    "land_here": ("Coming down in {hex}", "", "plain", "mid_step"),
    "set": ("{key} set to {value}", "", "plain", "gm"),
    "collision": ("Collision: {amount} damage to the other party", "{name}", "bad", "crash"),
}


def roll_rules(kind: RollKind, cause: str = "") -> tuple[str, ...]:
    """`cause` is what dealt the damage, for a damage roll."""
    return ROLL_RULES["lightning" if cause == "lightning" else "vortex" if cause == "vortex" else kind]


def _signed(number: Exact, suffix: str = "") -> str:
    return f" {'+' if number > 0 else '−'} {number_text(max(number, -number))}{suffix}" if number else ""


def dice_text(rolled: Rolled, against: Sequence[Figure] = ()) -> str:
    """Every die, modifier and DC: "Ada: d20 9 + 12 = 21 against DC 15"."""
    if rolled.total is None:
        text = "ruled by the GM" if rolled.who else "Ruled by the GM"
    elif not rolled.faces:
        text = f"{rolled.dice}: a total of {number_text(rolled.total)}"
    else:
        faces = (" and " if rolled.edge else " + ").join(map(str, rolled.faces)) + (
            f" ({rolled.edge})" if rolled.edge else ""
        )
        working = f"{faces}{_signed(rolled.modifier)}{_signed(rolled.bonus, ' bonus')}"
        if rolled.multiplier != 1:
            working = f"({working}) × {rolled.multiplier}"
        # The dice's own plus is in the working.
        dice = rolled.dice.partition("+")[0]
        text = f"{dice}: {working}" + (f" = {number_text(rolled.total)}" if working != str(rolled.total) else "")
    dcs = " and ".join(
        f"{dc.name[:1].lower() + dc.name[1:] if ' ' in dc.name else dc.name} {number_text(dc.total)}" for dc in against
    )
    return (f"{rolled.who}, " if rolled.who else "") + text + (f" against {dcs}" if dcs else "")


def brief_dice_text(event: Event) -> str:
    """For a narrow column: "d20: 9 + 12 = 21 vs DC 10 and 25"."""
    against = " and ".join(number_text(dc.total) for dc in event.figures)
    return dice_text(event.roll._replace(who="")) + f" vs DC {against}" * bool(against) if event.roll else ""


def _roll_wording(event: Event, rolled: Rolled, hex: str) -> Wording:
    kind, result, detail = rolled.kind, result_text(rolled.kind, rolled.result), dice_text(rolled, event.figures)
    if kind == "damage":
        victims = "the ship and crew" if event.name in HURTS_CREW else "the hull"
        return Wording(f"{rolled.total} damage to {victims}", detail, "bad", roll_rules(kind, event.name))
    tones: dict[object, Tone] = {"pass": "good", "fail": "bad", "crash": "bad", "uneventful": "plain"}
    tone = "plain" if isinstance(rolled.result, int) else tones.get(rolled.result, "warning")
    title = f"Lightning {result} in {hex}" if kind == "lightning" else f"{ROLL_NAMES[kind]}: {result}"
    return Wording(title, detail, tone, ROLL_RULES[kind])


def _pace(event: Event) -> str:
    if not event.figures:
        return ""
    speed = event.figures[0]
    wind = "".join(f", {term.label}" for term in speed.terms if term.rule.startswith("wind"))
    time = f", {duration_text(event.amount)} a hex" if event.amount else ""
    in_vortex = any(weather.kind == "vortex" for weather in event.weathers)
    return f"Ground speed {number_text(speed.total)}{wind}{time}{', before the vortex' * in_vortex}"


def _facts(line: LogLine, hex: str) -> dict[str, str]:
    event, state, amount = line.event, line.state, line.event.amount
    return {
        "hex": hex,
        "name": event.name,
        "key": title_of(event.name),
        "place": event.name or hex,
        "amount": number_text(amount),
        "duration": duration_text(amount),
        "value": clock_text(amount) if event.name == "clock" else number_text(amount),
        "fuel": number_text(state.fuel),
        "paid_until": time_of_day(state.paid_until),
        "ice": str(state.ice),
        "weather": " · " + ", ".join(map(str, uppermost(event.weathers))) if event.weathers else "",
        "pace": _pace(event),
        "figure": "".join(f"{figure.name} {figure}" for figure in event.figures),
        "outcome": title_of(state.outcome or ""),
        "reason": REASONS[event.reason] if event.reason else "",
        "boost": f"+{amount}" if amount else "off",
        "engine": "started" if amount else "stopped",
        "cargo": f"{'Loaded' if amount > 0 else 'Jettisoned'} {number_text(max(amount, -amount))}",
        "cost": ", ".join(filter(None, [f"{number_text(amount)} gp" * bool(amount), event.name]))
        or "The ship has no price set",
    }


def word(line: LogLine, map: HexMap) -> Wording:
    event, hex = line.event, map.label(line.state.hex)
    if event.roll:
        return _roll_wording(event, event.roll, hex)
    title, detail, tone, rule = _LINES.get(event.kind, ("A roll", "", "plain", "checks"))
    if event.kind == "ended" and line.state.outcome in ("arrived", "forced_down"):
        tone = "good" if line.state.outcome == "arrived" else "warning"
    facts = _facts(line, hex)
    return Wording(
        title.format_map(facts), " · ".join(filter(None, [detail.format_map(facts), event.note])), tone, (rule,)
    )
