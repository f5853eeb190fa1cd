"""Checks across a whole campaign that no single value can make, and the ids that a file left out."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from difflib import get_close_matches
from itertools import count, takewhile
from operator import is_

from airship_gui.campaign.campaign import Campaign, Identified, item_by_id
from airship_gui.campaign.past import DAMAGED
from airship_gui.campaign.table import roll_groups, taken_names
from airship_gui.errors import Refusal
from airship_gui.hexes.grid import Grid, Hex
from airship_gui.rules.weather import Weather
from airship_gui.rules.weather_kinds import Kinds
from airship_gui.values import MOST_HOURS, Exact, ratio
from airship_gui.voyage.log import Voyage
from airship_gui.voyage.state import State
from airship_gui.world.encounters.calls import check_tables
from airship_gui.world.ships import MOST_COURSE_HEXES, Ship
from airship_gui.world.zones import MOST_ZONES, Zone


def with_ids(campaign: Campaign) -> Campaign:
    taken: set[str] = set()
    for key in ("zones", "airfields", "notes", "ships"):
        for at, thing in enumerate(getattr(campaign, key)):
            if thing.id in taken:
                raise Refusal(f"{key}[{at}].id: “{thing.id}” is used twice.")
            if thing.id:
                taken.add(thing.id)

    def named(things: tuple[Identified, ...], stem: str) -> tuple[Identified, ...]:
        free = (id for number in count(1) if (id := f"{stem}-{number}") not in taken)
        return tuple(thing if thing.id else replace(thing, id=next(free)) for thing in things)

    return replace(
        campaign,
        zones=named(campaign.zones, "zone"),
        airfields=named(campaign.airfields, "field"),
        notes=named(campaign.notes, "note"),
        ships=named(campaign.ships, "ship"),
    )


def _check_hexes(grid: Grid, hexes: Iterable[Hex], place: str) -> None:
    """Braces in `place` stand for the position in the list."""
    for at, hex in enumerate(hexes):
        if not grid.holds(hex):
            last = [grid.columns - 1, grid.rows - 1]
            raise Refusal(f"{place.format(at)}: {list(hex)} is off the map, which runs from [0, 0] to {last}.")


def check_course_length(grid: Grid, waypoints: tuple[Hex, ...], place: str = "The course") -> None:
    if (length := grid.path_length(waypoints)) > MOST_COURSE_HEXES:
        raise Refusal(f"{place} is {length:,} hexes long, and the limit is {MOST_COURSE_HEXES:,}.")


def _plotting(ship: Ship) -> object:
    return ship.hex, ship.course, ship.alternatives


def _check_ship(grid: Grid, ship: Ship, place: str) -> None:
    _check_hexes(grid, [ship.hex] if ship.hex else [], f"{place}.hex")
    _check_hexes(grid, ship.course.waypoints, f"{place}.course.waypoints[{{}}]")
    check_course_length(grid, ship.waypoints, f"{place}.course: it")
    for at, course in enumerate(ship.alternatives):
        _check_hexes(grid, course.waypoints, f"{place}.alternatives[{at}].waypoints[{{}}]")
        check_course_length(grid, course.waypoints, f"{place}.alternatives[{at}]: it")


def _check_state(grid: Grid, state: State, path: tuple[Hex, ...], tank_oz: Exact, place: str) -> None:
    # A ship that comes down with its engine stopped may do so in the hex behind the course's.
    on_course = state.path_index < len(path) and (path[state.path_index] == state.hex or state.maneuver or state.harm)
    if not grid.holds(state.hex) or not (on_course or state.outcome):
        raise Refusal(f"{place}: the ship is not on its course. Remove its voyage to plot a new one.")
    if state.came_from:
        came_from_beside = grid.holds(state.came_from) and grid.distance(state.came_from, state.hex) == 1
    else:
        came_from_beside = "moving" not in (state.phase, state.resume)
    if not came_from_beside:
        raise Refusal(f"{place}.came_from: should be the hex beside the one being entered.")
    if state.fuel > tank_oz:
        raise Refusal(f"{place}.fuel: it is more than the ship's tank holds.")
    if (state.phase == "ended") != bool(state.outcome) or state.resume == "ended":
        raise Refusal(f"{place}: a voyage has an outcome when its phase is “ended”, and only then.")
    if max(state.entered_at, state.read_at, state.departed_at or 0) > state.clock:
        raise Refusal(f"{place}: “entered_at”, “read_at” and “departed_at” should not be later than “clock”.")


def _check_log(grid: Grid, voyage: Voyage, checked_lines: int, place: str) -> None:
    ship = voyage.ship_at(max(0, checked_lines - 1))
    path = grid.path(ship.waypoints) if checked_lines else ()
    for at, line in enumerate(voyage.log[checked_lines:], checked_lines):
        if line.ship:
            if line.ship.id != voyage.ship_id:
                raise Refusal(f"{place}.log[{at}].ship: it is not the ship that set out.")
            if not path or _plotting(line.ship) != _plotting(ship):
                _check_ship(grid, line.ship, f"{place}.log[{at}].ship")
                path = grid.path(line.ship.waypoints)
            ship = line.ship
        _check_state(grid, line.state, path, ship.full_tank, f"{place}.log[{at}].state")


def _check_voyage(campaign: Campaign, voyage: Voyage, checked_lines: int, place: str) -> None:
    grid, ship = campaign.map.grid, item_by_id(campaign.ships, voyage.ship_id)
    if ship is None:
        raise Refusal(f"{place}: its ship, “{voyage.ship_id}”, is not in “ships”.")
    if voyage is not campaign.voyage_of(ship.id):
        raise Refusal(f"{place}: {ship.name} has another voyage here. A ship has one at a time.")
    state = voyage.state._replace(fuel=ship.fuel_oz)
    _check_state(grid, state, grid.path(ship.waypoints), ship.full_tank, f"{place}.state")
    if not state.outcome and campaign.clock_hour != ratio(state.clock, 60):
        raise Refusal("clock_hour: it differs from the clock of the voyage under way.")
    _check_log(grid, voyage, checked_lines, place)


def _lines_shared(campaign: Campaign, voyage: Voyage, sound: Campaign | None) -> int:
    checked = sound.voyage_of(voyage.ship_id) if sound and sound.map.grid == campaign.map.grid else None
    return sum(takewhile(bool, map(is_, checked.log, voyage.log))) if checked else 0


def _check_one_of(given: str, known: Collection[str], place: str) -> None:
    if given not in known:
        close = get_close_matches(given, list(known), n=1)
        hint = f" Did you mean “{close[0]}”?" if close else ""
        *first, last = known
        raise Refusal(f"{place}: should be {', '.join(first)} or {last}, not “{given}”.{hint}")


def _check_zone_weather(weather: Weather, kinds: Kinds, place: str) -> None:
    _check_one_of(weather.kind, kinds, f"{place}.kind")
    kind = kinds[weather.kind]
    keys = (
        ("strength", weather.strength, kind.blows),
        ("from", weather.from_, kind.blows),
        ("ef", weather.ef, kind.has_ef),
    )
    for key, value, needed in keys:
        if (value is None) == needed:
            raise Refusal(f"{place}: {weather.kind} {'needs' if needed else 'takes no'} “{key}”.")


def _check_weather(campaign: Campaign) -> None:
    kinds, taken = campaign.book.kinds, taken_names(campaign.rules.book.kinds)
    for at, kind in enumerate(campaign.weather_kinds):
        if kind.kind in taken:
            raise Refusal(f"weather_kinds[{at}].kind: “{kind.kind}” already names a kind or a roll. Choose another.")
        taken.add(kind.kind)
    for at, zone in enumerate(campaign.zones):
        _check_zone_weather(zone.weather, kinds, f"zones[{at}].weather")
    for at, each in enumerate(campaign.climate.own if campaign.climate else ()):
        _check_one_of(each.kind, kinds, f"climate.own[{at}].kind")
    for place, given, known in (
        ("table.asks", campaign.table.asks, roll_groups(kinds)),
        ("table.hidden_rolls", campaign.table.hidden_rolls, roll_groups(kinds)),
        ("route_limits.avoid", campaign.route_limits.avoid, list(kinds)),
        *(
            (f"encounter_tables[{at}].weather", each.weather, list(kinds))
            for at, each in enumerate(campaign.encounter_tables)
        ),
    ):
        for at, name in enumerate(given):
            _check_one_of(name, known, f"{place}[{at}]")


def check_past(campaign: Campaign, zones: Iterable[Zone] = (), voyages: Iterable[Voyage] = ()) -> None:
    """What has just been unpacked, which opening the file did not look at."""
    try:
        for zone in zones:
            _check_zone_weather(zone.weather, campaign.book.kinds, "")
        for voyage in voyages:
            _check_log(campaign.map.grid, voyage, 0, "")
    except Refusal:
        raise Refusal(DAMAGED) from None


def check_zone_count(zones: int) -> None:
    if zones > MOST_ZONES:
        raise Refusal(f"zones: there are {zones:,}, and the limit is {MOST_ZONES:,}.")


def check(campaign: Campaign, sound: Campaign | None = None) -> None:
    """`sound` has passed already, so the log lines that the two share need no second look."""
    grid = campaign.map.grid
    check_zone_count(len(campaign.zones))
    if campaign.clock_hour > MOST_HOURS and not (campaign.voyages or campaign.journal):
        raise Refusal(f"clock_hour: should be from 0 to {MOST_HOURS:,}.")
    for key, things in (
        ("airfields", campaign.airfields),
        ("notes", campaign.notes),
        ("map.places", campaign.map.places),
    ):
        _check_hexes(grid, (thing.hex for thing in things), f"{key}[{{}}].hex")
    taken: dict[Hex, str] = {}
    for at, airfield in enumerate(campaign.airfields):
        if airfield.hex in taken:
            raise Refusal(f"airfields[{at}].hex: {taken[airfield.hex]} is already there. Give it more runways instead.")
        taken[airfield.hex] = airfield.name
    for at, ship in enumerate(campaign.ships):
        _check_ship(grid, ship, f"ships[{at}]")
        if ship.chases and (ship.chases == ship.id or not item_by_id(campaign.ships, ship.chases)):
            raise Refusal(f"ships[{at}].orders.ship: should be the id of another ship, not “{ship.chases}”.")
    _check_weather(campaign)
    if not sound or sound.encounter_tables is not campaign.encounter_tables:
        check_tables(campaign.encounter_tables)
    for at, voyage in enumerate(campaign.voyages):
        _check_voyage(campaign, voyage, _lines_shared(campaign, voyage, sound), f"voyages[{at}]")
