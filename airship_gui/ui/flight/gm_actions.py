"""The GM's actions as commands, and the forms of those that need figures."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from airship_gui.campaign.playing import play
from airship_gui.errors import Refusal
from airship_gui.rules.crashes import Meeting
from airship_gui.rules.dice import Roller
from airship_gui.rules.rulebook import Obstacle
from airship_gui.ui.flight.action_card import FormBuilder
from airship_gui.ui.flight.flight import Flight
from airship_gui.ui.kit.fields import (
    AmountField,
    ClockField,
    Dropdown,
    Form,
    OptionalField,
    text_field,
    titled,
    whole_field,
)
from airship_gui.ui.kit.widgets import label
from airship_gui.ui.session.commands import Command
from airship_gui.ui.session.session import Session
from airship_gui.voyage import actions
from airship_gui.voyage.actions import Action, Settable
from airship_gui.voyage.ramming import Collision, collision, ram
from airship_gui.voyage.state import State

_Apply = Callable[[], object]
_OBSTACLES: dict[Obstacle, str] = {
    "equal": "A ship of our size",
    "larger": "Something larger",
    "smaller": "Something smaller",
    "solid": "Something solid and still",
}
_USUAL_BOOST = 20


class GmActions:
    def __init__(self, session: Session, flight: Flight, show_form: Callable[[str, FormBuilder], object]) -> None:
        self._session, self._flight, self._show_form = session, flight, show_form

    def commands(self) -> list[Command]:
        def when(test: Callable[[State], object] = bool) -> Callable[[], object]:
            return lambda: self._session.campaign.is_placed and test(self._session.campaign.state)

        def form(id: str, text: str, build: FormBuilder, key: str, icon: str, enabled: Callable[[], object]) -> Command:
            return Command(id, f"{text}…", lambda: self._show_form(text, build), key, icon, enabled)

        def now(id: str, text: str, action: Action, key: str, icon: str, enabled: Callable[[], object]) -> Command:
            return Command(id, text, lambda: self._act(text, action), key, icon, enabled)

        def has_left() -> object:
            return (voyage := self._session.campaign.under_way) and voyage.state.hex != voyage.log[0].state.hex

        def is_short(state: State) -> bool:
            return state.fuel < self._session.campaign.world.ship.full_tank

        return [
            form("fly_for", "Fly for a time", self._fly_for, "M", "timer-outline", when()),
            form("fight", "Fight", self._fight, "Shift+F", "sword-cross", when()),
            form("wait", "Wait", self._wait, "Shift+W", "timer-sand", when()),
            form("boost", "Boost", self._boost, "Shift+B", "rocket-launch-outline", when()),
            form("damage", "Damage or heal", self._damage, "Shift+D", "heart-flash", when()),
            form("cargo", "Jettison or load", self._cargo, "Shift+J", "package-variant", when()),
            form("pilot", "Swap pilots", self._pilot, "Shift+P", "steering", when()),
            form("refuel", "Refuel", self._refuel, "Shift+G", "gas-station", when(is_short)),
            form("set_figure", "Set a figure", self._set_figure, "Shift+S", "pencil-outline", when()),
            form("collision", "Collision", self._collision, "Shift+C", "arrow-collapse-horizontal", when()),
            Command("turn_back", "Turn back", self._turn_back, "Shift+T", "arrow-u-left-top", has_left),
            Command("engine", "Stop or start engine", self._toggle_engine, "Shift+E", "engine-outline", when()),
            now(
                "land_here",
                "Land here",
                actions.land_here,
                "Shift+L",
                "airplane-landing",
                when(lambda state: state.aloft),
            ),
            now("de_ice", "De-ice", actions.de_ice, "Shift+I", "snowflake-melt", when(lambda state: state.ice)),
            now("repair", "Repair", actions.repair, "Shift+R", "wrench-outline", when(lambda state: state.broken)),
        ]

    def _act(self, name: str, action: Action, dice: Roller | None = None) -> None:
        self._session.edit(name, play.act(self._session.campaign, action, dice))
        if action in (actions.land_here, actions.repair):
            self._flight.fly()

    def _turn_back(self) -> None:
        if voyage := self._session.campaign.under_way:
            self._act("Turn back", partial(actions.turn_back, track=voyage.track))

    def _toggle_engine(self) -> None:
        on = not self._session.campaign.state.engine_on
        self._act("Start the engine" if on else "Stop the engine", partial(actions.set_engine, on=on))

    def _fly_for(self, form: Form) -> _Apply:
        minutes = form.add("Minutes", AmountField(15, 0.1, 100_000))
        return lambda: self._flight.fly(minutes=minutes.amount)

    def _fight(self, form: Form) -> _Apply:
        length = form.add("Length", whole_field(10, 1, 10_000))
        in_rounds = form.add("Unit", Dropdown({True: "Rounds", False: "Minutes"}))
        note = form.add("Note", text_field("", "Only you see this"))

        def apply() -> None:
            rounds = partial(actions.fight_rounds, rounds=length.value(), note=note.text())
            minutes = partial(actions.hold, minutes=length.value(), fight=True, note=note.text())
            self._act("Fight", rounds if in_rounds.chosen else minutes)

        return apply

    def _wait(self, form: Form) -> _Apply:
        length = form.add("Length", AmountField(1, 0, 10_000))
        unit = form.add("Unit", Dropdown({60: "Hours", 1: "Minutes", 1440: "Days"}))
        note = form.add("Note", text_field("", "Only you see this"))
        return lambda: self._act("Wait", partial(actions.hold, minutes=length.amount * unit.chosen, note=note.text()))

    def _boost(self, form: Form) -> _Apply:
        bonus = form.add("Speed bonus", whole_field(0 if self._session.campaign.state.boost else _USUAL_BOOST, 0, 1000))
        form.add("", label("0 switches it off. A change inside the paid hour is free.", "muted", wrap=True))
        return lambda: self._act("Boost", partial(actions.set_boost, bonus=bonus.value()))

    def _damage(self, form: Form) -> _Apply:
        crew = self._session.campaign.world.ship.crew
        everyone = tuple(range(len(crew)))
        targets = (
            {(True, ()): "The hull", (True, everyone): "The hull and everyone"}
            if crew
            else {(True, everyone): "The hull"}
        )
        targets |= {(False, everyone): "Everyone"} if len(crew) > 1 else {}
        targets |= {(False, (at,)): person.name for at, person in enumerate(crew)}
        amount = form.add("Amount", whole_field(10, 1))
        sign = form.add("Kind", Dropdown({1: "Damage", -1: "Healing"}))
        target = form.add("To", Dropdown(targets))
        note = form.add("Note", text_field("", "Only you see this"))

        def apply() -> None:
            hull, people = target.chosen
            action = partial(
                actions.damage, amount=amount.value() * sign.chosen, hull=hull, crew=people, note=note.text()
            )
            self._act(sign.currentText(), action)

        return apply

    def _cargo(self, form: Form) -> _Apply:
        aboard = self._session.campaign.world.ship.cargo_lb
        weight = form.add("Weight", AmountField(aboard or 50, suffix="lb"))
        sign = form.add("Action", Dropdown({-1: "Jettison", 1: "Load"}, -1 if aboard else 1))
        note = form.add("Note", text_field("", "Only you see this"))
        return lambda: self._act(
            sign.currentText(), partial(actions.change_cargo, pounds=weight.amount * sign.chosen, note=note.text())
        )

    def _pilot(self, form: Form) -> _Apply:
        ship = self._session.campaign.world.ship
        able = [(at, one) for at, one in enumerate(ship.crew) if one.piloting is not None and one is not ship.pilot]
        if not able:
            raise Refusal("Nobody else aboard has Piloting. Give someone a modifier under Ship and crew.")
        pilot = form.add("Pilot", Dropdown({at: f"{one.name} ({one.piloting:+})" for at, one in able}))
        return lambda: self._act("Swap pilots", partial(actions.swap_pilot, place=pilot.chosen))

    def _refuel(self, form: Form) -> _Apply:
        ship = self._session.campaign.world.ship
        ounces = form.add("Fuel", AmountField(ship.full_tank - ship.fuel_oz, suffix="oz"))
        return lambda: self._act("Refuel", partial(actions.refuel, ounces=ounces.amount))

    def _set_figure(self, form: Form) -> _Apply:
        state, ship = self._session.campaign.state, self._session.campaign.world.ship
        now = {"fuel": state.fuel, "hull": ship.hull, "ice": state.ice, "speed": ship.speed, "cargo": ship.cargo_lb}
        figure = form.add("Figure", Dropdown[Settable](titled(get_args(Settable))))
        value, clock = form.add("Value", AmountField(state.fuel)), form.add("", ClockField(state.clock))
        note = form.add("Note", text_field("", "Why, for the log"))

        def switch() -> None:
            form.setRowVisible(value, figure.chosen != "clock")
            form.setRowVisible(clock, figure.chosen == "clock")
            value.setValue(float(now.get(figure.chosen, 0)))

        def apply() -> None:
            wanted = clock.clock if figure.chosen == "clock" else value.amount
            self._act(
                f"Set {figure.chosen}",
                partial(actions.set_figure, figure=figure.chosen, value=wanted, note=note.text()),
            )

        figure.currentIndexChanged.connect(switch)
        switch()
        return apply

    def _collision(self, form: Form) -> _Apply:
        campaign = self._session.campaign
        theirs = form.add("Their speed", whole_field(40, 0, 10_000))
        ours = form.add("Our speed", AmountField(campaign.state.speeds(campaign.world).airspeed, 0, 10_000))
        meeting = form.add("Meeting", Dropdown[Meeting](titled(get_args(Meeting))))
        obstacle = form.add("We hit", Dropdown(_OBSTACLES))
        rolled = form.add("Dice total", OptionalField(None, "The app rolls", whole=True))
        summary = form.add("", label(look="warning", wrap=True))

        def hit() -> Collision:
            return collision(campaign.rules.book, ours.amount, theirs.value(), meeting.chosen, obstacle.chosen)

        def describe() -> None:
            _, dice, us, them = hit()
            summary.setText(f"{dice}, × {us} to us and × {them} to them" if dice.number else "Too gentle to do damage")

        def apply() -> None:
            dice, roller, total = hit().dice, self._session.campaign.dice, rolled.whole
            if total is None and roller:
                faces, roller = roller.roll(dice.number, dice.sides)
                total = sum(faces) + dice.plus
            if total is None or not dice.least <= total <= dice.most:
                raise Refusal(f"{dice} cannot add up to {total}.")
            self._act("Collision", partial(ram, hit=hit(), rolled=total), roller)

        for signal in (
            theirs.valueChanged,
            ours.valueChanged,
            meeting.currentIndexChanged,
            obstacle.currentIndexChanged,
        ):
            signal.connect(describe)
        describe()
        return apply
