"""Running voyages at the table: fly on, answer a prompt, act. Each gives a new campaign."""

from dataclasses import replace
from typing import Literal, NamedTuple, TypeAlias

from airship_gui.campaign.archive import with_weather_filed
from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.playing.happenings import held_happening, with_answer, with_usual_answers
from airship_gui.campaign.playing.orders import sets_out_by_itself
from airship_gui.campaign.playing.pauses import pauses_play
from airship_gui.campaign.playing.recording import Recorder
from airship_gui.campaign.playing.scheduler import Scheduler, fly_unattended
from airship_gui.campaign.table import group_of
from airship_gui.errors import Refusal
from airship_gui.rules.calendar import DAY
from airship_gui.rules.dice import Edge, Roller
from airship_gui.values import Exact
from airship_gui.voyage.actions import Action
from airship_gui.voyage.answers import rolled_by_app, rulings
from airship_gui.voyage.chasing import awaits_orders
from airship_gui.voyage.engine import tick
from airship_gui.voyage.events import Event, Rolled, Step
from airship_gui.voyage.prompts import Choice, Prompt, Roll

# "end" flies unattended; the others stop for every decision, and for the rolls that the table makes.
Goal: TypeAlias = Literal["hex", "watch", "roll", "decision", "end"]
_MOST_NOTE = 20_000
# The most that one run flies a ship whose orders never end.
LONGEST_RUN_DAYS = 10


class RunResult(NamedTuple):
    """Where a run stopped. `paused` is False only if it merely reached `until`; `warning` is what paused it."""

    campaign: Campaign
    paused: bool
    warning: Event | None = None


def pending_prompt(campaign: Campaign) -> Prompt | None:
    """What the selected ship is waiting for."""
    if not campaign.under_way or awaits_orders(campaign.state, campaign.world):
        return None
    following = tick(campaign.state, campaign.world, campaign.state.clock)
    return None if isinstance(following, Step) else following


def _is_ordered_out(campaign: Campaign) -> bool:
    return campaign.ship is not None and sets_out_by_itself(campaign, campaign.ship)


def can_fly(campaign: Campaign) -> bool:
    return campaign.has_course or bool(campaign.moving) or _is_ordered_out(campaign)


def _attended(campaign: Campaign, flight: Recorder, following: Step | Prompt) -> Step | None:
    """Takes the step unless it needs the table: a decision, a roll that it makes, or damage that wrecks the ship."""
    if isinstance(following, Choice):
        return None
    if isinstance(following, Step):
        return flight.take(following)
    rolled, dice = rolled_by_app(following, flight.dice)
    if group_of(following.kind) in campaign.table.asks or rolled.result == "wrecked":
        return None
    return flight.settle(following, rolled, dice)


def _pause_in(campaign: Campaign, flight: Recorder, step: Step) -> Event | None:
    pausing = (event for event in step.events if pauses_play(campaign.table, event, step.state, flight.world))
    return next(pausing, None)


def run(campaign: Campaign, goal: Goal = "decision", until: Exact | None = None) -> RunResult:
    """Fly every ship on, until the selected one meets the goal. Another ship that needs the table becomes selected.

    With the goal "roll" it stops before the next roll, having made one that was already waiting. A ship that is hidden
    or has orders flies unattended unless it is selected.
    """
    if goal == "end":
        campaign = with_usual_answers(campaign)
    elif held := held_happening(campaign):
        return RunResult(replace(campaign, selected_ship=held.voyage.ship_id), True)
    if not campaign.has_course and campaign.moving and not _is_ordered_out(campaign):
        campaign = replace(campaign, selected_ship=campaign.moving[0].ship_id)
    scheduler, moved = Scheduler(campaign, unattended=goal == "end"), False
    lead = scheduler.lead
    lead.keeps_watches |= goal == "watch"
    if is_endless := until is None and lead.world.ship.never_arrives:
        until = campaign.clock + LONGEST_RUN_DAYS * DAY
    while not (lead.state.outcome or scheduler.held):
        if (turn := scheduler.next(until)) is None:
            return RunResult(scheduler.campaign(scheduler.held), is_endless or scheduler.held is not None)
        (flight, following), before = turn, turn[0].state
        if goal == "end" or (flight is not lead and flight.world.ship.decides_for_itself):
            fly_unattended(flight, following)
            continue
        stops_at_roll = goal == "roll" and moved and isinstance(following, Roll)
        if stops_at_roll or (step := _attended(campaign, flight, following)) is None:
            return RunResult(scheduler.campaign(flight), True)
        moved = True
        if (warning := _pause_in(campaign, flight, step)) or step.state.outcome:
            return RunResult(scheduler.campaign(flight), True, warning)
        arrived = goal == "hex" and before.phase == "moving" and step.state.phase == "centre"
        new_watch = goal == "watch" and any(event.kind == "watch" for event in step.events)
        work_is_done = before.phase in ("repair", "mend") and step.state.phase != before.phase
        if flight is lead and (arrived or new_watch or work_is_done):
            break
    return RunResult(scheduler.campaign(scheduler.held), True)


def fly_alone(campaign: Campaign, dice: Roller) -> Campaign:
    """The selected ship's whole voyage, unattended and with these dice. The other ships' dice follow from them."""
    alone = replace(campaign, dice=dice, other_dice={})
    return run(alone.with_dice(alone.world.ship, dice), "end").campaign


def _pending_roll(campaign: Campaign) -> Roll:
    if not isinstance(roll := pending_prompt(campaign), Roll):
        raise Refusal("No roll is waiting.")
    return roll


def app_roll(campaign: Campaign, edge: Edge | None = None, bonus: int = 0) -> tuple[Rolled, Roller]:
    """What the app's dice give for the waiting roll. Nothing is spent until it is passed to `answer`."""
    return rolled_by_app(_pending_roll(campaign), campaign.ship_dice, edge, bonus)


def answer(campaign: Campaign, rolled: Rolled, dice: Roller | None = None) -> Campaign:
    """A total is judged against the roll as it stands now, in case the GM changed something since it was made."""
    roll, scheduler = _pending_roll(campaign), Scheduler(campaign)
    if rolled.kind != roll.kind or (rolled.total is None and rolled.result not in rulings(roll)):
        raise Refusal("That answer is for another roll than the one now waiting.")
    judged = rolled if rolled.total is None else rolled._replace(result=roll.result(rolled.total))
    scheduler.lead.settle(roll, judged, dice or scheduler.lead.dice)
    return _after_prompt(campaign, scheduler)


def pause_after_answer(before: Campaign, after: Campaign) -> Event | None:
    """What the table's answer led to, if play should pause for it."""
    lines = after.voyage.log[len(before.voyage.log) :] if after.voyage and before.voyage else ()
    pausing = (line.event for line in lines if pauses_play(after.table, line.event, line.state, after.world, False))
    return next(pausing, None)


def choose(campaign: Campaign, option: str) -> Campaign:
    if not isinstance(choice := pending_prompt(campaign), Choice) or option not in choice.options:
        raise Refusal("That choice is not open now.")
    scheduler = Scheduler(campaign)
    scheduler.lead.take(choice.options[option])
    return _after_prompt(campaign, scheduler)


def answer_happening(campaign: Campaign, event: Event, *more: Event) -> Campaign:
    """Puts these in place of the happening that is held. If one of them is `held` too, play still waits."""
    if not (held := held_happening(campaign)):
        raise Refusal("Nothing is waiting for an answer.")
    campaign = with_answer(campaign, held, event, *more)
    in_port = campaign.under_way and campaign.state.departed_at is None
    return _after_prompt(campaign, Scheduler(campaign)) if in_port else campaign


def _pass_hold(campaign: Campaign, scheduler: Scheduler, until: Exact) -> Recorder:
    """Gives the ship that stopped it early by needing the table, or else the lead."""
    lead = scheduler.lead
    if held_happening(campaign):
        return lead
    # Only while the clock is short of the hold's end, so that a ship waiting on the ground does not take off.
    while lead.state.clock < until and lead.state.hold_until and (turn := scheduler.next(until)):
        if scheduler.held:
            break
        flight, following = turn
        if flight is lead:
            if not isinstance(following, Step):
                break
            lead.take(following)
        elif flight.world.ship.decides_for_itself:
            fly_unattended(flight, following)
        elif (step := _attended(campaign, flight, following)) is None or _pause_in(campaign, flight, step):
            return flight
    return scheduler.held or lead


def _after_prompt(campaign: Campaign, scheduler: Scheduler) -> Campaign:
    """A ship in port may have no course to fly on along, so the rest of a wait that was held up passes at once."""
    state = scheduler.lead.state
    passes = state.departed_at is None or state.phase == "mend"
    return scheduler.campaign(_pass_hold(campaign, scheduler, state.hold_until) if passes else None)


def act(campaign: Campaign, action: Action, dice: Roller | None = None, waits: bool = True) -> Campaign:
    """On the selected ship. `dice` is where its dice stand, if the action spent some.

    A fight or a wait passes at once, unless `waits` is False.
    """
    scheduler = Scheduler(campaign)
    lead = scheduler.lead
    state, ship, events = action(lead.state, lead.world)
    if any(len(event.note) > _MOST_NOTE for event in events):
        raise Refusal(f"A note should be at most {_MOST_NOTE:,} characters long.")
    if state.clock > lead.state.clock:
        if held_happening(campaign):
            raise Refusal("Answer the card that is waiting before you move the clock.")
        for other in scheduler.others:
            other.take(Step(other.state.skipped_to(state.clock), events[:1]), noticed=False)
    lead.dice = dice or lead.dice
    lead.take(Step(state, events), ship)
    until = state.clock + sum(event.amount for event in events if waits and event.kind in ("fight", "wait"))
    if any(event.kind == "mending" for event in events):
        until = state.hold_until
    return with_weather_filed(scheduler.campaign(_pass_hold(campaign, scheduler, until)))
