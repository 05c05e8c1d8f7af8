"""The encounter that is open in Prep, which imports, pictures and the forecast also work on."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit

from judgescreen.core.model.adventure import LOOSE, LOOSE_NAME, Adventure
from judgescreen.core.model.encounter import Encounter
from judgescreen.core.prep import adventures, encounters
from judgescreen.errors import Refusal
from judgescreen.gui.desk.desk import Desk


def open_encounter(desk: Desk) -> Encounter | None:
    """The one being edited. When that is gone, or none was chosen yet, the first takes its place."""
    encounter = encounters.find(desk.world, desk.encounter_id) or next(
        iter(desk.world.library.encounters), None
    )
    if (encounter_id := encounter.id if encounter else None) != desk.encounter_id:
        desk.encounter_id = encounter_id
        # This may be the middle of a redraw, which some panels have had already.
        QTimer.singleShot(0, desk, desk.changed.emit)
    return encounter


def open_adventure(desk: Desk) -> Adventure:
    """That of the open room; or else the one last chosen, which may have no rooms yet."""
    room = encounters.find(desk.world, desk.encounter_id)
    chosen = room.adventure if room else desk.adventure_id
    return adventures.find(desk.world, chosen or LOOSE) or Adventure(name=LOOSE_NAME)


def need_encounter(desk: Desk) -> Encounter:
    finish_typing(desk)
    encounter = open_encounter(desk)
    if encounter is None:
        raise Refusal("There is no encounter yet. Press N in Prep to make one.")
    return encounter


def show_encounter(desk: Desk, encounter_id: int) -> None:
    desk.encounter_id = encounter_id
    desk.shell.reveal("encounter")
    desk.changed.emit()


def finish_typing(desk: Desk) -> None:
    """A click on a button leaves the cursor in its field, and what is half typed there must count."""
    typing = desk.shell.focusWidget()
    if isinstance(typing, QLineEdit | QPlainTextEdit):
        typing.clearFocus()
        desk.shell.go_home()
