"""The open encounter, and small things that all of Prep needs."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QTimer
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit

from judgescreen.core.fight import fights
from judgescreen.core.model.encounter import Encounter, Group
from judgescreen.core.prep import encounters
from judgescreen.errors import Refusal
from judgescreen.gui.desk import Desk
from judgescreen.gui.importing import can_import, offer_import
from judgescreen.gui.panels.base import Panel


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


def need_encounter(desk: Desk) -> Encounter:
    finish_typing(desk)
    encounter = open_encounter(desk)
    if encounter is None:
        raise Refusal("There is no encounter yet. Press N in Prep to make one.")
    return encounter


def show_encounter(desk: Desk, encounter_id: int) -> None:
    desk.encounter_id = encounter_id
    desk.window.reveal("encounter")
    desk.changed.emit()


def finish_typing(desk: Desk) -> None:
    """A click on a button leaves the cursor in its field, and what is half typed there must count."""
    typing = desk.window.focusWidget()
    if isinstance(typing, QLineEdit | QPlainTextEdit):
        typing.clearFocus()
        desk.window.go_home()


def select_typed(desk: Desk) -> None:
    """So that typing replaces a name that the program made up."""
    if isinstance(field := desk.window.focusWidget(), QLineEdit):
        field.selectAll()


def add_groups(desk: Desk, groups: Sequence[Group]) -> bool:
    """To the open encounter, which is made if there is none."""
    encounter_id = encounter.id if (encounter := open_encounter(desk)) else None
    label = f"adding {named([group.creature.name for group in groups])}"
    done = desk.run(label, lambda play: encounters.add_groups(play, encounter_id, groups))
    if done:
        desk.window.reveal("encounter")
    return done


def run_encounter(desk: Desk) -> None:
    encounter = need_encounter(desk)
    if desk.run(f"running {encounter.name}", lambda play: fights.run_encounter(play, encounter)):
        go_to_the_fight(desk)


def go_to_the_fight(desk: Desk) -> None:
    """A foe who stayed selected would take damage in the fight that was just paused."""
    desk.select([who for who in desk.selection if who in desk.scene.fight.seats])
    desk.window.show_layout("run")


def named(names: Sequence[str]) -> str:
    return " and ".join(names) if len(names) <= 2 else f"{names[0]} and {len(names) - 1} others"


def commanding(desk: Desk, key: str) -> Callable[[], object]:
    return lambda: desk.window.commands.trigger(key)


class PrepPanel(Panel):
    """Takes files and text that are dropped on it."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.setAcceptDrops(True)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(can_import(event.mimeData()))

    def dropEvent(self, event: QDropEvent) -> None:
        event.setAccepted(offer_import(self.desk, event.mimeData()))
