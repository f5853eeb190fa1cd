"""Which flights could turn round and get home on their fuel, by the fastest way in the weather of the trip out."""

import math

import numpy as np

from airship_gui.hexes.grid import Floats, Ints
from airship_gui.hexes.region import Mask
from airship_gui.planning.progress import Progress, part_of
from airship_gui.planning.routing.flights import CLOCK, DRY_AT, HAIR, HEX, LEFT, RISK, TAG, Flying, Place, numbers, only
from airship_gui.planning.routing.frozen import cheapest, step_costs

# Makes a way home keep out of icing if it can.
_FOR_ICE = 1e6
# Up to this many ways home are all flown. Of more, a sample of about half as many is, and then those still in doubt.
_MOST_FLOWN = 5000
# With more, a way home is in doubt only if it has between these shares of the fuel that it seems to need.
_SCANT, _AMPLE = 0.6, 1.6
# In minutes of fuel, either side of what the sample foretells.
_DOUBT = 90
_FLIGHTS_AT_ONCE = 4096


def _fly_home(flying: Flying, flights: Floats, onward: Ints, progress: Progress) -> Floats:
    """The minutes of fuel that each has left at home, each hex leading to the one in `onward`. Under 0 if too few."""
    spare = np.full(total := flights.shape[1], -math.inf)
    headings = (flying.space.neighbours == onward[:, None]).argmax(axis=1)
    flights[TAG] = np.arange(total)
    # Those that turn round at much the same hour fly together, and so meet few zones at a time.
    for group in np.array_split(flights[CLOCK].argsort(), total // _FLIGHTS_AT_ONCE + 1):
        flying_now = np.asarray(flights.take(group, axis=1), np.float64)
        while flying_now.size:
            progress(np.isfinite(spare).mean())
            there = flying_now[LEFT] == 0
            home = only(flying_now, done := there & (onward.take(numbers(flying_now[HEX])) < 0))
            spare[numbers(home[TAG])] = home[DRY_AT] - home[CLOCK] + HAIR
            leaving = only(flying_now, there & ~done)
            if (camps := flying.camps(leaving)).any():
                flying.set_down(camped := only(leaving, camps), Place.CAMPED)
                flying.camp(camped)
                leaving[:, camps] = camped
            hexes = numbers(leaving[HEX])
            flying.enter(leaving, onward.take(hexes), headings.take(hexes))
            flying.fly(flying_now := np.concatenate((leaving, only(flying_now, ~there)), axis=1))
            if not (alive := flying_now[RISK] < math.inf).all():
                flying_now = only(flying_now, alive)
    return spare


def gets_home(flying: Flying, flights: Floats, progress: Progress) -> Mask:
    """For flights that have each just arrived at a different hex."""
    space, hexes = flying.space, numbers(flights[HEX])
    tops = space.skies.everywhere(
        np.append(flights[CLOCK] + space.midnight, float(flying.state.clock)),
        np.append(hexes, space.number(flying.state.hex)),
    )
    back, onward = cheapest(space, step_costs(space, tops, for_ice=_FOR_ICE), flying.state.hex, toward=True)
    fuel, back = flights[DRY_AT] - flights[CLOCK], back.take(hexes)
    doubtful, gets = np.isfinite(back), np.zeros(len(hexes), bool)
    if doubtful.sum() > _MOST_FLOWN:
        back = np.where(doubtful, back, 0)
        gets = doubtful & (fuel >= back * _AMPLE + _DOUBT)
        doubtful &= ~gets & (fuel >= back % _FOR_ICE * _SCANT)
    if (count := doubtful.sum()) > _MOST_FLOWN:
        # One flight from each block of the map tells how far out the estimate is there.
        side, (rows, columns) = math.ceil(math.sqrt(2 * count / _MOST_FLOWN)), np.divmod(hexes, space.grid.columns)
        some, seems = doubtful.nonzero()[0], fuel - back % _FOR_ICE
        _, firsts, blocks = np.unique((rows // side * space.size + columns // side)[some], True, True)
        sample = some[firsts]
        errors = _fly_home(flying, flights[:, sample], onward, part_of(progress, 0, 2)) - seems[sample]
        foretold = seems[some] + errors[blocks]
        gets[some], doubtful[some] = foretold > 0, (abs(foretold) < _DOUBT) | ~np.isfinite(foretold)
    gets[doubtful] = _fly_home(flying, only(flights, doubtful), onward, part_of(progress, 1, 2)) >= 0
    return gets
