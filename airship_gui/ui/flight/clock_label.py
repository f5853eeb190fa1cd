"""The campaign clock at the top of a panel."""

from airship_gui.campaign.campaign import Campaign
from airship_gui.text.dates import clock_text, time_of_day, today_text
from airship_gui.ui.kit.widgets import ElidedLabel


class ClockLabel(ElidedLabel):
    """A date would crowd out the time, so it has a line of its own, `date`, for the caller to place."""

    def __init__(self) -> None:
        super().__init__("clock", right=True)
        self.date = ElidedLabel("muted", right=True)

    def show_campaign(self, campaign: Campaign) -> None:
        clock, calendar = campaign.clock, campaign.calendar
        self.setText(time_of_day(clock) if calendar.has_names else clock_text(clock, calendar))
        self.date.setText(today_text(clock, calendar))
        self.date.setVisible(calendar.has_names)
