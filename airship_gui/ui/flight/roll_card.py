"""A roll that is waiting: who rolls, against what, and three ways to settle it, all from the keyboard."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QMenu, QPushButton

from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.playing import play
from airship_gui.campaign.table import group_of
from airship_gui.errors import Refusal
from airship_gui.rules.dice import Edge, Roller, net_edge
from airship_gui.rules.dice_sums import DiceSum, Throw
from airship_gui.text.places import place_name
from airship_gui.text.quantities import figure_text
from airship_gui.text.rolls import chances_text, dice_text, result_text, roll_formula, roll_name, roll_rules
from airship_gui.ui.flight.flight import Flight
from airship_gui.ui.kit.checks import check_fields, complaint
from airship_gui.ui.kit.explain import explain_at
from airship_gui.ui.kit.fields import whole_field
from airship_gui.ui.kit.widgets import ENTER_KEYS, ElidedLabel, button, column, icon_button, label, row, tip
from airship_gui.ui.session.session import Session
from airship_gui.voyage import answers
from airship_gui.voyage.events import Result, Rolled
from airship_gui.voyage.prompts import Roll

_AWAY = "Type the die, or click its field"


def _typed(event: QKeyEvent) -> str:
    """Nothing for a shifted letter, since those are the GM's actions."""
    text = event.text().lower()
    return "" if text.isalpha() and event.modifiers() & Qt.KeyboardModifier.ShiftModifier else text


def _damage_dice(text: str) -> DiceSum | None:
    try:
        return DiceSum.parse(text)
    except ValueError as problem:
        raise Refusal(f"Damage {problem}.") from None


class DieField(QLineEdit):
    """Until something is typed in it, it takes digits and the card's letters, and leaves other keys to the window."""

    focused = Signal(bool)

    def __init__(self, letters: dict[str, Callable[[], object]]) -> None:
        super().__init__()
        self._letters = letters

    @property
    def _is_typing(self) -> bool:
        return self.text() != self.selectedText()

    def _letter(self, event: QKeyEvent) -> Callable[[], object] | None:
        # After a digit, the d of 1d4 and the x of 2x3 are text.
        key = _typed(event)
        return None if self._is_typing and key in "dpx" else self._letters.get(key)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            if self._letter(event):
                event.accept()
                return True
            if not self.text() or (event.text().isalpha() and not self._is_typing):
                return False
        if isinstance(event, QFocusEvent):
            self.focused.emit(self.hasFocus())
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        run = self._letter(event)
        if event.isAutoRepeat() and (run or event.key() in ENTER_KEYS):
            # A key held a moment too long would settle the next roll as well.
            return
        if run:
            run()
        else:
            super().keyPressEvent(event)
            if event.key() in ENTER_KEYS:
                # It has settled this roll. Passed on, it would dismiss whatever card comes next.
                event.accept()


class RollCard(QFrame):
    def __init__(self, session: Session, flight: Flight, roll: Roll, about: str = "") -> None:
        super().__init__()
        self.setProperty("look", "prompt")
        self._session, self._flight, self._roll, campaign = session, flight, roll, session.campaign
        self._shown: tuple[Rolled, Roller] | None = None
        self.advantage = self._toggle("Adv", "Advantage (A)")
        self.disadvantage = self._toggle("Dis", "Disadvantage (D)")
        self.is_total = self._toggle("Total", "The number is the total, modifiers included (T)")
        self.bonus = whole_field(0, -99, 99, dice=True)
        self.bonus.setAccessibleName("Bonus")
        self.bonus.setToolTip("A bonus or penalty for this roll, such as 2 or −1d4 (B)")
        self.bonus.setPrefix("bonus ")
        self.bonus.setMinimumWidth(118)
        rulings = answers.rulings(roll)
        letters: dict[str, Callable[[], object]] = {"t": self.is_total.click}
        if roll.is_check:
            letters |= {"a": self.advantage.click, "d": self.disadvantage.click, "b": self._go_to_bonus}
        if rulings and roll.kind != "hazard":
            letters |= {"p": lambda: self._rule(rulings[0]), "x": lambda: self._rule(rulings[min(1, len(rulings) - 1)])}
        self.die = DieField(letters)
        self.die.setAccessibleName("Your die")
        self.go, self.rule_it = button("Roll", self._submit, primary=True), button("Rule it ", lambda: None)
        self.go.setMinimumWidth(66)
        menu = QMenu(self)
        for result in rulings:
            menu.addAction(result_text(roll.kind, result, roll.dcs).capitalize(), partial(self._rule, result))
        self.rule_it.setMenu(menu)
        self.rule_it.setStyleSheet("padding-right: 16px")
        name = self._name = roll_name(roll.kind, roll.weather, campaign.book)
        self._title = f"{name} · {about or place_name(campaign.world, campaign.state.hex)}"
        self.chance, self.problem = label(look="muted", wrap=True), label(look="bad", wrap=True)
        lines = [
            f"{roll.who + ' rolls' if roll.who else 'Roll'} {roll_formula(roll)}",
            *(f"{dc.name}: {figure_text(dc)}" for dc in roll.dcs),
        ]
        keys = "Enter rolls, then applies" if roll.kind == "damage" else "Enter rolls"
        if "p" in letters:
            keys += " · P passes · X fails"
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
        self.bonus.changed.connect(self._update)
        self.bonus.editingFinished.connect(self._leave_bonus)
        self._update()
        if roll.kind == "damage" and group_of(roll.kind) not in campaign.table.asks:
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

    def _leave_bonus(self) -> None:
        if self.bonus.hasFocus() and self.bonus.problem:
            self._complain(complaint(self.bonus))
        elif self.bonus.hasFocus():
            self.die.setFocus()

    def _complain(self, problem: str) -> None:
        self.problem.setText(problem)
        self.problem.show()

    @property
    def _edge(self) -> Edge | None:
        return net_edge(self.advantage.isChecked(), self.disadvantage.isChecked())

    def _update(self) -> None:
        roll, dice = self._roll, self._roll.dice._replace(plus=0)
        self.die.setPlaceholderText(
            "the total" if self.is_total.isChecked() else f"your {'two d20' if self._edge else dice}"
        )
        self.go.setText("Apply" if self.die.text().strip() else "Roll")
        # A total has the bonus in it already.
        self.bonus.setEnabled(not (self.is_total.isChecked() and self.die.text()))
        if self.bonus.dice:
            chance = f"{chances_text(roll, self._edge)}, before the {self.bonus.dice}"
        else:
            chance = chances_text(roll, self._edge, self.bonus.value())
        if self._shown:
            lethal = " That wrecks the ship." if self._shown[0].result == "wrecked" else ""
            chance = f"{dice_text(self._shown[0])}.{lethal} Change it if you like."
        self.chance.setText(chance)
        self.chance.setVisible(bool(chance))
        self.problem.hide()

    def _explain(self) -> None:
        explain_at(
            self,
            self._session.campaign.book,
            self._title,
            self._roll.dcs,
            roll_rules(self._roll.kind, self._roll.weather, self._session.campaign.book),
        )

    def _answer(self, rolled: Rolled, dice: Roller | None = None, working: str = "") -> None:
        if working:
            self._session.said.emit(working)
        self._flight.respond(self._name, lambda campaign: self._settled(campaign, rolled, dice))

    def _settled(self, campaign: Campaign, rolled: Rolled, dice: Roller | None) -> Campaign:
        return play.answer(campaign, rolled, dice)

    @property
    def _dice(self) -> Roller:
        return self._session.campaign.ship_dice

    def _app_roll(self, edge: Edge | None, bonus: int = 0) -> tuple[Rolled, Roller]:
        return play.app_roll(self._session.campaign, edge, bonus)

    def _rule(self, result: Result) -> None:
        self._answer(answers.ruled(self._roll, result))

    def _submit(self) -> None:
        try:
            check_fields(self)
            if text := self.die.text().strip():
                self._take_typed(text)
            else:
                self._let_the_app_roll()
        except Refusal as refusal:
            self._complain(str(refusal))
            self.die.selectAll()

    def _thrown_bonus(self, throw: Throw) -> int:
        return throw.signed(self.bonus.dice) if self.bonus.dice else self.bonus.value()

    def _let_the_app_roll(self) -> None:
        # The bonus falls after the die, so that adding one is no way to reroll.
        throw = Throw(self._app_roll(self._edge)[1])
        rolled, _ = self._app_roll(self._edge, self._thrown_bonus(throw))
        if self._roll.kind == "damage":
            self._show_damage((rolled, throw.roller))
        else:
            self._answer(rolled, throw.roller, throw.working and f"Bonus, {throw.working}")

    def _take_typed(self, text: str) -> None:
        roll, shown, is_total = self._roll, self._shown, self.is_total.isChecked()
        throw = Throw(shown[1] if shown else self._dice)
        if shown and is_total and text == str(shown[0].total):
            self._answer(*shown)
        elif roll.kind == "damage" and (dice := _damage_dice(text)):
            amount = int(throw.amount(dice))
            # Like the faces of real dice, they are still multiplied for a crash unless they are called the total.
            total = amount if is_total else roll.total(amount)
            rolled = answers.typed_total(roll, str(total))._replace(dice=str(dice), by="app")
            self._answer(rolled, throw.roller, f"Damage, {throw.working}")
        elif is_total:
            self._answer(answers.typed_total(roll, text), throw.roller)
        else:
            rolled = answers.typed_dice(roll, text, self._edge, self._thrown_bonus(throw))
            self._answer(rolled, throw.roller, throw.working and f"Bonus, {throw.working}")

    def _show_damage(self, rolled: tuple[Rolled, Roller]) -> None:
        """Damage waits in the field, where it can be edited before it lands."""
        self._shown = rolled
        self.is_total.setChecked(True)
        self.die.setText(str(rolled[0].total))
        self.die.selectAll()
