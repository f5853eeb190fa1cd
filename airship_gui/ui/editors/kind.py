"""Making or changing one of the campaign's own kinds of weather."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.edits.kind_edits import add_kind, change_kind, free_name, zones_of
from airship_gui.errors import Refusal
from airship_gui.rules.dice import Edge
from airship_gui.rules.weather_kinds import MOST_NAME, MOST_SIGHT, WeatherKind
from airship_gui.text.quantities import count_text, joined
from airship_gui.text.weather import kind_text
from airship_gui.ui.editors.kind_check import CheckFields
from airship_gui.ui.editors.kind_look import KindPreview, LookFields
from airship_gui.ui.kit.dialog import Dialog, Question
from airship_gui.ui.kit.fields import Dropdown, Form, check_field, text_field, whole_field
from airship_gui.ui.kit.widgets import box, column, label, row
from airship_gui.ui.session.session import Session

_BLANK = WeatherKind(kind="draft", name="Your weather", look="dust")
_EDGES: dict[Edge | None, str] = {None: "Normal", "advantage": "Advantage", "disadvantage": "Disadvantage"}


def _line_up_labels(page: QWidget) -> None:
    """So that the fields of several forms start at one edge."""
    forms = page.findChildren(Form)
    items = (form.itemAt(at, Form.ItemRole.LabelRole) for form in forms for at in range(form.rowCount()))
    labels = [widget for item in items if item and (widget := item.widget())]
    widest = max(each.sizeHint().width() for each in labels)
    for each in labels:
        each.setMinimumWidth(widest)


class KindDialog(Dialog):
    """With no `kind` it makes a new one."""

    def __init__(self, parent: QWidget, session: Session, kind: WeatherKind | None = None) -> None:
        super().__init__(parent, "Edit weather" if kind else "New kind of weather", "OK" if kind else "Add")
        self._session, self._old, self._offered_name = session, kind, ""
        self.name = text_field(kind.name if kind else "", "Sandstorm", MOST_NAME)
        self.check, self.look, self.preview = CheckFields(), LookFields(), KindPreview()
        self.sentence = label(wrap=True)
        self.sentence.setMinimumHeight(54)
        rules = column(
            self._top(), label("Its check", "heading"), self.check, label("Also", "heading"), self._also(), 1
        )
        side = box(rules)
        _line_up_labels(side)
        side.setFixedWidth(410)
        looks = column(self.preview, box(column(self.sentence, margin=10), "card"), self.look)
        looks.setStretch(0, 1)
        page = row(side, spacing=20)
        page.addLayout(looks, 1)
        self.fill(page)
        self._show_kind(kind or _BLANK)
        for signal in (
            *(self.name.textEdited, self.speed.valueChanged, self.sight.valueChanged),
            *(self.perception.activated, self.stealth.activated, self.check.changed, self.look.changed),
            *(each.clicked for each in (self.no_camp, self.reaches_ground, self.blows, self.has_ef)),
        ):
            signal.connect(self._refresh)
        self.resize(880, 620)
        self.name.setFocus()

    def _top(self) -> Form:
        form, kinds = Form(), self._session.campaign.book.kinds
        form.add("Name", self.name)
        if not self._old:
            copies: dict[str | None, str] = {id: f"A copy of {kind.noun}" for id, kind in kinds.items()}
            self.source = form.add("Start from", Dropdown[str | None]({None: "Nothing", **copies}))
            self.source.on_pick(self._start_from)
        self.speed = form.add("Speed", whole_field(0, -1000, 1000, "to ground speed"))
        self.speed.setSingleStep(5)
        self.speed.setToolTip("−10 slows a ship as a weak headwind does. It never stalls one.")
        return form

    def _also(self) -> Form:
        form = Form()
        self.perception = form.add("Perception", Dropdown(_EDGES))
        self.stealth = form.add("Stealth", Dropdown(_EDGES))
        self.sight = form.add("Sight", whole_field(0, -MOST_SIGHT, MOST_SIGHT, "hexes further"))
        self.sight.setToolTip("Below 0 a ship sees less far.")
        self.no_camp, self.reaches_ground = check_field("No camping in it"), check_field("Reaches landed ships")
        self.blows, self.has_ef = check_field("Blows like a wind"), check_field("Has an EF number")
        self.reaches_ground.setToolTip("Play pauses when it reaches a ship on the ground, and offers its damage.")
        self.blows.setToolTip("Each zone of it has a strength and a direction.")
        self.has_ef.setToolTip("Each zone of it is EF0 to EF5, and its damage has one more die for each.")
        form.addRow(row(column(self.no_camp, self.reaches_ground), column(self.blows, self.has_ef)))
        return form

    def _start_from(self, id: str | None) -> None:
        campaign = self._session.campaign
        kind = campaign.book.kinds[id] if id else _BLANK
        if self.name.text() in ("", self._offered_name):
            self._offered_name = free_name(campaign, kind.name) if id else ""
            self.name.setText(self._offered_name)
        self._show_kind(kind)

    def _show_kind(self, kind: WeatherKind) -> None:
        self.speed.setValue(kind.speed)
        self.perception.choose(kind.perception)
        self.stealth.choose(kind.stealth)
        self.sight.setValue(kind.sight)
        self.no_camp.setChecked(kind.no_camp)
        self.reaches_ground.setChecked(kind.reaches_ground)
        self.blows.setChecked(kind.blows)
        self.has_ef.setChecked(kind.has_ef)
        self.check.show_check(kind.check)
        self.look.looks.choose(kind.look)
        self.look.choose_color(kind.color)
        self._refresh()

    @property
    def kind(self) -> WeatherKind:
        return WeatherKind(
            kind=(self._old or _BLANK).kind,
            name=" ".join(self.name.text().split()),
            speed=self.speed.value(),
            check=self.check.check,
            perception=self.perception.chosen,
            stealth=self.stealth.chosen,
            sight=self.sight.value(),
            no_camp=self.no_camp.isChecked(),
            reaches_ground=self.reaches_ground.isChecked(),
            blows=self.blows.isChecked(),
            has_ef=self.has_ef.isChecked(),
            color=self.look.color,
            look=self.look.looks.chosen,
        )

    def _refresh(self) -> None:
        self.check.follow_ef(self.has_ef.isChecked())
        kind = replace(self.kind, name=self.kind.name[:MOST_NAME] or _BLANK.name)
        book = replace(self._session.campaign.book, own_kinds=(kind,))
        self.sentence.setText(kind_text(book, kind))
        self.preview.show_kind(kind)
        self.complain("")

    def _losses(self, campaign: Campaign, old: WeatherKind, new: WeatherKind) -> str:
        """What the change would take from the zones that are painted."""
        wind, ef = old.blows and not new.blows, old.has_ef and not new.has_ef
        lost = joined(wind and "strength and direction", ef and "EF number", by=", and the ")
        zones = len(zones_of(campaign, old.kind)) if lost else 0
        return f"This takes the {lost} from {count_text(zones, 'zone')} of {old.name}." if zones else ""

    def accept(self) -> None:
        campaign, kind = self._session.campaign, self.kind
        try:
            self.check.refuse_impossible_face()
            changed = change_kind(campaign, kind) if self._old else add_kind(campaign, kind)
            losses = self._losses(campaign, self._old, kind) if self._old else ""
        except Refusal as refusal:
            self.complain(refusal)
            return

        def finish() -> None:
            self._session.edit(f"{'Edit' if self._old else 'Add'} {kind.name}", changed)
            Dialog.accept(self)

        if losses:
            Question(self, "Change its zones?", f"{losses} Undo brings it back.", {"Change them": finish}).open()
        else:
            finish()
