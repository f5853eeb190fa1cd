"""Edits to ships and courses. On a voyage under way they go through the log."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from airship_gui.campaign.campaign import Campaign, item_by_id, new_id, without_item
from airship_gui.campaign.consistency import check_course_length
from airship_gui.campaign.playing.play import act
from airship_gui.campaign.playing.recording import keep_result
from airship_gui.errors import Refusal
from airship_gui.hexes.grid import Hex
from airship_gui.voyage.actions import course_ahead, refit, replot
from airship_gui.world.ships import Course, Ship


def has_departed(campaign: Campaign) -> bool:
    """Once it has, the first waypoint is the ship's own hex and cannot be moved."""
    return campaign.under_way is not None and campaign.state.departed_at is not None


def waypoints_in_hand(campaign: Campaign) -> tuple[Hex, ...]:
    return course_ahead(campaign.state, campaign.world) if campaign.is_placed else ()


def plot(campaign: Campaign, waypoints: Sequence[Hex], stops: Sequence[Hex] | None = None) -> Campaign:
    """The course of the ship in hand. `stops` defaults to those that are still waypoints."""
    plotted = tuple(hex for at, hex in enumerate(waypoints) if not at or hex != waypoints[at - 1])
    ship = campaign.world.ship
    if plotted == waypoints_in_hand(campaign) and (stops is None or tuple(stops) == ship.course.stops):
        return campaign
    check_course_length(campaign.map.grid, plotted)
    if has_departed(campaign) or (campaign.under_way and plotted[:1] == (campaign.state.hex,)):
        return act(campaign, partial(replot, waypoints=plotted, stops=stops))
    return keep_result(campaign).with_ship(ship.plotted(plotted, stops))


def with_ship(campaign: Campaign, ship: Ship) -> Campaign:
    """Change anything about a ship but its waypoints."""
    if ship == item_by_id(campaign.ships, ship.id):
        return campaign
    if campaign.under_way and campaign.under_way.ship_id == ship.id:
        return act(campaign, partial(refit, ship=ship))
    return campaign.with_ship(ship)


def with_course(campaign: Campaign, course: Course) -> Campaign:
    """Change the night flying or the orders of the course in hand."""
    return with_ship(campaign, replace(campaign.world.ship, course=course))


def new_ship(campaign: Campaign, sample: Ship) -> Ship:
    """Under fog, a second ship starts as the GM's own, since placing it would show the land around it."""
    return replace(sample, id=new_id(), hidden=campaign.fog.enabled and bool(campaign.ships))


def add_ship(campaign: Campaign, ship: Ship) -> Campaign:
    """It is taken in hand, unless another is under way."""
    campaign = campaign.with_ship(ship)
    return campaign if has_departed(campaign) else take_in_hand(campaign, ship.id)


def _at_rest(campaign: Campaign) -> Campaign:
    if has_departed(campaign):
        raise Refusal(
            f"{campaign.world.ship.name} is under way. One ship flies at a time, so finish or reset that voyage."
        )
    return keep_result(campaign)


def take_in_hand(campaign: Campaign, id: str) -> Campaign:
    return campaign if campaign.ship and campaign.ship.id == id else replace(_at_rest(campaign), selected_ship=id)


def delete_ship(campaign: Campaign) -> Campaign:
    ships = without_item(campaign.ships, campaign.world.ship.id)
    return replace(_at_rest(campaign), ships=ships, selected_ship=None)
