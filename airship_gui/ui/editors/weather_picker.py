"""Choosing a weather: its kind, a wind's strength and direction, a vortex's EF number."""

from dataclasses import replace
from typing import get_args

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from airship_gui.rules.rulebook import Strength
from airship_gui.rules.weather import GUSTS_MPH, Weather
from airship_gui.text.places import compass_point
from airship_gui.text.weather import effect_text
from airship_gui.ui.editors.kind_tiles import KindTiles
from airship_gui.ui.kit.fields import AmountField, Dropdown, titled
from airship_gui.ui.kit.widgets import box, column, icon_button, label, row
from airship_gui.ui.session.session import Session
from airship_gui.values import Exact

_SOURCES: dict[Exact | str, str] = {
    **{bearing: f"From {compass_point(bearing)}" for bearing in range(0, 360, 45)},
    "bearing": "From a bearing",
    "head": "Always ahead",
    "tail": "Always behind",
    "cross": "Always across",
}


class WeatherPicker(QWidget):
    changed = Signal()

    def __init__(self, session: Session, with_eraser: bool = False) -> None:
        super().__init__()
        self._session, self._with_eraser, self._book = session, with_eraser, session.campaign.book
        self.kinds = self._tiles()
        self.kinds.choose(next((kind.kind for kind in self._book.kinds.values() if kind.look == "storm"), None))
        self.strength = Dropdown[Strength](titled(get_args(Strength)), "average")
        self.source = Dropdown(_SOURCES, 270)
        self.bearing = AmountField(270, 0, 360, "°")
        self.ef = Dropdown({ef: f"EF{ef} · gusts {gusts} mph" for ef, gusts in enumerate(GUSTS_MPH)}, 1)
        self._wind, self._effect = box(row(self.strength, self.source, spacing=4)), label(look="muted", wrap=True)
        own = self._own_buttons()
        self._page = column(self.kinds, own, self._wind, self.bearing, self.ef, self._effect, spacing=6)
        self.setLayout(self._page)
        if not with_eraser:
            own.hide()
        self.bearing.setAccessibleName("Bearing that the wind blows from")
        for field, name in ((self.strength, "Wind strength"), (self.source, "Wind direction"), (self.ef, "EF number")):
            field.setAccessibleName(name)
            field.activated.connect(self.changed)
        self.bearing.editingFinished.connect(self.changed)
        self.changed.connect(self._refresh)
        session.changed.connect(self._follow_kinds)
        self._refresh()

    def _tiles(self) -> KindTiles:
        tiles = KindTiles(self._book, self._with_eraser)
        tiles.picked.connect(self.changed)
        return tiles

    def _own_buttons(self) -> QWidget:
        self._new = icon_button("plus", "Make your own…", lambda: self._open_editor(None))
        self._new.setText("Make your own…")
        self._new.setToolTip("A sandstorm, a mana storm, or any other kind of weather")
        self._new.setProperty("look", "wide tile")
        self._new.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self._new.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._new.setFixedHeight(28)
        self._edit = icon_button("pencil-outline", "Edit this weather", lambda: self._open_editor(self.kinds.chosen))
        self._edit.setFixedHeight(28)
        return box(row(self._new, self._edit, spacing=4))

    def _open_editor(self, id: str | None) -> None:
        from airship_gui.ui.editors.kind import KindDialog

        self._session.interrupted.emit()
        KindDialog(self.window(), self._session, self._book.kinds[id] if id else None).open()

    def _follow_kinds(self) -> None:
        if (book := self._session.campaign.book) is self._book:
            return
        old, added = self.kinds, book.kinds.keys() - self._book.kinds.keys()
        self._book = book
        self.kinds = self._tiles()
        if len(added) == 1:
            self.kinds.choose(added.pop())
        elif old.chosen in self.kinds.buttons:
            self.kinds.choose(old.chosen)
        self._page.replaceWidget(old, self.kinds)
        old.hide()
        old.deleteLater()
        self._refresh()
        if self.kinds.chosen != old.chosen:
            self.changed.emit()

    @property
    def weather(self) -> Weather | None:
        """None is the eraser."""
        if self.kinds.chosen is None:
            return None
        kind, weather = self._book.kinds[self.kinds.chosen], Weather(self.kinds.chosen)
        if kind.blows:
            source = self.bearing.amount if self.source.chosen == "bearing" else self.source.chosen
            weather = replace(weather, strength=self.strength.chosen, from_=source)  # type: ignore[arg-type]
        return replace(weather, ef=self.ef.chosen) if kind.has_ef else weather

    def show_weather(self, weather: Weather) -> None:
        self.kinds.choose(weather.kind)
        if weather.from_ is not None:
            self.strength.choose(weather.strength)
            self.source.choose(weather.from_ if weather.from_ in _SOURCES else "bearing")
            if not isinstance(weather.from_, str):
                self.bearing.setValue(float(weather.from_))
        if weather.ef is not None:
            self.ef.choose(weather.ef)
        self._refresh()

    def _refresh(self) -> None:
        weather = self.weather
        self._edit.setVisible(any(kind.kind == self.kinds.chosen for kind in self._book.own_kinds))
        self._wind.setVisible(bool(weather and weather.strength))
        self.bearing.setVisible(bool(weather and weather.strength) and self.source.chosen == "bearing")
        self.ef.setVisible(weather is not None and weather.ef is not None)
        self._effect.setText(effect_text(self._book, weather) if weather else "Rubs weather off the map.")
