"""Where a voyage stands: plain, immutable and hashable. Hull, crew and dice are kept beside it."""

from typing import Annotated, Literal, NamedTuple, TypeAlias, get_args

from pydantic import Field

from airship_gui.hexes.grid import Hex
from airship_gui.rules.rulebook import Hazard, ManeuverKind, Obstacle
from airship_gui.rules.speed import Share
from airship_gui.rules.weather import FAIR, Weather
from airship_gui.values import Amount, Count, Exact, Minutes, Name, Speed, Within, record
from airship_gui.world.world import Speeds, World

Outcome: TypeAlias = Literal["arrived", "forced_down", "crashed", "wrecked", "grounded", "stuck"]
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)
GroundPhase: TypeAlias = Literal["ready", "camped", "landed", "stopped", "repair_time", "repair", "mend"]
CruisePhase: TypeAlias = Literal["centre", "leaving", "moving"]
ManeuverPhase: TypeAlias = Literal["hazard", "traffic", "other_pilot", "attempt", "missed", "going_around"]
Phase: TypeAlias = Literal[GroundPhase, CruisePhase, ManeuverPhase, "ended"]
Purpose: TypeAlias = Literal["course", "stop", "here", "camp", "forced"]


@record
class Maneuver(NamedTuple):
    """A takeoff or a landing under way."""

    kind: ManeuverKind
    purpose: Purpose = "course"
    hazard: Hazard = "uneventful"
    gust: Count | None = None
    kept_going: Count = 0
    may_abort: bool = True


@record
class Harm(NamedTuple):
    """Damage about to be rolled: from a `weather` whose check was `passed` or not, else from a crash at `speed`."""

    weather: Weather | None = None
    passed: bool = False
    obstacle: Obstacle = "solid"
    speed: Annotated[Exact, Within(0, 50_000)] = 0


@record
class Reading(NamedTuple):
    """A reading of the weather under way. The first `checked` kinds have had their turn.

    So have the kinds in `also_checked`, which the GM has since moved later in the order.
    """

    entering: bool = False
    checked: Count = 0
    also_checked: tuple[Name, ...] = ()


@record
class State(NamedTuple):
    """Where a voyage stands. `hex` is the one that the ship is in or entering, and `path_index` its place on the path.

    `left` is the way still to go to its centre, in speed × minutes. Times are minutes on the campaign clock.
    A `harm`, a `reading` and then a `threat` to a ship on the ground are settled before the `phase` goes on.
    `threats_met` are the zones that have reached it since it came down. `leaves_at` is when the GM said that it goes,
    `hurt_at` when harm last broke the crew's rest, and `shifts` how many of mending are left.
    """

    phase: Phase
    clock: Minutes
    hex: Hex
    fuel: Amount
    path_index: Count = 0
    came_from: Hex | None = None
    heading: Annotated[int, Field(ge=0, lt=360)] | None = None
    left: Amount = 0
    entered_at: Minutes = 0
    read_at: Minutes = 0
    reading: Reading | None = None
    shares: tuple[Share, ...] = ()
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
    leaves_at: Minutes | None = None
    hurt_at: Minutes = 0
    shifts: Count = 0
    broken: bool = False
    maneuver: Maneuver | None = None
    coming_down: Purpose | None = None
    open_ground: bool = False
    harm: Harm | None = None
    threat: Weather | None = None
    threats_met: tuple[Name, ...] = ()
    resume: Phase = "ready"
    outcome: Outcome | None = None

    @property
    def elapsed(self) -> Exact:
        return 0 if self.departed_at is None else self.clock - self.departed_at

    @property
    def stay_began(self) -> Exact:
        """When the ship came down or, if it has not left the ground yet, when its voyage began."""
        return max(self.down_since, self.departed_at or 0)

    @property
    def is_pinned(self) -> bool:
        """Whether a check has left the ship no speed at all until the next reading."""
        return any(not share.percent for share in self.shares)

    def speeds(self, world: World) -> Speeds:
        """The wind is that of the last reading, but from the world as it is now, so a repaint tells at once."""
        powered = self.engine_on or not self.aloft
        if self.came_from is None or self.heading is None:
            return world.speeds(FAIR, 0, self.ice, self.boost, (), powered)
        sky = world.forecast.sky(self.hex, self.read_at)
        return world.speeds(sky, self.heading, self.ice, self.boost, self.shares, powered)

    def progress(self, world: World) -> float:
        """How far along its step the ship is, from 0 at `came_from` to 1 at `hex`."""
        return max(0.0, 1 - float(self.left / world.book.step_effort))

    def nearer_hex(self, world: World) -> Hex:
        return self.came_from if self.came_from and 2 * self.left > world.book.step_effort else self.hex

    def skipped_to(self, clock: Exact) -> "State":
        """At a later minute, just as it is."""
        skipped = clock - self.clock
        return self._replace(
            clock=clock,
            entered_at=self.entered_at + skipped if self.came_from else self.entered_at,
            read_at=self.read_at + skipped if self.aloft else self.read_at,
        )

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
            heading=None,
            left=0,
            entered_at=0,
            read_at=0,
            reading=None,
            shares=(),
            maneuver=None,
            coming_down=None,
            threats_met=() if self.aloft else self.threats_met,
            down_since=self.clock if self.aloft else self.down_since,
        )


class Trip(NamedTuple):
    """All that a plan, its odds or a route depend on. Equal trips give equal answers."""

    state: State
    world: World
    damage_so_far: int = 0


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
        hurt_at=last.hurt_at,
        open_ground=last.open_ground and ship.course.takeoff.runway is None,
    )
    if not last.aloft:
        return state
    return state._replace(phase="centre", aloft=True, engine_on=True, departed_at=clock, read_at=clock)
