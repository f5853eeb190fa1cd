"""The card for each kind of happening that holds play."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from airship_gui.campaign.playing.happenings import Held, with_usual_answers
from airship_gui.text.log import word
from airship_gui.ui.flight.decision_card import DecisionCard
from airship_gui.ui.flight.encounters import encounter_card
from airship_gui.ui.flight.flight import Flight
from airship_gui.ui.flight.lookout_cards import LookoutCard, sighting_card
from airship_gui.ui.session.session import Session
from airship_gui.voyage.events import EventKind

_CARDS: dict[EventKind, Callable[[Session, Flight, Held], QWidget]] = {
    "encounter": encounter_card,
    "sighting": sighting_card,
    "meeting": sighting_card,
    "roll": LookoutCard,
}


def _plain_card(session: Session, flight: Flight, held: Held) -> QWidget:
    wording = word(held.line, session.campaign.map, session.campaign.book)
    return DecisionCard(wording.title, wording.detail, {"Fly on": lambda: flight.respond("Fly on", with_usual_answers)})


def happening_card(session: Session, flight: Flight, held: Held) -> QWidget:
    return _CARDS.get(held.line.event.kind, _plain_card)(session, flight, held)
