"""A small form in the flight panel, for a GM's action that needs a figure or two."""

from collections.abc import Callable
from typing import TypeAlias

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractSpinBox, QFormLayout, QFrame

from airship_gui.errors import Refusal
from airship_gui.ui.kit.checks import check_fields
from airship_gui.ui.kit.fields import Form
from airship_gui.ui.kit.widgets import ENTER_KEYS, button, column, label, row

# Adds its fields to the form, and gives back what to do with them.
FormBuilder: TypeAlias = Callable[[Form], Callable[[], object]]


class ActionCard(QFrame):
    """Enter applies it and Esc closes it."""

    closed = Signal()

    def __init__(self, title: str, build: FormBuilder) -> None:
        super().__init__()
        self.setProperty("look", "prompt")
        self.setAccessibleName(title)
        self.form = Form()
        self._apply = build(self.form)
        self.problem = label(look="bad", wrap=True)
        self.confirm = button("Apply", self._submit, primary=True)
        buttons = row(1, button("Cancel", self.closed.emit), self.confirm)
        self.setLayout(column(label(title, "strong"), self.form, self.problem, buttons, spacing=6, margin=10))
        self.problem.hide()
        if (item := self.form.itemAt(0, QFormLayout.ItemRole.FieldRole)) and (first := item.widget()):
            self.setFocusProxy(first)
            if isinstance(first, QAbstractSpinBox):
                first.selectAll()

    def _submit(self) -> None:
        try:
            check_fields(self)
            self._apply()
        except Refusal as refusal:
            self.problem.setText(str(refusal))
            self.problem.show()
        else:
            self.closed.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self._submit()
        elif event.key() == Qt.Key.Key_Escape:
            self.closed.emit()
        else:
            super().keyPressEvent(event)
