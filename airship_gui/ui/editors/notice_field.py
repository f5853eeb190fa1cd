"""The DC at which a lookout notices a hidden airfield, place or note."""

from PySide6.QtWidgets import QCheckBox

from airship_gui.campaign.campaign import Campaign
from airship_gui.ui.kit.fields import Form, OptionalField


def add_notice_field(form: Form, campaign: Campaign, dc: int | None, hidden: QCheckBox) -> OptionalField:
    """It shows only in a campaign that has a lookout."""
    field = form.add("DC to notice", OptionalField(dc, f"Usual ({campaign.book.notice_dc})", 0, 200, whole=True))
    field.setToolTip("With 100 no lookout ever notices it.")
    form.setRowVisible(field, any(ship.lookout for ship in campaign.ships))
    field.setEnabled(hidden.isChecked())
    hidden.toggled.connect(field.setEnabled)
    return field
