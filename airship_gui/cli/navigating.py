"""`airship plan` and `airship route`."""

import re
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from airship_gui.campaign.archive import keep_result
from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.files.storage import load
from airship_gui.campaign.playing import play
from airship_gui.campaign.playing.foresight import Crossing, find_crossings, has_traffic
from airship_gui.cli.files import check_output, folded, save_output, with_ship_selected
from airship_gui.cli.flying import chance_json
from airship_gui.cli.terminal import say, say_json, table
from airship_gui.errors import Refusal
from airship_gui.hexes.grid import Hex
from airship_gui.hexes.region import Region
from airship_gui.planning.odds.odds import Odds, quick_odds
from airship_gui.planning.plan import Plan, PlannedHex, make_plan, on_course
from airship_gui.planning.routing.obstacles import NoRoute
from airship_gui.planning.routing.routes import Alternative, Goal, find_alternatives, find_route
from airship_gui.planning.routing.trials import trial
from airship_gui.text.dates import clock_text
from airship_gui.text.encounters import expected_count, expected_text
from airship_gui.text.nav_log import COLUMNS, hex_cells, leg_cells, totals_text, verdict_text
from airship_gui.text.odds import chance_text, crew_harm_text, main_risk_text, mean_damage_text, share_text
from airship_gui.text.places import place_name
from airship_gui.text.quantities import capitalized, joined, miles_text
from airship_gui.text.routes import goals_text, no_route_text, rest_lines
from airship_gui.text.sightings import crossing_text
from airship_gui.text.warnings import word_warning
from airship_gui.text.weather import weather_text
from airship_gui.values import number_text
from airship_gui.voyage.steering import replot
from airship_gui.world.hex_map import HexMap
from airship_gui.world.route_limits import RouteLimits
from airship_gui.world.world import World


class MoreLimits(NamedTuple):
    avoid: list[str]
    most_ef: int | None
    kinds: list[str]
    impossible_checks: bool


def _hex_json(row: PlannedHex, world: World) -> dict[str, object]:
    return {
        "hex": row.hex,
        "label": world.map.label(row.hex),
        "leg": row.leg,
        "heading": row.heading,
        "weather": [weather_text(weather, world.book) for weather in row.weather],
        "ground_speed": row.speed.total if row.speed else None,
        "arrives_minute": row.arrives,
        "fuel_left_oz": row.fuel,
        "checks": [
            {"kind": check.kind, "dcs": [dc.total for dc in check.dcs], "chance": check.chance} for check in row.checks
        ],
        "camp": row.camp,
        "stop": row.stop,
        "waits_until_minute": row.wait.until if row.wait else None,
    }


def _plan_json(plan: Plan) -> dict[str, object]:
    ship = plan.world.ship
    return {
        "ship": ship.name,
        "outcome": plan.outcome,
        "reason": plan.reason,
        "elapsed_minutes": plan.end.elapsed,
        "fuel_used_oz": plan.end.fuel_used,
        "minutes_ahead": plan.minutes,
        "minutes_aloft": plan.minutes_aloft,
        "miles": plan.miles,
        "waypoints": ship.waypoints,
        "stops": ship.course.stops,
        "waits": [asdict(wait) for wait in ship.course.waits],
        "camps": plan.camps,
        "warnings": [word_warning(warning, plan.world)._asdict() for warning in plan.warnings],
        "hexes": [_hex_json(row, plan.world) for row in plan.hexes],
    }


def _crossing_json(crossing: Crossing) -> dict[str, object]:
    return {"ship": crossing.ship_name, "hex": crossing.hex, "minute": crossing.clock, "gap_minutes": crossing.gap}


def _leg_lines(plan: Plan) -> list[str]:
    """A leg's weather and checks can be long, so each has a line of its own."""
    lines = []
    for leg in plan.legs:
        where, heading, weather, speed, arrives, fuel, checks, notes = leg_cells(plan, leg)
        pace = " · ".join(filter(None, (heading, speed and f"speed {speed}", notes)))
        facts = ("Weather", weather), ("Checks", checks), ("Arrives", f"{arrives}, with {fuel}" * (arrives != "—"))
        lines += [f"{leg.number}. {where}   {pace}", *(" " + line for line in table(fact for fact in facts if fact[1]))]
    return lines


def _plan_lines(plan: Plan, title: str, by_hex: bool, odds: Odds) -> list[str]:
    when = clock_text(plan.start.clock, plan.world.book.calendar)
    start = f"{title} from {place_name(plan.world, plan.start.hex)}, {when}"
    body = table((hex_cells(plan, row) for row in plan.hexes), COLUMNS, right=(3, 5)) if by_hex else _leg_lines(plan)
    lines = [f"{plan.world.ship.name}: {start}", "", *body, *[""] * bool(body), verdict_text(plan), totals_text(plan)]
    lines.append(joined(chance_text(odds, plan.world), crew_harm_text(odds), by=" "))
    for _, text, help in (word_warning(warning, plan.world) for warning in plan.warnings):
        lines += ["", f"! {text}", f"  {help}"]
    return lines


def show_plan(file: Path, ship: str | None, by_hex: bool, as_json: bool) -> None:
    campaign = with_ship_selected(load(file), ship)
    plan = make_plan(campaign.state, campaign.world)
    odds = quick_odds(*campaign.trip)
    crossings = find_crossings(campaign)
    if as_json:
        others = {"crossings": [_crossing_json(each) for each in crossings]} if has_traffic(campaign) else {}
        count = expected_count(campaign, plan)
        encounters = {} if count is None else {"expected_encounters": round(count, 3)}
        say_json(_plan_json(plan) | chance_json(odds, plan.world) | others | encounters)
        return
    say(*_plan_lines(plan, "the plan", by_hex, odds))
    if expected := expected_text(campaign, plan):
        say("", f"Expect {expected}.")
    if crossings:
        say("", *(f"{crossing_text(each, campaign)}." for each in crossings))


def _hex_numbered(map: HexMap, label: str) -> Hex:
    """Read by trying each place where the label could divide, against the map's own way of writing it."""
    label, numbering = label.strip(), map.numbering
    for at in range(1, min(len(label), 8)):
        parts = label[:at], label[at + len(numbering.separator) :]
        if all(re.fullmatch(r"-?[0-9]{1,7}", part) for part in parts):
            column, row = [int(part) for part in parts][:: -1 if numbering.row_first else 1]
            hex = column - numbering.first_column, row - numbering.first_row
            if map.grid.holds(hex) and map.label(hex) == label:
                return hex
    first, last = map.label((0, 0)), map.label((map.columns - 1, map.rows - 1))
    raise Refusal(f"--avoid: “{label}” is not a hex of this map, which runs from {first} to {last}.")


def _kind_called(campaign: Campaign, name: str) -> str:
    kinds = campaign.book.kinds
    for kind in kinds.values():
        if folded(name) in (folded(kind.kind), folded(kind.name)):
            return kind.kind
    raise Refusal(f"--no-weather: there is no weather called “{name}”. The campaign has {', '.join(kinds)}.")


def _limits(campaign: Campaign, more: MoreLimits) -> RouteLimits:
    own = campaign.route_limits
    return replace(
        own,
        no_fly=own.no_fly | Region.of(_hex_numbered(campaign.map, label) for label in more.avoid),
        most_ef=own.most_ef if more.most_ef is None else min(own.most_ef, more.most_ef),
        avoid=(*own.avoid, *(_kind_called(campaign, name) for name in more.kinds)),
        impossible_checks=own.impossible_checks or more.impossible_checks,
    )


def _refusal(refusal: NoRoute, campaign: Campaign) -> Refusal:
    text = no_route_text(refusal, campaign.state, campaign.world)
    return Refusal(joined(text, refusal.cause == "impossible" and "Add --allow-impossible for that.", by=" "))


def show_route(
    file: Path,
    ship: str | None,
    goal: Goal,
    more: MoreLimits,
    output: Path | None,
    force: bool,
    by_hex: bool,
    as_json: bool,
) -> None:
    whole = load(file)
    if output:
        check_output(output, file, force)
    campaign = with_ship_selected(whole, ship)
    route = find_route(campaign.state, campaign.world, _limits(campaign, more), goal)
    if isinstance(route, NoRoute):
        raise _refusal(route, campaign)
    plan = trial(campaign.state, campaign.world, route.course)
    if output and campaign.under_way:
        save_output(play.act(campaign, partial(replot, **route.course._asdict())), output)
    elif output:
        save_output(
            replace(keep_result(campaign).with_ship(plan.world.ship), selected_ship=whole.selected_ship), output
        )
    odds = quick_odds(plan.start, plan.world, campaign.trip.damage_so_far)
    if as_json:
        say_json(_plan_json(plan) | {"goal": goal} | chance_json(odds, plan.world))
        return
    say(*_plan_lines(plan, f"the {goal} route", by_hex, odds))
    if output:
        say("", f"Saved as {output}.")


def _figures(alternative: Alternative, world: World) -> dict[str, str]:
    _, (course, plan, _), odds = alternative
    return {
        "Arrives": clock_text(plan.ends, world.book.calendar),
        "Chance to arrive": share_text(odds, "arrived"),
        "Average damage": mean_damage_text(odds.mean_hull_damage),
        "Fuel": f"{number_text(plan.fuel_oz)} oz",
        "Distance": miles_text(plan.miles),
        "Fuel stops": str(len(course.stops)),
        "Waits": str(len(course.waits)),
        "Camps": str(len(plan.camps)),
    }


def _alternative_lines(found: tuple[Alternative, ...], world: World) -> list[str]:
    """The figures side by side, and under them what is too long for a column."""
    columns = [_figures(each, world) for each in found]
    rows = ((name, *(column[name] for column in columns)) for name in columns[0])
    lines = table(rows, ("", *(goals_text(each.goals) for each in found)))
    for goals, route, odds in found:
        which = "the course as plotted" if route.is_plotted else f"--goal {goals[0]}"
        way = " → ".join(place_name(world, hex) for hex in route.course.waypoints)
        details = way, *(f"{capitalized(rest)}." for rest in rest_lines(route, world)), main_risk_text(odds, world)
        lines += ["", f"{goals_text(goals)} ({which})", *(f"  {detail}" for detail in details if detail)]
    return lines


def _alternative_json(alternative: Alternative, campaign: Campaign) -> dict[str, object]:
    goals, route, odds = alternative
    plan = trial(campaign.state, campaign.world, route.course)
    return {"goals": goals, "is_plotted": route.is_plotted} | _plan_json(plan) | chance_json(odds, plan.world)


def show_alternatives(file: Path, ship: str | None, more: MoreLimits, as_json: bool) -> None:
    campaign = with_ship_selected(load(file), ship)
    state, world = campaign.state, campaign.world
    found = find_alternatives(state, world, _limits(campaign, more))
    if isinstance(found, NoRoute):
        raise _refusal(found, campaign)
    # Worked out as for one route, so that a route has the same odds however it is asked for.
    damage = campaign.trip.damage_so_far
    found = tuple(
        each._replace(odds=quick_odds(*on_course(state, world, *each.route.course), damage)) for each in found
    )
    if as_json:
        say_json({"alternatives": [_alternative_json(each, campaign) for each in found]})
        return
    way = f"from {place_name(world, state.hex)} to {place_name(world, world.path[-1])}"
    say(f"{world.ship.name}: the alternatives {way}", "", *_alternative_lines(found, world))
