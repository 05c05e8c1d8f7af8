"""The adventure and the room that are open in Prep, which imports, pictures, the map and the forecast also work on."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit

from judgescreen.core.model.adventure import LOOSE, Adventure
from judgescreen.core.model.encounter import Encounter
from judgescreen.core.prep import adventures, encounters
from judgescreen.errors import Refusal
from judgescreen.gui.desk.desk import Desk

FRONT_PAGE = 0
"""In place of a room's id: the adventure's own page, with its notes, handouts and wandering check."""


def open_adventure(desk: Desk) -> Adventure:
    """That of the open room; or else the one last chosen, the one being played, or the first."""
    world = desk.world
    room = encounters.find(world, desk.encounter_id)
    chosen = adventures.find(world, room.adventure if room else desk.adventure_id)
    if chosen is None:
        room = adventures.present_room(world)
        chosen = adventures.need(world, room.adventure) if room else adventures.headings(world)[0]
    desk.adventure_id = chosen.id
    return chosen


def open_encounter(desk: Desk) -> Encounter | None:
    """The one being edited. When that is gone, or none was chosen yet, the party's or the first takes its place."""
    adventure = open_adventure(desk)
    if desk.encounter_id == FRONT_PAGE and adventure.id != LOOSE:
        return None
    room = encounters.find(desk.world, desk.encounter_id)
    if room is None:
        rooms, here = adventures.rooms_of(desk.world, adventure.id), desk.scene.expedition.room
        room = next((one for one in rooms if one.id == here), next(iter(rooms), None))
    if (encounter_id := room.id if room else None) != desk.encounter_id:
        desk.encounter_id = encounter_id
        # This may be the middle of a redraw, which some panels have had already.
        QTimer.singleShot(0, desk, desk.changed.emit)
    return room


def need_encounter(desk: Desk) -> Encounter:
    finish_typing(desk)
    encounter = open_encounter(desk)
    if encounter is None:
        raise Refusal("No room is open. Click one, or press N in Prep to make one.")
    return encounter


def show_encounter(desk: Desk, encounter_id: int | None) -> None:
    desk.encounter_id = encounter_id
    desk.shell.reveal("encounter")
    desk.changed.emit()


def show_adventure(desk: Desk, adventure_id: int, front_page: bool = False) -> None:
    finish_typing(desk)
    desk.adventure_id = adventure_id
    show_encounter(desk, FRONT_PAGE if front_page else None)
    desk.shell.reveal("encounters")


def finish_typing(desk: Desk) -> None:
    """A click on a button leaves the cursor in its field, and what is half typed there must count."""
    typing = desk.shell.focusWidget()
    if isinstance(typing, QLineEdit | QPlainTextEdit):
        typing.clearFocus()
        desk.shell.go_home()
