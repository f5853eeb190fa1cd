"""What harm and rest do to people who have hit points: who goes down, who takes over, and who is healed."""

from dataclasses import replace

from airship_gui.rules.rulebook import Rulebook
from airship_gui.values import Exact
from airship_gui.voyage.events import Event, Step
from airship_gui.voyage.state import State
from airship_gui.world.ships import Person, Ship
from airship_gui.world.world import World


def _rest_began(state: State) -> Exact:
    return max(state.stay_began, state.hurt_at)


def _rests_by(clock: Exact, state: State, book: Rulebook) -> int:
    return max(0, int((clock - _rest_began(state)) // (book.rest_hours * 60)))


def rests_between(before: State, after: State, book: Rulebook) -> int:
    """How many whole rests on the ground come to their end in a step."""
    if after.aloft or after.clock == before.clock:
        return 0
    return _rests_by(after.clock, after, book) - _rests_by(before.clock, after, book)


def until_rested(state: State, world: World, until: Exact | None) -> Exact | None:
    """How far time may run in one step, so that a rest heals at its own minute."""
    book = world.book
    if state.aloft or not (world.ship.wounded and book.rest_heals_percent):
        return until
    ends = _rest_began(state) + (_rests_by(state.clock, state, book) + 1) * book.rest_hours * 60
    return ends if until is None else min(until, ends)


def healed_by_a_rest(hit_points: int, book: Rulebook) -> int:
    """Rounded up."""
    return -(-hit_points * book.rest_heals_percent // 100)


def _rested(person: Person, rests: int, book: Rulebook) -> Person:
    if person.hit_points is None:
        return person
    lost = min(person.damage, person.hit_points)
    return replace(person, damage=max(0, lost - rests * healed_by_a_rest(person.hit_points, book)))


def after_rests(ship: Ship, before: State, after: State, book: Rulebook) -> Ship:
    """The very same ship, unless a rest has healed somebody."""
    if not (ship.wounded and book.rest_heals_percent and (rests := rests_between(before, after, book))):
        return ship
    return replace(ship, crew=tuple(_rested(person, rests, book) for person in ship.crew))


def _handovers(old: Ship, new: Ship) -> list[Event]:
    """Who has gone down, and who flies or casts now because somebody has gone down or got up."""
    if [person.name for person in old.crew] != [person.name for person in new.crew]:
        return []
    changed = [now for was, now in zip(old.crew, new.crew, strict=True) if was.is_down != now.is_down]
    fallen = tuple(person.name for person in changed if person.is_down)
    events = [Event("down", people=fallen)] if fallen else []
    if changed and new.pilot and old.who_checks("piloting") != new.who_checks("piloting"):
        events.append(Event("pilot", name=new.pilot.name))
    if changed and new.caster and old.who_checks("arcana") != new.who_checks("arcana"):
        events.append(Event("caster", name=new.caster.name))
    return events


def _is_worse_off(old: Ship, new: Ship) -> bool:
    pairs = zip(old.crew, new.crew, strict=False)
    return any(now.hit_points and now.name == was.name and now.damage > was.damage for was, now in pairs)


def with_crew_news(before: State, world: World, step: Step, ship: Ship) -> tuple[Step, Ship]:
    """A step that made `ship` of the world's, and that ship, with any rest taken and the crew's changes as events."""
    state, old = step.state, world.ship
    rested = after_rests(ship, before, state, world.book)
    if rested.crew is old.crew:
        return step, ship
    if not state.aloft and _is_worse_off(old, ship):
        state = state._replace(hurt_at=state.clock)
    news = _handovers(old, rested)
    if rested is not ship:
        news.insert(0, Event("rested", people=tuple(person.name for person in ship.wounded)))
    # A voyage's end stays its last line.
    at = len(step.events) - 1 if state.outcome else len(step.events)
    return Step(state, (*step.events[:at], *news, *step.events[at:])), rested
