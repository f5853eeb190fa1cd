"""Input fields that give typed values, and a form that names them."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, QObject, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QIcon, QKeyEvent, QValidator
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QButtonGroup,
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QFormLayout,
    QGridLayout,
    QLineEdit,
    QSizePolicy,
    QSpinBox,
    QToolButton,
    QWidget,
)

from airship_gui.ui.kit.widgets import label, literal, row
from airship_gui.values import MOST_AMOUNT, MOST_HOURS, Exact, exact, ratio
from airship_gui.voyage.phrases import day_of, title_of

T = TypeVar("T")
W = TypeVar("W", bound=QWidget)


class _Manners(QObject):
    """The wheel scrolls the page past a field that is not being edited, and a first click selects the number."""

    def __init__(self, field: QAbstractSpinBox | QComboBox) -> None:
        super().__init__(field)
        field.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        field.installEventFilter(self)

    def eventFilter(self, field: QObject, event: QEvent) -> bool:
        # A list keeps the keyboard after a pick, so its focus says nothing of what the wheel is meant for.
        is_editing = isinstance(field, QAbstractSpinBox) and field.hasFocus()
        if event.type() == QEvent.Type.Wheel and not is_editing:
            event.ignore()
            return True
        clicked = isinstance(event, QFocusEvent) and event.reason() == Qt.FocusReason.MouseFocusReason
        if clicked and is_editing and isinstance(field, QAbstractSpinBox):
            QTimer.singleShot(0, field, field.selectAll)
        return False


def _prepare_number(field: QAbstractSpinBox) -> None:
    _Manners(field)
    field.setMinimumWidth(62)
    # Otherwise "120", rubbed out digit by digit, would come back as 1.
    field.setCorrectionMode(QAbstractSpinBox.CorrectionMode.CorrectToNearestValue)


def commit_typing(within: QWidget) -> None:
    """A click on a button leaves the keyboard in a field, which has then not yet read what was typed."""
    if isinstance(field := within.focusWidget(), QAbstractSpinBox):
        field.interpretText()


def titled(keys: Iterable[T]) -> dict[T, str]:
    return {key: title_of(str(key)) for key in keys}


def text_field(text: str = "", placeholder: str = "") -> QLineEdit:
    field = QLineEdit(text)
    field.setMaxLength(200)
    field.setPlaceholderText(placeholder)
    return field


def whole_field(value: int, least: int = 0, most: int = MOST_AMOUNT, suffix: str = "") -> QSpinBox:
    field = QSpinBox()
    field.setRange(min(least, value), max(most, value))
    field.setValue(value)
    field.setSuffix(suffix and f" {suffix}")
    _prepare_number(field)
    return field


def check_field(text: str, checked: bool = False, toggled: Callable[[bool], object] | None = None) -> QCheckBox:
    """`toggled` hears only the user's own clicks."""
    field = QCheckBox(literal(text))
    field.setChecked(checked)
    field.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if toggled:
        field.clicked.connect(lambda: toggled(field.isChecked()))
    return field


class AmountField(QDoubleSpinBox):
    """An exact number. One that the user leaves alone comes back as it was, a third included."""

    def __init__(self, amount: Exact, least: float = 0, most: float = MOST_AMOUNT, suffix: str = "") -> None:
        super().__init__()
        self.setRange(min(least, float(amount)), max(most, float(amount)))
        self.setSuffix(suffix if suffix in ("", "°") else f" {suffix}")
        _prepare_number(self)
        self.setValue(float(amount))
        self._given, self._shown = amount, self.value()

    def textFromValue(self, value: float) -> str:
        return self.locale().toString(value, "g", 12).replace(self.locale().groupSeparator(), "")

    def valueFromText(self, text: str) -> float:
        # Qt would read "1,5" as 15. A separator of thousands has three digits after it.
        not_thousands = re.escape(self.locale().groupSeparator()) + r"(?=\d\d?(?!\d))"
        return super().valueFromText(re.sub(not_thousands, self.locale().decimalPoint(), text))

    @property
    def amount(self) -> Exact:
        return self._given if self.value() == self._shown else exact(self.value())


class OptionalField(AmountField):
    """An exact number or, when it is left empty or stepped below its least, none."""

    def __init__(
        self,
        amount: Exact | None,
        unset: str,
        least: float = 0,
        most: float = MOST_AMOUNT,
        suffix: str = "",
        whole: bool = False,
    ) -> None:
        self._least = least if amount is None else min(least, float(amount))
        super().__init__(exact(self._least - 1) if amount is None else amount, self._least - 1, most, suffix)
        self.setSpecialValueText(unset)
        self.setDecimals(0 if whole else 2)

    def stepBy(self, steps: int) -> None:
        if self.optional is None and steps > 0:
            self.setValue(max(self._least, 0))
        else:
            super().stepBy(steps)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # The words that stand for none are replaced or rubbed out whole, wherever the cursor is.
        if self.text() == self.specialValueText() and event.text():
            self.selectAll()
        super().keyPressEvent(event)

    def _is_blank(self, text: str) -> bool:
        return not text.removesuffix(self.suffix()).strip()

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        return (
            (QValidator.State.Acceptable, text, position) if self._is_blank(text) else super().validate(text, position)
        )

    def valueFromText(self, text: str) -> float:
        return self.minimum() if self._is_blank(text) else super().valueFromText(text)

    @property
    def optional(self) -> Exact | None:
        return None if self.value() < self._least else self.amount

    @property
    def whole(self) -> int | None:
        return None if self.optional is None else int(self.optional)


class Dropdown(QComboBox, Generic[T]):
    def __init__(self, options: Mapping[T, str], chosen: T | None = None) -> None:
        super().__init__()
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(6)
        self.setMaxVisibleItems(16)
        _Manners(self)
        self._values: list[T] = []
        self.offer(options, chosen)

    def offer(self, options: Mapping[T, str], chosen: T | None = None) -> None:
        if list(options) != self._values or [*options.values()] != [self.itemText(at) for at in range(self.count())]:
            self._values = list(options)
            self.clear()
            self.addItems(list(options.values()))
        self.choose(chosen)

    def choose(self, value: T | None) -> None:
        self.setCurrentIndex(next((at for at, each in enumerate(self._values) if each == value), 0))

    @property
    def chosen(self) -> T:
        return self._values[self.currentIndex()]

    def on_pick(self, picked: Callable[[T], object]) -> "Dropdown[T]":
        """Hears only the user's own picks."""
        self.activated.connect(lambda: picked(self.chosen))
        return self


class Tiles(QWidget, Generic[T]):
    """A grid of buttons with icons, one of them chosen."""

    picked = Signal()

    def __init__(self, options: Mapping[T, tuple[str, QIcon]], columns: int, icon_size: int = 22) -> None:
        super().__init__()
        self.buttons: dict[T, QToolButton] = {}
        grid, group = QGridLayout(self), QButtonGroup(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(4)
        for at, (value, (text, picture)) in enumerate(options.items()):
            tile = self.buttons[value] = QToolButton()
            tile.setProperty("look", "tile")
            tile.setText(text)
            tile.setIcon(picture)
            tile.setIconSize(QSize(icon_size, icon_size))
            tile.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
            tile.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            tile.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            tile.setCheckable(True)
            tile.setChecked(at == 0)
            group.addButton(tile)
            grid.addWidget(tile, *divmod(at, columns))
        group.buttonClicked.connect(self.picked)

    @property
    def chosen(self) -> T:
        return next(value for value, tile in self.buttons.items() if tile.isChecked())

    def choose(self, value: T) -> None:
        self.buttons[value].setChecked(True)


class ClockField(QWidget):
    """A day, an hour and a minute of the campaign clock."""

    def __init__(self, clock: Exact) -> None:
        super().__init__()
        hour, minute = divmod(int(clock) % 1440, 60)
        self.day = whole_field(day_of(clock), 1, MOST_HOURS // 24)
        self.hour, self.minute = whole_field(hour, 0, 23, "h"), whole_field(minute, 0, 59, "min")
        self.day.setPrefix("Day ")
        for field, name in ((self.day, "Day"), (self.hour, "Hour"), (self.minute, "Minute")):
            field.setAccessibleName(name)
        self.setLayout(row(self.day, self.hour, self.minute, spacing=4))
        self._given = clock

    @property
    def clock(self) -> Exact:
        typed = (self.day.value() - 1) * 1440 + self.hour.value() * 60 + self.minute.value()
        return self._given if typed == int(self._given) else typed

    @property
    def hours(self) -> Exact:
        return ratio(self.clock, 60)


class Form(QFormLayout):
    def __init__(self) -> None:
        super().__init__()
        self.setContentsMargins(0, 0, 0, 0)
        self.setHorizontalSpacing(10)
        self.setVerticalSpacing(6)
        self.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)

    def add(self, name: str, field: W) -> W:
        """Gives the field back, with `name` as its label and its accessible name."""
        if name:
            field.setAccessibleName(name)
            self.addRow(label(name), field)
        else:
            self.addRow(field)
        return field

    def add_several(self, title: str, fields: Mapping[str, QWidget]) -> None:
        """Side by side, under their accessible names."""
        line = row()
        for name, field in fields.items():
            field.setAccessibleName(name)
            field.setMinimumWidth(62)
            line.addWidget(field, 1)
        self.addRow(label(title), line)
