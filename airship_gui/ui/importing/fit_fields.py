"""The figures of a fit, and the numbers of its hexes, as fields."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QWidget

from airship_gui.hexes.grid import MOST_SIDE, Layout
from airship_gui.importers.pictures.grid_fit import GridFit, in_layout
from airship_gui.ui.editors.new_campaign import LAYOUT_NAMES
from airship_gui.ui.editors.numbering import NumberingFields
from airship_gui.ui.kit.fields import AmountField, Dropdown, Form, whole_field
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

    def __init__(self, numbering: Numbering) -> None:
        super().__init__()
        self._fit: GridFit | None = None
        form = Form()
        self.setLayout(form)
        self.hexes = form.add("Hexes", Dropdown(LAYOUT_NAMES))
        self.hexes.on_pick(self._lay)
        self._sides = {key: whole_field(1, 1, MOST_SIDE) for key in ("columns", "rows")}
        for key, side in self._sides.items():
            side.valueChanged.connect(partial(self._edit, "grid", key))
        form.add_several("Columns, rows", {key.capitalize(): side for key, side in self._sides.items()})
        self._figures: dict[str, AmountField] = {}
        for key, (_, least, most, step) in _FIGURES.items():
            field = AmountField(1, least, most, "px")
            field.setSingleStep(step)
            field.valueChanged.connect(lambda value, key=key: self._edit("alignment", key, float(value)))
            self._figures[key] = field
        for title, keys in (("First centre x, y", ("x", "y")), ("Step x, y", ("column_step", "row_step"))):
            form.add_several(title, {_FIGURES[key][0]: self._figures[key] for key in keys})
        self.numbers = NumberingFields(form, numbering)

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
