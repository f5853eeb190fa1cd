"""The cards for a sighting, a meeting, and a lookout's roll that the table makes."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from airship_gui.campaign.campaign import Campaign, item_by_id
from airship_gui.campaign.playing import play
from airship_gui.campaign.playing.happenings import Held
from airship_gui.campaign.playing.lookouts import lookout_dice, perception_check
from airship_gui.rules.dice import Edge, Roller
from airship_gui.text.log import word
from airship_gui.text.quantities import joined
from airship_gui.text.ships import orders_text
from airship_gui.text.sightings import target_name
from airship_gui.ui.flight.decision_card import DecisionCard
from airship_gui.ui.flight.flight import Flight
from airship_gui.ui.flight.roll_card import RollCard
from airship_gui.ui.session.session import Session
from airship_gui.voyage.answers import rolled_by_app
from airship_gui.voyage.events import Event, Rolled

# The GM's actions that each card offers, by the ids of their commands.
_AT_A_DISTANCE = {"boost": "Boost", "cargo": "Jettison", "orders": "Orders"}
_ALONGSIDE = {"fight": "Fight", "collision": "Ram", "boost": "Boost"}
_ONLY_ALOFT = ("collision", "boost")


class LookoutCard(RollCard):
    """It starts with the advantage or disadvantage that the weather and the light give."""

    def __init__(self, session: Session, flight: Flight, held: Held) -> None:
        self._event = event = held.line.event
        assert event.roll
        roll = perception_check(event.roll.who, event.roll.modifier, event.figures[0])
        super().__init__(session, flight, roll, about=target_name(event))
        self.advantage.setChecked(event.roll.edge == "advantage")
        self.disadvantage.setChecked(event.roll.edge == "disadvantage")
        self._update()

    @property
    def _dice(self) -> Roller:
        return lookout_dice(self._session.campaign.ship_dice, self._event)

    def _app_roll(self, edge: Edge | None, bonus: int = 0) -> tuple[Rolled, Roller]:
        return rolled_by_app(self._roll, self._dice, edge, bonus)

    def _settled(self, campaign: Campaign, rolled: Rolled, dice: Roller | None) -> Campaign:
        return play.answer_happening(campaign, self._event._replace(roll=rolled, held=False))


def _for_the_gm(campaign: Campaign, event: Event) -> str:
    id = event.sighting.id if event.sighting else None
    if note := item_by_id(campaign.notes, id):
        return f"{note.text}\nThe players see only a pin there."
    if (ship := item_by_id(campaign.ships, id)) and (orders := orders_text(campaign, ship)):
        return f"It {orders}."
    return ""


def sighting_card(session: Session, flight: Flight, held: Held) -> QWidget:
    """Each button lets the players see it. Only the first flies on."""
    campaign, event = session.campaign, held.line.event
    wording = word(held.line, campaign.map, campaign.book)

    def shown(campaign: Campaign) -> Campaign:
        return play.answer_happening(campaign, event._replace(held=False))

    def show_and_stay(command: str = "") -> None:
        session.attempt("Show the sighting", shown)
        if command:
            flight.wants_command.emit(command)

    options: dict[str, Callable[[], object]] = {
        "Fly on": lambda: flight.respond("Fly on", shown),
        "Show and wait": show_and_stay,
    }
    if event.sighting and event.sighting.what == "ship":
        offers = _ALONGSIDE if event.kind == "meeting" else _AT_A_DISTANCE
        useless = () if campaign.state.aloft else _ONLY_ALOFT
        options |= {name: partial(show_and_stay, id) for id, name in offers.items() if id not in useless}
    return DecisionCard(wording.title, joined(f"{wording.detail}.", _for_the_gm(campaign, event), by="\n"), options)
