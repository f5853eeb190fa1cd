"""`airship fly` and `airship odds`."""

from dataclasses import replace
from pathlib import Path

from airship_gui.campaign.files.storage import load
from airship_gui.campaign.playing import play
from airship_gui.cli.files import with_ship_in_hand
from airship_gui.cli.options import check_range
from airship_gui.cli.terminal import bar, say, say_json, table
from airship_gui.planning.odds.odds import LEAST_NOTABLE_DAMAGE, MOST_VOYAGES, Odds, find_odds
from airship_gui.planning.plan_warnings import place_name
from airship_gui.rules.dice import MOST_SEED, Roller
from airship_gui.values import exact, number_text
from airship_gui.voyage.log import LogLine
from airship_gui.voyage.phrases import clock_text, day_of, duration_text, percent_text, time_of_day, title_of
from airship_gui.voyage.wording import word
from airship_gui.world.hex_map import HexMap
from airship_gui.world.world import World


def _line_json(line: LogLine, map: HexMap) -> dict[str, object]:
    event, wording = line.event, word(line, map)
    roll = event.roll and event.roll._asdict() | {"dcs": [dc.total for dc in event.figures]}
    place = {"minute": line.state.clock, "hex": line.state.hex, "kind": event.kind}
    return place | {"title": wording.title, "detail": wording.detail} | ({"roll": roll} if roll else {})


def _log_lines(log: tuple[LogLine, ...], map: HexMap) -> list[str]:
    lines, day = [], 0
    for line in log:
        if day != (day := day_of(line.state.clock)):
            lines += ["", f"Day {day}"]
        title, detail, tone, _ = word(line, map)
        mark = "!" if tone in ("warning", "bad") else " "
        lines.append(f"  {time_of_day(line.state.clock)} {mark} {title}" + f" — {detail}" * bool(detail))
    return lines


def show_flight(file: Path, ship: str | None, seed: int | None, as_json: bool) -> None:
    seed = Roller.fresh().seed if seed is None else seed
    check_range("--seed", seed, 0, MOST_SEED)
    campaign = with_ship_in_hand(load(file), ship)
    world, voyage = campaign.world, play.run(replace(campaign, dice=Roller(seed)), "end").campaign.voyage
    assert voyage and voyage.state.outcome
    end = voyage.state
    if as_json:
        totals = {"elapsed_minutes": end.elapsed, "fuel_used_oz": end.fuel_used, "hull_damage": voyage.hull_damage}
        log = [_line_json(line, world.map) for line in voyage.log]
        say_json({"ship": world.ship.name, "seed": seed, "outcome": end.outcome, "hex": end.hex, **totals, "log": log})
        return
    say(
        f"{world.ship.name}: one voyage, with seed {seed}",
        *_log_lines(voyage.log, world.map),
        "",
        f"{title_of(voyage.state.outcome)} at {place_name(world, end.hex)} on {clock_text(end.clock)}.",
        f"{duration_text(end.elapsed)} · {number_text(end.fuel_used)} oz · {voyage.hull_damage} hull damage",
        f"To fly this voyage again, add --seed {seed}.",
    )


def _odds_json(odds: Odds) -> dict[str, object]:
    return {
        "voyages": odds.voyages,
        "outcomes": odds.shares,
        "margins": {outcome: odds.margin(outcome) for outcome in odds.shares},
        "mean_hull_damage": odds.mean_hull_damage,
        "mean_fuel_used_oz": odds.mean_fuel_used_oz,
        "mean_elapsed_minutes": odds.mean_elapsed_minutes,
        "hull_damage_histogram": odds.damage_histogram()._asdict(),
        "arrival_histogram": odds.arrival_histogram()._asdict(),
        "trouble": [spot._asdict() for spot in odds.trouble],
    }


def _odds_lines(odds: Odds, world: World) -> list[str]:
    shares = [
        (title_of(outcome), percent_text(share, 2), f"± {odds.margin(outcome):.2%}", bar(share))
        for outcome, share in odds.shares.items()
        if share
    ]
    lines = [
        *table(shares, right=(1,)),
        "",
        f"On average: {odds.mean_hull_damage:,.1f} hull damage · {odds.mean_fuel_used_oz:,.1f} oz · "
        f"{duration_text(odds.mean_elapsed_minutes)}",
    ]
    if (half := odds.arrival_by(0.5)) is not None and (most := odds.arrival_by(0.95)) is not None:
        lines.append(f"Half the arrivals are in by {clock_text(exact(half))}, and 95% by {clock_text(exact(most))}.")
    spots = [
        (
            place_name(world, spot.hex),
            f"{percent_text(spot.share)} end here, mostly {title_of(spot.outcome).lower()}" if spot.outcome else "",
            f"{spot.mean_damage:,.1f} hull a voyage" * (spot.mean_damage >= LEAST_NOTABLE_DAMAGE),
        )
        for spot in odds.worst_trouble
    ]
    return lines + (["", "Where it goes wrong", *table(spots)] if spots else [])


def show_odds(file: Path, ship: str | None, voyages: int, seed: int, as_json: bool) -> None:
    check_range("--voyages", voyages, 1, MOST_VOYAGES)
    check_range("--seed", seed, 0, MOST_SEED)
    campaign = with_ship_in_hand(load(file), ship)
    world, so_far = campaign.world, campaign.under_way.hull_damage if campaign.under_way else 0
    odds = find_odds(campaign.state, world, voyages, seed, so_far)
    if as_json:
        say_json({"ship": world.ship.name, "seed": seed} | _odds_json(odds))
    else:
        say(
            f"{world.ship.name}: {voyages:,} voyage{'s' * (voyages > 1)}, with seed {seed}",
            "",
            *_odds_lines(odds, world),
        )
