"""Encounters at the table: the GM's card, the same answers as commands, and the free roll."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from airship_gui.campaign.campaign import Campaign, new_id
from airship_gui.campaign.playing import encounters, play
from airship_gui.campaign.playing.happenings import Held
from airship_gui.errors import Refusal
from airship_gui.rules.dice import Roller
from airship_gui.rules.dice_sums import DiceSum, Throw
from airship_gui.text.encounters import row_text
from airship_gui.text.quantities import joined
from airship_gui.ui.flight.decision_card import DecisionCard
from airship_gui.ui.flight.flight import Flight
from airship_gui.ui.kit.fields import Dropdown, Form, text_field
from airship_gui.ui.kit.widgets import label
from airship_gui.ui.session.commands import Command
from airship_gui.ui.session.session import Session
from airship_gui.voyage.actions import acted
from airship_gui.voyage.events import Event
from airship_gui.voyage.log import LogLine
from airship_gui.world.encounters.rolling import TableThrow
from airship_gui.world.encounters.tables import EncounterTable

_MOST_WORKING, _MOST_ROW_SHOWN, _TEXT_PX = 120, 80, 84


class EncounterAnswers:
    """Only a skip flies on. After any other answer the GM has a scene to run."""

    def __init__(self, session: Session, flight: Flight) -> None:
        self._session, self._flight = session, flight

    @property
    def _held(self) -> Held:
        if not (held := encounters.held_encounter(self._session.campaign)):
            raise Refusal("No encounter is waiting.")
        return held

    def _answer(self, name: str, event: Event) -> None:
        self._session.edit(name, play.answer_happening(self._session.campaign, event))

    def _settle(self, name: str, shown: bool) -> None:
        self._answer(name, event := encounters.settled(self._held.line.event, shown))
        self._flight.pause_for(event)

    def keep(self) -> None:
        self._settle("Keep an encounter secret", shown=False)

    def show(self) -> None:
        self._settle("Show an encounter", shown=True)

    def reroll(self) -> None:
        def change(campaign: Campaign) -> Campaign:
            return play.answer_happening(campaign, encounters.rerolled(campaign, self._held))

        self._session.attempt("Reroll an encounter", change)

    def skip(self) -> None:
        event = encounters.skipped(self._held.line.event)
        self._flight.respond("Skip an encounter", partial(play.answer_happening, event=event))

    def pick(self) -> None:
        self._flight.wants_form.emit("Pick another, or reword it", self._picking)

    def _picking(self, form: Form) -> Callable[[], None]:
        campaign, event = self._session.campaign, self._held.line.event
        tables, own = campaign.encounter_tables, encounters.table_of(campaign, event)
        rows, text = Dropdown[str]({}), QPlainTextEdit(event.note)
        text.setTabChangesFocus(True)
        text.setFixedHeight(_TEXT_PX)
        form.add("Row", rows)
        names = form.add("Table", Dropdown({table: table.name for table in tables}, own))
        form.add("Text", text)

        def offer_rows() -> None:
            listed = names.chosen.rows if tables else ()
            rows.offer({event.note: "As it is"} | {row.text: row_text(row)[:_MOST_ROW_SHOWN] for row in listed})

        def show_row() -> None:
            text.setPlainText(rows.chosen if rows.currentIndex() >= 0 else event.note)

        rows.currentIndexChanged.connect(show_row)
        names.currentIndexChanged.connect(offer_rows)
        offer_rows()
        rows.view().setMinimumWidth(rows.view().sizeHintForColumn(0))

        def apply() -> None:
            name, typed = names.currentText(), text.toPlainText()
            self._answer("Pick an encounter", encounters.picked(self._session.campaign, self._held, name, typed))

        return apply


def encounter_card(session: Session, flight: Flight, held: Held) -> QWidget:
    campaign, event, answers = session.campaign, held.line.event, EncounterAnswers(session, flight)
    # The second key also steps through a camp's watches, so one press too many must not show anything.
    options = {
        "Keep it secret": answers.keep,
        "Pick another…": answers.pick,
        "Reroll": answers.reroll,
        "Show the players": answers.show,
        "Skip": answers.skip,
    }
    card = DecisionCard(f"An encounter in {campaign.map.label(held.line.state.hex)}", event.note, options)
    working = encounters.working_of(campaign, held)
    source = joined(*event.sources, len(working) <= _MOST_WORKING and working)
    card.lines.insertWidget(card.lines.count() - 2, label(source, "muted", wrap=True))
    return card


def settled_card(session: Session, flight: Flight, line: LogLine) -> QWidget:
    """Keeps the text in view while the GM runs the scene."""
    campaign, event = session.campaign, line.event

    def show() -> None:
        assert campaign.voyage
        at = campaign.voyage.log.index(line)
        session.edit("Show an encounter", shown := encounters.with_shown(session.campaign, at, True))
        flight.pause_for(shown.voyage.log[at].event if shown.voyage else None)

    options: dict[str, Callable[[], object]] = {"Fly on": flight.fly}
    if line.state.departed_at is None:
        options = {"Done": partial(flight.pause_for, None)}
    if event.secret:
        options["Show the players"] = show
    return DecisionCard("Kept secret" if event.secret else "Shown to the players", event.note, options)


def _roll_table(session: Session, table: EncounterTable) -> None:
    campaign = session.campaign
    if not campaign.is_placed:
        session.said.emit(TableThrow(Roller.fresh(), campaign.encounter_tables).result_of(table))
        return
    event = encounters.rolled_on(campaign, table, f"free:{new_id()}")
    session.edit("Roll an encounter", play.act(campaign, lambda state, world: acted(world, state, event)))


def _roll_dice(session: Session, text: str) -> None:
    try:
        dice = DiceSum.parse(text)
    except ValueError as problem:
        raise Refusal(f"The roll {problem}.") from None
    if dice is None:
        raise Refusal("Type dice such as d20, 2d6 + 3 or d%.")
    throw = Throw(Roller.fresh())
    throw.signed(dice)
    session.said.emit(throw.working)


def _free_roll(session: Session, form: Form) -> Callable[[], None]:
    tables = session.campaign.encounter_tables
    options: dict[EncounterTable | None, str] = {table: table.name for table in tables}
    what, dice = Dropdown(options | {None: "Plain dice"}, next(iter(tables), None)), text_field("d20")
    if tables:
        form.add("Roll on", what)
    form.add("Dice", dice)
    form.setRowVisible(dice, not tables)
    what.currentIndexChanged.connect(lambda: form.setRowVisible(dice, what.chosen is None))
    return lambda: _roll_table(session, what.chosen) if what.chosen else _roll_dice(session, dice.text())


def encounter_commands(session: Session, flight: Flight) -> Iterator[Command]:
    def has_tables() -> object:
        return session.campaign.encounter_tables

    def is_waiting() -> object:
        return not flight.playing and encounters.held_encounter(session.campaign)

    def free_roll() -> None:
        flight.wants_form.emit("A free roll", partial(_free_roll, session))

    answers = EncounterAnswers(session, flight)
    yield Command("free_roll", "A free roll…", free_roll, "Ctrl+Shift+D", "dice-d20-outline")
    for id, text, run in (
        ("keep", "Keep the encounter secret", answers.keep),
        ("show", "Show the encounter", answers.show),
        ("reroll", "Reroll the encounter", answers.reroll),
        ("pick", "Pick another encounter…", answers.pick),
        ("skip", "Skip the encounter", answers.skip),
    ):
        yield Command(f"{id}_encounter", text, run, enabled=is_waiting, visible=has_tables)
