"""The field for how many miles a hex is across."""

from airship_gui.rules.rulebook import MOST_HEX_MILES, USUAL_HEX_MILES
from airship_gui.ui.kit.fields import AmountField, Form
from airship_gui.values import Exact


def add_scale_field(form: Form, hex_miles: Exact = USUAL_HEX_MILES) -> AmountField:
    field = form.add("Scale", AmountField(hex_miles, 1, MOST_HEX_MILES, "miles a hex"))
    field.setToolTip("From one hex's centre to the next. Times and distances follow it.")
    return field
