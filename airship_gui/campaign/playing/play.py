"""Running a voyage at the table: fly on, answer a prompt, act, rewind. Each gives a new campaign."""

from dataclasses import replace
from itertools import takewhile
from typing import Literal, NamedTuple, TypeAlias

from airship_gui.campaign.campaign import GROUP_OF, Campaign
from airship_gui.campaign.playing.recording import Recorder, ship_in
from airship_gui.errors import Refusal
from airship_gui.rules.dice import Edge, Roller
from airship_gui.values import Exact, ratio
from airship_gui.voyage.actions import Action
from airship_gui.voyage.answers import rolled_by_app, rulings
from airship_gui.voyage.engine import tick
from airship_gui.voyage.events import Event, Rolled, Step
from airship_gui.voyage.log import LogLine, Voyage
from airship_gui.voyage.prompts import Choice, Prompt, Roll

# "end" flies unattended; the others stop for every decision, and for the rolls that the table makes.
Goal: TypeAlias = Literal["hex", "roll", "decision", "end"]
_MOST_NOTE = 20_000
_WARNINGS = ("note", "last_fuel", "stall_near", "boost_dropped")


class RunResult(NamedTuple):
    """`paused` is False only where the run merely reached `until`. `warning` is any event that paused it."""

    campaign: Campaign
    paused: bool
    warning: Event | None = None


def pending_prompt(campaign: Campaign) -> Prompt | None:
    if not campaign.under_way:
        return None
    following = tick(campaign.state, campaign.world, campaign.state.clock)
    return None if isinstance(following, Step) else following


def _needs_the_table(campaign: Campaign, roll: Roll, rolled: Rolled) -> bool:
    return GROUP_OF[roll.kind] in campaign.table.asks or rolled.result == "wrecked"


def run(campaign: Campaign, goal: Goal = "decision", until: Exact | None = None) -> RunResult:
    """Fly on. With the goal "roll" it stops before the next roll, having made one that was already waiting."""
    flight, moved = Recorder(campaign), False
    while (following := tick(flight.state, flight.world, until)) is not None:
        before = flight.state
        if isinstance(following, Roll):
            rolled, dice = rolled_by_app(following, flight.dice)
            if goal != "end" and (_needs_the_table(campaign, following, rolled) or (goal == "roll" and moved)):
                break
            step = flight.settle(following, rolled, dice)
        elif isinstance(following, Choice) and goal != "end":
            break
        else:
            step = following.usual if isinstance(following, Choice) else following
            flight.take(step)
        moved = True
        if goal == "end":
            continue
        if warning := next((event for event in step.events if event.kind in _WARNINGS), None):
            return RunResult(flight.campaign(), True, warning)
        arrived = goal == "hex" and before.phase == "moving" and step.state.phase == "centre"
        if arrived or (before.phase == "repair" != step.state.phase):
            break
    return RunResult(flight.campaign(), following is not None or bool(flight.state.outcome))


def _pending_roll(campaign: Campaign) -> Roll:
    if not isinstance(roll := pending_prompt(campaign), Roll):
        raise Refusal("No roll is waiting.")
    return roll


def app_roll(campaign: Campaign, edge: Edge | None = None, bonus: int = 0) -> tuple[Rolled, Roller]:
    """What the app's dice give for the waiting roll. Nothing is spent until it is passed to `answer`."""
    return rolled_by_app(_pending_roll(campaign), campaign.dice or Roller(), edge, bonus)


def answer(campaign: Campaign, rolled: Rolled, dice: Roller | None = None) -> Campaign:
    """A total is judged against the roll as it stands now, in case the GM changed something since it was made."""
    roll, flight = _pending_roll(campaign), Recorder(campaign)
    if rolled.kind != roll.kind or (rolled.total is None and rolled.result not in rulings(roll)):
        raise Refusal("That answer is for another roll than the one now waiting.")
    judged = rolled if rolled.total is None else rolled._replace(result=roll.result(rolled.total))
    flight.settle(roll, judged, dice or flight.dice)
    return flight.campaign()


def choose(campaign: Campaign, option: str) -> Campaign:
    if not isinstance(choice := pending_prompt(campaign), Choice) or option not in choice.options:
        raise Refusal("That choice is not open now.")
    flight = Recorder(campaign)
    flight.take(choice.options[option])
    return flight.campaign()


def act(campaign: Campaign, action: Action, dice: Roller | None = None) -> Campaign:
    """`dice` is where the app's dice stand, if the action spent some. A fight's or wait's time passes at once."""
    flight = Recorder(campaign)
    state, ship, events = action(flight.state, flight.world)
    if any(len(event.note) > _MOST_NOTE for event in events):
        raise Refusal(f"A note should be at most {_MOST_NOTE:,} characters long.")
    flight.dice = dice or flight.dice
    flight.take(Step(state, events), ship)
    until = state.clock + sum(event.amount for event in events if event.kind in ("fight", "wait"))
    # Only while the clock is short of the hold's end, so that a ship waiting on the ground does not take off.
    while flight.state.clock < until and flight.state.hold_until:
        if not isinstance(step := tick(flight.state, flight.world, until), Step):
            break
        flight.take(step)
    return flight.campaign()


def _happened_together(line: LogLine, following: LogLine) -> bool:
    # Two rolls can leave the same state, as when a takeoff gains no altitude twice.
    return (following.state, following.dice) == (line.state, line.dice) and not (following.ship or following.event.roll)


def rewind(campaign: Campaign, line: int) -> Campaign:
    """Back to just after a line of the log: ship, clock and dice. The map stays as it is now."""
    if not (voyage := campaign.voyage):
        raise Refusal("There is no voyage to rewind.")
    if not 0 <= line < len(voyage.log):
        raise Refusal("The log has no such line.")
    _, state, dice, *_ = voyage.log[line]
    while line + 1 < len(voyage.log) and _happened_together(voyage.log[line], voyage.log[line + 1]):
        line += 1
    return replace(
        campaign.with_ship(ship_in(voyage.ship_at(line), state)),
        clock_hour=ratio(state.clock, 60),
        dice=dice,
        voyage=Voyage(state, voyage.log[: line + 1]),
    )


def reopen_last_voyage(campaign: Campaign) -> Campaign:
    """Take the newest voyage back out of the journal, so that it can be rewound."""
    if (
        campaign.voyage
        or not campaign.journal
        or all(ship.id != campaign.journal[-1].ship_id for ship in campaign.ships)
    ):
        raise Refusal("Only the newest voyage can be reopened, while its ship exists and no other is under way.")
    voyage = campaign.journal[-1]
    reopened = replace(campaign, voyage=voyage, journal=campaign.journal[:-1])
    # One that never ended is under way again, so the ship and the clock must be as it left them.
    return reopened if voyage.state.outcome else rewind(reopened, len(voyage.log) - 1)


def reset(campaign: Campaign, dice: Roller) -> Campaign:
    """Back to before the engine started, keeping the GM's preparations, to fly again with other dice."""
    if not (voyage := campaign.voyage):
        raise Refusal("There is no voyage to reset.")
    began_aloft = voyage.log[0].state.aloft

    def is_preparing(line: LogLine) -> bool:
        state = line.state
        hovering = began_aloft and state.phase == "centre" and not (state.path_index or state.fuel_used)
        return hovering or (state.departed_at is None and not state.outcome)

    prepared = len(list(takewhile(is_preparing, voyage.log)))
    campaign = replace(rewind(campaign, max(0, prepared - 1)), dice=dice)
    return campaign if prepared > 1 else replace(campaign, voyage=None, selected_ship=voyage.ship_id)
