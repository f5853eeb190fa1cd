"""The house rules page: the preset, the switches, and every figure and table of the rules."""

import re
from dataclasses import replace
from itertools import groupby
from typing import Any, get_args

from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from airship_gui.rules.rulebook import Entry, OpenGround, Preset, Rules, default_entries
from airship_gui.ui.kit.dialog import Dialog
from airship_gui.ui.kit.fields import Dropdown, Form, check_field, text_field
from airship_gui.ui.kit.widgets import box, column, icon_button, label, row, scrolled
from airship_gui.ui.session.session import Session

PRESETS: dict[Preset, str] = {
    "combined": "Combined: both rule sets",
    "5e": "5e: no runway lengths, hazards or difficult DC",
    "modern": "d20 Modern: no routine DC",
}


def _text_of(value: Any) -> str:
    return "–".join(map(str, value)) if isinstance(value, list) else str(value)


def _value_of(text: str, default: Any) -> Any:
    """What is not a whole number stays text, for the rulebook to read or to refuse."""
    text = text.strip().replace("−", "-")
    if isinstance(default, list):
        ends = [_value_of(part, 0) for part in text.replace("–", "-").split("-")]
        return ends * 2 if len(ends) == 1 else ends
    return int(text) if text.isascii() and text.removeprefix("-").isdigit() and len(text) < 12 else text


def _search_words(text: str) -> list[str]:
    """Without a last s, so that "hazards" finds "hazard"."""
    return [word.removesuffix("s") for word in re.findall(r"[^\W_]+|%", text.lower())]


class _Figure:
    """One figure, or one row of a table."""

    def __init__(self, key: str, part: str | None, entry: Entry, house: dict[str, Any]) -> None:
        self.key, self.part = key, part
        self.default = entry.value if part is None else entry.value[part]
        value = house.get(key, self.default) if part is None else house.get(key, {}).get(part, self.default)
        self.title = entry.label if part is None else f"{entry.label}: {part.replace('_', ' ')}"
        kind = "" if part is None else "table"
        self.words = f"{entry.topic} {key.replace('_', ' ')} {kind} {self.title}".lower()
        self.name, self.note = label(self.title), label(look="warning")
        self.field: QLineEdit | Dropdown[str] = text_field(_text_of(value))
        if key == "terrain_ground":
            self.field = Dropdown({ground: ground for ground in get_args(OpenGround)}, value)
        self.field.setAccessibleName(self.title)
        self.field.setFixedWidth(96)
        self.undo = icon_button("restore", f"Reset {self.title}", self.reset)
        self.widgets = self.name, self.field, self.note, self.undo

    @property
    def value(self) -> Any:
        return self.field.chosen if isinstance(self.field, Dropdown) else _value_of(self.field.text(), self.default)

    def reset(self) -> None:
        self.field.choose(self.default) if isinstance(self.field, Dropdown) else self.field.setText(
            _text_of(self.default)
        )


class HouseRulesDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "House rules")
        self._session, rules, form = session, session.campaign.rules, Form()
        self.preset = form.add("Preset", Dropdown(PRESETS, rules.preset))
        self.hazards = form.add("", check_field("Roll for a hazard at each takeoff and landing", rules.hazards))
        self.wind_stalls = form.add("", check_field("A headwind can stall a ship", rules.wind_stalls))
        self.search, self.only_changed = text_field("", "Find a figure"), check_field("Only what differs")
        self.search.setAccessibleName("Find a figure")
        self.count, grid = label(look="muted"), QGridLayout()
        grid.setVerticalSpacing(3)
        grid.setColumnStretch(0, 1)
        grid.setColumnMinimumWidth(2, 120)
        grid.setColumnMinimumWidth(3, 32)
        self.figures: list[_Figure] = []
        self._topics: list[tuple[QWidget, list[_Figure]]] = []
        for topic, entries in groupby(default_entries().items(), lambda item: item[1].topic):
            parts = [
                (key, part, entry)
                for key, entry in entries
                for part in (entry.value if isinstance(entry.value, dict) else [None])
            ]
            heading, figures = label(topic, "heading"), [_Figure(*part, rules.house) for part in parts]
            heading.setContentsMargins(0, 10, 0, 2)
            grid.addWidget(heading, grid.rowCount(), 0)
            for figure in figures:
                line = grid.rowCount()
                for at, widget in enumerate(figure.widgets):
                    grid.addWidget(widget, line, at)
                (
                    figure.field.currentIndexChanged if isinstance(figure.field, Dropdown) else figure.field.textChanged
                ).connect(self._review)
            self._topics.append((heading, figures))
            self.figures += figures
        self.add_button("Reset all", self._reset)
        self.fill(form, row(self.search, self.only_changed, self.count, spacing=12), scrolled(box(column(grid, 1))))
        self.resize(740, 620)
        for signal in (
            self.search.textChanged,
            self.only_changed.toggled,
            self.preset.activated,
            self.hazards.toggled,
            self.wind_stalls.toggled,
        ):
            signal.connect(self._review)
        self._review()

    def _typed(self) -> Rules:
        house: dict[str, Any] = {}
        for figure in self.figures:
            if figure.value != figure.default:
                house[figure.key] = (
                    figure.value if figure.part is None else house.get(figure.key, {}) | {figure.part: figure.value}
                )
        try:
            return Rules(self.preset.chosen, self.hazards.isChecked(), self.wind_stalls.isChecked(), house)
        except ValueError as problem:
            place, _, cause = str(problem).partition(": ")
            key, *part = place.split(".")[:2]
            title = " ".join([default_entries()[key].label, *part]) if key in default_entries() else place
            raise ValueError(f"{title}: {cause}.") from None

    def _reset(self) -> None:
        usual = Rules()
        self.preset.choose(usual.preset)
        self.hazards.setChecked(usual.hazards)
        self.wind_stalls.setChecked(usual.wind_stalls)
        for figure in self.figures:
            if figure.value != figure.default:
                figure.reset()
        self._review()

    def _review(self) -> None:
        wanted, usual = _search_words(self.search.text()), Rules()
        differing = sum(
            (self.preset.chosen != usual.preset, not self.hazards.isChecked(), self.wind_stalls.isChecked())
        )
        for heading, figures in self._topics:
            any_shown = False
            for figure in figures:
                differs = figure.value != figure.default
                shown = figure.field.hasFocus() or (
                    all(word in figure.words for word in wanted) and differs >= self.only_changed.isChecked()
                )
                differing, any_shown = differing + differs, any_shown or shown
                figure.note.setText(f"usually {_text_of(figure.default)}")
                for widget, visible in zip(
                    figure.widgets, (shown, shown, shown and differs, shown and differs), strict=True
                ):
                    widget.setVisible(visible)
            heading.setVisible(any_shown)
        self.count.setText(f"{differing} changed" if differing else "All as usual")
        try:
            self._typed()
        except ValueError as problem:
            self.complain(problem)
        else:
            self.complain("")

    def apply(self) -> None:
        if (rules := self._typed()) != self._session.campaign.rules:
            self._session.edit("Change house rules", replace(self._session.campaign, rules=rules))
