"""Rows of fields under column headings, to which the GM adds and removes rows."""

from collections.abc import Callable, Sequence
from typing import Generic, Protocol, TypeVar

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QLineEdit, QWidget

from airship_gui.ui.kit.checks import go_to, scroll_to
from airship_gui.ui.kit.number_field import NumberField
from airship_gui.ui.kit.widgets import button, column, icon_button, label, row

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


class Editor(Protocol[T_co]):
    fields: Sequence[QWidget]

    def value(self) -> T_co: ...


class FieldRows(QWidget, Generic[T]):
    changed = Signal()

    def __init__(
        self,
        headings: Sequence[str],
        values: Sequence[T],
        editor_for: Callable[[T], Editor[T]],
        adding: str,
        new: T,
        most: int,
    ) -> None:
        super().__init__()
        self.editors: list[Editor[T]] = []
        self._removers: dict[Editor[T], QWidget] = {}
        self._headings, self._editor_for, self._most, self._grid = headings, editor_for, most, QGridLayout()
        self._grid.setVerticalSpacing(4)
        self._grid.setHorizontalSpacing(9)
        self._grid.setColumnStretch(0, 1)
        for at, heading in enumerate(headings):
            self._grid.addWidget(label(heading, "muted"), 0, at)
        self.add = button(adding, lambda: self._add(new), icon_name="plus")
        self.setLayout(column(self._grid, row(self.add, 1), 1))
        self.show_values(values)

    def values(self) -> tuple[T, ...]:
        return tuple(editor.value() for editor in self.editors)

    def clear(self) -> None:
        for editor in list(self.editors):
            self._remove(editor)

    def show_values(self, values: Sequence[T]) -> None:
        self.clear()
        for value in values:
            self._append(value)

    def _add(self, value: T) -> None:
        first = self._append(value).fields[0]
        first.show()
        go_to(first)
        # It can be scrolled to only once the layout has made room for it.
        QTimer.singleShot(0, first, lambda: scroll_to(first))

    def _append(self, value: T) -> Editor[T]:
        editor, line = self._editor_for(value), self._grid.rowCount()
        remove = self._removers[editor] = icon_button("close", "Remove this row", lambda: self._remove(editor))
        for at, field in enumerate([*editor.fields, remove]):
            self._grid.addWidget(field, line, at)
        for field, heading in zip(editor.fields, self._headings, strict=True):
            field.setAccessibleName(heading)
            if isinstance(field, NumberField):
                field.valueChanged.connect(self.changed)
            elif isinstance(field, QAbstractButton):
                field.toggled.connect(self.changed)
            elif isinstance(field, QLineEdit):
                field.textEdited.connect(self.changed)
        self.editors.append(editor)
        self._counted()
        return editor

    def _remove(self, editor: Editor[T]) -> None:
        self.editors.remove(editor)
        for field in (*editor.fields, self._removers.pop(editor)):
            field.hide()
            field.deleteLater()
        self._counted()

    def _counted(self) -> None:
        self.add.setEnabled(len(self.editors) < self._most)
        self.changed.emit()
