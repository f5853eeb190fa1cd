"""Finished voyages and expired weather. A file holds them compressed, and they cost nothing until asked for."""

import base64
import json
import zlib
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from types import GenericAlias
from typing import Any, Generic, NamedTuple, TypeVar, get_args

from pydantic import GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

from airship_gui.campaign.validators import MOST_VALUES, part_schema
from airship_gui.errors import Refusal
from airship_gui.hexes.grid import Hex
from airship_gui.values import ClockHours, Count, Minutes, Name, record
from airship_gui.voyage.log import Voyage
from airship_gui.voyage.state import State
from airship_gui.world.zones import Zone

T = TypeVar("T")
_MOST_UNPACKED_BYTES = 64 << 20
DAMAGED = "This part of the campaign's past is damaged in the file. A backup may have it."


def _unpacked(text: str) -> Any:
    """Raises a ValueError before a little text can become more than a whole file may hold."""
    written = zlib.decompressobj().decompress(base64.b64decode(text), _MOST_UNPACKED_BYTES)
    if sum(map(written.count, (b",", b"[", b"{"))) > MOST_VALUES:
        raise ValueError("too many values")
    return json.loads(written)


class Packed(Generic[T]):
    """A list that is written as JSON, compressed with zlib and put in base64. Each form is made on first use."""

    def __init__(self, item: type[T], given: tuple[T, ...] | str) -> None:
        self._shape = GenericAlias(tuple, (item, ...))
        vars(self)["text" if isinstance(given, str) else "items"] = given

    @cached_property
    def text(self) -> str:
        adapter, _ = part_schema(self._shape)
        (tree,) = adapter.dump_python((self.items,), by_alias=True, exclude_none=True, warnings=False)
        written = json.dumps(tree, ensure_ascii=False, separators=(",", ":"), default=lambda number: number.item())
        return base64.b64encode(zlib.compress(written.encode(errors="replace"))).decode()

    @cached_property
    def items(self) -> tuple[T, ...]:
        _, validator = part_schema(self._shape)
        try:
            items: tuple[T, ...] = validator.validate_python((_unpacked(self.text),))[0]
        except (zlib.error, ValueError, RecursionError):
            raise Refusal(DAMAGED) from None
        return items

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Packed) and self.text == other.text)

    def __hash__(self) -> int:
        return hash(self.text)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        (item,) = get_args(source)
        return core_schema.no_info_after_validator_function(
            # Any other character is damage, which must not change again with every save.
            lambda text: cls(item, text if text.isascii() else text.encode("ascii", "replace").decode()),
            core_schema.str_schema(),
            serialization=core_schema.plain_serializer_function_ser_schema(lambda packed: packed.text),
        )


@dataclass(frozen=True, kw_only=True)
class PastVoyage:
    """An entry of the journal, with what a list shows of it. `alongside` are the ships under way when it was kept."""

    ship_id: Name
    ship_name: Name
    start: Hex
    began: Minutes
    state: State
    alongside: tuple[Name, ...] = ()
    packed: Packed[Voyage]

    @classmethod
    def of(cls, voyage: Voyage, alongside: tuple[str, ...] = ()) -> "PastVoyage":
        return cls(
            ship_id=voyage.ship_id,
            ship_name=voyage.ship_name,
            start=voyage.log[0].state.hex,
            began=voyage.began,
            state=voyage.state,
            alongside=alongside,
            packed=Packed(Voyage, (voyage,)),
        )

    @property
    def voyage(self) -> Voyage:
        if [voyage.ship_id for voyage in self.packed.items] != [self.ship_id]:
            raise Refusal(DAMAGED)
        return self.packed.items[0]


def whole_voyage(voyage: PastVoyage | Voyage) -> Voyage:
    return voyage.voyage if isinstance(voyage, PastVoyage) else voyage


@record
class PastZone(NamedTuple):
    """An expired zone, with the ids that give its place if it comes back.

    It was next `under` one zone, and `over` is the nearest beneath it that stayed.
    """

    zone: Zone
    under: Name = ""
    over: Name = ""


@dataclass(frozen=True, kw_only=True)
class PastWeather:
    """Zones that were put away together. The first began at `starts_hour`, and the last ended at `ends_hour`."""

    starts_hour: ClockHours = 0
    ends_hour: ClockHours
    count: Count
    packed: Packed[PastZone]

    @property
    def zones(self) -> tuple[PastZone, ...]:
        if len(self.packed.items) != self.count:
            raise Refusal(DAMAGED)
        return self.packed.items

    @classmethod
    def of(cls, zones: tuple[PastZone, ...]) -> "PastWeather":
        ends = max(each.zone.ends_hour or 0 for each in zones)
        starts = min(each.zone.starts_hour for each in zones)
        return cls(starts_hour=starts, ends_hour=ends, count=len(zones), packed=Packed(PastZone, zones))


class PastZones:
    """Every expired zone by its number, the last to be put away first. Only those that are asked for are unpacked."""

    def __init__(self, batches: tuple[PastWeather, ...]) -> None:
        self._batches = batches[::-1]
        self._firsts = [0, *accumulate(batch.count for batch in self._batches)]

    def __len__(self) -> int:
        return self._firsts[-1]

    def at(self, number: int) -> Zone | None:
        """None if it is damaged in the file."""
        batch = bisect_right(self._firsts, number) - 1
        try:
            return self._batches[batch].zones[-1 - (number - self._firsts[batch])].zone
        except Refusal:
            return None

    def without(self, numbers: Iterable[int]) -> tuple[PastWeather, ...]:
        gone, batches = set(numbers), []
        for batch, first in zip(self._batches, self._firsts, strict=False):
            own = range(first, first + batch.count)
            if gone.isdisjoint(own):
                batches.append(batch)
            elif not gone.issuperset(own):
                numbered = enumerate(reversed(batch.zones), first)
                if left := tuple(each for number, each in numbered if number not in gone):
                    batches.append(PastWeather.of(left[::-1]))
        return tuple(reversed(batches))
