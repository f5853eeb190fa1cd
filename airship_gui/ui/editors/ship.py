"""Editing a ship and its crew, with the airspeed adding up as the GM types."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil
from typing import TypeVar, get_args

from PySide6.QtWidgets import QWidget

from airship_gui.campaign.campaign import item_by_id
from airship_gui.campaign.edits.ship_edits import add_ship, with_ship
from airship_gui.errors import Refusal
from airship_gui.rules.maneuvers import needs_length, run_needed_ft
from airship_gui.rules.rulebook import Size
from airship_gui.text.crew import fix_text
from airship_gui.text.quantities import figure_text, joined
from airship_gui.ui.kit.checks import go_to
from airship_gui.ui.kit.dialog import Dialog
from airship_gui.ui.kit.field_rows import FieldRows
from airship_gui.ui.kit.fields import (
    AmountField,
    Dropdown,
    Form,
    OptionalField,
    check_field,
    text_field,
    titled,
    whole_field,
)
from airship_gui.ui.kit.widgets import box, button, column, label, row, scrolled
from airship_gui.ui.session.session import Session
from airship_gui.values import Exact, number_text
from airship_gui.world.loads import fit_to_fly
from airship_gui.world.ships import MOST_CREW, MOST_HIT_POINTS, Person, Ship

Amount = TypeVar("Amount", bound=Exact)


def _level_and_most(level: Amount, most: Amount, level_before: Amount) -> tuple[Amount, Amount]:
    """Where a level is over its most, the one that the GM changed wins."""
    return (min(level, most), most) if level == level_before else (level, max(level, most))


class _PersonEditor:
    def __init__(self, person: Person) -> None:
        self.name, self.weight = text_field(person.name), AmountField(person.weight_lb, suffix="lb")
        self.name.setMinimumWidth(130)
        self.skills = [
            OptionalField(skill, "none", -20, 100, whole=True)
            for skill in (person.piloting, person.arcana, person.repair, person.perception)
        ]
        self.proficient, self.goggles = check_field("", person.proficient), check_field("", person.goggles)
        self.damage = whole_field(person.damage)
        self.hit_points = OptionalField(person.hit_points, "none", 1, MOST_HIT_POINTS, whole=True)
        piloting, arcana, repair, perception = self.skills
        self.fields: Sequence[QWidget] = (
            self.name,
            self.weight,
            piloting,
            self.proficient,
            arcana,
            repair,
            perception,
            self.goggles,
            self.hit_points,
            self.damage,
        )
        for field in (self.weight, *self.skills, self.hit_points, self.damage):
            field.setFixedWidth(82 if field is self.weight else 70)

    def value(self) -> Person:
        piloting, arcana, repair, perception = (skill.whole for skill in self.skills)
        return Person(
            name=self.name.text().strip(),
            weight_lb=self.weight.amount,
            piloting=piloting,
            proficient=self.proficient.isChecked(),
            arcana=arcana,
            repair=repair,
            perception=perception,
            goggles=self.goggles.isChecked(),
            damage=self.damage.value(),
            hit_points=self.hit_points.whole,
        )


class ShipDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, ship: Ship) -> None:
        self._is_new = item_by_id(session.campaign.ships, ship.id) is None
        super().__init__(parent, "New ship" if self._is_new else "Ship and crew", "Add ship" if self._is_new else "OK")
        self._session, self._ship = session, ship
        body, engine, rest = Form(), Form(), Form()
        self.name = body.add("Name", text_field(ship.name))
        self.size_class = body.add("Size", Dropdown[Size](titled(get_args(Size)), ship.size))
        self.speed = body.add("Speed", whole_field(ship.speed, 0, 10_000))
        self.hull = body.add("Hull now", whole_field(ship.hull))
        self.max_hull = body.add("Full hull", whole_field(ship.full_hull, 1))
        self.stealth = body.add("Stealth", OptionalField(ship.stealth, "none", -20, 100, whole=True))
        self.vtol = body.add("", check_field("VTOL: needs no runway", ship.vtol))
        self.fuel = engine.add("Fuel now", AmountField(ship.fuel_oz, suffix="oz"))
        self.tank = engine.add("Tank", AmountField(ship.full_tank, suffix="oz"))
        self.burn = engine.add("Fuel an hour", AmountField(ship.fuel_oz_per_hour, suffix="oz"))
        self.boost = engine.add("Boost, extra", OptionalField(ship.boost_oz_per_hour, "By the rules", suffix="oz"))
        self.cargo = engine.add("Cargo", AmountField(ship.cargo_lb, suffix="lb"))
        self.buoyant = engine.add("", check_field("Buoyant: never stalls", ship.buoyant))
        self.allowance = rest.add("Allowance", OptionalField(ship.allowance_lb, "By the rules", suffix="lb"))
        self.squares = rest.add("Length", OptionalField(ship.size_squares, "By its size", 0.01, 100, "squares"))
        self.beam = rest.add("Width", OptionalField(ship.width_ft, "By its size", 1, 10_000, "ft"))
        self.price = rest.add("Price", OptionalField(ship.price_gp, "Not set", 0, 10**8, "gp"))
        self.purchase_dc = rest.add("Purchase DC", OptionalField(ship.purchase_dc, "Not set", 0, 200, whole=True))
        self.broken = rest.add("", check_field("Equipment has failed", ship.needs_repair))
        self.hidden = check_field("Hidden from the players, and lifts no fog", ship.hidden)
        headings = (
            "Name",
            "Weight",
            "Piloting",
            "Proficient",
            "Arcana",
            "Repair",
            "Perception",
            "Goggles",
            "Hit points",
            "Damage",
        )
        self.crew = FieldRows(headings, ship.crew, _PersonEditor, "Add a person", Person("Crew", 150), MOST_CREW)
        crew = scrolled(self.crew)
        crew.setMinimumSize(920, 190)
        self.sum, self._runs = label(look="strong"), label(look="muted", wrap=True)
        about = [label(ship.description, "muted", wrap=True)] if ship.description else []
        self.fix = button("", self._fix_overload)
        summary = box(column(row(self.sum, 1, self.fix), self._runs, spacing=2, margin=10), "card")
        heading = row(
            label("Crew", "heading"),
            label("The first with Piloting flies; the best Arcana casts; the best Perception keeps lookout.", "muted"),
            1,
        )
        self.fill(*about, row(body, engine, rest, spacing=22), self.hidden, summary, heading, crew)
        for field in (self.speed, self.fuel, self.burn, self.cargo, self.allowance, self.squares):
            field.valueChanged.connect(self._add_up)
        for signal in (self.crew.changed, self.size_class.currentIndexChanged, self.vtol.toggled, self.buoyant.toggled):
            signal.connect(self._add_up)
        self._add_up()

    def _typed(self) -> Ship:
        hull, max_hull = _level_and_most(self.hull.value(), self.max_hull.value(), self._ship.hull)
        fuel, tank = _level_and_most(self.fuel.amount, self.tank.amount, self._ship.fuel_oz)
        return replace(
            # A route search may have given it a new course since this opened.
            item_by_id(self._session.campaign.ships, self._ship.id) or self._ship,
            name=self.name.text().strip(),
            size=self.size_class.chosen,
            speed=self.speed.value(),
            hull=hull,
            max_hull=max_hull,
            fuel_oz=fuel,
            tank_oz=tank,
            fuel_oz_per_hour=self.burn.amount,
            boost_oz_per_hour=self.boost.optional,
            cargo_lb=self.cargo.amount,
            allowance_lb=self.allowance.optional,
            size_squares=self.squares.optional,
            width_ft=self.beam.optional,
            price_gp=self.price.optional,
            purchase_dc=self.purchase_dc.whole,
            vtol=self.vtol.isChecked(),
            buoyant=self.buoyant.isChecked(),
            needs_repair=self.broken.isChecked(),
            hidden=self.hidden.isChecked(),
            stealth=self.stealth.whole,
            crew=self.crew.values(),
        )

    def _add_up(self) -> None:
        ship, book = self._typed(), self._session.campaign.book
        airspeed, airframe = ship.airspeed(book), ship.airframe(book)
        too_slow = airspeed.total < book.takeoff_speed and not ship.buoyant
        warning = too_slow and f"too slow to take off, which needs {book.takeoff_speed}"
        self.sum.setText(joined(f"Airspeed {figure_text(airspeed)}", warning))
        fixed = fit_to_fly(ship, book)
        self.fix.setText(fix_text(ship, fixed) if fixed else "")
        self.fix.setVisible(fixed is not None)
        facts = [f"Load {number_text(ship.load_lb)} lb"]
        if ship.fuel_oz_per_hour:
            facts.append(f"fuel for {ship.fuel_oz // ship.fuel_oz_per_hour:,} hours")
        for kind in ("takeoff", "landing") if needs_length(book, airframe) else ():
            normal, short = (ceil(run_needed_ft(book, kind, airframe.squares, short)) for short in (False, True))
            facts.append(f"{kind} {normal:,} ft, or {short:,} short-field")
        if ship.pilot is None:
            facts.append("every pilot is down" if ship.pilots_are_down else "nobody has Piloting")
        self._runs.setText(joined(*facts))

    def _fix_overload(self) -> None:
        if fixed := fit_to_fly(self._typed(), self._session.campaign.book):
            self.cargo.setValue(fixed.cargo_lb)
            self.allowance.setValue(fixed.allowance_lb)

    def _refuse_overfull(self) -> None:
        """Where the GM has typed both a level and its most, neither may give way."""
        for level, most, before in (
            (self.hull, self.max_hull, (self._ship.hull, self._ship.full_hull)),
            (self.fuel, self.tank, (self._ship.fuel_oz, self._ship.full_tank)),
        ):
            if level.amount > most.amount and level.amount != before[0] and most.amount != before[1]:
                go_to(level)
                raise Refusal(f"{level.accessibleName()} should not be more than {most.accessibleName()}.")

    def apply(self) -> None:
        ship, campaign = self._typed(), self._session.campaign
        if not ship.name:
            raise Refusal("Give the ship a name.")
        self._refuse_overfull()
        self._session.edit(
            *(("Add ship", add_ship(campaign, ship)) if self._is_new else ("Edit ship", with_ship(campaign, ship)))
        )
