"""Time that passes at once while the selected ship is on the ground: mending it, and days off the map."""

from functools import partial

from airship_gui.campaign.archive import with_weather_filed
from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.consistency import check_course_length
from airship_gui.campaign.playing import play
from airship_gui.campaign.playing.happenings import held_happening
from airship_gui.campaign.playing.scheduler import Scheduler, fly_unattended
from airship_gui.campaign.table import group_of
from airship_gui.errors import Refusal
from airship_gui.hexes.grid import Hex
from airship_gui.rules.dice import Roller
from airship_gui.values import Exact
from airship_gui.voyage.events import Step
from airship_gui.voyage.prompts import Roll
from airship_gui.voyage.stays import days_later, mend


def _app_may_roll(campaign: Campaign, ship_id: str) -> bool:
    if campaign.world.ship.id != ship_id or held_happening(campaign):
        return False
    roll = play.pending_prompt(campaign)
    return isinstance(roll, Roll) and roll.kind == "mend" and group_of(roll.kind) not in campaign.table.asks


def mend_hull(campaign: Campaign, shifts: int) -> Campaign:
    """Works through the shifts, as far as the first thing that needs the table."""
    ship_id = campaign.world.ship.id
    campaign = play.act(campaign, partial(mend, shifts=shifts))
    while _app_may_roll(campaign, ship_id):
        campaign = play.answer(campaign, *play.app_roll(campaign))
    return campaign


def pass_days(campaign: Campaign, minutes: Exact, hex: Hex, note: str = "", dice: Roller | None = None) -> Campaign:
    """So much later, the selected ship is on the ground in `hex`. The other ships have flown on unattended.

    `dice` is where its dice stand, if the days were rolled.
    """
    if held_happening(campaign):
        raise Refusal("Answer the card that is waiting before you move the clock.")
    scheduler = Scheduler(campaign, unattended=True)
    lead = scheduler.lead
    state, ship, events = days_later(lead.state, lead.world, minutes, hex, note)
    check_course_length(campaign.map.grid, ship.waypoints)
    lead.dice = dice or lead.dice
    scheduler.lookouts.lose_track_of(ship.id)
    lead.take(Step(state, events), ship, noticed=False)
    while (turn := scheduler.next(state.clock)) and turn[0] is not lead:
        fly_unattended(*turn)
    return with_weather_filed(scheduler.campaign())
