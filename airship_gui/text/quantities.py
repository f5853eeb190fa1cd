"""Durations, distances, chances, counts and sums as people read them."""

from airship_gui.rules.figures import Figure
from airship_gui.values import Exact, number_text


def title_of(key: str) -> str:
    """For keys that are already words: "forced_down" is "Forced down"."""
    return key.replace("_", " ").capitalize()


def capitalized(text: str) -> str:
    """With a capital first letter, and the others as they are."""
    return text[:1].upper() + text[1:]


def count_text(count: int, one: str, many: str = "") -> str:
    """For example, "1 camp" or "2 camps"."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def joined(*parts: object, by: str = " · ") -> str:
    """The parts that are there, with a dot or `by` between them."""
    return by.join(str(part) for part in parts if part)


def miles_text(miles: Exact | float, in_full: bool = False) -> str:
    return f"{number_text(miles)} {('mile' if miles == 1 else 'miles') if in_full else 'mi'}"


def duration_text(minutes: float | Exact) -> str:
    if 0 < minutes < 1:
        return f"{number_text(minutes * 60)} s"
    if 1 < minutes < 10 and (seconds := round(minutes * 60)) % 60:
        return "{} min {} s".format(*divmod(seconds, 60))
    hours, rest = divmod(round(minutes), 60)
    return joined(hours and f"{hours:,} h", (rest or not hours) and f"{rest} min", by=" ")


def long_duration_text(minutes: Exact) -> str:
    """In days, from three of them: "30 days 2 h"."""
    days, rest = divmod(round(minutes), 24 * 60)
    return (
        joined(count_text(days, "day"), rest and duration_text(rest), by=" ") if days >= 3 else duration_text(minutes)
    )


def percent_text(share: float | Exact, decimals: int = 0) -> str:
    """Never rounds a possibility to 0% or a risk to 100%."""
    step = 1 / 10 ** (2 + decimals)
    if 0 < share <= step / 2:
        return f"<{step:.{decimals}%}"
    return f">{1 - step:.{decimals}%}" if 1 - step / 2 <= share < 1 else f"{float(share):.{decimals}%}"


def shares_text(*named: tuple[str, float | Exact]) -> str:
    """For example, "90% land · 10% crash". What cannot happen is left out."""
    return " · ".join(f"{percent_text(share)} {name}" for name, share in named if share)


def signed_text(number: Exact) -> str:
    """For example, "+ 9" or "− 10"."""
    return f"{'−' if number < 0 else '+'} {number_text(max(number, -number))}"


def figure_text(figure: Figure) -> str:
    """For example, "70 − 10 for load = 60"."""
    if len(figure.terms) < 2:
        return number_text(figure.total)
    first, *others = figure.terms
    parts = " ".join(f"{signed_text(term.value)} for {term.label}" for term in others)
    return f"{number_text(first.value)} {parts} = {number_text(figure.total)}"
