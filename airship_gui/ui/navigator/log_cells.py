"""The nav log's rows as table cells, and the terms and rules behind each cell."""

from collections import Counter
from typing import NamedTuple

from airship_gui.planning.plan import Leg, Plan, PlannedHex
from airship_gui.planning.rehearsal import Check
from airship_gui.rules.figures import Figure
from airship_gui.rules.rulebook import Rulebook
from airship_gui.rules.speed import wind_in
from airship_gui.rules.weather import Weather
from airship_gui.rules.weather_kinds import Kinds, WeatherKind
from airship_gui.text.dates import brief_clock_text
from airship_gui.text.nav_log import (
    check_text,
    hex_cells,
    leg_cells,
    notes_text,
    placed_wait_text,
    verdict_text,
    wait_manner,
)
from airship_gui.text.places import short_name
from airship_gui.text.quantities import capitalized, duration_text, figure_text, joined, percent_text, title_of
from airship_gui.text.rolls import roll_formula, roll_name, roll_rules
from airship_gui.text.weather import effect_text, weather_text
from airship_gui.ui.editors.kind_tiles import LOOK_ICONS
from airship_gui.ui.kit.theme import Role
from airship_gui.ui.navigator.table import Cell, Column
from airship_gui.values import number_text

COLUMNS = (
    Column("Where", 140, 5),
    Column("Heading", 58, 1),
    Column("Weather", 112, 6),
    Column("Speed", 50, 1),
    Column("Arrives", 88, 1),
    Column("Fuel left", 58, 1),
    Column("Checks", 186, 10),
    Column("Notes", 90, 3),
)
WHERE, HEADING, WEATHER, SPEED, ARRIVES, FUEL, CHECKS, NOTES = range(len(COLUMNS))
_MOST_FIGURES = 8


class Reasons(NamedTuple):
    """The arguments of `explain_at`."""

    title: str
    figures: tuple[Figure, ...] = ()
    rules: tuple[str, ...] = ()
    detail: str = ""

    def __str__(self) -> str:
        sums = (f"{figure.name}: {figure_text(figure)}" for figure in self.figures)
        return "\n".join(filter(None, (self.title, self.detail, *sums)))


def rows_of(part: Leg | PlannedHex) -> tuple[PlannedHex, ...]:
    return part.hexes if isinstance(part, Leg) else (part,)


def _texts(plan: Plan, part: Leg | PlannedHex) -> tuple[str, ...]:
    """Less the checks, which are slow to word one by one and have a cell of their own making here."""
    rows = tuple(row._replace(checks=()) if row.checks else row for row in rows_of(part))
    return leg_cells(plan, part._replace(hexes=rows)) if isinstance(part, Leg) else hex_cells(plan, rows[0])


def _brief(weather: Weather, speed: Figure | None, kind: WeatherKind) -> str:
    """A word for it; a plain wind is named for what it does to the ship."""
    if kind.blows and not kind.check and speed:
        push = wind_in(speed.terms)
        return "tailwind" if push > 0 else "headwind" if push < 0 else "crosswind"
    if weather.ef is not None:
        return f"EF{weather.ef}"
    return kind.noun if kind.label == kind.name else kind.label.lower()


def _weather_cell(rows: tuple[PlannedHex, ...], kinds: Kinds) -> Cell:
    """The weather whose check comes last is the worst. It comes first, as the cell may be cut short."""
    flown = [row for row in rows if row.speed] or rows
    met = {_brief(each, row.speed, kinds[each.kind]): each.kind for row in flown for each in row.weather}
    words = sorted(met, key=lambda word: -kinds.places[met[word]])
    icons = tuple((LOOK_ICONS[kinds[id].look], kinds[id].color) for id in dict.fromkeys(met[word] for word in words))
    return Cell(", ".join(words), icons=icons, link=True) if met else Cell("fair", "muted")


def _checks(rows: tuple[PlannedHex, ...]) -> list[tuple[Check, int]]:
    """Each distinct check with how often it comes, the hardest first."""
    alike: dict[object, list[Check]] = {}
    for check in (check for row in rows for check in row.checks):
        alike.setdefault((check.kind, check.dcs), []).append(check)
    return sorted(((checks[0], len(checks)) for checks in alike.values()), key=lambda each: each[0].chance)


def _counted(text: str, count: int) -> str:
    return text if count == 1 else f"{count} × {text}"


def _checks_cell(rows: tuple[PlannedHex, ...], book: Rulebook) -> Cell:
    if not (checks := _checks(rows)):
        return Cell("")
    chance = checks[0][0].chance
    role: Role = "bad" if chance < 0.5 else "warning" if chance < 0.95 else "text"
    first, *others = (_counted(check_text(check, book), count) for check, count in checks)
    return Cell(first, role, aside=", ".join(others), link=True)


def cells_for(plan: Plan, part: Leg | PlannedHex, opened: bool = False) -> tuple[Cell, ...]:
    rows, texts = rows_of(part), _texts(plan, part)
    arrives = texts[ARRIVES]
    if arrives != "—" and rows[-1].arrives is not None:
        arrives = brief_clock_text(rows[-1].arrives, plan.world.book.calendar)
    if isinstance(part, Leg):
        name = f"{short_name(plan.world, part.start)} → {short_name(plan.world, part.end)}"
        where = Cell(name, icons=(("chevron-down" if opened else "chevron-right", ""),), link=True)
    else:
        where = Cell(
            texts[WHERE], "muted", (("", ""), ("tent" if part.camp else "gas-station" if part.stop else "", ""))
        )
    ending = title_of(plan.outcome)
    failing = rows[-1] is plan.hexes[-1] and plan.outcome != "arrived"
    return (
        where,
        Cell(texts[HEADING]),
        _weather_cell(rows, plan.world.book.kinds),
        Cell(texts[SPEED], link=bool(texts[SPEED])),
        Cell(ending, "bad", link=True) if failing else Cell(arrives, link=True),
        Cell(texts[FUEL], "bad" if rows[-1].fuel < plan.world.ship.fuel_oz_per_hour else "text", link=True),
        _checks_cell(rows, plan.world.book),
        Cell(notes_text(plan, part, with_waits=False), "muted"),
    )


def wait_cell(plan: Plan, row: PlannedHex) -> Cell:
    """A wait has a row to itself, as no column could hold it."""
    assert row.wait
    begins = plan.start.clock if row.arrives is None else row.arrives
    length = f"{duration_text(row.wait.until - begins)} {wait_manner(row.wait.aloft)}"
    return Cell(capitalized(placed_wait_text(row.wait, plan.world)), "info", (("timer-sand", ""),), length)


def _check_reasons(title: str, rows: tuple[PlannedHex, ...], book: Rulebook) -> Reasons:
    lines, figures, rules = [], [], []
    for check, count in _checks(rows)[:_MOST_FIGURES]:
        name, roll = roll_name(check.kind, check.roll.weather, book), check.roll
        verb = "to pass each try" if check.dcs else "to miss"
        who = f"{roll.who} rolls " if roll.who else ""
        lines.append(f"{_counted(name, count)}: {who}{roll_formula(roll)}, {percent_text(check.chance)} {verb}")
        figures += [dc._replace(name=f"{name}, {dc.name}") for dc in check.dcs]
        rules.append(roll_rules(check.kind, roll.weather, book)[-1])
    return Reasons(title, tuple(figures), tuple(rules), "\n".join(lines))


def _speed_reasons(title: str, rows: tuple[PlannedHex, ...]) -> Reasons:
    speeds = Counter(row.speed for row in rows if row.speed).most_common(_MOST_FIGURES)
    figures = (
        speed._replace(name=joined(speed.name, count > 1 and f"in {count:,} hexes", by=" ")) for speed, count in speeds
    )
    return Reasons(title, tuple(figures), ("ground_speed",))


def reasons_for(plan: Plan, part: Leg | PlannedHex, column: int) -> Reasons | None:
    """None for a cell that has nothing to explain."""
    if column == WHERE or not cells_for(plan, part)[column].link:
        return None
    rows, texts, world = rows_of(part), _texts(plan, part), plan.world
    title = f"{texts[WHERE]}: {COLUMNS[column].title.lower()}"
    if column == CHECKS:
        return _check_reasons(title, rows, world.book)
    if column == SPEED:
        return _speed_reasons(title, rows)
    if column == WEATHER:
        weathers = list(dict.fromkeys(weather for row in rows for weather in row.weather))[:_MOST_FIGURES]
        effects = (
            f"{capitalized(weather_text(each, world.book))}. {effect_text(world.book, each)}" for each in weathers
        )
        return Reasons(title, (), tuple(world.book.kinds[each.kind].rule for each in weathers), "\n".join(effects))
    camp, stop = any(row.camp for row in rows), any(row.stop for row in rows)
    if column == FUEL:
        detail = f"{texts[FUEL]} in the tank, burning {number_text(world.ship.fuel_oz_per_hour)} oz an hour."
        return Reasons(title, (), ("fuel", *["stops"] * stop), detail)
    detail = verdict_text(plan) if rows[-1] is plan.hexes[-1] else f"{texts[ARRIVES]}, if all goes well."
    return Reasons(title, (), ("plan", "ground_speed", *["camp"] * camp), detail)
