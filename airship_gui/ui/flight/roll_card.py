"""A roll that is waiting: who rolls, against what, and three ways to settle it, all from the keyboard."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QMenu, QPushButton

from airship_gui.campaign.campaign import GROUP_OF, Campaign
from airship_gui.campaign.playing import play
from airship_gui.errors import Refusal
from airship_gui.planning.plan_warnings import place_name
from airship_gui.rules.dice import Edge, Roller, net_edge
from airship_gui.ui.flight.flight import Flight
from airship_gui.ui.kit.checks import check_fields
from airship_gui.ui.kit.explain import explain_at
from airship_gui.ui.kit.fields import whole_field
from airship_gui.ui.kit.widgets import ENTER_KEYS, ElidedLabel, button, column, icon_button, label, row, tip
from airship_gui.ui.session.session import Session
from airship_gui.voyage import answers
from airship_gui.voyage.events import Result, Rolled
from airship_gui.voyage.phrases import ROLL_NAMES, chances_text, result_text, roll_formula
from airship_gui.voyage.prompts import Roll
from airship_gui.voyage.wording import dice_text, roll_rules

_RUBBING_OUT = Qt.Key.Key_Backspace, Qt.Key.Key_Delete
_AWAY = "Type the die · Space comes back here"


def _typed(event: QKeyEvent) -> str:
    """Nothing for a shifted letter, since those are the GM's actions."""
    text = event.text().lower()
    return "" if text.isalpha() and event.modifiers() & Qt.KeyboardModifier.ShiftModifier else text


class _DieField(QLineEdit):
    """Takes digits and the card's letters, and leaves every other key to the window's shortcuts."""

    focused = Signal(bool)

    def __init__(self, letters: dict[str, Callable[[], object]]) -> None:
        super().__init__()
        self._letters = letters

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            key = _typed(event)
            # One Backspace too many must not delete whatever is selected on the map.
            if key in self._letters or (key and key in "0123456789+-,") or event.key() in _RUBBING_OUT:
                event.accept()
                return True
            if not self.text() or event.text().isalpha():
                return False
        if isinstance(event, QFocusEvent):
            self.focused.emit(self.hasFocus())
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        run = self._letters.get(_typed(event))
        if event.isAutoRepeat() and (run or event.key() in ENTER_KEYS):
            # A key held a moment too long would settle the next roll as well.
            return
        if run:
            run()
        else:
            super().keyPressEvent(event)


class RollCard(QFrame):
    def __init__(self, session: Session, flight: Flight, roll: Roll) -> None:
        super().__init__()
        self.setProperty("look", "prompt")
        self._session, self._flight, self._roll, campaign = session, flight, roll, session.campaign
        self._shown: tuple[Rolled, Roller] | None = None
        self.advantage = self._toggle("Adv", "Advantage (A)")
        self.disadvantage = self._toggle("Dis", "Disadvantage (D)")
        self.is_total = self._toggle("Total", "The number is the total, modifiers included (T)")
        self.bonus = whole_field(0, -99, 99)
        self.bonus.setAccessibleName("Bonus")
        self.bonus.setToolTip("A bonus or penalty for this roll (B)")
        self.bonus.setPrefix("bonus ")
        rulings = answers.rulings(roll)
        letters: dict[str, Callable[[], object]] = {"t": self.is_total.click}
        if roll.is_check:
            letters |= {"a": self.advantage.click, "d": self.disadvantage.click, "b": self._go_to_bonus}
        if rulings and roll.kind != "hazard":
            letters |= {"p": lambda: self._rule(rulings[0]), "x": lambda: self._rule(rulings[min(1, len(rulings) - 1)])}
        self.die = _DieField(letters)
        self.die.setAccessibleName("Your die")
        self.go, self.rule_it = button("Roll", self._submit, primary=True), button("Rule it ", lambda: None)
        self.go.setMinimumWidth(66)
        menu = QMenu(self)
        for result in rulings:
            menu.addAction(result_text(roll.kind, result).capitalize(), partial(self._rule, result))
        self.rule_it.setMenu(menu)
        self.rule_it.setStyleSheet("padding-right: 16px")
        name = f"{roll.cause.capitalize()} damage" if roll.cause in ("lightning", "vortex") else ROLL_NAMES[roll.kind]
        self._title = f"{name} · {place_name(campaign.world, campaign.state.hex)}"
        self.chance, self.problem = label(look="muted", wrap=True), label(look="bad", wrap=True)
        lines = [
            f"{roll.who + ' rolls' if roll.who else 'Roll'} {roll_formula(roll)}",
            *(f"{dc.name}: {dc}" for dc in roll.dcs),
        ]
        keys = ("Enter rolls, then applies" if roll.kind == "damage" else "Enter rolls") + " · P passes · X fails" * (
            "p" in letters
        )
        self.keys = ElidedLabel("muted")
        self.keys.setText(_AWAY)
        self.die.focused.connect(lambda focused: self.keys.setText(keys if focused else _AWAY))
        self.setLayout(
            column(
                row(
                    label(self._title, "strong", wrap=True),
                    icon_button("help-circle-outline", "The rule behind this roll", self._explain),
                ),
                label("\n".join(lines), wrap=True),
                self.chance,
                row(self.die, self.go, self.rule_it, spacing=4),
                row(self.advantage, self.disadvantage, self.is_total, self.bonus, 1, spacing=4),
                self.problem,
                self.keys,
                spacing=5,
                margin=10,
            )
        )
        for check_only in (self.advantage, self.disadvantage, self.bonus):
            check_only.setVisible(roll.is_check)
        self.is_total.setVisible(roll.is_check or roll.kind == "damage" or bool(roll.dice.plus))
        self.rule_it.setVisible(bool(rulings))
        self.setFocusProxy(self.die)
        self.die.returnPressed.connect(self._submit)
        self.die.textChanged.connect(self._update)
        self.bonus.valueChanged.connect(self._update)
        self.bonus.editingFinished.connect(lambda: self.bonus.hasFocus() and self.die.setFocus())
        self._update()
        if roll.kind == "damage" and GROUP_OF[roll.kind] not in campaign.table.asks:
            self._submit()

    def _toggle(self, text: str, about: str) -> QPushButton:
        toggle = button(text, lambda: self._update())
        toggle.setCheckable(True)
        toggle.setToolTip(tip(about))
        toggle.setAccessibleName(about)
        toggle.setStyleSheet("padding: 4px 8px")
        return toggle

    def _go_to_bonus(self) -> None:
        self.bonus.setFocus()
        self.bonus.selectAll()

    @property
    def _edge(self) -> Edge | None:
        return net_edge(self.advantage.isChecked(), self.disadvantage.isChecked())

    def _update(self) -> None:
        roll, dice = self._roll, self._roll.dice._replace(plus=0)
        self.die.setPlaceholderText(
            "the total" if self.is_total.isChecked() else f"your {'two d20' if self._edge else dice}"
        )
        self.go.setText("Apply" if self.die.text().strip() else "Roll")
        chance = chances_text(roll, self._edge, self.bonus.value())
        if self._shown:
            lethal = " That wrecks the ship." * (self._shown[0].result == "wrecked")
            chance = f"{dice_text(self._shown[0])}.{lethal} Change it if you like."
        self.chance.setText(chance)
        self.chance.setVisible(bool(chance))
        self.problem.hide()

    def _explain(self) -> None:
        explain_at(
            self,
            self._session.campaign.rules.book,
            self._title,
            self._roll.dcs,
            roll_rules(self._roll.kind, self._roll.cause),
        )

    def _answer(self, rolled: Rolled, dice: Roller | None = None) -> None:
        def change(campaign: Campaign) -> Campaign:
            return play.answer(campaign, rolled, dice)

        self._flight.respond(ROLL_NAMES[self._roll.kind], change)

    def _rule(self, result: Result) -> None:
        self._answer(answers.ruled(self._roll, result))

    def _submit(self) -> None:
        text, roll, shown = self.die.text().strip(), self._roll, self._shown
        try:
            check_fields(self)
            if not text:
                rolled = play.app_roll(self._session.campaign, self._edge, self.bonus.value())
                self._show_damage(rolled) if roll.kind == "damage" else self._answer(*rolled)
            elif shown and self.is_total.isChecked() and text == str(shown[0].total):
                self._answer(*shown)
            elif self.is_total.isChecked():
                self._answer(answers.typed_total(roll, text), shown[1] if shown else None)
            else:
                self._answer(answers.typed_dice(roll, text, self._edge, self.bonus.value()))
        except Refusal as refusal:
            self.problem.setText(str(refusal))
            self.problem.show()
            self.die.selectAll()

    def _show_damage(self, rolled: tuple[Rolled, Roller]) -> None:
        """Damage waits in the field, where it can be edited before it lands."""
        self._shown = rolled
        self.is_total.setChecked(True)
        self.die.setText(str(rolled[0].total))
        self.die.selectAll()
