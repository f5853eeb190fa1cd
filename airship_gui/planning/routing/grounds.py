"""The ground as a search sees it: where a ship may camp or buy fuel, and how likely it is to crash there."""

import math
from collections.abc import Callable
from functools import lru_cache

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
_SKIES = 1 << 24


@lru_cache(maxsize=256)
def _faces_reaching(total: int, modifier: int) -> int:
    return sum(face + modifier >= total for face in range(1, 21))


class Grounds:
    """Each answer comes from the rules, once for each kind of ground or airfield under each sky."""

    def __init__(self, space: Airspace) -> None:
        self._space, world = space, space.world
        self._terrain = world.map.terrain.codes().ravel()
        fields = {space.number(hex): field for hex, field in world.airfield_at.items()}
        # Sites with the same number are alike: a terrain's code or, after those, one airfield.
        self._sites = self._terrain.astype(np.int32)
        self._sites[list(fields)] = len(TERRAIN_KINDS) + np.arange(len(fields))
        self.sells_fuel: Mask = np.zeros(space.size, bool)
        self.sells_fuel[[number for number, field in fields.items() if field.sells_fuel]] = True
        self._answers: dict[object, dict[int, float]] = {}

    def _ask(self, question: object, answer: Callable[[Hex, Exact], float], hexes: Ints, clocks: Floats) -> Floats:
        space, known = self._space, self._answers.setdefault(question, {})
        keys = self._sites[hexes].astype(np.int64) * _SKIES + space.skies_at(hexes, clocks)
        distinct, firsts, places = np.unique(keys, return_index=True, return_inverse=True)
        for key, first in zip(distinct.tolist(), firsts.tolist(), strict=True):
            if key not in known:
                known[key] = answer(space.hex(int(hexes[first])), space.campaign_clock(clocks[first]))
        return np.array([known[key] for key in distinct.tolist()], float)[places]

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
