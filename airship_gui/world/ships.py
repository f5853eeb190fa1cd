"""Ships, their crews and their courses."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from airship_gui.hexes.grid import Hex
from airship_gui.rules.figures import Figure
from airship_gui.rules.maneuvers import FEET_PER_SQUARE, Airframe, Orders
from airship_gui.rules.rulebook import Rulebook, Size, Squares
from airship_gui.rules.speed import airspeed
from airship_gui.rules.weather_kinds import Skill
from airship_gui.values import Amount, AnyCase, Count, Exact, Hours, Modifier, Name, Prose, Speed, Within, exact, ratio
from airship_gui.world.ship_orders import ShipOrders

MOST_COURSE_HEXES = 10_000
MOST_ALTERNATIVES = 10
MOST_CREW = 1000
MOST_HIT_POINTS = 100_000
Night: TypeAlias = Literal["dawn", "camp", "fly"]


@dataclass(frozen=True)
class Person:
    name: Name
    weight_lb: Amount = 0
    piloting: Modifier | None = None
    proficient: bool = True
    arcana: Modifier | None = None
    repair: Modifier | None = None
    goggles: bool = False
    damage: Count = 0
    hit_points: Annotated[int, Field(ge=1, le=MOST_HIT_POINTS)] | None = None
    perception: Modifier | None = None

    @property
    def hit_points_left(self) -> int:
        """0 for someone who was given none."""
        return max(0, (self.hit_points or 0) - self.damage)

    @property
    def is_down(self) -> bool:
        return self.hit_points is not None and self.damage >= self.hit_points


@dataclass(frozen=True)
class Wait:
    """A waypoint that the ship does not leave before an hour. It lands for that if it can, unless it waits `aloft`."""

    hex: Hex
    until_hour: Hours
    aloft: bool = False

    @cached_property
    def until(self) -> Exact:
        """In minutes of the campaign clock."""
        return exact(self.until_hour * 60)


@dataclass(frozen=True)
class Course:
    """`stops` are the waypoints at which the ship lands, refuels and takes off again."""

    waypoints: Annotated[tuple[Hex, ...], Field(max_length=MOST_COURSE_HEXES + 1)] = ()
    night: Annotated[Night, AnyCase] = "camp"
    stops: tuple[Hex, ...] = ()
    takeoff: Orders = Orders()
    landing: Orders = Orders()
    name: Name = ""
    waits: tuple[Wait, ...] = ()

    def __post_init__(self) -> None:
        if len({wait.hex for wait in self.waits}) < len(self.waits):
            raise ValueError("a hex should have only one wait")

    def waits_with(self, hex: Hex, wait: Wait | None) -> tuple[Wait, ...]:
        """Its waits, with `wait` or none in place of the one at `hex`."""
        others = tuple(each for each in self.waits if each.hex != hex)
        if wait is None:
            return others
        return self.waits if wait in self.waits else (*others, wait)


@dataclass(frozen=True, kw_only=True)
class Ship:
    """`hull` and `fuel_oz` are what it has now. `alternatives` are courses kept for comparison.

    A `hidden` ship is the GM's: the players see neither it nor its voyages, and it lifts no fog.
    A `scripted` one flies with no rolls and no fuel.
    """

    id: Name = ""
    name: Name
    size: Annotated[Size, AnyCase]
    speed: Speed
    hull: Count
    max_hull: Count | None = None
    fuel_oz: Amount
    tank_oz: Amount | None = None
    fuel_oz_per_hour: Amount
    cargo_lb: Amount = 0
    allowance_lb: Amount | None = None
    vtol: bool = False
    buoyant: bool = False
    hidden: bool = False
    stealth: Modifier | None = None
    orders: ShipOrders | None = None
    scripted: bool = False
    size_squares: Squares | None = None
    width_ft: Annotated[Exact, Within(1, 10_000)] | None = None
    boost_oz_per_hour: Amount | None = None
    price_gp: Annotated[Exact, Within(0, 10**8)] | None = None
    purchase_dc: Annotated[int, Field(ge=0, le=200)] | None = None
    needs_repair: bool = False
    parts_bought: bool = False
    description: Prose = ""
    crew: Annotated[tuple[Person, ...], Field(max_length=MOST_CREW)] = ()
    hex: Hex | None = None
    course: Course = Course()
    alternatives: Annotated[tuple[Course, ...], Field(max_length=MOST_ALTERNATIVES)] = ()

    def __post_init__(self) -> None:
        # Settled once, so that damage and burnt fuel do not shrink the ship.
        for most, now in (("max_hull", "hull"), ("tank_oz", "fuel_oz")):
            if getattr(self, most) is None:
                object.__setattr__(self, most, getattr(self, now))
            elif getattr(self, now) > getattr(self, most):
                raise ValueError(f"“{now}” should not be more than “{most}”")

    def __getstate__(self) -> dict[str, object]:
        # A copy, since another thread sends the ship to the worker while this one may be filling a cached property.
        return dict(vars(self))

    @property
    def full_hull(self) -> int:
        return self.max_hull or 0

    @property
    def full_tank(self) -> Exact:
        return self.tank_oz or 0

    @cached_property
    def load_lb(self) -> Exact:
        return self.cargo_lb + sum(person.weight_lb for person in self.crew)

    @cached_property
    def able(self) -> tuple[Person, ...]:
        """Everyone who is not down."""
        return tuple(person for person in self.crew if not person.is_down)

    @cached_property
    def wounded(self) -> tuple[Person, ...]:
        """Those who have lost hit points."""
        return tuple(person for person in self.crew if person.hit_points and person.damage)

    @cached_property
    def pilots_are_down(self) -> bool:
        return self.pilot is None and any(person.piloting is not None for person in self.crew)

    @cached_property
    def pilot(self) -> Person | None:
        return next((person for person in self.able if person.piloting is not None), None)

    @cached_property
    def caster(self) -> Person | None:
        return max((one for one in self.able if one.arcana is not None), key=lambda one: one.arcana or 0, default=None)

    @cached_property
    def mechanic(self) -> Person | None:
        return max((one for one in self.able if one.repair is not None), key=lambda one: one.repair or 0, default=None)

    @property
    def who_repairs(self) -> tuple[str, int]:
        """The name and modifier for Repair checks, which anyone may try."""
        return (self.mechanic.name, self.mechanic.repair or 0) if self.mechanic else ("", 0)

    @cached_property
    def lookout(self) -> Person | None:
        watchful = (one for one in self.able if one.perception is not None)
        return max(watchful, key=lambda one: one.perception or 0, default=None)

    @property
    def chases(self) -> str:
        """The id of the ship that it pursues or flees from, if any."""
        return self.orders.ship if self.orders else ""

    @property
    def pursues(self) -> str:
        return self.orders.ship if self.orders and self.orders.kind == "pursue" else ""

    @property
    def never_arrives(self) -> bool:
        """Whether its orders keep it flying."""
        return self.orders is not None and self.orders.kind != "course"

    @property
    def decides_for_itself(self) -> bool:
        """Whether it flies unattended while another ship is selected."""
        return self.hidden or self.orders is not None

    def who_checks(self, skill: Skill | None) -> tuple[str, int] | None:
        """The name and modifier of whoever makes a skill's checks, if anybody can."""
        if skill == "arcana":
            return (self.caster.name, self.caster.arcana or 0) if self.caster else None
        return (self.pilot.name, self.pilot.piloting or 0) if self.pilot else None

    @cached_property
    def waypoints(self) -> tuple[Hex, ...]:
        """The course from where the ship is parked."""
        plotted = self.course.waypoints
        return plotted if self.hex is None or plotted[:1] == (self.hex,) else (self.hex, *plotted)

    def airspeed(self, book: Rulebook, ice: int = 0, boost: int = 0) -> Figure:
        allowance = book.allowance_lb if self.allowance_lb is None else self.allowance_lb
        return airspeed(book, self.speed, self.load_lb - allowance, ice, boost)

    def airframe(self, book: Rulebook) -> Airframe:
        proficient = self.pilot is not None and self.pilot.proficient
        return Airframe(self.size_squares or book.size_squares[self.size], self.vtol, proficient, self.buoyant)

    def beam_ft(self, book: Rulebook) -> Exact:
        return self.width_ft or self.airframe(book).squares * FEET_PER_SQUARE

    def boost_oz(self, book: Rulebook) -> Exact:
        if self.boost_oz_per_hour is None:
            return ratio(self.fuel_oz_per_hour * book.boost_fuel_percent, 100)
        return self.boost_oz_per_hour

    def plotted(
        self, waypoints: Sequence[Hex], stops: Sequence[Hex] | None = None, waits: Sequence[Wait] | None = None
    ) -> "Ship":
        """Parked at the first of new waypoints. Stops, waits and orders that no longer fit are dropped."""
        old, new = self.waypoints, tuple(waypoints)
        course = replace(
            self.course,
            waypoints=new,
            stops=tuple(stop for stop in (self.course.stops if stops is None else stops) if stop in new[1:-1]),
            waits=tuple(
                wait for wait in (self.course.waits if waits is None else waits) if wait.hex in new and new[1:]
            ),
            takeoff=self.course.takeoff if old[:1] == new[:1] else Orders(),
            landing=self.course.landing if old[-1:] == new[-1:] and len(new) > 1 else Orders(),
        )
        return replace(self, hex=new[0] if new else None, course=course)
