"""Taking play back: every ship, the clock, the dice and the fog that the ships lifted. The GM's own edits stay."""

from collections import Counter
from dataclasses import replace
from itertools import takewhile

from airship_gui.campaign.archive import with_weather_filed
from airship_gui.campaign.campaign import Campaign, item_by_id
from airship_gui.campaign.consistency import check, check_past
from airship_gui.campaign.playing.preparation import ship_taken_back
from airship_gui.campaign.playing.sites import with_site_known
from airship_gui.errors import Refusal
from airship_gui.rules.dice import Roller
from airship_gui.values import Exact, ratio
from airship_gui.voyage.chasing import idling
from airship_gui.voyage.engine import tick
from airship_gui.voyage.events import Step
from airship_gui.voyage.log import LogLine, Voyage


def _cut(campaign: Campaign, voyage: Voyage, lines: int) -> Campaign:
    """With only the first so many lines of one ship's voyage. With none, it never set out."""
    ship, last = item_by_id(campaign.ships, voyage.ship_id), max(0, lines - 1)
    if ship is None:
        return campaign
    fog = campaign.fog
    for line in voyage.log[lines:]:
        campaign = with_site_known(campaign, line.event, known=False)
        if line.lifted:
            fog = replace(fog, revealed=fog.revealed - (line.lifted - fog.by_hand))
    voyages = {each.ship_id: each for each in campaign.voyages}
    if lines:
        voyages[ship.id] = Voyage(voyage.log[last].state, voyage.log[:lines])
    else:
        voyages.pop(ship.id, None)
    ship = ship_taken_back(ship, voyage, last)
    if ship.chases and not item_by_id(campaign.ships, ship.chases):
        ship = replace(ship, orders=None)
    campaign = campaign.with_ship(ship).with_dice(ship, voyage.log[last].dice)
    return replace(campaign, fog=fog, voyages=tuple(voyages.values()))


def _lines_left(voyage: Voyage, lead: str, clock: Exact, blows: int) -> int:
    """Those up to that minute, short of the last so many fights and blows that it shared with the lead then."""
    lines = sum(line.state.clock <= clock for line in voyage.log)
    shared = [at for at in range(lines) if (other := voyage.log[at].event.other) and other.id == lead]
    return shared[-blows] if 0 < blows <= len(shared) else lines


def _others_taken_back(campaign: Campaign, lead: str, clock: Exact, undone_lines: tuple[LogLine, ...]) -> Campaign:
    """The other ships as they were at that minute, even if a voyage of theirs has been kept since."""
    blows = Counter(other.id for line in undone_lines if line.state.clock == clock and (other := line.event.other))
    kept_since = list(takewhile(lambda entry: lead in entry.alongside, reversed(campaign.journal)))
    ids = {ship.id for ship in campaign.ships}
    undone = [entry for entry in kept_since if entry.state.clock > clock and entry.ship_id in ids]
    journal = tuple(entry for entry in campaign.journal if all(entry is not each for each in undone))
    others = [
        each for each in campaign.voyages if each.ship_id != lead and (each.state.clock > clock or blows[each.ship_id])
    ]
    check_past(campaign, voyages=(entry.voyage for entry in undone))
    for voyage in (*others, *(entry.voyage for entry in undone)):
        campaign = _cut(campaign, voyage, _lines_left(voyage, lead, clock, blows[voyage.ship_id]))
    return replace(campaign, journal=journal) if undone else campaign


def _happened_together(line: LogLine, following: LogLine) -> bool:
    if following.event.occasion:
        return following.state == line.state
    if following.event.other:
        return False
    # Two rolls can leave the same state, as when a takeoff gains no altitude twice.
    return (following.state, following.dice) == (line.state, line.dice) and not (following.ship or following.event.roll)


def rewind(campaign: Campaign, line: int) -> Campaign:
    """Back to just after a line of the selected ship's log."""
    if not (voyage := campaign.voyage):
        raise Refusal("There is no voyage to rewind.")
    if not 0 <= line < len(voyage.log):
        raise Refusal("The log has no such line.")
    while line + 1 < len(voyage.log) and _happened_together(voyage.log[line], voyage.log[line + 1]):
        line += 1
    clock = voyage.log[line].state.clock
    campaign = _cut(_others_taken_back(campaign, voyage.ship_id, clock, voyage.log[line + 1 :]), voyage, line + 1)
    campaign = replace(campaign, clock_hour=ratio(clock, 60))
    return _caught_up(with_weather_filed(campaign))


def _caught_up(campaign: Campaign) -> Campaign:
    """The other ships fly on from their last lines to the campaign's minute, with nothing to log on the way."""
    voyages = []
    for voyage in campaign.voyages:
        state, ship = voyage.state, item_by_id(campaign.ships, voyage.ship_id)
        if ship and not state.outcome and state.clock < campaign.clock:
            world = campaign.world_for(ship)
            while state.departed_at is not None and state.clock < campaign.clock:
                step = idling(state, world) or tick(state, world, campaign.clock)
                # Only an edit to the map since then makes anything happen sooner. It then happens now.
                if not isinstance(step, Step) or step.events:
                    break
                state = step.state
            voyage = replace(voyage, state=state.skipped_to(campaign.clock))
        voyages.append(voyage)
    return replace(campaign, voyages=tuple(voyages))


def can_reopen(campaign: Campaign) -> bool:
    """One that never ended takes the clock back with it, so no other ship may have a voyage then."""
    if not campaign.journal or not item_by_id(campaign.ships, (entry := campaign.journal[-1]).ship_id):
        return False
    return not (campaign.voyage_of(entry.ship_id) if entry.state.outcome else campaign.voyages)


def reopen_last_voyage(campaign: Campaign) -> Campaign:
    """Take the newest voyage back out of the journal, so that it can be rewound."""
    if not can_reopen(campaign):
        raise Refusal("Only the newest voyage can be reopened, while its ship exists and has not begun another.")
    voyage = campaign.journal[-1].voyage
    check_past(campaign, voyages=(voyage,))
    reopened = replace(
        campaign, voyages=(*campaign.voyages, voyage), journal=campaign.journal[:-1], selected_ship=voyage.ship_id
    )
    # One that never ended is under way again, so the ship and the clock must be as it left them.
    reopened = with_weather_filed(reopened) if voyage.state.outcome else rewind(reopened, len(voyage.log) - 1)
    check(reopened)
    return reopened


def _opens_in_mid_course(voyage: Voyage) -> bool:
    """As a long patrol's does, whose early weeks are in the journal. The ship's place is then in its log alone."""
    return voyage.log[0].state.path_index > 0


def reset(campaign: Campaign, dice: Roller) -> Campaign:
    """Back to before the selected ship's engine started, to fly again with other dice."""
    if not (voyage := campaign.voyage):
        raise Refusal("There is no voyage to reset.")
    began_aloft = voyage.log[0].state.aloft

    def is_preparing(line: LogLine) -> bool:
        state = line.state
        hovering = began_aloft and state.phase == "centre" and not (state.path_index or state.fuel_used)
        return hovering or (state.departed_at is None and not state.outcome)

    prepared = len(list(takewhile(is_preparing, voyage.log)))
    campaign = rewind(campaign, max(0, prepared - 1))
    if prepared <= 1 and campaign.voyage and not _opens_in_mid_course(voyage):
        campaign = _cut(campaign, campaign.voyage, 0)
    for other in campaign.voyages:
        # Those that set out by themselves along with it wait for the clock again.
        set_out_with_it = other.began == campaign.clock and not _opens_in_mid_course(other)
        if other is not campaign.voyage and set_out_with_it and other.ship_at(0).orders:
            campaign = _cut(campaign, other, 0)
    return replace(campaign, dice=dice, other_dice={})
