"""The GM's actions as commands, and the forms of those that need figures."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, get_args

from airship_gui.campaign.campaign import Campaign, item_by_id
from airship_gui.campaign.playing import play
from airship_gui.campaign.playing.engagements import engage, ships_by_range
from airship_gui.errors import Refusal
from airship_gui.rules.crashes import Meeting
from airship_gui.rules.dice_sums import Throw
from airship_gui.rules.rulebook import Obstacle, Size
from airship_gui.ui.flight.action_card import FormBuilder
from airship_gui.ui.flight.flight import Flight
from airship_gui.ui.flight.other_ships import add_other_ship
from airship_gui.ui.kit.clock_fields import ClockField
from airship_gui.ui.kit.fields import (
    AmountField,
    Dropdown,
    Form,
    OptionalField,
    TextField,
    text_field,
    titled,
    whole_field,
)
from airship_gui.ui.kit.number_field import NumberField
from airship_gui.ui.kit.widgets import label
from airship_gui.ui.session.commands import Command
from airship_gui.ui.session.session import Session
from airship_gui.values import Exact, number_text
from airship_gui.voyage import actions, steering
from airship_gui.voyage.actions import Acted, Action, Settable
from airship_gui.voyage.ramming import Collision, collision, mirrored, ram
from airship_gui.voyage.state import State
from airship_gui.world.world import World

_Apply = Callable[[], object]
_OBSTACLES: dict[Obstacle, str] = {
    "equal": "A ship of our size",
    "larger": "Something larger",
    "smaller": "Something smaller",
    "solid": "Something solid and still",
}
_USUAL_BOOST = 20
_MOST_NOTE = 2000


class _Engagement(NamedTuple):
    """Our action and, if there is an `other` ship, its own."""

    other: str
    ours: Action
    theirs: Action


def _note_field(form: Form, placeholder: str = "Only you see this") -> TextField:
    return form.add("Note", text_field("", placeholder, _MOST_NOTE))


def _noted(action: Action, working: str, state: State, world: World) -> Acted:
    """The action, with what the dice showed in its first line of the log."""
    acted = action(state, world)
    first, *others = acted.events
    first = first._replace(note=" · ".join(filter(None, [working, first.note])))
    return acted._replace(events=(first, *others))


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

        def has_open_ground(state: State) -> bool:
            return steering.may_use_open_ground(state, self._session.campaign.world)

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
                steering.land_here,
                "Shift+L",
                "airplane-landing",
                when(lambda state: state.aloft),
            ),
            now("camp_here", "Camp here", steering.camp_here, "Shift+N", "tent", when(lambda state: state.aloft)),
            now("open_ground", "Use open ground", steering.use_open_ground, "Shift+O", "grass", when(has_open_ground)),
            now("de_ice", "De-ice", actions.de_ice, "Shift+I", "snowflake-melt", when(lambda state: state.ice)),
            now("repair", "Repair", actions.repair, "Shift+R", "wrench-outline", when(lambda state: state.broken)),
        ]

    def _apply(self, name: str, campaign: Campaign) -> None:
        acting, ship = self._session.campaign.world.ship, campaign.world.ship
        self._session.edit(name, campaign)
        if ship.id != acting.id:
            self._session.said.emit(f"{ship.name} needs you. {acting.name} goes on as the clock runs.")
            self._session.wants_in_view.emit(campaign.state.hex)

    def _act(self, name: str, action: Action) -> None:
        self._apply(name, play.act(self._session.campaign, action))
        if action in (steering.land_here, steering.camp_here, actions.repair):
            self._flight.fly()

    def _throw(self) -> Throw:
        return Throw(self._session.campaign.ship_dice)

    def _acted(self, action: Action | _Engagement, throw: Throw) -> Campaign:
        ours = action.ours if isinstance(action, _Engagement) else action
        if throw.working:
            ours = partial(_noted, ours, throw.working)
        if isinstance(action, _Engagement) and action.other:
            return engage(self._session.campaign, action.other, ours, action.theirs, throw.roller)
        return play.act(self._session.campaign, ours, throw.roller)

    def _act_on_throw(self, name: str, action: Action | _Engagement, throw: Throw) -> None:
        if not throw.working:
            self._apply(name, self._acted(action, throw))
            return
        try:
            campaign = self._acted(action, throw)
        except Refusal as refusal:
            raise Refusal(f"{throw.working}. {refusal}") from None
        self._session.said.emit(f"{name}, {throw.working}")
        self._apply(name, campaign)

    def _spend(self, name: str, throw: Throw, outcome: str = "") -> None:
        """For dice that leave no line in the log. Unspent, they would fall the same way next time."""
        self._session.edit(name, self._session.campaign.with_ship_dice(throw.roller))
        self._session.said.emit(f"{name}, {throw.working}{outcome}")

    def _act_on_amount(
        self, name: str, field: NumberField, action_for: Callable[[Exact], Action | _Engagement]
    ) -> None:
        throw = self._throw()
        amount = throw.amount(field.typed)
        if throw.working and not amount:
            self._spend(name, throw, ", so nothing happens")
        else:
            self._act_on_throw(name, action_for(amount), throw)

    def _turn_back(self) -> None:
        if voyage := self._session.campaign.under_way:
            self._act("Turn back", partial(steering.turn_back, track=voyage.track))

    def _toggle_engine(self) -> None:
        on = not self._session.campaign.state.engine_on
        self._act("Start the engine" if on else "Stop the engine", partial(actions.set_engine, on=on))

    def _fly_for(self, form: Form) -> _Apply:
        minutes = form.add("Minutes", AmountField(15, 0.1, 100_000, dice=True))

        def apply() -> None:
            throw = self._throw()
            length = throw.amount(minutes.typed)
            if throw.working and play.can_fly(self._session.campaign):
                self._spend("Minutes to fly", throw)
            if length:
                self._flight.fly(minutes=length)

        return apply

    def _fight(self, form: Form) -> _Apply:
        length = form.add("Length", whole_field(10, 1, 10_000, dice=True))
        in_rounds = form.add("Unit", Dropdown({True: "Rounds", False: "Minutes"}))
        other = add_other_ship(form, self._session.campaign, "With", "No other ship")
        note = _note_field(form)

        def fight(amount: Exact) -> _Engagement:
            held: Action = partial(actions.hold, minutes=amount, fight=True, note=note.text())
            if in_rounds.chosen:
                held = partial(actions.fight_rounds, rounds=int(amount), note=note.text())
            return _Engagement(other.chosen, held, held)

        return lambda: self._act_on_amount("Fight", length, fight)

    def _wait(self, form: Form) -> _Apply:
        length = form.add("Length", AmountField(1, 0, 10_000, dice=True))
        unit = form.add("Unit", Dropdown({60: "Hours", 1: "Minutes", 1440: "Days"}))
        note = _note_field(form)
        return lambda: self._act_on_amount(
            "Wait", length, lambda amount: partial(actions.hold, minutes=amount * unit.chosen, note=note.text())
        )

    def _boost(self, form: Form) -> _Apply:
        usual = 0 if self._session.campaign.state.boost else _USUAL_BOOST
        bonus = form.add("Speed bonus", whole_field(usual, 0, 1000, dice=True))
        form.add(
            "",
            label("0 switches it off. It costs fuel once each hour, however often you change it.", "muted", wrap=True),
        )
        return lambda: self._act_on_amount("Boost", bonus, lambda amount: partial(actions.set_boost, bonus=int(amount)))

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
        amount = form.add("Amount", whole_field(10, 1, dice=True))
        sign = form.add("Kind", Dropdown({1: "Damage", -1: "Healing"}))
        others = {ship.id: f"{ship.name}'s hull" for ship, _ in ships_by_range(self._session.campaign)}
        target = form.add("To", Dropdown(targets | others))
        note = _note_field(form)

        def damage(points: Exact) -> Action | _Engagement:
            chosen, dealt = target.chosen, int(points) * sign.chosen
            if isinstance(chosen, str):
                ours = partial(actions.deal, amount=dealt, note=note.text())
                return _Engagement(chosen, ours, partial(actions.damage, amount=dealt))
            return partial(actions.damage, amount=dealt, hull=chosen[0], crew=chosen[1], note=note.text())

        return lambda: self._act_on_amount(sign.currentText(), amount, damage)

    def _cargo(self, form: Form) -> _Apply:
        aboard = self._session.campaign.world.ship.cargo_lb
        weight = form.add("Weight", AmountField(aboard or 50, suffix="lb", dice=True))
        sign = form.add("Action", Dropdown({-1: "Jettison", 1: "Load"}, -1 if aboard else 1))
        note = _note_field(form)
        return lambda: self._act_on_amount(
            sign.currentText(),
            weight,
            lambda pounds: partial(actions.change_cargo, pounds=pounds * sign.chosen, note=note.text()),
        )

    def _pilot(self, form: Form) -> _Apply:
        ship = self._session.campaign.world.ship
        able = [(at, one) for at, one in enumerate(ship.crew) if one.piloting is not None and one is not ship.pilot]
        able = [(at, one) for at, one in able if not one.is_down]
        if not able:
            raise Refusal("Nobody else aboard has Piloting and can stand. Give someone a modifier under Ship and crew.")
        pilot = form.add("Pilot", Dropdown({at: f"{one.name} ({one.piloting:+})" for at, one in able}))
        return lambda: self._act("Swap pilots", partial(actions.swap_pilot, place=pilot.chosen))

    def _refuel(self, form: Form) -> _Apply:
        ship = self._session.campaign.world.ship
        room = ship.full_tank - ship.fuel_oz
        ounces = form.add("Fuel", AmountField(room, suffix="oz", dice=True))

        def refuel(amount: Exact) -> Action:
            # Nobody chose what the dice came to, so those just fill the tank.
            if amount > room and not ounces.dice:
                raise Refusal(f"The tank has room for only {number_text(room)} oz.")
            return partial(actions.refuel, ounces=amount)

        return lambda: self._act_on_amount("Refuel", ounces, refuel)

    def _set_figure(self, form: Form) -> _Apply:
        state, ship = self._session.campaign.state, self._session.campaign.world.ship
        now = {"fuel": state.fuel, "hull": ship.hull, "ice": state.ice, "speed": ship.speed, "cargo": ship.cargo_lb}
        figure = form.add("Figure", Dropdown[Settable](titled(get_args(Settable))))
        value = form.add("Value", AmountField(state.fuel, dice=True))
        clock = form.add("", ClockField(state.clock, self._session.campaign.calendar))
        note = _note_field(form, "Why, for the log")

        def switch() -> None:
            form.setRowVisible(value, figure.chosen != "clock")
            form.setRowVisible(clock, figure.chosen == "clock")
            value.setValue(now.get(figure.chosen, 0))

        def apply() -> None:
            if value.isVisible() and value.text().lstrip().startswith("+"):
                raise Refusal("Value should be the new figure itself, not what to add to it.")
            throw = self._throw()
            wanted = clock.clock if figure.chosen == "clock" else throw.amount(value.typed)
            self._act_on_throw(
                f"Set {figure.chosen}",
                partial(actions.set_figure, figure=figure.chosen, value=wanted, note=note.text()),
                throw,
            )

        figure.currentIndexChanged.connect(switch)
        switch()
        return apply

    def _collision(self, form: Form) -> _Apply:
        campaign = self._session.campaign
        theirs = form.add("Their speed", whole_field(40, 0, 10_000, dice=True))
        other = add_other_ship(form, campaign, "Their ship", "Not on the map")
        ours = form.add("Our speed", AmountField(campaign.state.speeds(campaign.world).airspeed, 0, 10_000, dice=True))
        meeting = form.add("Meeting", Dropdown[Meeting](titled(get_args(Meeting))))
        obstacle = form.add("We hit", Dropdown(_OBSTACLES))
        rolled = form.add("Dice total", OptionalField(None, "The app rolls", whole=True, dice=True))
        summary = form.add("", label(look="warning", wrap=True))

        def hit(our_speed: Exact, their_speed: Exact) -> Collision:
            return collision(campaign.book, our_speed, their_speed, meeting.chosen, obstacle.chosen)

        def describe() -> None:
            _, dice, us, them = hit(ours.amount, theirs.amount)
            if ours.dice or theirs.dice:
                summary.setText("The damage follows from the speed that is rolled")
            elif dice.number:
                summary.setText(f"{dice}, × {us} to us and × {them} to them")
            else:
                summary.setText("Too gentle to do damage")

        def apply() -> None:
            throw = self._throw()
            struck = hit(their_speed=throw.amount(theirs.typed), our_speed=throw.amount(ours.typed))
            dice, total = struck.dice, rolled.whole
            if rolled.dice:
                total = int(throw.amount(rolled.dice))
            elif total is None:
                faces, throw.roller = throw.roller.roll(dice.number, dice.sides)
                total = sum(faces) + dice.plus
            elif not dice.least <= total <= dice.most:
                raise Refusal(f"{dice} cannot add up to {total}.")
            rams = (partial(ram, hit=each, rolled=total) for each in (struck, mirrored(struck)))
            self._act_on_throw("Collision", _Engagement(other.chosen, *rams), throw)

        def take_their_figures() -> None:
            if ship := item_by_id(campaign.ships, other.chosen):
                world, sizes = campaign.world_for(ship), get_args(Size)
                state, larger = campaign.state_of(world), sizes.index(ship.size) - sizes.index(campaign.world.ship.size)
                theirs.setValue(int(state.speeds(world).airspeed) if state.aloft else 0)
                obstacle.choose("larger" if larger > 0 else "smaller" if larger else "equal")

        other.currentIndexChanged.connect(take_their_figures)
        take_their_figures()

        for signal in (theirs.changed, ours.changed, meeting.currentIndexChanged, obstacle.currentIndexChanged):
            signal.connect(describe)
        describe()
        return apply
