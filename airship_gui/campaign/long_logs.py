"""Moving the early weeks of a patrol's or a chase's log to the journal, since such a voyage never ends."""

from dataclasses import replace

from airship_gui.campaign.archive import RECENT_MINUTES, with_weather_filed
from airship_gui.campaign.campaign import Campaign, with_voyage
from airship_gui.campaign.past import PastVoyage
from airship_gui.values import Exact
from airship_gui.voyage.events import Event
from airship_gui.voyage.log import LogLine, Voyage, ship_in


def _divided(voyage: Voyage, clock: Exact) -> tuple[Voyage, Voyage]:
    """What was logged before that minute, and the rest, which opens with all that it needs of the first part."""
    lines = sum(line.state.clock < clock for line in voyage.log)
    last = voyage.log[lines - 1]
    early, ship = Voyage(last.state, voyage.log[:lines]), ship_in(voyage.ship_at(lines - 1), last.state)
    opening = LogLine(Event("began", name=ship.name), last.state, last.dice, ship, known=tuple(early.contacts.values()))
    return early, Voyage(voyage.state, (opening, *voyage.log[lines:]))


def _part_ends(voyage: Voyage) -> Exact:
    return voyage.log[min(1, len(voyage.log) - 1)].state.clock + RECENT_MINUTES


def with_long_logs_filed(campaign: Campaign) -> Campaign:
    """Each keeps its recent lines. A rewind to before those takes the earlier ones back out of the journal."""
    before, since = campaign, campaign.clock - RECENT_MINUTES
    while due := [each for each in campaign.endless_voyages if len(each.log) > 1 and _part_ends(each) <= since]:
        voyage = min(due, key=_part_ends)
        early, rest = _divided(voyage, _part_ends(voyage))
        entry = PastVoyage.of(early, tuple(each.ship_id for each in campaign.voyages))
        campaign = replace(with_voyage(campaign, rest), journal=(*campaign.journal, entry))
    return campaign if campaign is before else with_weather_filed(campaign)
