"""Every figure of the rules, and a campaign's changes to them."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from typing import Annotated, Any, Literal, NamedTuple, TypeAlias

from pydantic import AfterValidator, Field, GetPydanticSchema, TypeAdapter, ValidationError

from airship_gui.bundled import read_table
from airship_gui.rules.calendar import Calendar
from airship_gui.rules.dice import Dice
from airship_gui.rules.weather_kinds import Kinds, WeatherKind, printed_kinds
from airship_gui.values import FILE_CONFIG, AnyCase, Count, Exact, Modifier, Speed, Within, ratio

Preset: TypeAlias = Literal["combined", "5e", "modern"]
Strength: TypeAlias = Literal["weak", "average", "strong"]
Size: TypeAlias = Literal["medium", "large", "huge", "gargantuan", "colossal"]
ManeuverKind: TypeAlias = Literal["takeoff", "landing"]
Hazard: TypeAlias = Literal["uneventful", "crosswind", "air_traffic", "rough_runway", "equipment_failure"]
OpenGround: TypeAlias = Literal["flat", "uneven", "muddy", "none"]
Obstacle: TypeAlias = Literal["solid", "larger", "equal", "smaller"]
WindAngle: TypeAlias = Literal["full_tail", "half_tail", "half_head", "full_head"]

USUAL_HEX_MILES, MOST_HEX_MILES = 6, 60

HexMiles = Annotated[Exact, Within(1, MOST_HEX_MILES)]
_AS_GIVEN = GetPydanticSchema(lambda _, handler: handler(Any))
Squares = Annotated[Exact, Within(Fraction(1, 100), 100)]
_Small = Annotated[int, Field(ge=0, le=100)]
_Step = Annotated[int, Field(ge=1, le=10_000)]
_Interval = Annotated[int, Field(ge=10, le=1440)]
_Span = Annotated[int, Field(ge=1, le=240)]
_Angle = Annotated[int, Field(ge=0, le=180)]
# Some face of a d20 must be able to end a maneuver, or a voyage could go around for ever.
_Miss = Annotated[int, Field(ge=1, le=19)]


def _whole_table(table: dict[Hazard, tuple[int, int]]) -> dict[Hazard, tuple[int, int]]:
    for hazard, (low, high) in table.items():
        if low > high or (low == 0) != (high == 0):
            raise ValueError(f"the row for {hazard} should run upward from 1 or more, or be 0 to 0 for never")
    for face in range(1, 101):
        rows = [hazard for hazard, (low, high) in table.items() if low <= face <= high]
        if len(rows) != 1:
            raise ValueError(f"{' and '.join(rows)} overlap at {face}" if rows else f"there is a gap at {face}")
    return table


def _rising(angles: dict[WindAngle, int]) -> dict[WindAngle, int]:
    if not angles["full_tail"] <= angles["half_tail"] < angles["half_head"] <= angles["full_head"]:
        raise ValueError("the angles should rise from full tailwind to full headwind")
    return angles


@dataclass(frozen=True, eq=False)
class Rulebook:
    """Every figure of the rules. The last three fields are the campaign's own, and `book_for` adds them."""

    __pydantic_config__ = FILE_CONFIG

    preset: Preset
    hazards: bool
    wind_stalls: bool
    unskilled_penalty: _Small
    hex_effort: Annotated[int, Field(ge=60, le=100_000)]
    allowance_lb: Count
    load_step_lb: _Step
    load_penalty: _Small
    stall_speed: Speed
    takeoff_speed: Speed
    blur_speed: Speed
    wind_speed: dict[Strength, Speed]
    wind_angles: Annotated[dict[WindAngle, _Angle], AfterValidator(_rising)]
    lightning_die: Dice
    lightning_strikes_on: _Small
    lightning_damage: Dice
    vortex_dc: _Small
    vortex_dc_per_ef: _Small
    vortex_damage: Dice
    vortex_speed_percent: Annotated[int, Field(ge=1, le=100)]
    icing_dc: _Small
    ice_penalty: Speed
    thaw_minutes: _Step
    fuel_minutes: _Interval
    boost_fuel_percent: Annotated[int, Field(ge=0, le=1000)]
    reading_minutes: _Interval
    stuck_hours: _Span
    day_hours: _Span
    camp_hours: _Span
    watch_hours: _Span
    stop_minutes: Annotated[int, Field(ge=0, le=1440)]
    round_seconds: _Step
    notice_dc: Annotated[int, Field(ge=0, le=200)]
    size_squares: dict[Size, Squares]
    normal_run: dict[ManeuverKind, _Small]
    short_run: dict[ManeuverKind, _Small]
    landing_speed: Speed
    terrain_ground: dict[str, Annotated[OpenGround, AnyCase]]
    routine_dc: dict[ManeuverKind, _Small]
    crosswind_dc: dict[Strength, Modifier]
    crosswind_angle: Annotated[int, Field(ge=0, le=90)]
    brisk_over: Speed
    brisk_dc: dict[ManeuverKind, Modifier]
    fast_over: Speed
    fast_step: _Step
    fast_dc: dict[ManeuverKind, Modifier]
    uneven_dc: dict[ManeuverKind, Modifier]
    muddy_dc: dict[ManeuverKind, Modifier]
    routine_crash_miss: dict[ManeuverKind, _Miss]
    short_field_dc: _Small
    bad_ground_dc: _Small
    difficult_crash_miss: _Miss
    keep_going_dc: _Small
    abort_minutes: Dice
    hazard_table: Annotated[dict[Hazard, tuple[_Small, _Small]], AfterValidator(_whole_table)]
    gust_dc: Dice
    traffic_dc: _Small
    traffic_modifier: Modifier
    rough_runway_dc: _Small
    equipment_dc: _Small
    repair_dc: _Small
    repair_hours: Dice
    mend_dc: _Small
    mend_hours: _Span
    mend_percent: Annotated[int, Field(ge=1, le=100)]
    rest_hours: _Span
    rest_heals_percent: _Small
    parts_percent: _Small
    parts_purchase_dc: _Small
    crash_die: Dice
    crash_speed_step: Annotated[int, Field(ge=5, le=10_000)]
    crash_multiplier: dict[Obstacle, _Small]
    own_kinds: Annotated[tuple[WeatherKind, ...], _AS_GIVEN] = ()
    hex_miles: Annotated[Exact, _AS_GIVEN] = USUAL_HEX_MILES
    calendar: Annotated[Calendar, _AS_GIVEN] = Calendar()

    def __post_init__(self) -> None:
        if any(self.short_run[kind] > run for kind, run in self.normal_run.items()):
            raise ValueError("a short-field run should not be longer than a normal one")
        if self.brisk_over > self.fast_over:
            raise ValueError("brisk speeds should start below fast ones")

    @property
    def rolls_hazards(self) -> bool:
        return self.hazards and self.preset != "5e"

    @cached_property
    def kinds(self) -> Kinds:
        """Every kind of weather: the printed ones, then the campaign's own."""
        return Kinds({kind.kind: kind for kind in (*printed_kinds(vars(self)), *self.own_kinds)})

    @cached_property
    def step_effort(self) -> Exact:
        """Ground speed times minutes, for one hex of this map."""
        return ratio(self.hex_effort * self.hex_miles, USUAL_HEX_MILES)

    @cached_property
    def stuck_minutes(self) -> Exact:
        return ratio(self.stuck_hours * 60 * max(self.hex_miles, USUAL_HEX_MILES), USUAL_HEX_MILES)


@lru_cache(maxsize=32)
def book_for(figures: Rulebook, own_kinds: tuple[WeatherKind, ...], hex_miles: Exact, calendar: Calendar) -> Rulebook:
    """The same object for the same arguments, since caches compare books by identity."""
    return replace(figures, own_kinds=own_kinds, hex_miles=hex_miles, calendar=calendar)


class Entry(NamedTuple):
    """One default figure or table, as it is written in the data file."""

    topic: str
    label: str
    value: Any


@cache
def default_entries() -> dict[str, Entry]:
    topics = read_table("rules").items()
    return {key: Entry(topic, **entry) for topic, entries in topics for key, entry in entries.items()}


@cache
def _reader() -> TypeAdapter[Rulebook]:
    return TypeAdapter(Rulebook)


@dataclass(frozen=True)
class Rules:
    """A campaign's choice of rules. `house` overrides figures by key; a table may give only the rows that differ."""

    preset: Annotated[Preset, AnyCase] = "combined"
    hazards: bool = True
    wind_stalls: bool = False
    house: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.house:
            _ = self.book

    @cached_property
    def book(self) -> Rulebook:
        """The figures alone. `Campaign.book` also has the campaign's weather, scale and calendar."""
        figures = {key: entry.value for key, entry in default_entries().items()}
        for key, value in self.house.items():
            if key not in figures:
                raise ValueError(f"there is no house rule called “{key}”")
            is_table = isinstance(figures[key], dict) and isinstance(value, dict)
            if is_table and (unknown := value.keys() - figures[key].keys()):
                raise ValueError(f"the table {key} has no row called “{min(unknown)}”")
            figures[key] = figures[key] | value if is_table else value
        switches = {"preset": self.preset, "hazards": self.hazards, "wind_stalls": self.wind_stalls}
        try:
            return _reader().validate_python(figures | switches)
        except ValidationError as error:
            first = error.errors()[0]
            cause = first["msg"].removeprefix("Value error, ").removeprefix("Input ")
            raise ValueError(f"{'.'.join(map(str, first['loc'])) or 'house rules'}: {cause}") from None
