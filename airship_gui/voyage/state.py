"""Where a voyage stands: plain, immutable and hashable. Hull, crew and dice are kept beside it."""

from typing import Annotated, Literal, NamedTuple, TypeAlias, get_args

from airship_gui.hexes.grid import Hex
from airship_gui.rules.rulebook import Hazard, ManeuverKind, Obstacle
from airship_gui.rules.speed import VortexCheck
from airship_gui.values import Amount, Count, Exact, Minutes, Speed, Within, record
from airship_gui.world.world import Speeds, World

Outcome: TypeAlias = Literal["arrived", "forced_down", "crashed", "wrecked", "grounded", "stuck"]
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)
GroundPhase: TypeAlias = Literal["ready", "camped", "landed", "stopped", "repair_time", "repair"]
CruisePhase: TypeAlias = Literal["centre", "leaving", "icing", "stall", "lightning", "vortex", "blown", "moving"]
ManeuverPhase: TypeAlias = Literal["hazard", "traffic", "other_pilot", "attempt", "missed", "going_around"]
Phase: TypeAlias = Literal[GroundPhase, CruisePhase, ManeuverPhase, "harm", "crashed", "ended"]
Purpose: TypeAlias = Literal["course", "stop", "here", "forced"]
HarmCause: TypeAlias = Literal["lightning", "vortex", Obstacle]


@record
class Maneuver(NamedTuple):
    kind: ManeuverKind
    purpose: Purpose = "course"
    hazard: Hazard = "uneventful"
    gust: Count | None = None
    kept_going: Count = 0
    may_abort: bool = True


@record
class Harm(NamedTuple):
    """Damage about to be rolled. `force` is a vortex's EF or a collision's speed."""

    cause: HarmCause
    force: Amount = 0


@record
class State(NamedTuple):
    """`hex` is the one that the ship is in or entering, and `path_index` its place on the course.

    `left` is the way still to go to its centre, in speed × minutes. Times are minutes on the campaign clock.
    """

    phase: Phase
    clock: Minutes
    hex: Hex
    fuel: Amount
    path_index: Count = 0
    came_from: Hex | None = None
    left: Amount = 0
    entered_at: Minutes = 0
    read_at: Minutes = 0
    vortex: VortexCheck | None = None
    ice: Count = 0
    aloft: bool = False
    engine_on: bool = False
    paid_until: Minutes = 0
    fuel_used: Annotated[Exact, Within(0, 10**12)] = 0
    boost: Speed = 0
    boost_paid: bool = False
    departed_at: Minutes | None = None
    day_start: Minutes | None = None
    down_since: Minutes = 0
    hold_until: Minutes = 0
    broken: bool = False
    maneuver: Maneuver | None = None
    harm: Harm | None = None
    resume: Phase = "ready"
    outcome: Outcome | None = None

    @property
    def elapsed(self) -> Exact:
        return 0 if self.departed_at is None else self.clock - self.departed_at

    def speeds(self, world: World) -> Speeds:
        """The wind is that of the last reading, but from the world as it is now, so a repaint tells at once."""
        powered = self.engine_on or not self.aloft
        if self.came_from is None:
            return world.speeds(None, 0, self.ice, self.boost, None, powered)
        wind = world.forecast.sky(self.hex, self.read_at).wind
        heading = world.map.grid.heading(self.came_from, self.hex)
        return world.speeds(wind, heading, self.ice, self.boost, self.vortex, powered)

    def progress(self, world: World) -> float:
        """How far along its step the ship is, from 0 at `came_from` to 1 at `hex`."""
        return max(0.0, 1 - float(self.left) / world.book.hex_effort)

    def held_for(self, minutes: Exact) -> "State":
        """Keeping its place for that long from now, or for longer if it already is."""
        return self._replace(hold_until=max(self.clock + minutes, self.hold_until))

    def set_down(self) -> "State":
        """On the ground at its hex's centre, with the engine off."""
        return self._replace(
            aloft=False,
            engine_on=False,
            boost=0,
            came_from=None,
            left=0,
            vortex=None,
            maneuver=None,
            down_since=self.clock if self.aloft else self.down_since,
        )


def starting_state(world: World, clock: Exact, last: State | None = None) -> State:
    """A parked ship before a voyage. `last` ended its previous one: ice, the paid hour and the day carry over."""
    ship = world.ship
    state = State("ready", clock, ship.waypoints[0], ship.fuel_oz, broken=ship.needs_repair)
    if last is None or last.hex != state.hex or last.clock > clock:
        return state
    state = state._replace(
        ice=last.ice,
        paid_until=last.paid_until,
        boost_paid=last.boost_paid,
        day_start=last.day_start,
        down_since=last.down_since,
    )
    return state._replace(phase="centre", aloft=True, engine_on=True, departed_at=clock) if last.aloft else state
