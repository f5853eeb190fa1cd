"""Checks across a whole campaign that no single value can make, and the ids that a file left out."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from airship_gui.campaign.campaign import Campaign, Identified
from airship_gui.errors import Refusal
from airship_gui.hexes.grid import Grid, Hex
from airship_gui.values import ratio
from airship_gui.voyage.log import Voyage
from airship_gui.voyage.state import State
from airship_gui.world.ships import MOST_COURSE_HEXES, Ship


def with_ids(campaign: Campaign) -> Campaign:
    taken: set[str] = set()
    for key in ("zones", "airfields", "notes", "ships"):
        for at, thing in enumerate(getattr(campaign, key)):
            if thing.id in taken:
                raise Refusal(f"{key}[{at}].id: “{thing.id}” is used twice.")
            taken |= {thing.id} - {""}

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


def _ship_hexes(place: str, ship: Ship) -> Iterator[tuple[str, Hex]]:
    yield from [(f"{place}.hex", ship.hex)] if ship.hex else []
    courses = [
        ("course", ship.course),
        *((f"alternatives[{at}]", course) for at, course in enumerate(ship.alternatives)),
    ]
    for key, course in courses:
        yield from ((f"{place}.{key}.waypoints[{at}]", hex) for at, hex in enumerate(course.waypoints))


def _hexes(campaign: Campaign) -> Iterator[tuple[str, Hex]]:
    yield from ((f"airfields[{at}].hex", airfield.hex) for at, airfield in enumerate(campaign.airfields))
    yield from ((f"notes[{at}].hex", note.hex) for at, note in enumerate(campaign.notes))
    yield from ((f"map.places[{at}].hex", place.hex) for at, place in enumerate(campaign.map.places))
    for at, ship in enumerate(campaign.ships):
        yield from _ship_hexes(f"ships[{at}]", ship)
    for at, line in enumerate(campaign.voyage.log if campaign.voyage else ()):
        yield from _ship_hexes(f"voyage.log[{at}].ship", line.ship) if line.ship else ()


def check_course_length(grid: Grid, waypoints: tuple[Hex, ...], place: str = "The course") -> None:
    if (length := grid.path_length(waypoints)) > MOST_COURSE_HEXES:
        raise Refusal(f"{place} is {length:,} hexes long, and the limit is {MOST_COURSE_HEXES:,}.")


def _check_state(grid: Grid, state: State, ship: Ship, place: str) -> None:
    path = grid.path(ship.waypoints)
    on_course = state.outcome or path[state.path_index : state.path_index + 1] == (state.hex,)
    if not grid.holds(state.hex) or not on_course:
        raise Refusal(f"{place}: the ship is not on its course. Remove “voyage” to plot a new one.")
    stepping = state.phase in ("icing", "stall", "lightning", "vortex", "blown", "moving")
    if (stepping and not state.came_from) or (state.came_from and state.came_from not in grid.neighbours(state.hex)):
        raise Refusal(f"{place}.came_from: should be the hex beside the one being entered.")
    if state.fuel > ship.full_tank or (state.phase == "ended") != bool(state.outcome):
        raise Refusal(f"{place}: the fuel or the outcome does not fit the ship and the phase.")


def _check_voyage(campaign: Campaign, voyage: Voyage) -> None:
    grid, ship = campaign.map.grid, campaign.ship
    if ship is None or ship.id != voyage.ship_id:
        raise Refusal(f"voyage: its ship, “{voyage.ship_id}”, is not in “ships”.")
    _check_state(grid, voyage.state._replace(fuel=ship.fuel_oz), ship, "voyage.state")
    if campaign.under_way and campaign.clock_hour != ratio(voyage.state.clock, 60):
        raise Refusal("clock_hour: it differs from the clock of the voyage under way.")
    for at, line in enumerate(voyage.log):
        if line.ship:
            ship = line.ship
            check_course_length(grid, ship.waypoints, f"voyage.log[{at}].ship.course")
            if ship.id != voyage.ship_id:
                raise Refusal(f"voyage.log[{at}].ship: it is not the ship that set out.")
        _check_state(grid, line.state, ship, f"voyage.log[{at}].state")


def check(campaign: Campaign) -> None:
    grid = campaign.map.grid
    for place, hex in _hexes(campaign):
        if not grid.holds(hex):
            raise Refusal(
                f"{place}: {list(hex)} is off the map, which runs from [0, 0] to {[grid.columns - 1, grid.rows - 1]}."
            )
    taken: dict[Hex, str] = {}
    for at, airfield in enumerate(campaign.airfields):
        if airfield.hex in taken:
            raise Refusal(f"airfields[{at}].hex: {taken[airfield.hex]} is already there. Give it more runways instead.")
        taken[airfield.hex] = airfield.name
    for at, ship in enumerate(campaign.ships):
        for waypoints in (ship.waypoints, *(course.waypoints for course in ship.alternatives)):
            check_course_length(grid, waypoints, f"The course of ships[{at}]")
    if campaign.voyage:
        _check_voyage(campaign, campaign.voyage)
