"""The fields that say how a map's hexes are numbered."""

from PySide6.QtCore import QObject, Signal

from airship_gui.ui.kit.fields import Form, check_field, text_field, whole_field
from airship_gui.world.hex_map import Numbering


class NumberingFields(QObject):
    changed = Signal()

    def __init__(self, form: Form, numbering: Numbering) -> None:
        super().__init__(form)
        self.first_column = whole_field(numbering.first_column, -99_999, 99_999)
        self.first_row = whole_field(numbering.first_row, -99_999, 99_999)
        self.separator = text_field(numbering.separator, "nothing", most=3)
        self.row_first = check_field("Row first", numbering.row_first)
        form.add_several("Number from", {"First column": self.first_column, "First row": self.first_row})
        form.add_several("Between them", {"Between them": self.separator, "Row first": self.row_first})
        for signal in (
            self.first_column.valueChanged,
            self.first_row.valueChanged,
            self.separator.textChanged,
            self.row_first.toggled,
        ):
            signal.connect(self.changed)

    @property
    def numbering(self) -> Numbering:
        return Numbering(
            self.first_column.value(), self.first_row.value(), self.separator.text(), self.row_first.isChecked()
        )
