from fractions import Fraction

import pytest

from airship_gui.text.quantities import percent_text, shares_text


@pytest.mark.parametrize(
    ("share", "decimals", "text"),
    [
        (0, 0, "0%"),
        (Fraction(1, 200), 0, "<1%"),
        (Fraction(199, 200), 0, ">99%"),
        (0.9995, 1, ">99.9%"),
        (0.1234, 1, "12.3%"),
        (1e-6, 2, "<0.01%"),
        (1 - 1e-6, 2, ">99.99%"),
        (1, 2, "100.00%"),
    ],
)
def test_a_possibility_never_reads_as_none_nor_a_risk_as_certain_safety(share, decimals, text):
    assert percent_text(share, decimals) == text


def test_what_cannot_happen_is_left_out():
    assert shares_text(("land", 0.9), ("go around", 0), ("crash", 0.1)) == "90% land · 10% crash"
