"""Paying for the engine's hours and for a boost."""

from functools import lru_cache

from airship_gui.values import Exact
from airship_gui.voyage.events import Event, Step
from airship_gui.voyage.state import State
from airship_gui.world.world import World


def fuel_is_due(state: State) -> bool:
    return state.engine_on and state.clock >= state.paid_until


@lru_cache(maxsize=64)
def _paid(cost: Exact) -> tuple[Event, ...]:
    return (Event("fuel", cost),)


def pay_hour(state: State, world: World) -> Step | None:
    """None if the tank holds less than an hour's fuel."""
    if world.ship.scripted:
        return Step(state._replace(paid_until=state.clock + world.book.fuel_minutes))
    cost = world.ship.fuel_oz_per_hour
    if state.fuel < cost:
        return None
    state = state._replace(
        fuel=state.fuel - cost,
        fuel_used=state.fuel_used + cost,
        paid_until=state.clock + world.book.fuel_minutes,
        boost_paid=False,
    )
    events = _paid(cost)
    if state.boost:
        state, boosting = pay_boost(state, world) or Step(state._replace(boost=0), (Event("boost_dropped"),))
        events += boosting
    if state.fuel < cost:
        events += (Event("last_fuel"),)
    return Step(state, events)


def pay_boost(state: State, world: World) -> Step | None:
    """Covers a boost to the end of the paid hour. None if the tank cannot."""
    cost = world.ship.boost_oz(world.book)
    if state.boost_paid or world.ship.scripted:
        return Step(state)
    if state.fuel < cost:
        return None
    paid = state._replace(fuel=state.fuel - cost, fuel_used=state.fuel_used + cost, boost_paid=True)
    return Step(paid, (Event("boost_fuel", cost),))


def start_engine(state: State, world: World) -> Step | None:
    """Free inside the paid hour. None if a new hour is due and cannot be paid."""
    state = state._replace(engine_on=True)
    if fuel_is_due(state):
        return pay_hour(state, world)
    if state.boost:
        return pay_boost(state, world) or Step(state._replace(boost=0), (Event("boost_dropped"),))
    return Step(state)
