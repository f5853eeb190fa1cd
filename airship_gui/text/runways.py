"""A runway, and the chances of a takeoff or a landing on it."""

from airship_gui.planning.runways import Ending, RunwayChances
from airship_gui.rules.maneuvers import Approach
from airship_gui.rules.rulebook import ManeuverKind
from airship_gui.text.quantities import joined, shares_text
from airship_gui.values import number_text

# What it is to succeed, and to have to make another try.
_VERBS: dict[ManeuverKind, tuple[str, str]] = {"landing": ("land", "go around"), "takeoff": ("take off", "try again")}


def runway_title(way: Approach) -> str:
    if way.runway is None:
        return "Open ground"
    return joined(way.runway.designator, f"{number_text(way.runway.length_ft)} ft", *way.runway.ground)


def runway_chances_text(option: RunwayChances, brief: bool = False) -> str:
    if option.approach.fit == "too short":
        return "Too short to try"
    done, again = _VERBS[option.approach.kind]
    if brief:
        return shares_text((done, option.succeeds), ("crash", option.crashes))
    return f"Each try: {shares_text((done, option.succeeds), (again, option.goes_around), ('crash', option.crashes))}"


def ending_text(kind: ManeuverKind, ending: Ending) -> str:
    """However many tries it takes: "88% land · 12% crash"."""
    return shares_text((_VERBS[kind][0], ending.succeeds), ("give up", ending.neither), ("crash", ending.crashes))
