"""Cards that offer a few buttons: the engine's choices, a warning, and the result of a voyage."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import takewhile

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QWidget

from airship_gui.campaign.archive import keep_result
from airship_gui.campaign.playing import play
from airship_gui.text.choices import OPTIONS, choice_text
from airship_gui.text.log import word
from airship_gui.text.quantities import duration_text, joined
from airship_gui.ui.flight.flight import Flight
from airship_gui.ui.kit.widgets import ENTER_KEYS, box, button, column, label, scrolled, tip
from airship_gui.ui.session.commands import Commands
from airship_gui.ui.session.session import Session
from airship_gui.values import number_text
from airship_gui.voyage.events import Reason
from airship_gui.voyage.log import LogLine, Voyage
from airship_gui.voyage.prompts import Choice, ChoiceKind

# The GM's actions that might help with a choice, and with its reason.
_HELPS: dict[ChoiceKind, tuple[str, ...]] = {
    "blown": ("turn_back", "land_here"),
    "landed": ("refuel", "repair", "mend", "wait"),
}
_CURES: dict[Reason | None, tuple[str, ...]] = {
    "too_slow": ("fix_overload", "cargo", "boost", "de_ice"),
    "stall": ("boost", "cargo", "de_ice", "engine", "open_ground"),
    "no_fuel": ("refuel", "open_ground"),
    "adrift": ("refuel", "land_here"),
    "no_pilot": ("edit_ship",),
    "pilots_down": ("damage",),
    "broken": ("repair",),
    "hull": ("mend", "days_pass"),
    "no_headway": ("turn_back", "land_here", "boost"),
    "no_landing": ("open_ground", "replot", "turn_back"),
    "no_takeoff": ("open_ground",),
}
_MOST_UNSCROLLED, _SCROLLED_PX = 240, 124


class DecisionCard(QFrame):
    """Enter takes the first option, and a digit any of them."""

    def __init__(
        self, title: str, text: str, options: Mapping[str, Callable[[], object]], helps: Sequence[QAction] = ()
    ) -> None:
        super().__init__()
        self.setProperty("look", "prompt")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(title)
        self.title, self.text = label(title, "strong", wrap=True), label(text, wrap=True)
        offered = {**options, **{action.iconText(): action.trigger for action in helps}}
        self.buttons = {name: button(name, run, primary=not at) for at, (name, run) in enumerate(offered.items())}
        grid = QGridLayout()
        grid.setSpacing(4)
        for at, each in enumerate(self.buttons.values()):
            each.setToolTip(tip(f"Key {at + 1}" if at else "Key 1, or Enter"))
            grid.addWidget(each, *divmod(at, 2))
        count = len(offered)
        keys = f"Press 1 {'or' if count == 2 else 'to'} {count} · Enter takes the first" if count > 1 else "Press Enter"
        words: list[QWidget] = [self.title, self.text]
        if len(title + text) > _MOST_UNSCROLLED:
            words = [scrolled(box(column(*words, spacing=6)))]
            words[0].setFixedHeight(_SCROLLED_PX)
        self.lines = column(*words, grid, label(keys, "muted"), spacing=6, margin=10)
        self.setLayout(self.lines)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        at = 0 if event.key() in ENTER_KEYS else event.key() - Qt.Key.Key_1
        if 0 <= at < len(self.buttons) and not event.isAutoRepeat():
            list(self.buttons.values())[at].click()
        else:
            super().keyPressEvent(event)


def choice_card(session: Session, flight: Flight, commands: Commands, choice: Choice) -> DecisionCard:
    title, text = choice_text(choice, state := session.campaign.state, session.campaign.world)
    options = {
        OPTIONS[option]: partial(flight.respond, OPTIONS[option], partial(play.choose, option=option))
        for option in choice.options
    }
    if night := next((option for option in ("camp", "wait_for_dawn") if option in choice.options), None):
        stay = partial(play.choose, option=night)
        options["Watch by watch"] = partial(flight.respond, OPTIONS[night], stay, goes_on=False)
    commands.refresh()
    helps = _HELPS.get(choice.kind, ()) + _CURES.get(choice.reason, ())
    if choice.reason == "pilots_down" and not state.aloft:
        helps += ("wait",)
    useful = [commands[id] for id in helps if commands[id].isEnabled() and not (id == "engine" and state.engine_on)]
    return DecisionCard(title, text, options, useful)


def warning_card(session: Session, flight: Flight, line: LogLine) -> DecisionCard:
    wording = word(line, session.campaign.map, session.campaign.book)
    # Who has gone down, and who takes over, follow the harm in the log.
    log = voyage.log if (voyage := session.campaign.voyage) else ()
    later = takewhile(lambda each: each is not line, reversed(log))
    news = [each for each in later if each.event.kind in ("down", "pilot", "caster")]
    titles = (word(each, session.campaign.map, session.campaign.book).title for each in reversed(news))
    return DecisionCard(wording.title, joined(wording.detail, *titles, by="\n"), {"Fly on": flight.fly})


def result_card(session: Session, flight: Flight, commands: Commands, voyage: Voyage) -> DecisionCard:
    wording, state = word(voyage.log[-1], session.campaign.map, session.campaign.book), voyage.state
    totals = f"{duration_text(state.elapsed)} · {number_text(state.fuel_used)} oz · {voyage.hull_damage:,} damage"
    options = {
        "Keep the result": lambda: session.attempt("Keep the result", keep_result),
        "Fly again": flight.fly_again,
    }
    commands.refresh()
    ways_on = [commands[id] for id in ("mend", "days_pass") if commands[id].isEnabled() and state.outcome != "arrived"]
    card = DecisionCard(wording.title, f"{wording.detail}.\n{totals}", options, ways_on)
    card.buttons["Fly again"].setToolTip("Reset the voyage and fly it again with new dice (key 2)")
    return card
