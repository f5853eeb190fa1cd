from dataclasses import replace

from airship_gui.world.notes import Note
from tests.builders import make_campaign


def test_a_note_is_found_by_any_word_then_shown_and_deleted(start):
    notes = [Note(id=f"note-{at}", hex=(at, 1), text=f"Cairn {at}") for at in range(7)]
    lair = Note(id="lair", hex=(3, 2), text="A cave\n" + "It is dark. " * 40 + "A wyvern sleeps.")
    gm = start(replace(make_campaign("." * 8), notes=(*notes, lair)))
    gm.press("P")
    listed = gm.window.tools["places"].notes
    gm.fill(listed.rows.search, "wyvern")
    gm.qtbot.waitUntil(lambda: listed.list.model().rowCount() == 1)
    gm.click_row(listed.list, 0, switch=True)
    assert [note.id for note in gm.campaign.notes if not note.hidden] == ["lair"]
    gm.click_row(listed.list, 0)
    gm.press("Del")
    assert gm.campaign.notes == tuple(notes)
