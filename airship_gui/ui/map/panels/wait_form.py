"""The form that adds, changes or removes the wait at a waypoint."""

from collections.abc import Callable
from functools import partial

from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.edits.ship_edits import set_wait, waypoints_ahead
from airship_gui.hexes.grid import Hex
from airship_gui.text.dates import clock_text
from airship_gui.text.nav_log import wait_manner
from airship_gui.text.places import place_name
from airship_gui.text.quantities import capitalized, joined
from airship_gui.ui.kit.clock_fields import ClockField
from airship_gui.ui.kit.fields import Dropdown, Form
from airship_gui.ui.kit.widgets import button, label
from airship_gui.ui.session.session import Session
from airship_gui.values import Exact
from airship_gui.voyage.waits import waits_ahead
from airship_gui.world.ships import Wait


def live_waits(campaign: Campaign) -> dict[Hex, Wait]:
    waits = waits_ahead(campaign.state, campaign.world).values() if campaign.is_placed else ()
    return {wait.hex: wait for wait in waits}


def settled_manner(campaign: Campaign, hex: Hex) -> tuple[bool, str] | None:
    """Whether a wait there is aloft, and why, where the GM has no choice in it."""
    state, world, waypoints = campaign.state, campaign.world, waypoints_ahead(campaign)
    if hex == state.hex and not state.aloft:
        return False, ""
    if hex not in waypoints[:-1]:
        return True, "It waits aloft, since landing ends the voyage."
    if not world.can_land(hex):
        return True, "It cannot land there."
    return (False, "It lands there to refuel.") if hex in world.ship.course.stops else None


def remove_wait(session: Session, hex: Hex) -> None:
    session.remove("Remove wait", partial(set_wait, hex=hex, wait=None), "Removed the wait")


class WaitForm:
    """`build` fills a card of the flight panel, which closes by itself if the ship or its course changes."""

    def __init__(self, session: Session, hex: Hex) -> None:
        self._session, campaign = session, session.campaign
        places = {each: place_name(campaign.world, each) for each in waypoints_ahead(campaign)}
        self.place = Dropdown(places, hex).on_pick(self._show)
        self.until = ClockField(campaign.clock, campaign.calendar)
        self.aloft = Dropdown({aloft: capitalized(wait_manner(aloft)) for aloft in (False, True)})
        self._note = label("", "muted", wrap=True)
        self._remove = button("Remove the wait", lambda: remove_wait(session, self.place.chosen))

    def build(self, form: Form) -> Callable[[], None]:
        for name, field in (("At", self.place), ("Until", self.until), ("Wait", self.aloft)):
            form.add(name, field)
        form.add("", self._note)
        form.add("", self._remove)
        self._form = form
        self._show(self.place.chosen)
        return self._apply

    def _arrival(self, hex: Hex) -> Exact | None:
        plan = self._session.plan
        if not plan:
            return None
        turns = {plan.start.path_index, *plan.world.waypoint_indices}
        return next((row.arrives for row in plan.hexes if row.hex == hex and row.path_index in turns), None)

    def _show(self, hex: Hex) -> None:
        campaign, arrives = self._session.campaign, self._arrival(hex)
        wait, settled = live_waits(campaign).get(hex), settled_manner(campaign, hex)
        self.until.show_clock(wait.until if wait else ((arrives or campaign.clock) // 60 + 1) * 60)
        self.aloft.choose(settled[0] if settled else bool(wait and wait.aloft))
        self.aloft.setEnabled(settled is None)
        if arrives is None:
            there = "The plan does not get that far."
        elif arrives > campaign.clock:
            there = f"The ship gets there on {clock_text(arrives, campaign.calendar)}."
        else:
            there = "The ship is there now."
        self._note.setText(joined(there, settled and settled[1], by=" "))
        self._form.setRowVisible(self._remove, wait is not None)

    def _apply(self) -> None:
        wait = Wait(self.place.chosen, self.until.hours, self.aloft.chosen)
        name = "Change wait" if wait.hex in live_waits(self._session.campaign) else "Add wait"
        self._session.edit(name, set_wait(self._session.campaign, wait.hex, wait))
