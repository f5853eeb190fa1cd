"""Field types that give plain values their limits and their form in a campaign file."""

import math
import re
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import Annotated, Any, TypeAlias, TypeVar, cast, get_type_hints

from gmpy2 import mpq, mpz
from pydantic import BeforeValidator, ConfigDict, Field, GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

Exact: TypeAlias = int | Fraction
T = TypeVar("T")

# A trailing underscore keeps a Python keyword usable as a key: `from_` is written `from`.
FILE_CONFIG = ConfigDict(extra="forbid", allow_inf_nan=False, alias_generator=lambda name: name.rstrip("_"))
# Of any file that is read, once unpacked.
MOST_BYTES = 256 << 20
MOST_HOURS = 1_000_000
MOST_AMOUNT = 1_000_000
# A voyage may run on past the last hour that can be typed.
_LAST_HOUR = 100 * MOST_HOURS
# Each change of speed in mid-hex can lengthen the clock's exact fraction by a digit or two.
_FRACTION = r"^-?[0-9]{1,4000}(\.[0-9]{1,20}|/[1-9][0-9]{0,3999})?$"


def exact(number: float | Exact) -> Exact:
    """The number that was meant: 0.1 is a tenth. Whole numbers stay `int`, which is much faster."""
    if type(number) is mpq:
        return cast(Exact, number)
    if isinstance(number, float):
        number = Fraction(number).limit_denominator(1_000_000)
    return number.numerator if number.denominator == 1 else number


def ratio(top: Exact, bottom: Exact) -> Exact:
    if type(top) is mpq or type(top) is mpz:
        return cast(Exact, mpq(top) / bottom)
    return exact(Fraction(top, bottom))


def quick(number: Exact) -> Exact:
    """The same number as GMP's fraction, whose arithmetic is as exact and ten times as fast.

    All that is worked out from it is GMP's too, which Qt, JSON and NumPy do not take: bring results back with `plain`.
    """
    return number if type(number) is mpq else cast(Exact, mpq(number))


def plain(number: Exact) -> Exact:
    """A `quick` number as Python's own."""
    return ratio(int(number.numerator), int(number.denominator))


def number_text(number: float | Exact) -> str:
    """At most two decimals, thousands grouped, with a real minus sign."""
    return f"{float(number):,.2f}".rstrip("0").rstrip(".").replace("-", "−")


# A log repeats the same few times from line to line, and fractions are slow.
@lru_cache(maxsize=64)
def _fraction_written(top: int, bottom: int) -> float | str:
    return top / bottom if exact(top / bottom).as_integer_ratio() == (top, bottom) else f"{top}/{bottom}"


def _written(number: float | Exact) -> int | float | str:
    top, bottom = exact(number).as_integer_ratio()
    return top if bottom == 1 else _fraction_written(top, bottom)


@lru_cache(maxsize=64)
def _within(given: float | Exact | str, least: Exact, most: Exact) -> Exact:
    if isinstance(given, str):
        if not re.match(_FRACTION, given.strip()):
            raise ValueError('should be a number such as 1200, 2.5 or "1/3"')
        given = Fraction(given)
    if (isinstance(given, float) and not math.isfinite(given)) or not least <= (number := exact(given)) <= most:
        raise ValueError(f"should be from {number_text(least)} to {number_text(most)}")
    return number


class Within:
    """Marks an `Exact` field with its range. It is written as a number or, where no number is exact, as "n/d"."""

    def __init__(self, least: Exact, most: Exact) -> None:
        self.least, self.most = least, most

    def _read(self, given: object) -> Exact:
        if type(given) is int and self.least <= given <= self.most:
            return given
        if isinstance(given, bool) or not isinstance(given, int | float | Fraction | str):
            raise ValueError("should be a number")
        return _within(given, self.least, self.most)

    def __get_pydantic_core_schema__(self, source: object, handler: GetCoreSchemaHandler) -> CoreSchema:
        number = core_schema.float_schema(ge=float(self.least), le=float(self.most))
        return core_schema.no_info_plain_validator_function(
            self._read,
            json_schema_input_schema=core_schema.union_schema([number, core_schema.str_schema(pattern=_FRACTION)]),
            serialization=core_schema.plain_serializer_function_ser_schema(_written),
        )


def often_replaced(cls: type[T]) -> type[T]:
    """Gives a NamedTuple a `_replace` that looks up only the fields that change. The standard one looks up them all."""
    named: Any = cls
    places, new = {name: at for at, name in enumerate(named._fields)}, tuple.__new__

    def replace(self: Any, /, **changes: Any) -> Any:
        items = [*self]
        for name in changes:
            items[places[name]] = changes[name]
        return new(named, items)

    named._replace = replace
    return cls


def record(cls: type[T]) -> type[T]:
    """Write a NamedTuple as an object that leaves out its defaults, where pydantic would write a list."""
    named: Any = cls
    defaults = named._field_defaults

    def as_object(value: Any, write: core_schema.SerializerFunctionWrapHandler) -> Any:
        return write(
            {key: item for key, item in value._asdict().items() if key not in defaults or item != defaults[key]}
        )

    def schema(_source: object, handler: GetCoreSchemaHandler) -> CoreSchema:
        ref = f"{cls.__module__}.{cls.__name__}"
        # A record that several fields hold is worked out once.
        with suppress(LookupError):
            return handler.resolve_ref_schema(core_schema.definition_reference_schema(ref))
        fields = {
            key: core_schema.typed_dict_field(handler.generate_schema(hint), required=key not in defaults)
            for key, hint in get_type_hints(cls, include_extras=True).items()
        }
        given = core_schema.typed_dict_schema(fields, extra_behavior="forbid")
        return core_schema.no_info_after_validator_function(
            lambda items: cls(**items),
            given,
            serialization=core_schema.wrap_serializer_function_ser_schema(as_object, schema=given),
            ref=ref,
        )

    named.__get_pydantic_core_schema__ = staticmethod(schema)
    return often_replaced(cls)


AnyCase = BeforeValidator(lambda given: given.strip().lower() if isinstance(given, str) else given)

Name = Annotated[str, Field(max_length=200)]
Prose = Annotated[str, Field(max_length=20_000)]
Count = Annotated[int, Field(ge=0, le=MOST_AMOUNT)]
Modifier = Annotated[int, Field(ge=-100, le=100)]
NoticeDc = Annotated[int, Field(ge=0, le=200)]
Speed = Annotated[int, Field(ge=0, le=10_000)]
Amount = Annotated[Exact, Within(0, MOST_AMOUNT)]
Hours = Annotated[Exact, Within(0, MOST_HOURS)]
ClockHours = Annotated[Exact, Within(0, _LAST_HOUR)]
Minutes = Annotated[Exact, Within(0, _LAST_HOUR * 60)]
Bearing = Annotated[Exact, Within(0, 360)]
