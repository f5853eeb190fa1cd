"""Drawing the climate's next spell of weather before play needs it. On a large map that takes several frames."""

from functools import partial

from PySide6.QtCore import QObject

from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.days_ahead import next_spell
from airship_gui.ui.kit.changes import Changes
from airship_gui.ui.session.background import Background
from airship_gui.world.climate import draw_spell


class NextSpell(QObject):
    """The result is not wanted here: `draw_spell` remembers it."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._background, self._changes = Background(self), Changes()

    def prepare(self, campaign: Campaign) -> None:
        if (climate := campaign.climate) and self._changes.changed(climate, campaign.map, campaign.book):
            job = partial(
                draw_spell, climate, next_spell(campaign), campaign.map, campaign.calendar, campaign.book.kinds
            )
            self._background.run(job, lambda _: None, lambda _: None, channel="spell")
