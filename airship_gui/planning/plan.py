"""The plan: the voyage in which all goes well. Making one only flies it; each detail is worked out when asked for."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import Literal, NamedTuple, TypeAlias

from airship_gui.hexes.grid import Hex
from airship_gui.planning.plan_warnings import PlanWarning, warnings_for
from airship_gui.planning.rehearsal import Check, Turn, check_in, rehearse
from airship_gui.rules.figures import Figure
from airship_gui.rules.weather import Weather
from airship_gui.values import Exact, exact
from airship_gui.voyage.events import Reason
from airship_gui.voyage.state import Outcome, State
from airship_gui.voyage.steering import replot
from airship_gui.world.ships import Wait
from airship_gui.world.world import World

SpanKind: TypeAlias = Literal["flying", "camp", "stop", "waiting"]


class PlannedHex(NamedTuple):
    """One row of the nav log. The hex that a ship sets out from has no `heading` or `speed`.

    `arrives` is None if its centre is never reached. `fuel` is what is left there. Legs count from 1.
    """

    hex: Hex
    path_index: int
    leg: int
    heading: int | None
    weather: tuple[Weather, ...]
    speed: Figure | None
    arrives: Exact | None
    fuel: Exact
    checks: tuple[Check, ...]
    camp: bool
    stop: bool
    wait: Wait | None


class Leg(NamedTuple):
    """From one waypoint to the next, as far as the plan gets. `rows` is its part of `Plan.hexes`."""

    number: int
    start: Hex
    end: Hex
    rows: range
    hexes: tuple[PlannedHex, ...]

    @property
    def steps(self) -> list[PlannedHex]:
        return [row for row in self.hexes if row.heading is not None]


class Span(NamedTuple):
    """A stretch of time spent one way, in `Plan.hexes[row]`."""

    kind: SpanKind
    start: Exact
    end: Exact
    row: int
    aloft: bool


class Position(NamedTuple):
    """`progress` runs from 0 at `came_from` to 1 at `hex`. At a hex's centre `came_from` is None."""

    came_from: Hex | None
    hex: Hex
    progress: float


class Summary(NamedTuple):
    """A plan's headline figures. Unlike the plan, it can be sent between processes."""

    outcome: Outcome
    ends: Exact
    miles: Exact
    minutes: Exact
    minutes_aloft: Exact
    fuel_oz: Exact
    camps: tuple[Hex, ...]
    warnings: tuple[PlanWarning, ...]
    longest_aloft: Exact


@dataclass(frozen=True, eq=False)
class Plan:
    world: World
    start: State
    turns: tuple[Turn, ...]

    @property
    def end(self) -> State:
        return self.turns[-1].after if self.turns else self.start

    @property
    def outcome(self) -> Outcome:
        assert self.end.outcome
        return self.end.outcome

    @property
    def reason(self) -> Reason:
        return (self.turns[-1].events[-1].reason if self.turns else None) or "landed"

    @property
    def minutes(self) -> Exact:
        """From now to the end, camps included."""
        return exact(self.end.clock - self.start.clock)

    @property
    def fuel_oz(self) -> Exact:
        """Burnt from now on."""
        return exact(self.end.fuel_used - self.start.fuel_used)

    @cached_property
    def minutes_aloft(self) -> Exact:
        resting = (turn for turn in self.turns if not turn.before.aloft)
        return exact(self.minutes - sum(turn.after.clock - turn.before.clock for turn in resting))

    @property
    def longest_aloft(self) -> Exact:
        """In minutes, with no landing."""
        flights = (list(turns) for aloft, turns in groupby(self.turns, lambda turn: turn.before.aloft) if aloft)
        return exact(max((turns[-1].after.clock - turns[0].before.clock for turns in flights), default=0))

    @property
    def miles(self) -> Exact:
        """Of the course still ahead, whether or not the plan gets to its end."""
        steps = len(self.world.path) - 1 - self.start.path_index + bool(self.start.came_from)
        return max(0, steps) * self.world.book.hex_miles

    @cached_property
    def camps(self) -> tuple[Hex, ...]:
        return tuple(turn.after.hex for turn in self.turns for event in turn.events if event.kind == "camp")

    @cached_property
    def hexes(self) -> tuple[PlannedHex, ...]:
        # An empty first turn gives the hex that the ship is in a row, even if it leaves at once.
        turns = Turn(self.start, self.start, (), None), *self.turns
        return tuple(self._row(list(group)) for _, group in groupby(turns, lambda turn: turn.after.path_index))

    def _row(self, turns: list[Turn]) -> PlannedHex:
        world, first = self.world, turns[0].after
        kinds = {event.kind for turn in turns for event in turn.events}
        there = next((turn.after for turn in turns if not turn.after.came_from and not turn.after.outcome), None)
        moving = next((turn.after for turn in turns if turn.after.came_from and not turn.after.reading), first)
        return PlannedHex(
            first.hex,
            first.path_index,
            max(1, bisect_left(world.waypoint_indices, first.path_index)),
            world.map.grid.heading(first.came_from, first.hex) if first.came_from else None,
            world.forecast.sky(first.hex, first.clock).weathers,
            moving.speeds(world).ground if first.came_from else None,
            there.clock if there else None,
            (there or turns[-1].after).fuel,
            tuple(check for turn in turns if turn.roll and (check := check_in(turn))),
            "camp" in kinds,
            first.path_index in world.stop_indices and any(turn.before.phase == "stopped" for turn in turns),
            self._wait_in(turns),
        )

    def _wait_in(self, turns: list[Turn]) -> Wait | None:
        """As it is served, which is aloft where the ship cannot land, whatever the course asks for."""
        wait = self.world.waits.get(turns[0].after.path_index)
        if not wait:
            return None
        held = [turn.after for turn in turns if turn.after.clock < wait.until <= turn.after.hold_until]
        if held:
            return replace(wait, aloft=held[-1].aloft)
        return (
            replace(wait, aloft=True) if any(each.kind == "hover" for turn in turns for each in turn.events) else None
        )

    @cached_property
    def legs(self) -> tuple[Leg, ...]:
        legs: list[Leg] = []
        waypoints = self.world.ship.waypoints
        if len(waypoints) > 1:
            for number, group in groupby(self.hexes, lambda row: row.leg):
                rows, first = tuple(group), legs[-1].rows.stop if legs else 0
                end = waypoints[min(number, len(waypoints) - 1)]
                legs.append(Leg(number, waypoints[number - 1], end, range(first, first + len(rows)), rows))
        return tuple(legs)

    @cached_property
    def _timed(self) -> list[Turn]:
        return [turn for turn in self.turns if turn.after.clock != turn.before.clock]

    @cached_property
    def spans(self) -> tuple[Span, ...]:
        """The whole trip without gaps: a span for each hex flown and for each rest."""
        spans: list[Span] = []
        for before, after, _, _ in self._timed:
            row = before.path_index - self.start.path_index
            kind: SpanKind = "flying" if before.phase == "moving" else "waiting"
            if not before.aloft and not before.maneuver and (self.hexes[row].camp or before.phase == "camped"):
                kind = "camp"
            elif not before.aloft and self.hexes[row].stop:
                kind = "stop"
            if (wait := self.hexes[row].wait) and kind != "flying" and before.hold_until == wait.until:
                kind = "waiting"
            span = Span(kind, before.clock, after.clock, row, before.aloft)
            if spans and (spans[-1].kind, spans[-1].row, spans[-1].aloft) == (kind, row, span.aloft):
                span = span._replace(start=spans.pop().start)
            spans.append(span)
        return tuple(spans)

    @cached_property
    def warnings(self) -> tuple[PlanWarning, ...]:
        return tuple(warnings_for(self.turns, self.world))

    @property
    def summary(self) -> Summary:
        figures = self.miles, self.minutes, self.minutes_aloft, self.fuel_oz
        return Summary(self.outcome, self.end.clock, *figures, self.camps, self.warnings, self.longest_aloft)

    def position_at(self, clock: Exact | float) -> Position:
        """Where the ship is at a minute of the campaign clock. Before and after the trip, at its ends."""
        at = bisect_right(self._timed, clock, key=lambda turn: turn.after.clock)
        if at == len(self._timed):
            return Position(self.end.came_from, self.end.hex, self.end.progress(self.world))
        if clock <= self.start.clock:
            return Position(self.start.came_from, self.start.hex, self.start.progress(self.world))
        before, after, _, _ = self._timed[at]
        share = float((clock - before.clock) / (after.clock - before.clock))
        first, last = before.progress(self.world), after.progress(self.world)
        return Position(before.came_from, before.hex, first + (last - first) * share)


def make_plan(state: State, world: World) -> Plan:
    return Plan(world, state, tuple(rehearse(state, world)))


def on_course(
    state: State, world: World, waypoints: Sequence[Hex], stops: Sequence[Hex] | None = (), waits: Sequence[Wait] = ()
) -> tuple[State, World]:
    """The ship as it would stand with another course from the hex that it is in or entering."""
    state, ship, _ = replot(state, world, tuple(waypoints), stops, waits)
    return state, replace(world, ship=ship)
