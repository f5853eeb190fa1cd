"""Where the GM does not want a suggested route to go."""

from dataclasses import InitVar, dataclass
from typing import Annotated

from pydantic import Field

from airship_gui.hexes.region import NOWHERE, Region
from airship_gui.rules.weather import Weather
from airship_gui.rules.weather_kinds import MOST_EF, KindId


@dataclass(frozen=True)
class RouteLimits:
    """`avoid` lists kinds of weather. `most_ef` is the highest EF number allowed; −1 allows none.

    `impossible_checks` lets a route count on checks that no roll can pass.
    """

    no_fly: Region = NOWHERE
    most_ef: Annotated[int, Field(ge=-1, le=MOST_EF)] = MOST_EF
    avoid: tuple[KindId, ...] = ()
    impossible_checks: bool = False
    # In a file, false for either of these is another way to name its kind in `avoid`.
    thunderstorms: InitVar[bool] = True
    icing: InitVar[bool] = True

    def __post_init__(self, thunderstorms: bool, icing: bool) -> None:
        named = (kind for kind, allowed in (("thunderstorm", thunderstorms), ("icing", icing)) if not allowed)
        object.__setattr__(self, "avoid", tuple(sorted({*self.avoid, *named})))

    def bars(self, weather: Weather) -> bool:
        return weather.kind in self.avoid or (weather.ef is not None and weather.ef > self.most_ef)
