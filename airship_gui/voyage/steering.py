"""The GM's actions that change where a ship is going: a new course, turning back, and coming down early."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from airship_gui.hexes.grid import Hex
from airship_gui.rules.maneuvers import Orders
from airship_gui.voyage.actions import Acted, acted, require
from airship_gui.voyage.checks import sinks
from airship_gui.voyage.events import Event
from airship_gui.voyage.fuel import fuel_is_due, pay_hour
from airship_gui.voyage.maneuvering import landing
from airship_gui.voyage.state import Maneuver, Reading, State
from airship_gui.voyage.waits import released
from airship_gui.world.ship_orders import ShipOrders
from airship_gui.world.ships import MOST_COURSE_HEXES, Ship, Wait
from airship_gui.world.world import World


def _flying_on(state: State) -> State:
    """Out of any landing that the pilot may still break off."""
    if state.maneuver and state.maneuver.kind == "landing":
        require(state.maneuver.may_abort, "The ship is committed to this landing. Rewind to undo that.")
        state = state._replace(phase="moving" if state.came_from else "centre", maneuver=None)
    return state._replace(coming_down=None)


def course_ahead(state: State, world: World) -> tuple[Hex, ...]:
    """The waypoints still to fly, from the hex that the ship is in or entering."""
    ahead = zip(world.ship.waypoints, world.waypoint_indices, strict=True)
    return (state.hex, *(hex for hex, index in ahead if index > state.path_index))


def _on_course(state: State, world: World, ship: Ship, event: Event) -> Acted:
    grid, waypoints = world.map.grid, ship.waypoints
    require(all(map(grid.holds, waypoints)), "The course leaves the map.")
    length = max(grid.path_length(waypoints), len(waypoints) - 1)
    require(
        length <= MOST_COURSE_HEXES, f"The course is {length:,} hexes long, and the limit is {MOST_COURSE_HEXES:,}."
    )
    if ship.chases and state.departed_at is not None:
        # The chase would overrule the GM's course at the next centre.
        ship = replace(ship, orders=ShipOrders())
    return acted(world, released(state, world, ship)._replace(path_index=0), event, ship=ship)


def replot(
    state: State,
    world: World,
    waypoints: Sequence[Hex],
    stops: Sequence[Hex] | None = None,
    waits: Sequence[Wait] | None = None,
) -> Acted:
    """`waypoints` follow the hex that the ship is in or entering; they may repeat it first."""
    plotted = (state.hex, *waypoints[waypoints[:1] in ([state.hex], (state.hex,)) :])
    stops_here = state.path_index in world.stop_indices
    if stops is not None:
        stops_here = state.hex in stops and (stops_here or state.hex not in (*plotted[1:], *world.ship.course.stops))
    if len(plotted) > 1 and state.aloft and state.phase != "leaving" and stops_here:
        # A course never stops at its first waypoint, so the stop that is due here takes a second.
        plotted = (state.hex, *plotted)
    elif len(plotted) > 1:
        state = _flying_on(state)
    return _on_course(state, world, world.ship.plotted(plotted, stops, waits), Event("replotted"))


def _turned(state: State, world: World, toward: Hex) -> State:
    """In mid-step. Failed checks stand until the next reading, and the other hex's hourly checks come at once."""
    return state._replace(
        phase="moving",
        hex=toward,
        came_from=state.hex,
        heading=world.map.grid.heading(state.hex, toward),
        left=max(0, world.book.step_effort - state.left),
        entered_at=state.clock,
        reading=Reading(),
        shares=tuple(share for share in state.shares if share.failed),
        open_ground=False,
    )


def _way_back(track: Sequence[Hex]) -> list[Hex]:
    """The track reversed, as far as its start or the last place where it doubled back."""
    turned = next((at for at in range(len(track) - 2, 0, -1) if track[at - 1] == track[at + 1]), 0)
    return list(reversed(track[turned:]))


def turn_back(state: State, world: World, track: Sequence[Hex]) -> Acted:
    """Head home along the track flown. The way covered in this step is flown again, with no entry rolls."""
    require(state.harm is None, "Settle the damage first.")
    require((len(track) > 1 or state.came_from) and state.hex in track[-1:], "The ship has not left its first hex.")
    state, home = _flying_on(state), _way_back(track)
    if state.came_from:
        state = _turned(state, world, state.came_from)
        home = home[1:] if state.hex in home[1:2] else [state.hex]
    return _on_course(
        state, world, world.ship.plotted(world.map.grid.waypoints_along(home), (), ()), Event("turned_back")
    )


def land_here(state: State, world: World, purpose: Literal["here", "camp"] = "here") -> Acted:
    """Fly to the nearer centre and land there, on open ground if its airfield is too short."""
    require(state.aloft, "The ship is on the ground.")
    require(state.harm is None, "Settle the damage first.")
    require(state.maneuver is None, "The ship is already landing.")
    hex, ship = state.nearer_hex(world), world.ship
    by_runway = world.can_land(hex)
    require(
        by_runway or world.can_land(hex, Orders(open_ground=True)),
        f"There is nowhere to land in {world.map.label(hex)}.",
    )
    if hex != state.hex:
        ahead, at = course_ahead(state, world), state.path_index - 1
        if at < 0 or world.path[at] != hex:
            at, ship = 0, ship.plotted((hex, *ahead))
        state = _turned(state, world, hex)._replace(path_index=at)
    state = state._replace(coming_down=purpose, open_ground=state.open_ground or not by_runway, hold_until=0)
    sinking = sinks(state, world)
    if sinking or not state.engine_on or (fuel_is_due(state) and not pay_hour(state, world)):
        # It cannot fly to the centre and, if it is too slow to stay up, cannot go around.
        state = landing(state._replace(came_from=None, left=0, reading=None), purpose)
        state = state._replace(maneuver=Maneuver("landing", purpose, may_abort=not sinking))
    elif not state.came_from:
        state = state._replace(phase="centre")
    return acted(world, state, Event("land_here"), ship=ship)


def camp_here(state: State, world: World) -> Acted:
    """Where a camp is not easy, the landing and the morning's takeoff are rolled."""
    return land_here(state, world, "camp")


def may_use_open_ground(state: State, world: World) -> bool:
    return not state.open_ground and state.hex in world.airfield_at and world.has_open_ground(state.hex)


def use_open_ground(state: State, world: World) -> Acted:
    """For takeoffs and landings in this hex, in place of its airfield."""
    require(may_use_open_ground(state, world), "This hex has no open ground beside an airfield to choose.")
    return acted(world, state._replace(open_ground=True), Event("open_ground"))
