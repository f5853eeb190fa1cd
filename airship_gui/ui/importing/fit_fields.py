"""The figures of a fit, and the numbers of its hexes, as fields."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QDoubleSpinBox, QWidget

from airship_gui.hexes.grid import MOST_SIDE, Layout
from airship_gui.importers.grid_fit import GridFit, in_layout
from airship_gui.ui.dialogs.new_campaign import LAYOUT_NAMES
from airship_gui.ui.kit.fields import Dropdown, Form, check_field, text_field, whole_field
from airship_gui.ui.kit.widgets import label, row
from airship_gui.world.hex_map import Numbering
from airship_gui.world.picture import Alignment

# Each figure's name, least, most and step. The limits are within those of a campaign file.
_FIGURES = {
    "x": ("First centre across", -1e6, 1e6, 0.5),
    "y": ("First centre down", -1e6, 1e6, 0.5),
    "column_step": ("Step across", 1, 1e5, 0.05),
    "row_step": ("Step down", 1, 1e5, 0.05),
}


def within_limits(alignment: Alignment) -> Alignment:
    return Alignment(*(min(max(getattr(alignment, key), least), most) for key, (_, least, most, _) in _FIGURES.items()))


class FitFields(QWidget):
    """`edited` gives the fit with one figure changed; the others keep every digit that the fields do not show."""

    edited = Signal(GridFit)
    renumbered = Signal()

    def __init__(self, numbering: Numbering) -> None:
        super().__init__()
        self._fit: GridFit | None = None
        self._form = form = Form()
        self.setLayout(form)
        self.hexes = form.add("Hexes", Dropdown(LAYOUT_NAMES))
        self.hexes.on_pick(self._lay)
        self._sides = {key: whole_field(1, 1, MOST_SIDE) for key in ("columns", "rows")}
        for key, side in self._sides.items():
            side.valueChanged.connect(partial(self._edit, "grid", key))
        self._pair("Columns, rows", {key.capitalize(): side for key, side in self._sides.items()})
        self._figures: dict[str, QDoubleSpinBox] = {}
        for key, (_, least, most, step) in _FIGURES.items():
            field = QDoubleSpinBox(minimum=least, maximum=most, singleStep=step, decimals=2, suffix=" px")
            field.valueChanged.connect(partial(self._edit, "alignment", key))
            self._figures[key] = field
        for title, keys in (("First centre x, y", ("x", "y")), ("Step x, y", ("column_step", "row_step"))):
            self._pair(title, {_FIGURES[key][0]: self._figures[key] for key in keys})
        self._add_numbering(numbering)

    def _add_numbering(self, numbering: Numbering) -> None:
        self._firsts = [whole_field(first, -99_999, 99_999) for first in (numbering.first_column, numbering.first_row)]
        self._separator = text_field(numbering.separator, "nothing")
        self._separator.setMaxLength(3)
        self._row_first = check_field("Row first", numbering.row_first)
        self._pair("Number from", dict(zip(("First column", "First row"), self._firsts, strict=True)))
        self._pair("Between them", {"Between them": self._separator, "Row first": self._row_first})
        for signal in (
            *(first.valueChanged for first in self._firsts),
            self._separator.textChanged,
            self._row_first.toggled,
        ):
            signal.connect(self.renumbered)

    def _pair(self, title: str, fields: Mapping[str, QWidget]) -> None:
        line = row()
        for name, field in fields.items():
            field.setAccessibleName(name)
            field.setMinimumWidth(62)
            line.addWidget(field, 1)
        self._form.addRow(label(title), line)

    @property
    def numbering(self) -> Numbering:
        column, row = (first.value() for first in self._firsts)
        return Numbering(column, row, self._separator.text(), self._row_first.isChecked())

    def show_fit(self, fit: GridFit) -> None:
        """A field whose figure has not changed is left alone, as the GM may be typing in it."""
        old, self._fit = self._fit, fit
        self.hexes.choose(fit.grid.layout)
        for part, fields in (("grid", self._sides), ("alignment", self._figures)):
            for key, field in fields.items():
                value = getattr(getattr(fit, part), key)
                if not old or value != getattr(getattr(old, part), key):
                    with QSignalBlocker(field):
                        field.setValue(value)

    def _lay(self, layout: Layout) -> None:
        if self._fit:
            self.edited.emit(in_layout(self._fit, layout))

    def _edit(self, part: str, key: str, value: float) -> None:
        if self._fit:
            self._fit = replace(self._fit, **{part: replace(getattr(self._fit, part), **{key: value})})
            self.edited.emit(self._fit)
