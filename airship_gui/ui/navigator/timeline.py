"""The forecast strip's scale and what lies along it."""

import math
from bisect import bisect_right
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from airship_gui.campaign.campaign import Campaign
from airship_gui.drawing.scene import Pose, pose_of
from airship_gui.planning.plan import Plan, Span, SpanKind
from airship_gui.rules.calendar import DAY
from airship_gui.rules.weather_kinds import WeatherKind
from airship_gui.values import MOST_HOURS, Exact

_LEAST_DAYS, _MOST_DAYS = 3, 14
# However short the trip, it gets this much of the strip, and the days after it are squeezed into the rest.
_TRIP_SHARE = 0.72
_TICK_HOURS = (1, 2, 3, 6, 12, 24, 48, 120, 240, 480, 1200, 2400, 12_000)


class Scale(NamedTuple):
    """Minutes to shares of the strip's width: one pace from `start` to `knee`, another from there to `end`."""

    start: float
    knee: float
    end: float

    @property
    def _bend(self) -> float:
        even = (self.knee - self.start) / (self.end - self.start)
        return max(even, _TRIP_SHARE) if even else 0

    def share_at(self, clock: float | Exact) -> float:
        clock = min(max(float(clock), self.start), self.end)
        if clock < self.knee:
            return self._bend * (clock - self.start) / (self.knee - self.start)
        return self._bend + (1 - self._bend) * (clock - self.knee) / (self.end - self.knee)

    def clock_at(self, share: float) -> float:
        share = min(max(share, 0), 1)
        if share < self._bend:
            return self.start + (self.knee - self.start) * share / self._bend
        return self.knee + (self.end - self.knee) * (share - self._bend) / (1 - self._bend)

    def ticks(self, least_share: float) -> Iterator[int]:
        """Round hours, at least that far apart within each pace."""
        for first, last in ((self.start, self.knee), (self.knee, self.end)):
            if last > first:
                least = least_share * (last - first) / (self.share_at(last) - self.share_at(first))
                pace = 60 * next((hours for hours in _TICK_HOURS if hours * 60 >= least), math.ceil(least / DAY) * 24)
                yield from range(math.ceil(first / pace) * pace, math.ceil(last), pace)


def scale_for(campaign: Campaign, plan: Plan | None) -> Scale:
    """From the voyage's departure, so that the marker crosses the strip in flight, to past the last timed weather."""
    now = float(plan.start.clock if plan else campaign.clock)
    departed = plan.start.departed_at if plan else None
    start, knee = now if departed is None else float(departed), float(plan.end.clock) if plan else now
    weather = max((float(zone.ends_hour or zone.starts_hour) * 60 for zone in campaign.zones), default=0)
    end = max(now + _LEAST_DAYS * DAY, knee + DAY, min(weather, now + _MOST_DAYS * DAY))
    return Scale(start, knee, max(min(end, MOST_HOURS * 60), knee + 60))


class Stretch(NamedTuple):
    kind: SpanKind
    weather: tuple[WeatherKind, ...]
    start: Exact
    end: Exact


def stretches(plan: Plan) -> Iterator[Stretch]:
    """The trip, with neighbouring hexes of the same weather joined."""
    hexes = plan.hexes

    def look(span: Span) -> tuple[SpanKind, tuple[WeatherKind, ...]]:
        return span.kind, tuple(
            plan.world.book.kinds[each.kind] for each in hexes[span.row].weather
        ) if span.kind == "flying" else ()

    for (kind, weather), group in groupby(plan.spans, look):
        spans = list(group)
        yield Stretch(kind, weather, spans[0].start, spans[-1].end)


def span_at(plan: Plan, clock: float | Exact) -> Span | None:
    at = bisect_right(plan.spans, clock, key=lambda span: span.end)
    return plan.spans[at] if at < len(plan.spans) and clock >= plan.start.clock else None


def pose_at(plan: Plan, clock: Exact) -> Pose:
    came_from, hex, progress = plan.position_at(clock)
    state = plan.end
    if span := span_at(plan, clock):
        state = state._replace(path_index=plan.hexes[span.row].path_index, aloft=span.aloft)
    left = round((1 - progress) * plan.world.book.step_effort)
    return pose_of(state._replace(came_from=came_from, hex=hex, left=left), plan.world)
