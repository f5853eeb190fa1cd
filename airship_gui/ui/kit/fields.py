"""Input fields that give typed values, and a form that names them."""

from collections.abc import Callable, Iterable, Mapping
from typing import Generic, TypeVar

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QIcon, QWheelEvent
from PySide6.QtWidgets import (
    QButtonGroup,
    QCheckBox,
    QComboBox,
    QFormLayout,
    QGridLayout,
    QLineEdit,
    QSizePolicy,
    QToolButton,
    QWidget,
)

from airship_gui.text.quantities import title_of
from airship_gui.ui.kit.checks import Checked, mark
from airship_gui.ui.kit.number_field import NumberField
from airship_gui.ui.kit.widgets import label, literal, row
from airship_gui.values import MOST_AMOUNT, Exact

T = TypeVar("T")
W = TypeVar("W", bound=QWidget)


def titled(keys: Iterable[T]) -> dict[T, str]:
    return {key: title_of(str(key)) for key in keys}


class TextField(QLineEdit, Checked):
    """Too long a text is refused, where Qt would cut it short."""

    def __init__(self, text: str, most: int) -> None:
        super().__init__(text)
        self._most, self._visited = most, False
        self.textChanged.connect(lambda: mark(self, bool(self.problem)))

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        # Typing into a dialog that has just opened replaces the name that it offers.
        if not self._visited and event.reason() != Qt.FocusReason.MouseFocusReason:
            self.selectAll()
        self._visited = True

    @property
    def problem(self) -> str:
        length = len(self.text())
        return f"should be at most {self._most:,} characters long, not {length:,}" if length > self._most else ""


def text_field(text: str = "", placeholder: str = "", most: int = 200) -> TextField:
    field = TextField(text, most)
    field.setPlaceholderText(placeholder)
    return field


class WholeField(NumberField):
    def value(self) -> int:
        return int(self.amount)


def whole_field(
    value: int, least: int = 0, most: int = MOST_AMOUNT, suffix: str = "", dice: bool = False
) -> WholeField:
    """With `dice` it takes those too, and is read through `typed`."""
    return WholeField(value, least, most, suffix, whole=True, dice=dice)


def check_field(text: str, checked: bool = False, toggled: Callable[[bool], object] | None = None) -> QCheckBox:
    """`toggled` hears only the user's own clicks."""
    field = QCheckBox(literal(text))
    field.setChecked(checked)
    field.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if toggled:
        field.clicked.connect(lambda: toggled(field.isChecked()))
    return field


class AmountField(NumberField):
    """An exact number."""

    def __init__(
        self, amount: Exact, least: float = 0, most: float = MOST_AMOUNT, suffix: str = "", dice: bool = False
    ) -> None:
        super().__init__(amount, least, most, suffix, whole=False, dice=dice)


class OptionalField(NumberField):
    """An exact number or, when it is left empty or stepped below its least, none. It then shows `unset`."""

    def __init__(
        self,
        amount: Exact | None,
        unset: str,
        least: float = 0,
        most: float = MOST_AMOUNT,
        suffix: str = "",
        whole: bool = False,
        dice: bool = False,
    ) -> None:
        super().__init__(amount, least, most, suffix, whole, dice, unset)

    @property
    def optional(self) -> Exact | None:
        return self._number

    @property
    def whole(self) -> int | None:
        return None if self._number is None else int(self._number)


class Dropdown(QComboBox, Generic[T]):
    def __init__(self, options: Mapping[T, str], chosen: T | None = None) -> None:
        super().__init__()
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(6)
        self.setMaxVisibleItems(16)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._values: list[T] = []
        self.offer(options, chosen)

    def wheelEvent(self, event: QWheelEvent) -> None:
        # A list keeps the keyboard after a pick, so its focus says nothing of what the wheel is meant for.
        event.ignore()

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
        self.grid, self._group = QGridLayout(self), QButtonGroup(self)
        self.grid.setContentsMargins(0, 0, 0, 0)
        self.grid.setSpacing(4)
        for at, (value, (text, picture)) in enumerate(options.items()):
            tile = self.new_tile(value, text, picture)
            tile.setIconSize(QSize(icon_size, icon_size))
            tile.setChecked(at == 0)
            self.grid.addWidget(tile, *divmod(at, columns))
        self._group.buttonClicked.connect(self.picked)

    def new_tile(self, value: T, text: str, picture: QIcon) -> QToolButton:
        """One more choice, for the caller to place."""
        tile = self.buttons[value] = QToolButton()
        tile.setProperty("look", "tile")
        tile.setText(text)
        tile.setIcon(picture)
        tile.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        tile.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        tile.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        tile.setCheckable(True)
        self._group.addButton(tile)
        return tile

    @property
    def chosen(self) -> T:
        return next(value for value, tile in self.buttons.items() if tile.isChecked())

    def choose(self, value: T) -> None:
        self.buttons[value].setChecked(True)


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
