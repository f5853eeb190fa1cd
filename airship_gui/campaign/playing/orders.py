"""Which ships set out by themselves, and the course that each one's orders give it."""

from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.playing.lookouts import Lookouts
from airship_gui.campaign.playing.recording import Recorder
from airship_gui.rules.calendar import DAY
from airship_gui.voyage import chasing
from airship_gui.voyage.actions import Acted
from airship_gui.voyage.contacts import NO_CONTACT
from airship_gui.world.ships import Ship

# For so long a ship goes by where it last saw the other. Before and after that, it has word of where the other is.
TRAIL_MINUTES = DAY


def sets_out_by_itself(campaign: Campaign, ship: Ship) -> bool:
    """One whose voyage has ended waits until that has been kept."""
    if not (ship.orders and ship.waypoints and ship.hull):
        return False
    voyage = campaign.voyage_of(ship.id)
    return not (voyage and voyage.state.outcome) and bool(ship.chases or len(ship.waypoints) > 1)


def new_course(flight: Recorder, lookouts: Lookouts) -> Acted | None:
    """For a ship that is free to steer. None if the course that it has will do."""
    state, world, ship = flight.state, flight.world, flight.world.ship
    if not ship.chases:
        return chasing.patrolling(state, world)
    if not (other := lookouts.whereabouts(ship.chases)):
        return None
    lost = flight.contacts.get(ship.chases, NO_CONTACT).lost
    last_seen = lost[0] if lost and state.clock < lost[1] + TRAIL_MINUTES else None
    if not ship.pursues:
        return chasing.fleeing(state, world, last_seen or other.berth.hex)
    return chasing.searching(state, world, last_seen) if last_seen else chasing.pursuing(state, world, other.state.hex)
