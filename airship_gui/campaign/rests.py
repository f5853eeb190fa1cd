"""Rest for the crews of ships that lie parked while the clock moves on."""

from airship_gui.campaign.campaign import Campaign, with_voyage
from airship_gui.values import Exact
from airship_gui.voyage.crew import until_rested, with_crew_news
from airship_gui.voyage.events import Event, Step
from airship_gui.voyage.log import LogLine, Voyage, ship_in
from airship_gui.world.ships import Ship


def _rest_ends(campaign: Campaign, ship: Ship, since: Exact) -> Exact | None:
    """The first minute after that one at which a rest heals somebody, if the clock has reached it."""
    if not (ship.wounded and ship.waypoints):
        return None
    world, voyage = campaign.world_for(ship), campaign.voyage_of(ship.id)
    parked_at = voyage.state.clock if voyage and voyage.state.outcome else since
    ends = until_rested(campaign.state_of(world)._replace(clock=max(since, parked_at)), world, None)
    return ends if ends is not None and ends <= campaign.clock else None


def has_rested(campaign: Campaign, ship: Ship, since: Exact) -> bool:
    return _rest_ends(campaign, ship, since) is not None


def with_crew_rested(campaign: Campaign, ship: Ship, since: Exact) -> Campaign:
    """For a ship parked since that minute, whose last voyage has been kept. Its log lets a rewind undo each rest."""
    while (ends := _rest_ends(campaign, ship, since)) is not None:
        world, voyage, dice = campaign.world_for(ship), campaign.voyage_of(ship.id), campaign.dice_of(ship)
        now = campaign.state_of(world)
        then = now._replace(clock=ends)
        lines = [*voyage.log] if voyage else [LogLine(Event("began", name=ship.name), then, dice, ship)]
        if voyage and ship_in(voyage.ship_at(len(lines) - 1), then) != ship:
            lines.append(LogLine(Event("refitted"), then, dice, ship))
        step, ship = with_crew_news(now._replace(clock=since), world, Step(then), ship)
        lines += [LogLine(event, then, dice, None if at else ship) for at, event in enumerate(step.events)]
        campaign, since = with_voyage(campaign.with_ship(ship), Voyage(now, tuple(lines))), ends
    return campaign
