"""The card of a camp or a stop: the watches pass one by one or all at once, and the GM says when the ship leaves."""

from collections.abc import Callable

from airship_gui.text.crew import stay_text, stay_title
from airship_gui.ui.flight.decision_card import DecisionCard
from airship_gui.ui.flight.flight import Flight
from airship_gui.ui.session.commands import Commands
from airship_gui.ui.session.session import Session
from airship_gui.voyage.watches import watch_of


def stay_card(session: Session, flight: Flight, commands: Commands) -> DecisionCard:
    state, world = session.campaign.state, session.campaign.world
    options: dict[str, Callable[[], object]] = {"Pass the night" if watch_of(state, world) else "Fly on": flight.fly}
    commands.refresh()
    if commands["next_watch"].isEnabled():
        options["Next watch"] = commands["next_watch"].trigger
    # In this order, so that the key for the next watch does not take off in the last one.
    options |= {"Leave at…": commands["leave_at"].trigger, "Leave now": commands["leave_now"].trigger}
    helps = [commands[id] for id in ("repair", "mend") if commands[id].isEnabled()]
    return DecisionCard(stay_title(state, world), stay_text(state, world), options, helps)
