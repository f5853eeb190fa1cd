"""Opening the right editor for a thing, and the edits that apply to whatever is selected."""

from PySide6.QtWidgets import QWidget

from airship_gui.campaign.campaign import item_by_id
from airship_gui.campaign.edits import map_edits, zone_edits
from airship_gui.hexes.grid import Hex
from airship_gui.text.quantities import count_text
from airship_gui.text.weather import zone_title
from airship_gui.ui.session.session import Session
from airship_gui.world.airfields import Airfield
from airship_gui.world.notes import Note
from airship_gui.world.zones import Zone


def selected_thing(session: Session) -> Zone | Airfield | Note | None:
    campaign, id = session.campaign, session.scene.selected
    return item_by_id(campaign.airfields, id) or item_by_id(campaign.notes, id) or item_by_id(campaign.zones, id)


def edit_selected(window: QWidget, session: Session) -> None:
    from airship_gui.ui.editors.pins import NoteDialog
    from airship_gui.ui.editors.zone import ZoneDialog

    match selected_thing(session):
        case Zone() as zone:
            ZoneDialog(window, session, zone).open()
        case Airfield() as airfield:
            edit_airfield(window, session, airfield)
        case Note() as note:
            NoteDialog(window, session, note).open()


def edit_airfield(window: QWidget, session: Session, airfield: Airfield) -> None:
    from airship_gui.ui.editors.airfield import AirfieldDialog

    AirfieldDialog(window, session, airfield).open()


def edit_place(window: QWidget, session: Session, hex: Hex) -> None:
    from airship_gui.ui.editors.pins import PlaceDialog

    PlaceDialog(window, session, hex).open()


def edit_note(window: QWidget, session: Session, hex: Hex) -> None:
    from airship_gui.ui.editors.pins import NoteDialog

    NoteDialog(window, session, map_edits.note_at(session.campaign, hex) or map_edits.new_note(hex)).open()


def delete_selected(session: Session) -> None:
    if not (thing := selected_thing(session)):
        return
    kind, ids = type(thing).__name__.lower(), session.selection
    if len(ids) > 1:
        name, loss = f"Delete {kind}s", f"Deleted {count_text(len(ids), kind)}"
    elif isinstance(thing, Note):
        name, loss = "Delete note", "Deleted the note"
    else:
        title = zone_title(thing, session.campaign.book) if isinstance(thing, Zone) else thing.name
        name, loss = f"Delete {kind}", f"Deleted the {kind} “{title}”"
    session.remove(name, lambda campaign: map_edits.delete(campaign, *ids), loss, len(ids))
    session.select(None)


def reorder_selected(session: Session, places: int) -> None:
    if isinstance(zone := selected_thing(session), Zone):
        session.edit("Reorder zones", zone_edits.reorder(session.campaign, zone.id, places))
