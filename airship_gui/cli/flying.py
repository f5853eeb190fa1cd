"""`airship fly` and `airship odds`."""

from pathlib import Path

from airship_gui.campaign.files.storage import load
from airship_gui.campaign.playing import play
from airship_gui.cli.files import with_ship_selected
from airship_gui.cli.options import check_range
from airship_gui.cli.terminal import bar, say, say_json, table
from airship_gui.planning.odds.odds import LEAST_NOTABLE_DAMAGE, MOST_VOYAGES, Odds, find_odds
from airship_gui.planning.odds.risks import Risk
from airship_gui.rules.calendar import day_of
from airship_gui.rules.dice import MOST_SEED, Roller
from airship_gui.rules.weather import Weather
from airship_gui.text.dates import clock_text, full_day_text, time_of_day
from airship_gui.text.log import word
from airship_gui.text.odds import (
    arrivals_text,
    chance_text,
    crew_harm_text,
    mean_damage_text,
    outcomes_met,
    risk_text,
    share_text,
    trouble_text,
)
from airship_gui.text.places import place_name
from airship_gui.text.quantities import count_text, duration_text, joined, title_of
from airship_gui.text.weather import weather_text
from airship_gui.values import number_text
from airship_gui.voyage.log import LogLine
from airship_gui.world.world import World


def _line_json(line: LogLine, world: World) -> dict[str, object]:
    event, wording = line.event, word(line, world.map, world.book)
    roll = event.roll and event.roll._asdict() | {"dcs": [dc.total for dc in event.figures]}
    place: dict[str, object] = {"minute": line.state.clock, "hex": line.state.hex, "kind": event.kind}
    if event.sighting:
        place["sighting"] = event.sighting._asdict() | {"name": event.name}
    return place | {"title": wording.title, "detail": wording.detail} | ({"roll": roll} if roll else {})


def _log_lines(log: tuple[LogLine, ...], world: World) -> list[str]:
    lines, day = [], 0
    for line in log:
        if day != (day := day_of(line.state.clock)):
            lines += ["", full_day_text(day, world.book.calendar)]
        title, detail, tone, _ = word(line, world.map, world.book)
        mark = "!" if tone in ("warning", "bad") else " "
        lines.append(f"  {time_of_day(line.state.clock)} {mark} {joined(title, detail, by=' — ')}")
    return lines


def show_flight(file: Path, ship: str | None, seed: int | None, as_json: bool) -> None:
    seed = Roller.fresh().seed if seed is None else seed
    check_range("--seed", seed, 0, MOST_SEED)
    campaign = with_ship_selected(load(file), ship)
    world, voyage = campaign.world, play.fly_alone(campaign, Roller(seed)).voyage
    assert voyage
    end, calendar = voyage.state, campaign.calendar
    if as_json:
        totals = {"elapsed_minutes": end.elapsed, "fuel_used_oz": end.fuel_used, "hull_damage": voyage.hull_damage}
        log = [_line_json(line, world) for line in voyage.log]
        say_json({"ship": world.ship.name, "seed": seed, "outcome": end.outcome, "hex": end.hex, **totals, "log": log})
        return
    ending = title_of(end.outcome or "still under way")
    say(
        f"{world.ship.name}: one voyage, with seed {seed}",
        *_log_lines(voyage.log, world),
        "",
        f"{ending} at {place_name(world, end.hex)} on {clock_text(end.clock, calendar)}.",
        f"{duration_text(end.elapsed)} · {number_text(end.fuel_used)} oz · {voyage.hull_damage} hull damage",
        f"To fly this voyage again, add --seed {seed}.",
    )


def _risk_json(risk: Risk, world: World) -> dict[str, object]:
    weather = weather_text(risk.cause, world.book) if isinstance(risk.cause, Weather) else None
    return {
        "cause": "weather" if weather else risk.cause,
        "weather": weather,
        "share": risk.share,
        "outcome": risk.outcome,
        "hex": risk.hex,
        "text": risk_text(risk, world),
    }


def chance_json(odds: Odds, world: World) -> dict[str, object]:
    """What every plan, route and count of odds says of its chances."""
    risk = odds.main_risk
    return {
        "voyages": odds.voyages,
        "outcomes": odds.shares,
        "margins": {outcome: odds.margin(outcome) for outcome in odds.shares},
        "main_risk": _risk_json(risk, world) if risk else None,
        "mean_crew_damage": odds.mean_crew_damage,
        "chance_someone_down": odds.chance_down,
    }


def _odds_json(odds: Odds, world: World) -> dict[str, object]:
    return chance_json(odds, world) | {
        "mean_hull_damage": odds.mean_hull_damage,
        "mean_fuel_used_oz": odds.mean_fuel_used_oz,
        "mean_elapsed_minutes": odds.mean_elapsed_minutes,
        "hull_damage_histogram": odds.damage_histogram()._asdict(),
        "arrival_histogram": odds.arrival_histogram()._asdict(),
        "trouble": [spot._asdict() for spot in odds.trouble],
    }


def _odds_lines(odds: Odds, world: World) -> list[str]:
    shares = [(title_of(each), share_text(odds, each), bar(odds.share(each))) for each in outcomes_met(odds)]
    means = joined(
        f"{mean_damage_text(odds.mean_hull_damage)} hull damage",
        f"{odds.mean_fuel_used_oz:,.1f} oz",
        duration_text(odds.mean_elapsed_minutes),
    )
    lines = [chance_text(odds, world), "", *table(shares, right=(1,)), "", f"On average: {means}"]
    lines += filter(None, (crew_harm_text(odds), arrivals_text(odds, world.book.calendar)))
    spots = [
        (
            place_name(world, spot.hex),
            trouble_text(spot),
            f"{mean_damage_text(spot.mean_damage)} hull a voyage" if spot.mean_damage >= LEAST_NOTABLE_DAMAGE else "",
        )
        for spot in odds.worst_trouble
    ]
    return lines + (["", "Where it goes wrong", *table(spots)] if spots else [])


def show_odds(file: Path, ship: str | None, voyages: int, seed: int, as_json: bool) -> None:
    check_range("--voyages", voyages, 1, MOST_VOYAGES)
    check_range("--seed", seed, 0, MOST_SEED)
    campaign = with_ship_selected(load(file), ship)
    state, world, so_far = campaign.trip
    odds = find_odds(state, world, voyages, seed, so_far)
    if as_json:
        say_json({"ship": world.ship.name, "seed": seed} | _odds_json(odds, world))
    else:
        say(
            f"{world.ship.name}: {count_text(voyages, 'voyage')}, with seed {seed}",
            "",
            *_odds_lines(odds, world),
        )
