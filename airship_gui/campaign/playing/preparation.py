"""Telling the GM's preparation of a ship from what play did to it, so that a rewind takes back only the play."""

from collections import Counter
from dataclasses import fields, replace
from typing import Any, TypeVar

from airship_gui.voyage.log import LogLine, Voyage, ship_in
from airship_gui.world.ships import MOST_ALTERNATIVES, Course, Person, Ship

Edited = TypeVar("Edited", Ship, Person, Course)


def _changes(before: Edited, after: Edited, *but: str) -> dict[str, Any]:
    names = (field.name for field in fields(after) if field.name not in but)
    return {name: getattr(after, name) for name in names if getattr(before, name) != getattr(after, name)}


def _by_name(crew: tuple[Person, ...]) -> dict[tuple[str, int], Person]:
    """Namesakes are told apart by their order."""
    seen: Counter[str] = Counter()
    named = {}
    for person in crew:
        seen[person.name] += 1
        named[person.name, seen[person.name]] = person
    return named


def _edited_crew(base: tuple[Person, ...], before: tuple[Person, ...], after: tuple[Person, ...]) -> tuple[Person, ...]:
    if before == after:
        return base
    then, old, new = _by_name(base), _by_name(before), _by_name(after)
    # A new name in the place of one that has gone is the same person, renamed.
    renamed = {key: was for key, was in zip(new, old, strict=False) if key not in old and was not in new}
    crew = {}
    for key, person in new.items():
        was = renamed.get(key, key)
        crew[was] = replace(then[was], **_changes(old[was], person)) if was in old and was in then else person
    if [key for key in crew if key in old] != [key for key in old if key in crew]:
        return tuple(crew.values())
    # The GM left the order alone, so a swap of pilots is taken back.
    order = iter(key for key in then if key in crew)
    return tuple(crew[next(order) if key in then else key] for key in crew)


def _edited_course(base: Ship, before: Ship, after: Ship) -> Course:
    """Orders, stops and waits carry over only where they still apply to the same hexes."""
    moot = ["waypoints"]
    whole = slice(None)
    for name, part in (("takeoff", slice(1)), ("landing", slice(-1, None)), ("stops", whole), ("waits", whole)):
        if base.waypoints[part] != after.waypoints[part]:
            moot.append(name)
    return replace(base.course, **_changes(before.course, after.course, *moot))


def _edited(base: Ship, before: Ship, after: Ship) -> Ship:
    """`base`, with the edits that made `after` of `before`."""
    changes = _changes(before, after, "hex", "crew", "course")
    hull = min(changes.get("hull") or base.hull, changes.get("max_hull", base.full_hull))
    fuel = min(changes.get("fuel_oz", base.fuel_oz), changes.get("tank_oz", base.full_tank))
    crew, course = _edited_crew(base.crew, before.crew, after.crew), _edited_course(base, before, after)
    changes |= {"hull": hull, "fuel_oz": fuel, "crew": crew, "course": course}
    return replace(base, **changes)


def _is_plotting(line: LogLine) -> bool:
    return line.event.kind == "replotted" and line.state.departed_at is None


def ship_taken_back(now: Ship, voyage: Voyage, at: int) -> Ship:
    """The ship as it was at a line of its log, with all that the GM has since changed in its editor."""
    ship = before = ship_in(voyage.ship_at(at), voyage.log[at].state)
    in_same_port = voyage.log[at].state.departed_at is None
    for line in voyage.log[at + 1 :]:
        # A course plotted after a tow starts from somewhere else.
        in_same_port &= line.event.kind != "days_passed"
        after = ship_in(line.ship or before, line.state)
        if line.event.kind in ("refitted", "ordered"):
            ship = _edited(ship, before, after)
        if _is_plotting(line) and in_same_port:
            ship = replace(ship, hex=after.hex, course=after.course)
        before = after
    ship = _edited(ship, before, now)
    if now.waypoints != before.waypoints and len(now.waypoints) > 1 and len(ship.alternatives) < MOST_ALTERNATIVES:
        # Plotted for the next voyage, from where the ship no longer is: it is kept for when it is there again.
        ship = replace(ship, alternatives=(*ship.alternatives, replace(now.course, waypoints=now.waypoints)))
    return now if ship == now else ship
