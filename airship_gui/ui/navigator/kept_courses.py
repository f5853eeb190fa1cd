"""Edits to the courses that a ship keeps for comparison."""

from dataclasses import replace
from string import ascii_uppercase

from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.edits.ship_edits import plot, waypoints_ahead, with_course, with_ship
from airship_gui.errors import Refusal
from airship_gui.planning.compare import still_ahead
from airship_gui.planning.plan import on_course
from airship_gui.world.ships import Course

MOST_KEPT = 10


def from_here(campaign: Campaign, course: Course) -> Course:
    """A kept course as the ship would fly it from where it is now."""
    state, world = campaign.state, campaign.world
    steered = replace(world, ship=replace(world.ship, course=course))
    return on_course(state, steered, still_ahead(state, world, course), course.stops, course.waits)[1].ship.course


def is_in_hand(campaign: Campaign, course: Course) -> bool:
    ship = campaign.world.ship
    if course.waypoints[-1:] != ship.waypoints[-1:]:
        return False
    if replace(course, name="") == replace(ship.course, waypoints=ship.waypoints, name=""):
        return True
    try:
        ahead = from_here(campaign, course)
    except Refusal:
        # It cannot be flown from here, so it is not what the ship is flying.
        return False
    return replace(ahead, name="") == replace(ship.course, waypoints=waypoints_ahead(campaign), name="")


def can_keep(campaign: Campaign) -> bool:
    if len(waypoints_ahead(campaign)) < 2:
        return False
    return not any(is_in_hand(campaign, kept) for kept in campaign.world.ship.alternatives)


def _with_kept(campaign: Campaign, courses: tuple[Course, ...]) -> Campaign:
    return with_ship(campaign, replace(campaign.world.ship, alternatives=courses))


def keep(campaign: Campaign) -> Campaign:
    if len(waypoints_ahead(campaign)) < 2:
        raise Refusal("There is no course to keep: plot one first.")
    ship = campaign.world.ship
    if not can_keep(campaign):
        raise Refusal("This course is kept already. Change it, and the two are compared.")
    if len(ship.alternatives) >= MOST_KEPT:
        raise Refusal(f"{ship.name} keeps at most {MOST_KEPT} courses. Delete one to make room for the course in hand.")
    taken = {kept.name for kept in ship.alternatives}
    name = next(name for letter in ascii_uppercase if (name := f"Course {letter}") not in taken)
    return _with_kept(campaign, (*ship.alternatives, replace(ship.course, waypoints=ship.waypoints, name=name)))


def take(campaign: Campaign, at: int) -> Campaign:
    """The course in hand is kept first, so that it is not lost."""
    course = from_here(campaign, campaign.world.ship.alternatives[at])
    campaign = plot(keep(campaign) if can_keep(campaign) else campaign, course.waypoints, course.stops, course.waits)
    plotted = campaign.world.ship.course
    return with_course(campaign, replace(plotted, night=course.night, takeoff=course.takeoff, landing=course.landing))


def delete(campaign: Campaign, at: int) -> Campaign:
    kept = campaign.world.ship.alternatives
    return _with_kept(campaign, kept[:at] + kept[at + 1 :])
