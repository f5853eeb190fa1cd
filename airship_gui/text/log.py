"""The one place where a log line becomes text. All of it is plain text, never markup."""

from typing import Literal, NamedTuple, TypeAlias

from airship_gui.rules.rulebook import Rulebook
from airship_gui.rules.speed import WIND_RULES
from airship_gui.rules.weather import Weather, ZoneWeather, uppermost
from airship_gui.text.dates import clock_text, time_of_day
from airship_gui.text.encounters import encounter_words
from airship_gui.text.quantities import (
    capitalized,
    count_text,
    duration_text,
    figure_text,
    joined,
    long_duration_text,
    title_of,
)
from airship_gui.text.rolls import dice_text, is_strike, result_text, roll_name, roll_rules
from airship_gui.text.sightings import sighting_text, target_name
from airship_gui.text.weather import weathers_text
from airship_gui.values import number_text
from airship_gui.voyage.events import Event, EventKind, Reason, Rolled
from airship_gui.voyage.log import LogLine
from airship_gui.voyage.waits import MOST_HOLD_DAYS
from airship_gui.world.hex_map import HexMap

Tone: TypeAlias = Literal["plain", "good", "warning", "bad"]


class Wording(NamedTuple):
    """A log line in words. `rules` are the keys of its rules, beyond those of its figures' terms."""

    title: str
    detail: str
    tone: Tone
    rules: tuple[str, ...]


REASONS: dict[Reason, str] = {
    "landed": "Safely on the ground",
    "hull": "No hull is left",
    "crash": "It hit the ground",
    "collision": "It hit another ship",
    "too_slow": "Too slow to take off",
    "no_takeoff": "No legal takeoff from here",
    "no_fuel": "Less than an hour's fuel is left",
    "no_pilot": "Nobody aboard has Piloting",
    "pilots_down": "Everyone who can pilot is down",
    "no_course": "No course is plotted",
    "broken": "An equipment failure needs repair",
    "adrift": "Adrift with no fuel",
    "no_headway": "It cannot get across this hex",
    "no_landing": "No legal landing here",
    "stall": "Too slow to stay up",
    "long_wait": f"A wait aloft lasts at most {MOST_HOLD_DAYS} days",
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
    "wind": ("The {changed} changes{weather}", "{pace}", "plain", "step"),
    "note": ("A note in {hex}", "", "warning", "gm"),
    "iced": ("Ice on the wings", "Level {ice}", "bad", "icing"),
    "thawed": ("The ice is gone", "", "good", "icing"),
    "stall_near": ("Close to stalling", "One more level of ice would bring the ship down", "warning", "airspeed"),
    "camp": ("Camp in {hex}", "{duration} with the engine off", "plain", "camp"),
    "no_camp": ("No camp in {hex}", "The day is over, but the ship flies on", "warning", "camp"),
    "watch": ("Watch {number} begins", "{duration}", "plain", "watches"),
    "woke": ("Broke camp", "", "plain", "camp"),
    "dawn_wait": ("Waiting for dawn", "{duration} with the engine off", "plain", "camp"),
    "ground_wait": ("Waiting in {hex}", "On the ground until {until}, with the engine off", "plain", "waits"),
    "hover": ("Waiting over {hex}", "Aloft until {until}", "plain", "waits"),
    "threatened": ("{Weathers} reaches the ship", "It is on the ground in {hex}", "bad", "on_the_ground"),
    "open_ground": ("Using the open ground in {hex}", "", "plain", "open_ground"),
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
    "fight": ("A fight of {duration}{with_other}", "", "warning", "mid_step"),
    "wait": ("A wait of {duration}", "", "plain", "mid_step"),
    "boost": ("Boost {boost}", "", "plain", "boost"),
    "engine": ("Engine {engine}", "", "plain", "engine"),
    "damaged": ("Damage: {dealt}", "{from_other}", "bad", "gm"),
    "healed": ("Healing: {dealt}", "", "good", "gm"),
    "cargo": ("{cargo} lb", "{figure}", "plain", "load"),
    "pilot": ("{name} takes the helm", "", "plain", "gm"),
    "caster": ("{name} takes over the casting", "", "plain", "hit_points"),
    "down": ("Down: {people}", "At 0 hit points", "bad", "hit_points"),
    "rested": ("A rest heals {people}", "", "good", "rest"),
    "mending": ("Work on the hull begins", "{shifts} at most", "plain", "mending"),
    "mended": ("Mended {amount} hull", "It has {number} now", "good", "mending"),
    "leave_at": ("The GM sets the time to leave", "{until}", "plain", "watches"),
    "days_passed": ("The ship is now in {hex}", "{duration} later", "plain", "days_pass"),
    "deiced": ("De-iced", "", "good", "gm"),
    "land_here": ("Coming down in {hex}", "", "plain", "mid_step"),
    "set": ("{key} set to {value}", "", "plain", "gm"),
    "collision": ("Collision: {amount} damage to {other}", "{collision}", "bad", "crash"),
    "dealt": ("{blow} to {other}", "", "warning", "gm"),
    "steered": ("{steering}", "", "plain", "ship_orders"),
    "sighting": ("Sighted {target} in {there}", "{fix}", "warning", "lookouts"),
    "unnoticed": ("Passed {target} without noticing", "", "plain", "lookouts"),
    "lost": ("Lost sight of {target}", "Last seen in {there}", "plain", "lookouts"),
    "meeting": ("Met {target} in {hex}", "{fix}", "warning", "lookouts"),
    "parted": ("Parted from {target}", "{fix}", "plain", "lookouts"),
}
_STEERING = {
    "patrol": "The patrol goes on",
    "pursue": "In pursuit",
    "search": "Searching where the quarry was last seen",
    "flee": "Fleeing",
    "wait": "Lying in wait",
}


def _roll_wording(event: Event, rolled: Rolled, hex: str, book: Rulebook) -> Wording:
    kind, weather = rolled.kind, next(iter(event.weathers), None)
    detail, rules = dice_text(rolled, event.figures), roll_rules(kind, weather, book)
    if kind == "damage":
        return Wording(
            f"{rolled.total} damage to {'the ship and crew' if weather else 'the hull'}", detail, "bad", rules
        )
    tones: dict[object, Tone] = {"pass": "good", "fail": "bad", "crash": "bad", "uneventful": "plain"}
    tone = "plain" if isinstance(rolled.result, int) else tones.get(rolled.result, "warning")
    name, result = roll_name(kind, weather, book), result_text(kind, rolled.result, event.figures)
    if event.sighting and event.held:
        return Wording(f"{name} for {target_name(event)}", "Waiting for the table's roll", "plain", rules)
    if event.sighting:
        return Wording(f"{name} {result} for {target_name(event)}", detail, "plain", rules)
    if is_strike(kind, event.figures):
        return Wording(f"{name.removesuffix(' check')} {result} in {hex}", detail, tone, rules)
    return Wording(f"{name}: {result}", detail, tone, rules)


def _pace(event: Event, weathers: list[Weather], book: Rulebook) -> str:
    if not event.figures:
        return ""
    speed, kinds = event.figures[0], [book.kinds[weather.kind] for weather in weathers]
    winds = (term.label for term in speed.terms if term.rule in WIND_RULES)
    slowing = [
        kind.noun
        for kind in kinds
        if kind.check and {kind.check.pass_.speed_percent, kind.check.fail.speed_percent} != {100}
    ]
    time, before = event.amount and f"{duration_text(event.amount)} a hex", " and ".join(slowing)
    return joined(f"Ground speed {number_text(speed.total)}", *winds, time, before and f"before the {before}", by=", ")


def _dealt(event: Event) -> str:
    ship = {"hull": "the hull", "all": "the ship and crew"}.get(event.name)
    return f"{event.total} to {joined(ship, *event.people, by=', ')}"


def _facts(line: LogLine, hex: str, book: Rulebook) -> dict[str, str]:
    event, state, amount = line.event, line.state, line.event.amount
    weathers = [each.weather for each in uppermost(book.kinds, map(ZoneWeather, event.weathers))]
    named, total = (
        weathers_text(weathers, book),
        "".join(f"{each.name} {number_text(each.total)}" for each in event.figures),
    )
    return {
        "hex": hex,
        "name": event.name,
        "key": title_of(event.name),
        "place": event.name or hex,
        "amount": number_text(amount),
        "duration": long_duration_text(amount),
        "value": clock_text(amount, book.calendar) if event.name == "clock" else number_text(amount),
        "until": clock_text(amount, book.calendar) if event.kind in ("ground_wait", "hover", "leave_at") else "",
        "fuel": number_text(state.fuel),
        "paid_until": time_of_day(state.paid_until),
        "number": str(event.total),
        "people": ", ".join(event.people),
        "shifts": count_text(event.total or 0, "shift"),
        "ice": str(state.ice),
        "weather": named and f" · {named}",
        "Weathers": capitalized(named),
        "changed": "wind" if all(weather.strength for weather in weathers) else "weather",
        "pace": _pace(event, weathers, book),
        "figure": "".join(f"{figure.name} {figure_text(figure)}" for figure in event.figures),
        "outcome": title_of(state.outcome or ""),
        "reason": REASONS[event.reason] if event.reason else "",
        "boost": f"+{amount}" if amount else "off",
        "engine": "started" if amount else "stopped",
        "cargo": f"{'Loaded' if amount > 0 else 'Jettisoned'} {number_text(max(amount, -amount))}",
        "cost": joined(amount and f"{number_text(amount)} gp", total, by=", ") or "The ship has no price set",
        "dealt": _dealt(event),
        "collision": joined(total, event.name and f"{event.name}: {event.total}", by=", "),
    }


def _facts_of_others(event: Event, map: HexMap) -> dict[str, str]:
    other = (event.other.name or "an unseen ship") if event.other else ""
    return {
        "other": other or "the other party",
        "with_other": other and f" with {other}",
        "from_other": other and f"From {other}",
        "blow": f"{number_text(event.amount)} damage" if event.amount > 0 else f"{number_text(-event.amount)} healing",
        "steering": _STEERING.get(event.name, "A new course"),
        "target": target_name(event),
        "there": map.label(event.sighting.hex) if event.sighting else "",
        "fix": sighting_text(event),
    }


def word(line: LogLine, map: HexMap, book: Rulebook) -> Wording:
    event, hex = line.event, map.label(line.state.hex)
    if event.roll:
        return _roll_wording(event, event.roll, hex, book)
    if event.kind == "encounter":
        return Wording(*encounter_words(event), "plain" if event.name else "warning", ("encounters",))
    title, detail, tone, rule = _LINES.get(event.kind, ("A roll", "", "plain", "checks"))
    if event.kind == "ended" and line.state.outcome in ("arrived", "forced_down"):
        tone = "good" if line.state.outcome == "arrived" else "warning"
    facts = _facts(line, hex, book) | _facts_of_others(event, map)
    own = (kind.rule for kind in book.own_kinds if any(weather.kind == kind.kind for weather in event.weathers))
    return Wording(title.format_map(facts), joined(detail.format_map(facts), event.note), tone, (rule, *own))
