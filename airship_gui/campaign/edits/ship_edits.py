"""Edits to ships and courses. On a voyage under way they go through the log."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from airship_gui.campaign.archive import keep_result, with_voyage_broken_off
from airship_gui.campaign.campaign import Campaign, item_by_id, new_id, without_item
from airship_gui.campaign.consistency import check_course_length
from airship_gui.campaign.playing.play import act
from airship_gui.errors import Refusal
from airship_gui.hexes.grid import Hex
from airship_gui.voyage.actions import refit
from airship_gui.voyage.steering import course_ahead, replot
from airship_gui.world.ship_orders import ShipOrders
from airship_gui.world.ships import Course, Night, Ship, Wait


def has_departed(campaign: Campaign) -> bool:
    """Once it has, the first waypoint is the ship's own hex and cannot be moved."""
    return campaign.under_way is not None and campaign.state.departed_at is not None


def waypoints_ahead(campaign: Campaign) -> tuple[Hex, ...]:
    return course_ahead(campaign.state, campaign.world) if campaign.is_placed else ()


def plot(
    campaign: Campaign,
    waypoints: Sequence[Hex],
    stops: Sequence[Hex] | None = None,
    waits: Sequence[Wait] | None = None,
) -> Campaign:
    """The course of the selected ship. `stops` and `waits` default to those that are still at waypoints.

    A new course rests from dusk until dawn, unless the ship flies through the night.
    """
    plotted = tuple(hex for at, hex in enumerate(waypoints) if not at or hex != waypoints[at - 1])
    ship = campaign.world.ship
    same_stops = stops is None or tuple(stops) == ship.course.stops
    if plotted == waypoints_ahead(campaign) and same_stops and (waits is None or tuple(waits) == ship.course.waits):
        return campaign
    check_course_length(campaign.map.grid, plotted)
    if len(plotted) > 1 and not campaign.has_course and ship.course.night == "camp":
        campaign = with_course(campaign, replace(ship.course, night="dawn"))
        ship = campaign.world.ship
    if has_departed(campaign) or (campaign.under_way and plotted[:1] == (campaign.state.hex,)):
        return act(campaign, partial(replot, waypoints=plotted, stops=stops, waits=waits))
    return keep_result(campaign).with_ship(ship.plotted(plotted, stops, waits))


def set_wait(campaign: Campaign, hex: Hex, wait: Wait | None) -> Campaign:
    """Add or change the wait at a waypoint or, with None, remove it."""
    waypoints = waypoints_ahead(campaign)
    if len(waypoints) < 2 or hex not in waypoints:
        raise Refusal("A ship waits only at a waypoint that is still ahead of it.")
    if wait and wait.until <= campaign.clock:
        raise Refusal("That hour has passed. Give a later one.")
    return plot(campaign, waypoints, waits=campaign.world.ship.course.waits_with(hex, wait))


def with_ship(campaign: Campaign, ship: Ship) -> Campaign:
    """Change anything about a ship but its waypoints."""
    if ship == item_by_id(campaign.ships, ship.id):
        return campaign
    if (voyage := campaign.voyage_of(ship.id)) and not voyage.state.outcome:
        logged = act(replace(campaign, selected_ship=ship.id), partial(refit, ship=ship))
        return replace(logged, selected_ship=campaign.world.ship.id)
    return campaign.with_ship(ship)


def with_course(campaign: Campaign, course: Course) -> Campaign:
    """Change the night flying or the orders of the selected ship's course."""
    return with_ship(campaign, replace(campaign.world.ship, course=course))


def give_orders(campaign: Campaign, orders: ShipOrders | None, scripted: bool, night: Night) -> Campaign:
    """To the selected ship. A voyage that it has ended is kept, so that it can set out again."""
    ship = campaign.world.ship
    if orders and orders.ship and (orders.ship == ship.id or not item_by_id(campaign.ships, orders.ship)):
        raise Refusal("Choose another ship to pursue or flee from.")
    if orders and not campaign.under_way:
        campaign = keep_result(campaign)
    return with_ship(
        campaign, replace(ship, orders=orders, scripted=scripted, course=replace(ship.course, night=night))
    )


def new_ship(campaign: Campaign, sample: Ship) -> Ship:
    """Under fog, a second ship starts as the GM's own, since placing it would show the land around it."""
    return replace(sample, id=new_id(), hidden=campaign.fog.enabled and bool(campaign.ships))


def add_ship(campaign: Campaign, ship: Ship) -> Campaign:
    return select_ship(campaign.with_ship(ship), ship.id)


def select_ship(campaign: Campaign, id: str) -> Campaign:
    """The voyage of the ship selected until now stays if it has set out or ended, and is otherwise kept."""
    if campaign.ship and campaign.ship.id == id:
        return campaign
    is_in_port = campaign.under_way and not has_departed(campaign)
    return replace(keep_result(campaign) if is_in_port else campaign, selected_ship=id)


def delete_ship(campaign: Campaign) -> Campaign:
    ship = campaign.world.ship
    if ship.orders and campaign.under_way:
        campaign = with_voyage_broken_off(campaign, campaign.under_way)
    if has_departed(campaign):
        raise Refusal(f"{ship.name} is under way. Finish or reset its voyage first.")
    for chaser in campaign.ships:
        if chaser.chases == ship.id:
            campaign = with_ship(campaign, replace(chaser, orders=None))
    campaign, ships = keep_result(campaign), without_item(campaign.ships, ship.id)
    # Whichever ship is now the first must not take up the dice of the one that goes.
    other_dice = {
        each.id: campaign.dice_of(each)
        for each in ships
        if ship.id == campaign.ships[0].id or each.id in campaign.other_dice
    }
    return replace(campaign, ships=ships, selected_ship=None, other_dice=other_dice)
