"""The decisions that the engine stops for, and their options."""

from airship_gui.planning.runways import choice_odds
from airship_gui.text.log import REASONS
from airship_gui.text.quantities import capitalized
from airship_gui.text.runways import ending_text
from airship_gui.text.weather import weather_text
from airship_gui.voyage.prompts import Choice, ChoiceKind
from airship_gui.voyage.state import State
from airship_gui.world.world import World

# A title, and what to say where the engine gives no reason.
_CHOICES: dict[ChoiceKind, tuple[str, str]] = {
    "missed": ("Abort, or keep going?", "The pilot missed the difficult DC"),
    "blown": ("The weather holds the ship", "No headway until the next check"),
    "day_end": ("The flying day is over", "The ship can camp here"),
    "hard_camp": ("The flying day is over", "A camp here takes a landing roll, and a takeoff roll in the morning"),
    "night": ("It is night", "This course is flown from dawn to dusk"),
    "threat": ("Weather reaches the ship", "On the ground it makes no check, so any damage is your call"),
    "falling": ("The ship is coming down", ""),
    "stuck": ("The ship is stuck", ""),
    "grounded": ("The ship cannot leave", ""),
    "landed": ("On the ground", "The course goes on from here"),
}
OPTIONS = {
    "abort": "Abort",
    "keep_going": "Keep going",
    "try_again": "Try again",
    "camp": "Make camp",
    "land_and_camp": "Land and camp",
    "fly_on": "One more hex",
    "wait_for_dawn": "Wait for dawn",
    "leave_now": "Leave now",
    "ride_out": "No damage",
    "take_damage": "Roll its damage",
    "force_landing": "Forced landing",
    "end": "End the voyage",
    "keep_trying": "Keep trying",
    "take_off": "Take off",
}


def choice_text(choice: Choice, state: State, world: World) -> tuple[str, str]:
    """A title, and a few lines under it."""
    title, text = _CHOICES[choice.kind]
    if choice.kind == "threat" and state.threat:
        title = f"{capitalized(weather_text(state.threat, world.book))} reaches the ship"
    elif choice.kind == "blown":
        holding = " and ".join(world.book.kinds[each.kind].noun for each in state.shares if not each.percent)
        title = f"The {holding} holds the ship"
    lines = [f"{REASONS[choice.reason] if choice.reason else text}."]
    if state.maneuver:
        endings = choice_odds(state, world).items()
        lines += [f"{OPTIONS[option]}: {ending_text(state.maneuver.kind, ending)}" for option, ending in endings]
    return title, "\n".join(lines)
