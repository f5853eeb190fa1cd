"""A voyage as its crew knows it: all that they must have noticed, and nothing of a hidden cause."""

from dataclasses import replace
from typing import NamedTuple

from airship_gui.campaign.table import group_of, roll_groups
from airship_gui.hexes.grid import Grid
from airship_gui.rules.dice import Roller
from airship_gui.rules.figures import Figure, Term
from airship_gui.rules.maneuvers import Orders
from airship_gui.rules.rulebook import Rulebook
from airship_gui.rules.speed import WIND_RULES, ground_speed, pushes
from airship_gui.rules.weather import Sky, ZoneWeather, uppermost
from airship_gui.rules.weather_kinds import OWN_RULE
from airship_gui.values import ratio
from airship_gui.voyage.events import Event, Rolled
from airship_gui.voyage.log import LogLine
from airship_gui.voyage.state import Maneuver, Reading, State
from airship_gui.world.ships import Ship

_HAZARD_RULES = ("hazard_crosswind", "rough_runway", "equipment_failure")
_NO_DICE = Roller()


class Secrets(NamedTuple):
    """`shown` maps the id of each zone, airfield and note that is not hidden to its present name or text."""

    hidden: frozenset[str]
    shown: dict[str, str]
    rolls: tuple[str, ...]
    book: Rulebook
    grid: Grid

    def standing(self, source: str) -> tuple[bool, str | None]:
        return source in self.hidden, self.shown.get(source)

    def behind(self, line: LogLine) -> set[str]:
        """The sources that are hidden now, or were hidden then and are gone."""
        return {
            source
            for source in line.event.sources
            if source in self.hidden or (source in line.secrets and source not in self.shown)
        }


def _plain_maneuver(state: State) -> State:
    if state.maneuver is None:
        return state
    phase = "attempt" if state.phase in ("traffic", "other_pilot") else state.phase
    return state._replace(phase=phase, maneuver=Maneuver(state.maneuver.kind, state.maneuver.purpose))


def _past_state(state: State) -> State:
    """Where the ship was and what it had. The rest serves only to resume from, which players never do."""
    return _plain_maneuver(state._replace(reading=None, shares=(), harm=None, threat=None, threats_met=()))


def present_state(state: State, sky: Sky, secrets: Secrets) -> State:
    """`sky` is the true one over the ship. A check that the players can see coming stays pending."""
    seen = [due for due in sky.checks if due.zone in secrets.shown]
    kinds, reading = {due.weather.kind for due in seen}, state.reading
    if reading:
        done = max((due.place + 1 for due in seen if due.place < reading.checked), default=0)
        reading = Reading(reading.entering, done or min(reading.checked, state.ice, 1)) if seen or state.ice else None
    state = state._replace(
        reading=reading,
        shares=tuple(share for share in state.shares if share.kind in kinds),
        harm=None if state.harm and state.harm.weather and state.harm.weather.kind not in kinds else state.harm,
        threat=None,
        threats_met=(),
    )
    return _plain_maneuver(state) if "hazards" in secrets.rolls else state


def without_plans(ship: Ship, takeoff: Orders = Orders(), landing: Orders = Orders()) -> Ship:
    """Without the courses that the GM keeps in reserve, and with these orders in place of the GM's."""
    return replace(ship, course=replace(ship.course, takeoff=takeoff, landing=landing), alternatives=(), orders=None)


def _is_weather(term: Term) -> bool:
    return term.rule in (*WIND_RULES, "ground_speed") or term.rule.startswith(OWN_RULE)


def _entered(event: Event, state: State, secret: set[str], book: Rulebook) -> Event:
    """As it would read had the hidden zones not been there."""
    stack = [ZoneWeather(*pair) for pair in zip(event.weathers, event.sources, strict=False)]
    shown = uppermost(book.kinds, (each for each in stack if each.zone not in secret))
    event = event._replace(weathers=tuple(each.weather for each in shown), sources=tuple(each.zone for each in shown))
    if not event.figures or state.heading is None:
        return event
    true = event.figures[0]
    hidden_wind = any(each.weather.strength for each in stack if each.zone in secret)
    if not hidden_wind and not any(term.rule.startswith(OWN_RULE) for term in true.terms):
        return event
    air = Figure(true.name, tuple(term for term in true.terms if not _is_weather(term)))
    seen = ground_speed(book, air, pushes(book, event.weathers, state.heading))
    effort = event.amount * true.total or book.step_effort
    return event._replace(figures=(seen,), amount=ratio(effort, seen.total) if seen.total else 0)


def _roll(event: Event, rolled: Rolled, is_secret: bool, secrets: Secrets) -> Event | None:
    group, hidden_rolls = group_of(rolled.kind), secrets.rolls
    if group == "damage" and (is_secret or group in hidden_rolls):
        return Event("damaged", event.amount, "all" if event.weathers else "hull", total=rolled.total)
    # The GM may have hidden the rolls of a kind of weather that has since been deleted.
    if group not in roll_groups(secrets.book.kinds):
        return None
    if group in hidden_rolls or (is_secret and group != "maneuvers"):
        return None
    # A pilot knows what the die showed, but the DC would spell out the runway, the wind or the hazard.
    if is_secret or (
        "hazards" in hidden_rolls and any(term.rule in _HAZARD_RULES for dc in event.figures for term in dc.terms)
    ):
        return event._replace(figures=())
    return event


def _noticed(line: LogLine, secrets: Secrets, struck_unseen: bool) -> Event | None:
    event, secret = line.event, secrets.behind(line)
    if event.held or event.secret:
        return None
    if event.occasion:
        return Event(event.kind, event.amount, event.name, event.note, total=event.total, sighting=event.sighting)
    if event.kind in ("hazard", "ordered") or (secret and event.kind in ("note", "wind", "threatened")):
        return None
    if secret:
        event = _entered(event, line.state, secret, secrets.book) if event.kind == "entered" else event
        event = event._replace(sources=tuple(source for source in event.sources if source not in secret))
    if event.roll:
        is_secret = bool(secret) or (struck_unseen and bool(event.weathers) and event.roll.kind == "damage")
        return _roll(event._replace(note=""), event.roll, is_secret, secrets)
    # What was hidden then and is shown now goes by today's words: the old ones were for the GM alone.
    revealed = next((secrets.shown[source] for source in line.secrets if source in secrets.shown), None)
    if event.kind == "note":
        return event if revealed is None else event._replace(note=revealed)
    if event.kind in ("took_off", "landed") and (secret or revealed is not None):
        event = event._replace(name=revealed or "")
    if event.kind == "collision" and "damage" in secrets.rolls:
        event = event._replace(name="", total=None, figures=())
    return event._replace(note="") if event.note else event


class PlayersLog:
    """Follows one voyage's log. As it grows, only the new lines are read. `kinds` are the weathers that it names."""

    def __init__(self) -> None:
        self._start_again(None)

    def _start_again(self, secrets: Secrets | None) -> None:
        self._secrets = secrets
        self._read: tuple[LogLine, ...] = ()
        self._told: tuple[LogLine, ...] = ()
        self._sources: set[str] = set()
        self._ship: Ship | None = None
        self._told_ship: Ship | None = None
        self._struck_unseen = False
        self.kinds: frozenset[str] = frozenset()

    def _reads_the_same_under(self, secrets: Secrets) -> bool:
        old = self._secrets
        return old is secrets or (
            old is not None
            and (old.rolls, old.book, old.grid) == (secrets.rolls, secrets.book, secrets.grid)
            and all(old.standing(source) == secrets.standing(source) for source in self._sources)
        )

    def _tell(self, line: LogLine, secrets: Secrets) -> LogLine | None:
        self._sources.update(line.event.sources)
        if line.ship:
            self._ship = without_plans(line.ship)
        event = _noticed(line, secrets, self._struck_unseen)
        # The GM may erase a hidden storm between its strike and the damage, which then names no source.
        if line.event.kind == "threatened" or (
            line.event.weathers and line.event.roll and line.event.roll.kind != "damage"
        ):
            self._struck_unseen = bool(secrets.behind(line))
        if event is None:
            if self._told_ship:
                return None
            event = Event("began", name=self._ship.name if self._ship else "")
        if not self.kinds.issuperset(named := {weather.kind for weather in event.weathers}):
            self.kinds |= named
        ship = None if self._ship is self._told_ship or self._ship == self._told_ship else self._ship
        self._told_ship = self._ship
        return LogLine(event, _past_state(line.state), _NO_DICE, ship)

    def __call__(self, log: tuple[LogLine, ...], secrets: Secrets) -> tuple[LogLine, ...]:
        before = self._told
        carries_on = log is self._read or log[: len(self._read)] == self._read
        if not (carries_on := carries_on and self._reads_the_same_under(secrets)):
            self._start_again(secrets)
        self._told += tuple(told for line in log[len(self._read) :] if (told := self._tell(line, secrets)))
        self._read, self._secrets = log, secrets
        if not carries_on and self._told == before:
            self._told = before
        return self._told
