"""The flight from one roll to the next, flown by the engine once and reused by voyages that are only earlier or later.

Apart from the weather, the rules care how long ago things happened, and not when. So a ship in the same situation at
another hour, with other fuel, flies the same passage if it meets the same skies and its fuel lasts.
`Passages._is_reusable` lists the rules that do care when, and a new one of those must be added there.
"""

from dataclasses import replace
from typing import NamedTuple

from airship_gui.hexes.grid import Hex
from airship_gui.planning.odds.risks import Cause, cause_in_choice, cause_in_roll
from airship_gui.rules.dice import Dice
from airship_gui.rules.weather import Sky
from airship_gui.values import Exact, quick
from airship_gui.voyage.crew import rests_between
from airship_gui.voyage.engine import tick
from airship_gui.voyage.events import Result, Step
from airship_gui.voyage.prompts import Choice, Roll, never_resumed
from airship_gui.voyage.state import State
from airship_gui.world.world import World
from airship_gui.world.zones import Forecast

# States are compared at this minute. It is so late that none of their times falls to 0, which stands for no time.
_COMMON_CLOCK = 10**12
_RESTED = Roll("rest", Dice(1, 1), never_resumed)


class Situation(NamedTuple):
    """A state, whatever its hour and fuel: at a `roll`, at the voyage's end, or at the start of a day's flying.

    Where the crew has hit points, it may also be just after so many `rests`, which stand as a roll with one result.
    """

    state: State
    roll: Roll | None
    rests: int = 0


class Position(NamedTuple):
    """A voyage in one of `Passages.situations`."""

    situation: int
    clock: Exact
    fuel: Exact
    fuel_used: Exact


class _Passage(NamedTuple):
    situation: int
    minutes: Exact
    fuel_oz: Exact
    cause: Cause | None


class _Lookout(NamedTuple):
    """A look at the sky, so many minutes into a passage, and what follows from each sky that was seen there."""

    hex: Hex
    minutes: Exact
    then: dict[object, "_Lookout | _Passage"]


class _WatchedForecast:
    """A forecast that notes each sky that the engine asks for.

    Weather that reaches a ship on the ground is not noted, since an unattended ship rides it out unharmed.
    """

    def __init__(self, forecast: Forecast) -> None:
        self._sky, self.ground_visits = forecast.sky, forecast.ground_visits
        self.seen: list[tuple[Hex, Exact, Sky]] = []

    def sky(self, hex: Hex, clock: Exact) -> Sky:
        if self.seen:
            last_hex, last_clock, sky = self.seen[-1]
            if clock == last_clock and hex == last_hex:
                return sky
        sky = self._sky(hex, clock)
        self.seen.append((hex, clock, sky))
        return sky


def _moved(state: State, clock: Exact, fuel: Exact, fuel_used: Exact) -> State:
    """The same state at another minute, and with other fuel."""
    later = clock - state.clock
    return state._replace(
        clock=clock,
        fuel=fuel,
        fuel_used=fuel_used,
        paid_until=state.paid_until + later,
        down_since=state.down_since + later,
        day_start=None if state.day_start is None else state.day_start + later,
        entered_at=state.entered_at + later if state.came_from or state.entered_at else 0,
        read_at=state.read_at + later if state.aloft or state.read_at else 0,
        hold_until=state.hold_until and state.hold_until + later,
    )


def dice_of(roll: Roll) -> tuple[object, ...]:
    """Equal for rolls whose results have the same chances."""
    return roll.kind, roll.dice, roll.modifier, roll.multiplier, roll.bands, roll.lowest


class Passages:
    """Takes unattended voyages in one world from roll to roll. Each answer comes with the cause of any loss."""

    def __init__(self, world: World) -> None:
        self.situations: list[Situation] = []
        self._numbers: dict[object, int] = {}
        self._known: dict[object, _Lookout | _Passage] = {}
        self._mornings: dict[Position, tuple[Position, Cause | None]] = {}
        self._forecast, self._watched = world.forecast, _WatchedForecast(world.forecast)
        # A copy, so that nobody else's looks at the sky are noted.
        self._world = replace(world)
        object.__setattr__(self._world, "forecast", self._watched)
        self._reserve_oz = world.ship.fuel_oz_per_hour + world.ship.boost_oz(world.book)
        self._notes_rests = world.book.rest_heals_percent and any(each.hit_points for each in world.ship.crew)
        self._waits_end = max((wait.until for wait in world.waits.values()), default=0)

    def state_at(self, position: Position) -> State:
        return _moved(self.situations[position.situation].state, position.clock, position.fuel, position.fuel_used)

    def taken_over(self, other: "Passages", position: Position) -> Position:
        """The same place among these passages as among those of another crew."""
        return self._position(other.state_at(position), *other.situations[position.situation][1:])

    def start(self, state: State) -> tuple[Position, Cause | None]:
        position, cause, _ = self._fly(state._replace(clock=quick(state.clock)))
        return self._past_mornings(position, cause)

    def follow(self, position: Position, result: Result) -> tuple[Position, Cause | None]:
        """From a roll that had this result, to the next roll or the end."""
        return self._past_mornings(*self._pass_on(position, result))

    def _past_mornings(self, position: Position, cause: Cause | None) -> tuple[Position, Cause | None]:
        mornings = []
        while True:
            state, roll, _ = self.situations[position.situation]
            if roll or state.outcome:
                break
            mornings.append(position)
            position, cause = self._mornings.get(position) or self._pass_on(position, None)
        for morning in mornings:
            self._mornings[morning] = position, cause
        return position, cause

    def _pass_on(self, position: Position, result: Result | None) -> tuple[Position, Cause | None]:
        situation, clock, fuel, fuel_used = position
        found, sky = self._known.get((situation, result)), self._forecast.sky
        while isinstance(found, _Lookout):
            found = found.then.get(sky(found.hex, clock + found.minutes))
        if found and self._is_reusable(found, position):
            oz = found.fuel_oz
            return Position(found.situation, clock + found.minutes, fuel - oz, fuel_used + oz), found.cause
        return self._fly_and_keep(position, result)

    def _is_reusable(self, passage: _Passage, start: Position) -> bool:
        """Whether, flown from there, it owes nothing to the hour or the fuel aboard, apart from the skies."""
        if start.clock < self._waits_end or self._world.ship.course.night == "dawn":
            return False
        return start.fuel - passage.fuel_oz >= self._reserve_oz

    def _fly_and_keep(self, start: Position, result: Result | None) -> tuple[Position, Cause | None]:
        self._watched.seen.clear()
        state = before = self.state_at(start)
        lost_to = None
        if result is not None and not self.situations[start.situation].rests:
            roll = tick(before, self._world)
            assert isinstance(roll, Roll)
            state = roll.then(result).state
            lost_to = cause_in_roll(before, roll, state)
        end, cause, stopped = self._fly(state)
        passage = _Passage(end.situation, end.clock - start.clock, start.fuel - end.fuel, lost_to or cause)
        # A stop fills the tank whatever is in it, and setting out notes the hour.
        if not stopped and before.departed_at is not None and self._is_reusable(passage, start):
            known = self._known
            key: object = start.situation, result
            for hex, clock, sky in self._watched.seen:
                if (lookout := known.get(key)) is None:
                    lookout = known[key] = _Lookout(hex, clock - start.clock, {})
                assert isinstance(lookout, _Lookout)
                known, key = lookout.then, sky
            known[key] = passage
        return end, passage.cause

    def _fly(self, state: State) -> tuple[Position, Cause | None, bool]:
        """To the next situation, with the cause of any loss and whether it made a stop."""
        world, cause, stopped = self._world, None, False
        while True:
            following = tick(state, world)
            if not isinstance(following, Step):
                if not isinstance(following, Choice):
                    return self._position(state, following), cause, stopped
                cause, following = cause or cause_in_choice(state, following), following.usual
            before, state = state, following.state
            if before.aloft:
                continue
            stopped = stopped or before.phase == "stopped"
            if self._notes_rests and (rests := rests_between(before, state, world.book)):
                return self._position(state, _RESTED, rests), cause, stopped
            if state.aloft and not cause:
                # Voyages that break camp in one hex are alike from here on, whatever the day before was like.
                return self._position(state, None), cause, stopped

    def _position(self, state: State, roll: Roll | None, rests: int = 0) -> Position:
        if state.aloft:
            # Times that no longer matter are forgotten, so that voyages which differ only in them are one.
            counts_days = self._world.ship.course.night == "camp"
            state = state._replace(down_since=state.clock, day_start=state.day_start if counts_days else None)
        key = _moved(state, _COMMON_CLOCK, 0, 0), roll and dice_of(roll), rests
        number = self._numbers.setdefault(key, len(self.situations))
        if number == len(self.situations):
            self.situations.append(Situation(state, roll, rests))
        return Position(number, quick(state.clock), state.fuel, state.fuel_used)
