"""Encounter tables, pasted or opened as GMs have them."""

import re

import pytest

from airship_gui.errors import Refusal
from airship_gui.importers.encounter_cells import file_text
from airship_gui.importers.encounter_rows import read_rows
from airship_gui.text.encounters import rows_text
from airship_gui.world.encounters.tables import EncounterTable, sample_tables

RANGED = "d100\n1–5: 2d4 harpies, hungry\n6: A roc\n7–100: Geese"
WEIGHTED = "3× 2d4 harpies\n1× A roc\n2× Geese"


def read(text):
    dice, rows, _ = read_rows(text)
    return rows_text(EncounterTable(name="Sky", dice=dice, rows=rows))


@pytest.mark.parametrize(
    "text",
    [
        *(f"01{dash}05 2d4 harpies, hungry\n06 A roc\n07{dash}00 Geese" for dash in (*"-‐‑‒–—−", " - ", "--", " to ")),
        "Sky Encounters\nd100 Encounter\n01–05 2d4 harpies,\nhungry\n\n06 A roc\nd100 Encounter\n07–00 Geese",
        "1-5. 2d4 harpies, hungry\n6) A roc\n7-100: Geese",
        "d%\n01–05\n2d4 harpies, hungry\n06\nA roc\n07–00\nGeese",
        "1d100\tEncounter\r\n01–05\t2d4 harpies, hungry\r\n06\tA roc\r\n07–00 Geese\r\n",
        "Min\tMax\tResult\n1\t5\t2d4 harpies, hungry\n6\t\tA roc\n7\t100\tGeese",
        "1\t5\t2d4 harpies, hungry\n6\t6\tA roc\n7\t100\tGeese",
        "Roll\tNumber\tCreature\n1-5\t2d4\tharpies, hungry\n6\t\tA roc\n7-00\t\tGeese",
        'Roll,Result\n1-5,"2d4 harpies, hungry"\n6,A roc\n7-100,Geese',
        "Result;d100\n2d4 harpies, hungry;1-5\nA roc;6\nGeese;7-100",
        "## Sky\n| d100 | Encounter |\n|:-:|---|\n| 01–05 | 2d4 **harpies**, hungry |\n| 06 | A [roc](a/roc) |\n"
        "| 07–00 | _Geese_ |",
        "- 01–05 2d4 harpies, hungry\n- 06 A roc\n- 07–00 Geese",
    ],
)
def test_ranges_are_read_in_any_form(text):
    assert read(text) == RANGED


@pytest.mark.parametrize(
    "text",
    [
        "3x 2d4 harpies\nA roc\n2 × Geese",
        "Weight\tEncounter\n3\t2d4 harpies\n1\tA roc\n2\tGeese\n6\tTotal",
        "2d4 harpies\t3\nA roc\t1\nGeese\t2",
        "3,2d4 harpies\n1,A roc\n2,Geese",
        "Weight Encounter\n3 2d4 harpies\n1 A roc\n2 Geese",
        "| Encounter | Chance |\n|-|-|\n| 2d4 harpies | 3% |\n| A roc | 1% |\n| Geese | 2% |",
    ],
)
def test_weights_are_read_in_any_form(text):
    assert read(text) == WEIGHTED


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("2d4 harpies\n3 griffons\nGeese", "1× 2d4 harpies\n1× 3 griffons\n1× Geese"),
        ("Encounter\nHarpies\nGeese", "1× Harpies\n1× Geese"),
        ("1. Harpies\n2. Geese\n3. A roc", "d3\n1: Harpies\n2: Geese\n3: A roc"),
        ("2-6 Harpies\n7-12 Geese", "2d6\n2–6: Harpies\n7–12: Geese"),
        ("d12 + d8 Encounter\n2-6 Harpies\n7-20 Geese", "d12 + d8\n2–6: Harpies\n7–20: Geese"),
        ("1-9 Harpies\n0 Geese", "d10\n1–9: Harpies\n10: Geese"),
        ("Weight\tResult\n1\tHarpies\n2\tGeese", "1× Harpies\n2× Geese"),
    ],
)
def test_the_dice_follow_from_the_header_or_the_numbers(text, rows):
    assert read(text) == rows


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("01–05 Harpies\n08–00 Geese", "gap: no row has 6–7, before “8–100 Geese”"),
        ("01–05 Harpies\n06–95 Geese", "gap: no row has 96–100"),
        ("06–50 Harpies\n51–00 Geese", "gap: no row has 1–5"),
        ("01–10 Harpies\n09–00 Geese", "overlap: “1–10 Harpies” and “9–100 Geese” both have 9–10"),
        ("1 Harpies\n2 Geese\n2 Crows\n4 A roc", "both have 2"),
        ("d6\n1-3 Harpies\n4-8 Geese", "“4–8 Geese” is beyond d6"),
        ("d6\n3-1 Harpies\n4-6 Geese", "runs backwards"),
        ("d6\tResult\n5-Jan\tHarpies\n6\tGeese", "Line 2 should have a roll such as 7 or 01–05, not “5-Jan”"),
        ("d20\tResult\n5-Jan\tHarpies\n10-Jun\tGeese\n20-Nov\tCrows", "not “5-Jan”"),
        ("3 Harpies\n1 Roc\n2 Geese\n1 Crow", "For weights"),
        ("Weight\tResult\n0.5\tHarpies\n1\tGeese", "Line 2: a weight is a whole number"),
        ("1-3 Harpies\n4-6", "Line 2 has no text"),
        (" \n", "no rows"),
    ],
)
def test_what_is_wrong_is_named(text, complaint):
    with pytest.raises((Refusal, ValueError), match=re.escape(complaint)):
        read(text)


def test_a_line_above_the_rows_is_offered_as_the_name():
    assert read_rows("Sky Encounters (d4)\n1-2 Harpies\n3-4 Geese").title == "Sky Encounters"


@pytest.mark.parametrize(
    "text",
    [
        *map(rows_text, sample_tables()),
        "1× Harpies, 3\n1× Geese, 4",
        "d4\n1–2: Harpies; 3\n3–4: A | B",
        "d4\n1–4: 5 - 6 orcs",
    ],
)
def test_the_editors_own_text_reads_back_the_same(text):
    assert read(text) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_csv_file_is_read_with_its_quoted_lines(tmp_path, encoding):
    path = tmp_path / "sky.csv"
    path.write_text('Sky,\nd100,Encounter\n01–05,"2d4 harpies,\nhungry"\n,\n06,A roc\n07–00,Geese\n', encoding)
    assert read(file_text(path)) == RANGED
