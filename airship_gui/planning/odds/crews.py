"""The crew of many voyages at once: the hit points that each has left, and so who flies and who casts."""

from dataclasses import replace

import numpy as np

from airship_gui.hexes.grid import Ints
from airship_gui.voyage.crew import healed_by_a_rest
from airship_gui.world.ships import Person, Ship
from airship_gui.world.world import World


def _duties(ship: Ship) -> object:
    return ship.who_checks("piloting"), ship.who_checks("arcana"), ship.pilot is not None and ship.pilot.proficient


class Crews:
    """`worlds` has one for each way that the duties fall, the first as they are now. Voyages know theirs by number.

    Hit points are kept in rows, one a voyage. People who start out alike share a column, since they stay alike.
    """

    def __init__(self, world: World) -> None:
        self.worlds = [world]
        alike = {(each.hit_points, each.hit_points_left) for each in world.ship.crew if each.hit_points}
        self._column_of = {key: at for at, key in enumerate(sorted(alike))}
        self._full = np.array([full for full, _ in self._column_of], np.int64)
        self._now = np.array([left for _, left in self._column_of], np.int64)
        self._a_rest = np.array([healed_by_a_rest(full, world.book) for full, _ in self._column_of], np.int64)
        self._by_duties = {_duties(world.ship): 0}
        self._by_fallen: dict[tuple[bool, ...], int] = {}

    def at_the_start(self, voyages: int) -> Ints:
        return np.tile(self._now, (voyages, 1))

    def after(self, left: Ints, damage: Ints, rests: Ints) -> Ints:
        """Each row, after its damage or its rests."""
        return np.clip(left - damage[:, None] + rests[:, None] * self._a_rest, 0, self._full)

    def _person(self, person: Person, fallen: tuple[bool, ...]) -> Person:
        if not person.hit_points:
            return person
        is_down = fallen[self._column_of[person.hit_points, person.hit_points_left]]
        return replace(person, damage=person.hit_points if is_down else 0)

    def _number(self, fallen: tuple[bool, ...]) -> int:
        if fallen not in self._by_fallen:
            first = self.worlds[0]
            ship = replace(first.ship, crew=tuple(self._person(person, fallen) for person in first.ship.crew))
            number = self._by_fallen[fallen] = self._by_duties.setdefault(_duties(ship), len(self.worlds))
            if number == len(self.worlds):
                self.worlds.append(replace(first, ship=ship))
        return self._by_fallen[fallen]

    def numbers(self, left: Ints) -> list[int]:
        """The place in `worlds` for each row."""
        return [self._number(tuple(fallen)) for fallen in (left == 0).tolist()]
