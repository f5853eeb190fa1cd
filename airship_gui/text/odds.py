"""The odds of a trip in words: its chance to arrive, its main risk, and each outcome with its margin."""

from airship_gui.planning.odds.odds import Odds, Trouble
from airship_gui.planning.odds.risks import Risk
from airship_gui.rules.calendar import Calendar
from airship_gui.rules.rulebook import Rulebook
from airship_gui.rules.weather import Weather
from airship_gui.text.dates import clock_text
from airship_gui.text.places import short_name
from airship_gui.text.quantities import count_text, joined, percent_text, title_of
from airship_gui.values import exact, number_text
from airship_gui.voyage.state import Outcome
from airship_gui.world.world import World

_CAUSES = {
    "takeoff": "a failed takeoff",
    "landing": "a failed landing",
    "crash": "a crash",
    "collision": "a collision",
    "ice": "a stall from ice",
    "stall": "a stall",
    "no_fuel": "running out of fuel",
    "adrift": "drifting with no fuel",
    "no_headway": "making no headway",
    "long_wait": "too long a wait aloft",
    "no_landing": "no legal landing",
    "no_takeoff": "no legal takeoff",
    "too_slow": "too little speed to take off",
    "no_pilot": "having no pilot",
    "pilots_down": "every pilot going down",
    "no_course": "having no course",
    "broken": "an equipment failure",
    "hull": "having no hull left",
}


def margin_text(odds: Odds, outcome: Outcome) -> str:
    """In points: "±2" or "±0.4"."""
    points = odds.margin(outcome) * 100
    return f"±{points:.0f}" if points >= 0.95 else f"±{max(points, 0.1):.1f}"


def share_text(odds: Odds, outcome: Outcome) -> str:
    """For example, "62% ±1". A small share gets a decimal, once the sample is large enough to bear one."""
    share = odds.share(outcome)
    fine = 0.0005 <= share < 0.095 and odds.margin(outcome) < 0.0095
    return f"{percent_text(share, 1 if fine else 0)} {margin_text(odds, outcome)}"


def outcomes_met(odds: Odds) -> list[Outcome]:
    """Those worth a line: arriving, and whatever else happened."""
    return [outcome for outcome, share in odds.shares.items() if share or outcome == "arrived"]


def outcome_lines(odds: Odds) -> list[str]:
    return [f"{title_of(outcome)} {share_text(odds, outcome)}" for outcome in outcomes_met(odds)]


def sample_text(odds: Odds) -> str:
    return f"From {count_text(odds.voyages, 'unattended voyage')}, with 95% margins"


def _weather_name(weather: Weather, book: Rulebook) -> str:
    return joined("the", weather.ef is not None and f"EF{weather.ef}", book.kinds[weather.kind].noun, by=" ")


def cause_text(risk: Risk, book: Rulebook) -> str:
    """For example, "wrecked by the EF3 vortex" or "a failed landing"."""
    if isinstance(risk.cause, Weather):
        return f"{'damage from' if risk.outcome == 'arrived' else 'wrecked by'} {_weather_name(risk.cause, book)}"
    return _CAUSES[risk.cause]


def risk_text(risk: Risk, world: World) -> str:
    """For example, "wrecked by the EF3 vortex at 0201 (97%)"."""
    cause, place, share = cause_text(risk, world.book), short_name(world, risk.hex), percent_text(risk.share)
    return f"{cause} ({share}), most often at {place}" if risk.elsewhere else f"{cause} at {place} ({share})"


def main_risk_text(odds: Odds, world: World) -> str:
    """A sentence, or nothing where no voyage came to harm."""
    risk = odds.main_risk
    return f"Main risk: {risk_text(risk, world)}." if risk else ""


def chance_text(odds: Odds, world: World) -> str:
    """For example, "3% chance to arrive. Main risk: wrecked by the EF3 vortex at 0201 (97%)."."""
    return joined(f"{percent_text(odds.share('arrived'))} chance to arrive.", main_risk_text(odds, world), by=" ")


def mean_damage_text(damage: float) -> str:
    """A mean, with a decimal only while it is small."""
    return "<0.1" if 0 < damage < 0.05 else number_text(round(damage, 1 if damage < 10 else 0))


def crew_harm_text(odds: Odds) -> str:
    """A sentence, or nothing where nobody is hurt."""
    if not odds.mean_crew_damage:
        return ""
    damage = f"Crew damage: {mean_damage_text(odds.mean_crew_damage)} each, on average."
    return joined(damage, odds.downs and f"{percent_text(odds.chance_down)} chance that someone goes down.", by=" ")


def arrivals_text(odds: Odds, calendar: Calendar) -> str:
    half, most = odds.arrival_by(0.5), odds.arrival_by(0.95)
    if half is None or most is None:
        return "No voyage arrives."
    first, second = clock_text(exact(half), calendar), clock_text(exact(most), calendar)
    if first == second:
        return f"Nearly all arrivals are in by {second}."
    return f"Half the arrivals are in by {first}, and 95% by {second}."


def trouble_text(spot: Trouble) -> str:
    """For example, "12% end here, mostly wrecked". Nothing where ships are only damaged."""
    return f"{percent_text(spot.share)} end here, mostly {title_of(spot.outcome).lower()}" if spot.outcome else ""
