"""Three ways to settle a roll: the app rolls, the table types what it rolled, or the GM rules."""

import re
from collections.abc import Sequence

from airship_gui.errors import Refusal
from airship_gui.rules.dice import Edge, Roller
from airship_gui.values import MOST_AMOUNT
from airship_gui.voyage.events import Result, Rolled
from airship_gui.voyage.prompts import Roll

_CHECK_TOTALS = range(-200, 201)


def _settled(roll: Roll, total: int) -> Rolled:
    return Rolled(roll.kind, str(roll.dice), roll.result(total), total, who=roll.who)


def _from_faces(roll: Roll, faces: Sequence[int], edge: Edge | None, bonus: int) -> Rolled:
    kept = sum(faces) if edge is None else max(faces) if edge == "advantage" else min(faces)
    return _settled(roll, roll.total(kept + roll.dice.plus, bonus))._replace(
        faces=tuple(faces), modifier=roll.modifier + roll.dice.plus, bonus=bonus, multiplier=roll.multiplier, edge=edge
    )


def rolled_by_app(roll: Roll, roller: Roller, edge: Edge | None = None, bonus: int = 0) -> tuple[Rolled, Roller]:
    edge = edge if roll.is_check else None
    faces, roller = roller.roll(2 if edge else roll.dice.number, roll.dice.sides)
    return _from_faces(roll, faces, edge, bonus), roller


def typed_dice(roll: Roll, text: str, edge: Edge | None = None, bonus: int = 0) -> Rolled:
    """The faces as they fell ("4 11 2" or "4+11+2"), or their sum. With an edge: both d20s, or the one kept."""
    dice, edge = roll.dice, edge if roll.is_check else None
    words = re.findall(r"[^\s,+]+", text)
    if not words or not all(re.fullmatch(r"[0-9]{1,6}", word) for word in words):
        raise Refusal(f"Type what the {dice._replace(plus=0)} shows, in digits.")
    # Real percentile dice show 00 for 100, and a real d10 shows 0 for 10.
    is_sum = len(words) == 1 < dice.number
    highest = () if is_sum else {100: ("00", "000"), 10: ("0",)}.get(dice.sides, ())
    faces = [dice.sides if word in highest else int(word) for word in words]
    if is_sum:
        if not dice.number <= faces[0] <= dice.number * dice.sides:
            raise Refusal(f"{dice._replace(plus=0)} cannot add up to {faces[0]}.")
    elif len(faces) not in ((1, 2) if edge else (dice.number,)):
        raise Refusal(f"That is {len(faces)} dice, but the roll is {dice._replace(plus=0)}.")
    elif impossible := [face for face in faces if not 1 <= face <= dice.sides]:
        raise Refusal(f"A d{dice.sides} has no {impossible[0]}.")
    return _from_faces(roll, faces, edge, bonus)._replace(by="table")


def typed_total(roll: Roll, text: str) -> Rolled:
    """A total with every modifier already in it. Damage may be any amount that the GM likes."""
    digits = text.strip().replace("−", "-")
    if not re.fullmatch(r"[-+]?[0-9]{1,9}", digits):
        raise Refusal("Type the total, in digits.")
    total = 100 if (digits, roll.dice.sides) == ("00", 100) else int(digits)
    possible = range(roll.total(roll.dice.least), roll.total(roll.dice.most) + 1)
    allowed = range(MOST_AMOUNT + 1) if roll.kind == "damage" else _CHECK_TOTALS if roll.is_check else possible
    if total not in allowed:
        raise Refusal(f"The total should be from {allowed[0]:,} to {allowed[-1]:,}.")
    return _settled(roll, total)._replace(by="table")


def rulings(roll: Roll) -> list[Result]:
    """The results that the GM may declare without dice, the best first."""
    if not roll.bands or roll.kind == "damage":
        return []
    # A band that starts where the one above it does is empty.
    results = list(dict(reversed(roll.bands)).values())[::-1]
    return list(dict.fromkeys([roll.best, *results, roll.lowest]))


def ruled(roll: Roll, result: Result) -> Rolled:
    if result not in rulings(roll):
        raise Refusal(f"This roll cannot be ruled “{result}”.")
    return Rolled(roll.kind, str(roll.dice), result, who=roll.who, by="gm")
