"""The ground as a search sees it: where a ship may camp or buy fuel, and how likely it is to crash there."""

import math
from collections.abc import Callable

import numpy as np

from airship_gui.hexes.grid import Floats, Hex, Ints
from airship_gui.hexes.region import Mask
from airship_gui.planning.routing.airspace import Airspace
from airship_gui.rules.maneuvers import Approach, Orders, difficult_dc, maneuver_thresholds
from airship_gui.rules.rulebook import ManeuverKind
from airship_gui.values import Exact
from airship_gui.voyage.maneuvering import helm
from airship_gui.world.terrain import TERRAIN_KINDS

# What the hazard roll adds to a maneuver's risk, roughly. The odds, not this, decide between routes.
_HAZARDS = 0.01
_HOPELESS = 4


def _faces_reaching(total: int, modifier: int) -> int:
    return sum(face + modifier >= total for face in range(1, 21))


class Grounds:
    """Each answer comes from the rules, once for each kind of ground or airfield under each sky."""

    def __init__(self, space: Airspace) -> None:
        self._space, world = space, space.world
        fields = {space.number(hex): field for hex, field in world.airfield_at.items()}
        # Sites with the same number are alike: a terrain's code or, after those, one airfield.
        self._sites = world.map.terrain.codes().ravel().astype(np.int32)
        self._sites[list(fields)] = len(TERRAIN_KINDS) + np.arange(len(fields))
        self.sells_fuel: Mask = np.zeros(space.size, bool)
        # The players see their course, so a stop at a hidden airfield would give it away.
        known = {number: field for number, field in fields.items() if world.ship.hidden or not field.hidden}
        self.sells_fuel[[number for number, field in known.items() if field.sells_fuel]] = True
        self._site_count = len(TERRAIN_KINDS) + len(fields)
        # Indexed by sky, then site. Not a number where the question has not come up.
        self._answers: dict[object, Floats] = {}

    def _ask(self, question: object, answer: Callable[[Hex, Exact], float], hexes: Ints, clocks: Floats) -> Floats:
        space = self._space
        places = space.skies_at(hexes, clocks) * self._site_count + self._sites.take(hexes)
        known = self._answers.get(question, np.empty(0))
        if (missing := len(space.speeds) * self._site_count - len(known)) > 0:
            known = self._answers[question] = np.append(known, np.full(missing, np.nan))
        if len(new := np.isnan(known.take(places)).nonzero()[0]):
            for at in new[np.unique(places[new], return_index=True)[1]].tolist():
                known[places[at]] = answer(space.hex(int(hexes[at])), space.campaign_clock(clocks[at]))
        return known.take(places)

    def easy_camps(self, hexes: Ints, clocks: Floats) -> Mask:
        return self._ask("camp", self._space.world.is_easy_camp, hexes, clocks) > 0

    def _risk(self, way: Approach | None) -> float:
        world = self._space.world
        if way is None or (way.kind == "takeoff" and way.speed < world.book.takeoff_speed and not world.ship.buoyant):
            return math.inf
        difficult, hazards = difficult_dc(world.book, way, world.airframe), _HAZARDS * world.book.rolls_hazards
        if not way.routine and not difficult:
            return hazards
        totals = maneuver_thresholds(world.book, way.kind, way.routine, difficult)
        passes, _, survives = (_faces_reaching(total, helm(world)[1]) for total, _ in totals)
        if not passes:
            return _HOPELESS if self._space.limits.impossible_checks else math.inf
        return math.log((20 - survives + passes) / passes) + hazards

    def risks(
        self, kind: ManeuverKind, hexes: Ints, clocks: Floats, orders: Orders = Orders(), boost: int = 0
    ) -> Floats:
        """Of a crash, however many tries it takes, as logarithms that add up. Infinite where a route may not try."""
        world = self._space.world

        def risk(hex: Hex, clock: Exact) -> float:
            return self._risk(world.approach(kind, hex, clock, world.airspeed(boost=boost), orders))

        return self._ask((kind, orders, boost), risk, hexes, clocks)
