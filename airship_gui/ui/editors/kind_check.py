"""The fields of a weather's check: what is rolled, how often, and what a pass and a fail do."""

from typing import Literal, TypeAlias

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from airship_gui.errors import Refusal
from airship_gui.rules.dice import Dice
from airship_gui.rules.weather_kinds import MOST_NAME, Effect, Skill, WeatherCheck
from airship_gui.ui.kit.fields import Dropdown, Form, TextField, text_field, whole_field
from airship_gui.ui.kit.widgets import box, label, row

_Roll: TypeAlias = Skill | Literal["die"] | None
_ROLLS: dict[_Roll, str] = {None: "None", "piloting": "Piloting", "arcana": "Arcana", "die": "A plain die"}
_USUAL_DC, _USUAL_DIE = 12, Dice(1, 6)


class DiceField(TextField):
    """With `unset` it may be left empty, and then shows that."""

    def __init__(self, unset: str = "") -> None:
        super().__init__("", 40)
        self.setPlaceholderText(unset)

    @property
    def problem(self) -> str:
        if self.text().strip() or not self.placeholderText():
            try:
                Dice.parse(self.text())
            except ValueError as problem:
                return str(problem)
        return ""

    @property
    def dice(self) -> Dice | None:
        return Dice.parse(self.text()) if self.text().strip() and not self.problem else None


class EffectFields:
    def __init__(self, result: str) -> None:
        self.damage, self.speed = DiceField("None"), whole_field(100, 0, 1000, "%")
        self.ice = Dropdown[Literal["add", "clear"] | None]({None: "No change", "add": "One more", "clear": "All goes"})
        self.damage.setToolTip("Dice such as 2d6. They hit the ship and each person aboard.")
        self.speed.setToolTip("The share of its speed that the ship keeps until the next reading.")
        self.named: dict[str, QWidget] = {"Damage": self.damage, "Speed": self.speed, "Ice": self.ice}
        for name, field in self.named.items():
            field.setAccessibleName(f"{name} on a {result}")

    @property
    def effect(self) -> Effect:
        return Effect(self.damage.dice, self.speed.value(), self.ice.chosen)

    def show_effect(self, effect: Effect) -> None:
        self.damage.setText(str(effect.damage or ""))
        self.speed.setValue(effect.speed_percent)
        self.ice.choose(effect.ice)


class CheckFields(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._form, self._has_ef = Form(), False
        self.roll = Dropdown(_ROLLS)
        self.every = Dropdown[Literal["hex", "hour"]]({"hex": "On entering a hex", "hour": "Each hex and hour"})
        self._form.add_several("Roll", {"Check": self.roll, "How often": self.every})
        self.dc = self._form.add("DC", whole_field(_USUAL_DC, 0, 100))
        self.dc_per_ef = self._form.add("Each EF", whole_field(0, 0, 100, "more to the DC"))
        self.die, self.fails_on = DiceField(), whole_field(1, 0, 10_000, "or under")
        self.fails_on.setPrefix("Fails on ")
        self.die.setAccessibleName("Die")
        self.fails_on.setAccessibleName("Fails on")
        self._dice = self._form.add("Die", box(row(self.die, self.fails_on)))
        self._dice.setAccessibleName("")
        self.name = self._form.add("Called", text_field("", "After the weather", MOST_NAME))
        self.passed, self.failed = EffectFields("pass"), EffectFields("fail")
        self._effects = self._form.add("", box(self._effects_grid()))
        self.setLayout(self._form)
        for each in (self.roll, self.every, self.passed.ice, self.failed.ice):
            each.activated.connect(self.changed)
        for number in (self.dc, self.dc_per_ef, self.fails_on, self.passed.speed, self.failed.speed):
            number.valueChanged.connect(self.changed)
        for text in (self.die, self.passed.damage, self.failed.damage):
            text.textEdited.connect(self.changed)
        self.roll.activated.connect(self._show_needed)

    def _effects_grid(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setContentsMargins(0, 4, 0, 0)
        grid.setVerticalSpacing(4)
        for at, heading in enumerate(self.passed.named, 1):
            grid.addWidget(label(heading, "muted"), 0, at)
            grid.setColumnStretch(at, 1)
        for line, (title, fields) in enumerate((("Pass", self.passed), ("Fail", self.failed)), 1):
            for at, field in enumerate((label(title), *fields.named.values())):
                grid.addWidget(field, line, at)
        return grid

    def _show_needed(self) -> None:
        roll = self.roll.chosen
        is_skill = roll not in (None, "die")
        self.every.setEnabled(roll is not None)
        for field, needed in (
            (self.dc, is_skill),
            (self.dc_per_ef, is_skill and self._has_ef),
            (self._dice, roll == "die"),
            (self.name, roll is not None),
            (self._effects, roll is not None),
        ):
            self._form.setRowVisible(field, needed)

    def follow_ef(self, has_ef: bool) -> None:
        self._has_ef = has_ef
        self._show_needed()

    def show_check(self, given: WeatherCheck | None) -> None:
        check = given or WeatherCheck(die=_USUAL_DIE, fails_on=1)
        self.roll.choose((given.skill or "die") if given else None)
        self.every.choose(check.every)
        self.name.setText(check.name)
        self.dc.setValue(_USUAL_DC if check.dc is None else check.dc)
        self.dc_per_ef.setValue(check.dc_per_ef)
        self.die.setText(str(check.die or _USUAL_DIE))
        self.fails_on.setValue(1 if check.fails_on is None else check.fails_on)
        self.passed.show_effect(check.pass_)
        self.failed.show_effect(check.fail)
        self._show_needed()

    @property
    def check(self) -> WeatherCheck | None:
        if (roll := self.roll.chosen) is None:
            return None
        is_die = roll == "die"
        return WeatherCheck(
            every=self.every.chosen,
            name=self.name.text().strip(),
            skill=None if roll == "die" else roll,
            dc=None if is_die else self.dc.value(),
            dc_per_ef=self.dc_per_ef.value() if self._has_ef and not is_die else 0,
            die=(self.die.dice or _USUAL_DIE) if is_die else None,
            fails_on=self.fails_on.value() if is_die else None,
            pass_=self.passed.effect,
            fail=self.failed.effect,
        )

    def refuse_impossible_face(self) -> None:
        if (check := self.check) and check.die and (check.fails_on or 0) > check.die.most:
            raise Refusal(f"{check.die} cannot roll {check.fails_on}. It should fail on {check.die.most} at most.")
