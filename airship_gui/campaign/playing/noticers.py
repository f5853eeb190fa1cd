"""All that looks for happenings after a step, in the order that they are logged."""

from airship_gui.campaign.playing.encounters import notice_encounters
from airship_gui.campaign.playing.happenings import Noticer

NOTICERS: list[Noticer] = [
    notice_encounters,
]
