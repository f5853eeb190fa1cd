"""The notes pinned to the map, in the order of their hexes."""

from airship_gui.campaign.campaign import Campaign
from airship_gui.campaign.edits.map_edits import with_note
from airship_gui.hexes.grid import Hex
from airship_gui.text.places import place_name
from airship_gui.text.quantities import joined
from airship_gui.ui.kit.rows import Row
from airship_gui.ui.map.panels.thing_list import ThingList
from airship_gui.ui.session.session import Session
from airship_gui.world.notes import Note


class NoteList(ThingList[Note]):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Notes", "No notes yet. Choose Note, and click a hex.")

    def source(self) -> tuple[Note, ...]:
        return self.session.campaign.notes

    def things(self) -> tuple[Note, ...]:
        return tuple(sorted(self.source(), key=lambda note: note.hex))

    def row_of(self, thing: Note) -> Row:
        """The whole text is in it, so a search finds any word."""
        first, _, rest = thing.text.strip().partition("\n")
        detail = joined(place_name(self.session.campaign, thing.hex), " ".join(rest.split()))
        return Row(first, detail, "note-text-outline")

    def hex_of(self, thing: Note) -> Hex:
        return thing.hex

    def stored(self, thing: Note) -> Campaign:
        return with_note(self.session.campaign, thing)
