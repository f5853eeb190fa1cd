"""A voyage's log, a line a row, kept scrolled to the newest."""

from airship_gui.campaign.campaign import Campaign
from airship_gui.text.dates import time_of_day
from airship_gui.text.log import Tone, word
from airship_gui.text.rolls import brief_dice_text
from airship_gui.ui.kit.changes import Changes
from airship_gui.ui.kit.rows import Row, RowList
from airship_gui.ui.kit.theme import Role
from airship_gui.voyage.events import EventKind, RollKind
from airship_gui.voyage.log import LogLine, Voyage

_ROLES: dict[Tone, Role] = {"plain": "muted", "good": "good", "warning": "warning", "bad": "bad"}
_ICONS: dict[str, tuple[EventKind | RollKind, ...]] = {
    "airballoon-outline": ("began",),
    "timer-sand": ("ground_wait", "hover", "fuel", "last_fuel", "wait", "no_more_aborts", "leave_at"),
    "rocket-launch-outline": ("boost", "boost_fuel", "boost_dropped"),
    "airplane-takeoff": ("took_off", "woke"),
    "airplane-landing": ("landed", "forced", "land_here", "open_ground"),
    "hexagon-outline": ("entered",),
    "weather-windy": ("wind",),
    "alert": ("threatened",),
    "paw": ("encounter",),
    "note-text-outline": ("note",),
    "snowflake": ("iced", "thawed", "deiced", "stall_near"),
    "weather-night": ("watch",),
    "account-alert-outline": ("down",),
    "steering": ("pilot",),
    "auto-fix": ("caster",),
    "calendar-arrow-right": ("days_passed",),
    "tent": ("camp", "no_camp", "dawn_wait"),
    "arrow-u-left-top": ("aborted", "turned_back"),
    "gas-station": ("refuelled", "no_stop"),
    "wrench-outline": ("parts", "engine", "mending", "mended"),
    "flag-checkered": ("ended",),
    "sword-cross": ("fight", "collision", "dealt", "meeting"),
    "flash": ("damage", "damaged"),
    "heart-plus-outline": ("healed", "rested"),
    "map-marker-path": ("replotted", "steered"),
    "binoculars": ("sighting", "parted"),
    "eye-off-outline": ("lost", "unnoticed"),
    "arrow-right": ("kept_going",),
}
_ICON_OF = {kind: name for name, kinds in _ICONS.items() for kind in kinds}


def line_row(line: LogLine, campaign: Campaign) -> Row:
    wording, event = word(line, campaign.map, campaign.book), line.event
    name = (
        _ICON_OF.get(event.roll.kind, "dice-d20-outline") if event.roll else _ICON_OF.get(event.kind, "pencil-outline")
    )
    if (rolled := event.roll) and event.figures and not event.held:
        title = " · ".join(filter(None, [wording.title, rolled.who]))
        wording = wording._replace(title=title, detail=brief_dice_text(event))
    return Row(wording.title, wording.detail, name, _ROLES[wording.tone], time_of_day(line.state.clock))


class LogList(RowList):
    def __init__(self, name: str, empty: str) -> None:
        super().__init__(name, empty)
        self.lines: tuple[LogLine, ...] = ()
        self._changes, self._wording_changes = Changes(), Changes()
        self._worded: dict[int, tuple[LogLine, Row]] = {}
        self._at_end = True
        bar = self.verticalScrollBar()
        bar.rangeChanged.connect(lambda _, most: bar.setValue(most if self._at_end else bar.value()))
        bar.actionTriggered.connect(lambda: setattr(self, "_at_end", bar.sliderPosition() >= bar.maximum()))

    def show_voyage(self, voyage: Voyage | None, campaign: Campaign) -> None:
        lines = voyage.log if voyage else ()
        if self._changes.changed(lines, campaign.map.numbering, campaign.book):
            self.lines, self._at_end = lines, True
            self.pick(None)
            if self._wording_changes.changed(campaign.map, campaign.book):
                self._worded.clear()
            self.show_rows(len(lines), lambda at: self._row(at, lines[at], campaign))

    def _row(self, at: int, line: LogLine, campaign: Campaign) -> Row:
        """Each line is worded once, though every new one scrolls them all."""
        if at not in self._worded or self._worded[at][0] is not line:
            self._worded[at] = line, line_row(line, campaign)
        return self._worded[at][1]

    def show_start(self) -> None:
        self._at_end = False
        self.scrollToTop()
