"""The GM's actions for a ship on the ground and for its people, as commands and forms."""

from collections.abc import Callable
from functools import partial

from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.edits.crew_edits import fix_overload, move_people, overload_fix
from airship_gui.campaign.playing import play
from airship_gui.campaign.playing.ashore import mend_hull, pass_days
from airship_gui.errors import Refusal
from airship_gui.hexes.grid import Hex
from airship_gui.rules.calendar import DAY
from airship_gui.rules.dice_sums import Throw
from airship_gui.text.crew import fix_text
from airship_gui.text.dates import clock_text
from airship_gui.text.places import place_name
from airship_gui.text.quantities import count_text, joined
from airship_gui.ui.flight.action_card import FormBuilder
from airship_gui.ui.flight.flight import Flight
from airship_gui.ui.kit.clock_fields import ClockField
from airship_gui.ui.kit.fields import AmountField, Dropdown, Form, text_field, whole_field
from airship_gui.ui.kit.widgets import label
from airship_gui.ui.session.commands import Command
from airship_gui.ui.session.session import Session
from airship_gui.values import exact
from airship_gui.voyage import stays
from airship_gui.voyage.mending import MOST_SHIFTS, mended_by_a_shift, shifts_needed

_Apply = Callable[[], object]


class CrewActions:
    def __init__(self, session: Session, flight: Flight, show_form: Callable[[str, FormBuilder], object]) -> None:
        self._session, self._flight, self._show_form = session, flight, show_form

    @property
    def _campaign(self) -> Campaign:
        return self._session.campaign

    def commands(self) -> list[Command]:
        def form(id: str, text: str, build: FormBuilder, key: str, icon: str, enabled: Callable[[], object]) -> Command:
            return Command(id, f"{text}…", lambda: self._show_form(text, build), key, icon, enabled)

        def is_placed() -> bool:
            return self._campaign.is_placed

        def is_staying() -> bool:
            return is_placed() and stays.is_staying(self._campaign.state)

        def has_next_watch() -> bool:
            return is_staying() and stays.has_next_watch(self._campaign.state, self._campaign.world)

        def can_mend() -> object:
            return is_placed() and not self._campaign.state.aloft and shifts_needed(self._campaign.world)

        def can_move() -> object:
            return len(self._campaign.ships) > 1 and self._campaign.world.ship.crew

        def is_overloaded() -> object:
            return overload_fix(self._campaign)

        next_watch = partial(self._flight.fly, "watch")
        return [
            Command("next_watch", "To the next watch", next_watch, "", "weather-night", has_next_watch),
            Command("leave_now", "Leave now", self._leave_now, "", "airplane-takeoff", is_staying),
            form("leave_at", "Leave at a time", self._leave_at, "", "airplane-clock", is_staying),
            form("mend", "Mend the hull", self._mend, "", "hammer-wrench", can_mend),
            form("days_pass", "Days pass", self._days_pass, "", "calendar-arrow-right", is_placed),
            form("move_people", "Move people", self._move_people, "", "account-arrow-right-outline", can_move),
            Command("fix_overload", "Fix the overload", self._fix_overload, "", "weight", is_overloaded),
        ]

    def _leave_now(self) -> None:
        leaving = partial(stays.leave_at, clock=self._campaign.clock)
        self._session.edit("Leave now", play.act(self._campaign, leaving))
        self._flight.fly()

    def _leave_at(self, form: Form) -> _Apply:
        planned = stays.leaves(self._campaign.state, self._campaign.world)
        when = form.add("Leave", ClockField(planned, self._campaign.calendar))
        return lambda: self._session.edit(
            "Set the time to leave", play.act(self._campaign, partial(stays.leave_at, clock=when.clock))
        )

    def _mend(self, form: Form) -> _Apply:
        world = self._campaign.world
        book, (who, modifier) = world.book, world.ship.who_repairs
        shifts = form.add("Shifts", whole_field(min(shifts_needed(world), MOST_SHIFTS), 1, MOST_SHIFTS))
        about = (
            f"A shift takes {count_text(book.mend_hours, 'hour')}. {who or 'The crew'} then rolls {modifier:+} against "
            f"DC {book.mend_dc} to mend {mended_by_a_shift(world):,} hull. The work stops once the hull is whole."
        )
        form.addRow(label(about, "muted", wrap=True))
        return lambda: self._session.edit("Mend the hull", mend_hull(self._campaign, shifts.value()))

    def _days_pass(self, form: Form) -> _Apply:
        campaign = self._campaign
        here = campaign.hex_of(campaign.world.ship)
        distance = partial(campaign.map.grid.distance, here)
        places: dict[Hex | None, str] = {here: f"Still at {place_name(campaign, here)}", None: "Another hex"}
        places |= {hex: place_name(campaign, hex) for hex in sorted(campaign.airfield_at, key=distance) if hex != here}
        days = form.add("Days", AmountField(1, 0, 3650, dice=True))
        place = form.add("The ship is", Dropdown(places, here))
        number = form.add("Hex", text_field("", f"A number such as {campaign.map.label(here)}"))
        note = form.add("Note", text_field("", "Only you see this", 2000))
        form.setRowVisible(number, False)
        place.currentIndexChanged.connect(lambda: form.setRowVisible(number, place.chosen is None))

        def apply() -> None:
            now, typed = self._campaign, number.text().strip()
            if (hex := place.chosen or now.map.hex_labelled(typed)) is None:
                raise Refusal(f"The map has no hex “{typed}”. Type its number, such as {now.map.label(here)}.")
            throw = Throw(now.ship_dice)
            minutes = exact(throw.amount(days.typed) * DAY)
            later = pass_days(now, minutes, hex, joined(throw.working, note.text()), throw.roller)
            self._session.edit("Days pass", later)
            self._session.wants_in_view.emit(hex)
            self._session.said.emit(f"It is now {clock_text(later.clock, later.calendar)}.")

        return apply

    def _move_people(self, form: Form) -> _Apply:
        ship = self._campaign.world.ship
        people: dict[tuple[int, ...], str] = {(at,): person.name for at, person in enumerate(ship.crew)}
        if len(people) > 1:
            people = {tuple(range(len(people))): "Everyone"} | people
        who = form.add("Who", Dropdown(people))
        to = form.add("To", Dropdown({each.id: each.name for each in self._campaign.ships if each is not ship}))

        def apply() -> None:
            done = f"{who.currentText()} is now aboard {to.currentText()}."
            self._session.edit("Move people", move_people(self._campaign, who.chosen, to.chosen))
            self._session.said.emit(done)

        return apply

    def _fix_overload(self) -> None:
        ship, fixed = self._campaign.world.ship, fix_overload(self._campaign)
        self._session.edit(fix_text(ship, fixed.world.ship), fixed)
