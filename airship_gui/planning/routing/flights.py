"""Many trial flights as the columns of one array, and the arithmetic of their time, fuel and ice.

This only proposes. The engine flies whatever is shown, and tests hold the two against each other.
"""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from airship_gui.hexes.grid import Floats, Ints
from airship_gui.hexes.region import Mask
from airship_gui.planning.routing.airspace import HOVER, STALLED, Airspace
from airship_gui.planning.routing.grounds import Grounds
from airship_gui.rules.calendar import DAY
from airship_gui.voyage.nights import LEAST_CAMP_MINUTES, day_is_over
from airship_gui.voyage.state import State

HAIR = 1e-7
_NEVER = 1e8
_ENTERING = -1

# The rows of the array. Plain numbers, since an enum's members are slow to index with.
(
    HEX,
    HEADING,
    PLACE,  # a `Place`
    MOVE,  # the last `Move`
    CLOCK,
    DAY_ENDS,  # when a camp falls due, on a course that camps after a day's flying
    DRY_AT,  # when the tank runs dry if the engine stays on
    BOOST_ENDS,  # when the boost is dropped for want of fuel; under 0 if there is none
    BOUGHT,  # the engine's minutes in all the fuel put aboard so far
    ICE,
    LEFT,  # the way to go to the hex's centre, in speed × minutes
    READ_AT,  # when the weather was last read
    READING,  # what that reading was, as a place in the `Airspace` tables
    SINCE,  # when it entered its hex or, on the ground, came down
    RISK,  # the chances, summed, of a crash, a stall or a dry tank so far, and a trifle for each turn and wait
    HARM,  # the share of the hull that weather costs it on average
    DELAY,  # the engine's minutes that failed checks cost it on average, since it last refuelled
    TAG,  # the caller's own
) = ROWS = range(18)


class Place(IntEnum):
    """Where a flight is in its hex, which decides what it may do next."""

    ARRIVED = 0
    HOVERING = 1
    PAST_CAMP = 2  # hovering, and no longer looking for a camp in this hex
    BEFORE_LANDING = 3  # hovering at the course's end
    LANDED = 4
    CAMPED = 5


class Move(IntEnum):
    """What a course must be told to do, to bring a flight to where it is."""

    NOTHING = 0
    STOP = 1
    WAIT = 2


def numbers(row: Floats) -> Ints:
    return row.astype(np.int64)


def only(flights: Floats, chosen: Mask) -> Floats:
    """A copy of the chosen flights."""
    return np.asarray(flights.compress(chosen, axis=1), np.float64)


class Flying:
    """One ship's flights from one state, which is at a hex's centre or on the ground with nothing left to settle."""

    def __init__(self, space: Airspace, state: State) -> None:
        self.space, self.grounds, self.state = space, Grounds(space), state
        self._book, self._night = space.world.book, space.world.ship.course.night
        self._dawn, self._dusk = float(self._book.calendar.dawn), float(self._book.calendar.dusk)
        self._hour, self._day = self._book.fuel_minutes, self._book.day_hours * 60
        self._camp = self._book.camp_hours * 60
        ship = space.world.ship
        self._rate, self._boosted_rate = (
            float(ship.fuel_oz_per_hour),
            float(ship.fuel_oz_per_hour + ship.boost_oz(self._book)),
        )
        self.full_tank = self._minutes_in(float(ship.full_tank))
        # What is left once a boost has had all the hours that it can.
        self._spare_oz = 0.0

    def _minutes_in(self, ounces: float) -> float:
        return (ounces + HAIR) // self._rate * self._hour if self._rate else _NEVER

    def launched(self) -> Floats:
        """The one flight that all others branch from."""
        space, state, flight = self.space, self.state, np.zeros((len(ROWS), 1))
        clock, fuel = float(state.clock - space.midnight), float(state.fuel)
        paid_until = max(clock, float(state.paid_until - space.midnight))
        flight[HEX], flight[HEADING], flight[CLOCK], flight[TAG] = space.number(state.hex), HOVER, clock, -1
        flight[ICE] = ice = min(state.ice, space.most_ice)
        flight[READING], flight[READ_AT] = 2 * ice, float(state.read_at - space.midnight)
        boosted = 0.0
        if state.boost and (state.boost_paid or paid_until == clock or fuel >= self._boosted_rate - self._rate):
            fuel -= 0 if state.boost_paid or paid_until == clock else self._boosted_rate - self._rate
            boosted = (fuel + HAIR) // self._boosted_rate if self._boosted_rate else _NEVER
            self._spare_oz = fuel = fuel - boosted * self._boosted_rate
        flight[BOOST_ENDS] = paid_until + boosted * self._hour if state.boost else -1
        flight[DRY_AT] = paid_until + boosted * self._hour + self._minutes_in(fuel)
        flight[BOUGHT] = flight[DRY_AT] - paid_until
        down_for = float(state.clock - state.down_since)
        new_day = (
            not state.aloft
            and day_is_over(state, space.world)
            and (state.departed_at is None or down_for >= self._camp)
        )
        flight[DAY_ENDS] = self._day + (
            clock if state.day_start is None or new_day else float(state.day_start - space.midnight)
        )
        if state.aloft:
            flight[PLACE], flight[SINCE] = Place.PAST_CAMP if state.phase == "leaving" else Place.ARRIVED, clock
        else:
            flight[PLACE], flight[SINCE] = Place.CAMPED if state.phase == "camped" else Place.LANDED, clock - down_for
            self.rest(flight, self._unless_night(flight[CLOCK]))
        return flight

    def _is_night(self, clocks: Floats) -> Mask:
        """The hours in which a course that flies by day is due to camp."""
        last = (self._dawn - LEAST_CAMP_MINUTES - self._dusk) % DAY
        return (clocks - self._dusk + HAIR) % DAY <= last + 2 * HAIR

    def _next_dawn(self, clocks: Floats) -> Floats:
        return np.round(clocks + (self._dawn - clocks) % DAY, 6)

    def _unless_night(self, clocks: Floats) -> Floats:
        return np.where(self._is_night(clocks), self._next_dawn(clocks), clocks) if self._night == "dawn" else clocks

    def camp_is_due(self, flights: Floats, later: float = 0) -> Mask:
        if self._night == "dawn":
            return self._is_night(flights[CLOCK] + later)
        due: Mask = flights[CLOCK] + later >= (flights[DAY_ENDS] - HAIR if self._night == "camp" else np.inf)
        return due

    def camps(self, flights: Floats) -> Mask:
        """Those that make camp where they are."""
        camping = self.camp_is_due(flights)
        if len(due := camping.nonzero()[0]):
            due = due[flights[PLACE, due] < Place.PAST_CAMP]
            camping[:] = False
            camping[due] = self.grounds.easy_camps(numbers(flights[HEX, due]), flights[CLOCK, due])
        return camping

    def _hours_until(self, flights: Floats, row: int) -> Floats:
        """The whole hours of fuel that are not yet paid for, before that moment."""
        hours: Floats = (flights[row] - flights[CLOCK] + HAIR) // self._hour
        return hours

    def set_down(self, flights: Floats, place: Place) -> None:
        flights[PLACE], flights[SINCE], flights[MOVE] = place, flights[CLOCK], Move.NOTHING

    def _end_boost(self, flights: Floats) -> None:
        """The fuel that it would have taken is kept."""
        if self.space.boosted and self._rate:
            hours = np.maximum(self._hours_until(flights, BOOST_ENDS), 0)
            unboosted = (self._spare_oz + hours * self._boosted_rate + HAIR) // self._rate * self._hour
            gained = unboosted - self._minutes_in(self._spare_oz) - hours * self._hour
            flights[DRY_AT] += gained
            flights[BOUGHT] += gained
        flights[BOOST_ENDS] = -1

    def rest(self, flights: Floats, until: Floats, pauses_day: bool = True) -> None:
        """On the ground, where the hour that is paid for runs out but no other is begun."""
        flights[DRY_AT] = np.maximum(flights[DRY_AT], until + self._hours_until(flights, DRY_AT) * self._hour)
        if self.space.boosted:
            later = np.maximum(flights[BOOST_ENDS], until + self._hours_until(flights, BOOST_ENDS) * self._hour)
            flights[BOOST_ENDS] = np.where(flights[BOOST_ENDS] < 0, -1, later)
        down_for = until - flights[SINCE] + HAIR
        if pauses_day:
            day_ends = flights[DAY_ENDS] + until - flights[CLOCK]
            is_rested = (down_for >= self._camp) & (until > flights[CLOCK])
            flights[DAY_ENDS] = np.where(is_rested, until + self._day, day_ends)
        flights[ICE, down_for >= self._book.thaw_minutes] = 0
        flights[CLOCK] = until

    def camp(self, flights: Floats) -> None:
        """Those that are down rest for the night."""
        self._end_boost(flights)
        self.rest(flights, self._next_dawn(flights[CLOCK]) if self._night == "dawn" else flights[CLOCK] + self._camp)
        flights[ICE] = 0

    def refuel(self, flights: Floats) -> None:
        self._end_boost(flights)
        added = self.full_tank - self._hours_until(flights, DRY_AT) * self._hour if self._rate else 0
        flights[DRY_AT] += added
        flights[BOUGHT] += added

    def stay(self, flights: Floats, minutes: float) -> Floats:
        """After a landing on the way: for those minutes or, if a camp is due by then, for the night."""
        skies = self.space.skies_at(numbers(flights[HEX]), flights[CLOCK])
        late = self.camp_is_due(flights, minutes) & ~self.space.bars_camp.take(skies)
        camping, going_on = only(flights, late), only(flights, ~late)
        self.camp(camping)
        self.rest(going_on, going_on[CLOCK] + minutes, pauses_day=False)
        self.rest(going_on, self._unless_night(going_on[CLOCK]))
        return np.concatenate((camping, going_on), axis=1)

    def wait_on_ground(self, flights: Floats, until: Floats) -> None:
        if self._night == "dawn":
            shortly_before = np.maximum(flights[SINCE], until - LEAST_CAMP_MINUTES)
            until = np.maximum(self._unless_night(until), self._unless_night(shortly_before))
        self.rest(flights, until)
        flights[MOVE] = Move.WAIT

    def hover(self, flights: Floats, until: Floats) -> None:
        """Begins a wait aloft, which a camp that falls due breaks off."""
        looking = flights[PLACE] < Place.PAST_CAMP
        passed = looking & self.camp_is_due(flights)
        if self._night != "fly":
            due = flights[DAY_ENDS] if self._night == "camp" else flights[CLOCK] + (self._dusk - flights[CLOCK]) % DAY
            until = np.where(looking & ~passed, np.minimum(until, due), until)
        flights[PLACE, looking] = np.where(passed, Place.PAST_CAMP, Place.HOVERING)[looking]
        flights[HEADING], flights[LEFT], flights[MOVE] = HOVER, until - flights[CLOCK], Move.WAIT

    def enter(self, flights: Floats, hexes: NDArray[np.integer], headings: Ints) -> None:
        flights[HEX], flights[HEADING], flights[LEFT] = hexes, headings, float(self._book.step_effort)
        flights[PLACE], flights[MOVE], flights[SINCE] = Place.ARRIVED, Move.NOTHING, flights[CLOCK]
        flights[READING], flights[READ_AT] = _ENTERING, -_NEVER

    def fly(self, flights: Floats) -> None:
        """On to the centre, where LEFT is 0, or to the next change of speed. RISK is infinite if it cannot."""
        space, hour = self.space, self._book.reading_minutes
        clock, left, read_at, heading = flights[CLOCK], flights[LEFT], flights[READ_AT], numbers(flights[HEADING])
        skies = space.skies_at(numbers(flights[HEX]), clock)
        found = (skies * (space.most_ice + 1) + numbers(flights[ICE])) * 2 + (flights[READING] == _ENTERING)
        reads = clock >= read_at + (hour - HAIR)
        reading = np.where(reads, found, numbers(flights[READING]))
        flights[READING] = reading
        np.copyto(read_at, clock, where=reads)
        tolls = flights[RISK : DELAY + 1]
        np.add(tolls, space.tolls.reshape(3, -1).take(reading, axis=1), out=tolls, where=reads)
        if space.ices:
            flights[ICE] = space.ice_after.take(reading)
        most = read_at + hour - clock
        if space.boosted:
            boost_left = flights[BOOST_ENDS] - clock
            reading = reading * 2 + (boost_left > HAIR)
            most = np.where(boost_left > HAIR, np.minimum(most, boost_left), most)
        speed = space.speeds.take(reading * (HOVER + 1) + heading)
        minutes = np.minimum(left / np.maximum(speed, HAIR), most)
        left -= speed * minutes
        left[left < HAIR] = 0
        clock += minutes
        is_stuck = (clock - flights[SINCE] >= float(self._book.stuck_minutes) - HAIR) & (left > 0)
        if is_stuck.any():
            is_stuck &= (heading != HOVER) & (clock >= read_at + hour - HAIR)
        flights[RISK, is_stuck | (speed == STALLED)] = np.inf
