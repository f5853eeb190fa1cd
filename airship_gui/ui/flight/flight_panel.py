"""The right-hand column: the ship, its instruments, whatever is waiting for the GM, the log and the odds."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QMenu, QToolButton, QWidget

from airship_gui.campaign.edits.ship_edits import select_ship
from airship_gui.campaign.playing import play
from airship_gui.campaign.playing.happenings import held_happening
from airship_gui.text.ships import halted_ships, others_under_way, ship_status
from airship_gui.text.sightings import ships_in_sight
from airship_gui.ui.flight.action_card import ActionCard, FormBuilder
from airship_gui.ui.flight.clock_label import ClockLabel
from airship_gui.ui.flight.decision_card import choice_card, result_card, warning_card
from airship_gui.ui.flight.encounters import settled_card
from airship_gui.ui.flight.flight import Flight
from airship_gui.ui.flight.gauges import Gauges
from airship_gui.ui.flight.happening_cards import happening_card
from airship_gui.ui.flight.records import Records
from airship_gui.ui.flight.roll_card import RollCard
from airship_gui.ui.flight.stay_card import stay_card
from airship_gui.ui.kit.changes import Changes
from airship_gui.ui.kit.widgets import ElidedLabel, Slot, column, icon_button, label, literal, row
from airship_gui.ui.session.commands import Commands
from airship_gui.ui.session.session import Session
from airship_gui.voyage.log import Voyage
from airship_gui.voyage.prompts import Choice, Roll
from airship_gui.voyage.stays import is_staying

# Below this height the odds make way for a card.
_ROOM_FOR_BOTH = 860
# A pause for one of these has the card of a camp or a stop.
_STAY_EVENTS = ("landed", "camp", "watch")


class FlightPanel(QWidget):
    """`released` says that a card which held the keyboard has gone."""

    released = Signal()

    def __init__(self, session: Session, flight: Flight, commands: Commands, odds: QWidget) -> None:
        super().__init__()
        self._session, self._flight, self._commands, self._odds = session, flight, commands, odds
        self._changes, self._form_changes = Changes(), Changes()
        self._focused_for: Voyage | None = None
        self.name, self.clock = ElidedLabel("title"), ClockLabel()
        self.clock.setMinimumWidth(118)
        self.ships = icon_button("chevron-down", "Choose, add or edit ships", lambda: None)
        self.ships.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.ships.setMenu(QMenu(self))
        self.ships.menu().aboutToShow.connect(self._list_ships)
        self.edit_ship = icon_button("pencil-outline", "Ship and crew", lambda: commands["edit_ship"].trigger())
        self.gm = icon_button("wizard-hat", "The GM's actions", lambda: None)
        self.gm.setText("Actions")
        self.gm.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.gm.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.gauges, self.card, self.records = Gauges(), Slot(), Records(session, self.gm)
        self.others = ElidedLabel("muted")
        heading = row(self.name, self.ships, self.edit_ship, self.clock, spacing=0)
        page = column(heading, self.clock.date, self.gauges, self.others, self.card, margin=12)
        page.addWidget(self.records, 1)
        page.addWidget(odds)
        self.setLayout(page)
        self.setMinimumWidth(316)
        session.changed.connect(self.refresh)
        flight.changed.connect(self.refresh)
        flight.wants_form.connect(self.show_form)
        flight.wants_command.connect(lambda id: commands[id].trigger())

    def _list_ships(self) -> None:
        menu, campaign = self.ships.menu(), self._session.campaign
        menu.clear()
        for ship in campaign.ships:
            change = partial(self._change_ship, ship.id)
            action = menu.addAction(literal(f"{ship.name}\t{ship_status(campaign, ship)}"), change)
            action.setCheckable(True)
            action.setChecked(ship is campaign.ship)
        self._commands.fill(
            menu, ["-", "set_out", "-", "orders", "edit_ship", "move_people", "add_ship", "delete_ship"]
        )

    def _change_ship(self, id: str) -> None:
        session = self._session
        if session.attempt("Change ship", partial(select_ship, id=id)) and session.campaign.is_placed:
            session.wants_in_view.emit(session.campaign.state.hex)

    def show_form(self, title: str, build: FormBuilder) -> None:
        self._flight.pause()
        card = ActionCard(title, build)
        card.closed.connect(self._close_form)
        self._put(card)
        self._form_changes.changed(self._session.campaign.ship)

    def _close_form(self) -> None:
        self._changes = Changes()
        self.refresh()

    def _put(self, card: QWidget | None, focus: bool = True) -> None:
        had_focus = self.card.isAncestorOf(self.window().focusWidget() or self)
        if had_focus:
            self.released.emit()
        campaign = self._session.campaign
        if card and len(campaign.ships) > 1 and isinstance(lines := card.layout(), QBoxLayout):
            # Play changes the selected ship by itself, so each card says whose it is.
            lines.insertWidget(0, label(campaign.world.ship.name, "heading", wrap=True))
        self.card.put(card)
        self._make_room()
        if card and (focus or had_focus):
            card.setFocus()

    def _make_room(self) -> None:
        self._odds.setVisible(self.card.content is None or self.height() >= _ROOM_FOR_BOTH)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._make_room()

    def _card(self) -> QWidget | None:
        session, flight, voyage = self._session, self._flight, self._session.campaign.voyage
        if flight.playing or voyage is None:
            return None
        if not flight.warning and (held := held_happening(session.campaign)) and held.voyage is voyage:
            return happening_card(session, flight, held)
        if voyage.state.outcome:
            return result_card(session, flight, self._commands, voyage)
        line = next((line for line in voyage.log[-8:] if line.event is flight.warning), None)
        if line and not (line.event.kind in _STAY_EVENTS and is_staying(voyage.state)):
            return (settled_card if line.event.kind == "encounter" else warning_card)(session, flight, line)
        match play.pending_prompt(session.campaign):
            case Roll() as roll:
                return RollCard(session, flight, roll)
            case Choice() as choice if choice.reason != "no_course":
                return choice_card(session, flight, self._commands, choice)
        return stay_card(session, flight, self._commands) if is_staying(voyage.state) else None

    def refresh(self) -> None:
        now, playing = self._session.campaign, self._flight.playing
        self.name.setText(now.ship.name if now.ship else "No ship")
        self.clock.show_campaign(now)
        self.gauges.show_campaign(now)
        self.others.setText(" · ".join(ships_in_sight(now) + halted_ships(now)) or others_under_way(now))
        self.others.setVisible(bool(self.others.text()))
        waiting = None if playing else now.voyage
        # A prompt follows the world, so repainting or new rules may change or end it.
        world = now.world if waiting and now.under_way else None
        news = self._changes.changed(waiting, playing, world, self._flight.warning)
        # A form names the crew and the figures of the ship as it was, even before any voyage.
        news |= self._form_changes.changed(now.ship) and isinstance(self.card.content, ActionCard)
        if news and (self.card.content or waiting):
            self._put(self._card(), focus=waiting is not self._focused_for)
            self._focused_for = waiting
