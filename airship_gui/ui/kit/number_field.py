"""A field for a number. Qt's own drop each key that does not fit, which turns 3d10 into 310; this keeps them all."""

import re
from fractions import Fraction

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractSpinBox

from airship_gui.rules.dice_sums import DiceSum
from airship_gui.ui.kit.checks import Checked, mark
from airship_gui.ui.kit.widgets import label, row
from airship_gui.values import Exact, exact, number_text

_ARROWS_AND_PADDING_PX = 36
_MOST_QUOTED = 24


def _read_number(text: str, point: str) -> Exact | None:
    """1,250 has a separator of thousands and 1,5 a decimal comma. Where `point` is a comma, it is the other way."""
    text, thousands = text.replace("−", "-"), "." if point == "," else ","
    if re.fullmatch(rf"[-+]?[1-9][0-9]{{0,2}}([{thousands}][0-9]{{3}})+([{point}][0-9]*)?", text):
        text = text.replace(thousands, "")
    if re.fullmatch(r"[-+]?([0-9]{1,30}([.,][0-9]{0,9}|/[1-9][0-9]{0,5})?|[.,][0-9]{1,9})", text):
        return exact(Fraction(text.replace(",", ".")))
    return None


class NumberField(QAbstractSpinBox, Checked):
    """While its text is dice or has a `problem`, the number stays what it was before the typing began.

    `changed` follows the text, and `valueChanged` the number.
    """

    changed = Signal()
    valueChanged = Signal(object)

    def __init__(
        self, number: Exact | None, least: float, most: float, suffix: str, whole: bool, dice: bool, unset: str = ""
    ) -> None:
        super().__init__()
        given = () if number is None else (number,)
        self._least, self._most = min([exact(least), *given]), max([exact(most), *given])
        self._whole, self._takes_dice, self._unset = whole, dice, unset
        self._step: Exact = 1
        self._number = self._settled = number
        self._shown = ""
        self._prefix, self._suffix = label(look="muted"), label(suffix, "muted")
        self.lineEdit().setLayout(row(self._prefix, 1, self._suffix, spacing=0))
        self.lineEdit().setPlaceholderText(unset)
        self.lineEdit().textEdited.connect(self._edited)
        self.editingFinished.connect(self._finish)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setInputMethodHints(Qt.InputMethodHint.ImhPreferNumbers)
        self.setMinimumWidth(62)
        if dice:
            self.setToolTip("A number, or dice such as 2d6+3")
        self.setValue(number)

    def setValue(self, number: float | Exact | None) -> None:
        self._settled = None if number is None else exact(number)
        self._given, self._shown = self._settled, self._text_of(self._settled)
        if self.text() != self._shown:
            self.lineEdit().setText(self._shown)
        self._dress()
        self._take(self._settled)
        self.changed.emit()

    def setPrefix(self, prefix: str) -> None:
        self._prefix.setText(prefix)
        self._dress()

    def setSingleStep(self, step: float) -> None:
        self._step = exact(step)

    def setMaximum(self, most: float) -> None:
        self._most = exact(most)

    def _text_of(self, number: Exact | None) -> str:
        if number is None:
            return ""
        places = 4 if (number * 10_000).denominator == 1 else 2
        return f"{float(number):.{places}f}".rstrip("0").rstrip(".").replace(".", self._point)

    @property
    def _point(self) -> str:
        return "," if self.locale().decimalPoint() == "," else "."

    def _read(self) -> Exact | DiceSum | None:
        # A number that is left alone comes back as it was, a third included.
        if self.text() == self._shown:
            return self._given
        text = self.text().strip().removesuffix(self._suffix.text()).strip()
        if not text and self._unset:
            return None
        number = _read_number(text, self._point)
        if number is None:
            return self._read_dice(text)
        if self._whole and number != int(number):
            raise ValueError(f"should be a whole number, not {text}")
        if not self._least <= number <= self._most:
            raise ValueError(f"should be {self._range}, not {text}")
        return number

    def _read_dice(self, text: str) -> DiceSum:
        dice = DiceSum.parse(text)
        if dice is None or not self._takes_dice:
            wanted = "a whole number" if self._whole else "a number"
            if self._takes_dice:
                wanted += " or dice such as 2d6+3"
            quoted = text if len(text) <= _MOST_QUOTED else f"{text[:_MOST_QUOTED]}…"
            found = "dice" if dice else f"“{' '.join(quoted.split())}”" if text else "empty"
            raise ValueError(f"should be {wanted}, not {found}")
        # An amount's dice may come to nothing, as d4−1 does.
        too_low = dice.least < self._least if self._least < 0 else dice.most < self._least
        if too_low or dice.most > self._most:
            reach = number_text(dice.least if too_low else dice.most)
            raise ValueError(f"should be {self._range}, and {dice} can come to {reach}")
        return dice

    @property
    def _range(self) -> str:
        return f"from {number_text(self._least)} to {number_text(self._most)}"

    @property
    def problem(self) -> str:
        try:
            self._read()
        except ValueError as problem:
            return str(problem)
        return ""

    @property
    def dice(self) -> DiceSum | None:
        read = None if self.problem else self._read()
        return read if isinstance(read, DiceSum) else None

    @property
    def amount(self) -> Exact:
        return self._number or 0

    @property
    def typed(self) -> Exact | DiceSum:
        """What to give to a `Throw`."""
        return self.dice or self.amount

    def _standing(self) -> Exact | None:
        read = self._settled if self.problem else self._read()
        return self._settled if isinstance(read, DiceSum) else read

    def _take(self, number: Exact | None) -> None:
        if number != self._number:
            self._number = number
            self.valueChanged.emit(number)

    def _edited(self) -> None:
        self._dress()
        if self.keyboardTracking():
            self._take(self._standing())
        self.changed.emit()

    def _finish(self) -> None:
        mark(self, bool(self.problem))
        self._settled = self._standing()
        self._take(self._settled)

    def _dress(self) -> None:
        """The prefix and the unit stand beside the text, where no key can get among them."""
        mark(self, False)
        self._suffix.setVisible(bool(self.text()) or not self._unset)
        left, right = (
            self.fontMetrics().horizontalAdvance(each.text()) if each.isVisibleTo(self) else 0
            for each in (self._prefix, self._suffix)
        )
        self.lineEdit().setTextMargins(left, 0, right, 0)

    def stepEnabled(self) -> QAbstractSpinBox.StepEnabledFlag:
        return QAbstractSpinBox.StepEnabledFlag.StepUpEnabled | QAbstractSpinBox.StepEnabledFlag.StepDownEnabled

    def stepBy(self, steps: int) -> None:
        """Up from none is the least or zero, and down from the least is none, where the field may be empty."""
        if self.problem or self.dice:
            return
        number = self._standing()
        if number is None:
            number = max(self._least, 0) if steps > 0 else None
        elif self._unset and steps < 0 and number == self._least:
            number = None
        elif self.wrapping():
            number = self._least + (number + steps * self._step - self._least) % (self._most - self._least)
        else:
            number = min(max(number + steps * self._step, self._least), self._most)
        self.setValue(number)
        self.selectAll()

    def sizeHint(self) -> QSize:
        number = max(self._text_of(self._least), self._text_of(self._most), key=len)
        widest = self._prefix.text() + number + self._suffix.text(), self._unset
        width = max(map(self.fontMetrics().horizontalAdvance, widest)) + _ARROWS_AND_PADDING_PX
        return QSize(width, super().sizeHint().height())

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() == Qt.FocusReason.MouseFocusReason:
            QTimer.singleShot(0, self, self.selectAll)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """The wheel scrolls the page past a field that is not being edited."""
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()
