"""Happenings: what the engine knows nothing of, such as an encounter, but which goes in a ship's log all the same.

A happening is an `Event` with an `occasion`, and the log is its only record. So it is saved with the voyage, and a
rewind takes it back together with the step that led to it.

- Each of `noticers.NOTICERS` is called after every step of any ship that logs something. Steps that log nothing depend
  on how time was split, so they are never offered. A noticer gives each happening with the ship whose log takes it.
- It rolls only `dice_for` an occasion: a text that is the same however play came there, and differs for each roll.
- One that is `held` stops play until `play.answer_happening` puts the GM's answer in its place.
  Unattended it is never held, so the rest of the event should be the usual answer.
- The players know nothing of one that is `held` or `secret`. Of any other they get the kind, name, note and numbers.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.playing.recording import Recorder
from airship_gui.campaign.playing.sites import with_site_known
from airship_gui.rules.dice import Roller
from airship_gui.voyage.events import Event, Step
from airship_gui.voyage.log import LogLine, Voyage


class Moment(NamedTuple):
    """`flight` has just taken `step`. `campaign` is as the run found it, so the ships' places are in `flights`.

    Another of the `flights` may lag behind the clock, but it has logged all that happened to it before this minute.
    """

    campaign: Campaign
    flight: Recorder
    step: Step
    flights: tuple[Recorder, ...]


Noticer: TypeAlias = Callable[[Moment], Iterable[tuple[Recorder, Event]]]


class Held(NamedTuple):
    """A happening that waits for the GM, `at` a line of a voyage's log."""

    voyage: Voyage
    at: int

    @property
    def line(self) -> LogLine:
        return self.voyage.log[self.at]


def dice_for(ship_dice: Roller, occasion: str) -> Roller:
    """They follow from the seed alone, and spend none of the ship's own."""
    return ship_dice.branch(occasion)


def _held_in(voyage: Voyage) -> Held | None:
    # No time passes while one is held, so only the log's last minute is searched.
    log, first = voyage.log, None
    for at in reversed(range(len(log))):
        if log[at].state.clock != log[-1].state.clock:
            break
        if log[at].event.held:
            first = Held(voyage, at)
    return first


def held_happening(campaign: Campaign) -> Held | None:
    """The next to answer, the selected ship's first."""
    voyages = sorted(campaign.voyages, key=lambda voyage: voyage is not campaign.voyage)
    return next(filter(None, map(_held_in, voyages)), None)


def with_answer(campaign: Campaign, held: Held, event: Event, *more: Event) -> Campaign:
    """With these happenings in place of the held one."""
    voyage, line = held.voyage, held.line
    lines = line._replace(event=event), *(LogLine(each, line.state, line.dice) for each in more)
    answered = replace(voyage, log=(*voyage.log[: held.at], *lines, *voyage.log[held.at + 1 :]))
    campaign = with_site_known(campaign, event)
    return replace(campaign, voyages=tuple(answered if each is voyage else each for each in campaign.voyages))


def with_usual_answers(campaign: Campaign) -> Campaign:
    while held := held_happening(campaign):
        campaign = with_answer(campaign, held, held.line.event._replace(held=False))
    return campaign
