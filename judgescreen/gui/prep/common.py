"""Adding to the open encounter, running it, and the drop target that Prep's panels share."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QLineEdit

from judgescreen.core.engine.play import Play
from judgescreen.core.explore import rooms
from judgescreen.core.model.encounter import Group
from judgescreen.core.model.words import named
from judgescreen.core.prep import adventures, encounters
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.open_encounter import need_encounter, open_adventure, open_encounter, show_encounter
from judgescreen.gui.desk.panel import Panel
from judgescreen.gui.exchange.importing import can_import, offer_import


def select_typed(desk: Desk) -> None:
    """Select the field's text, so that typing replaces a name that the program made up."""
    if isinstance(field := desk.shell.focusWidget(), QLineEdit):
        field.selectAll()


def add_groups(desk: Desk, groups: Sequence[Group]) -> bool:
    """Add groups to the open room, which is made if there is none."""
    room, home = open_encounter(desk), open_adventure(desk).id

    def add(play: Play) -> None:
        encounters.add_groups(play, room.id if room else adventures.new_room(play, home), groups)

    done = desk.run(f"adding {named([group.creature.name for group in groups])}", add)
    if done:
        show_encounter(desk, (room or desk.world.library.encounters[-1]).id)
    return done


def run_encounter(desk: Desk) -> None:
    room = need_encounter(desk)
    under_way = desk.scene.fight.round and desk.scene.fight.room == room.id
    if under_way or desk.run(f"running {room.name}", partial(rooms.run, room_id=room.id)):
        go_to_the_fight(desk)


def go_to_the_fight(desk: Desk) -> None:
    """A foe who stayed selected would take damage in the fight that was just paused."""
    desk.select([who for who in desk.selection if who in desk.scene.fight.seats])
    desk.shell.show_layout("run")
    if desk.scene.expedition.map and not desk.scene.fight.round:
        desk.shell.reveal("map")


def commanding(desk: Desk, key: str) -> Callable[[], object]:
    return lambda: desk.shell.commands.trigger(key)


class PrepPanel(Panel):
    """Takes files and text that are dropped on it."""

    holds_party = False

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.setAcceptDrops(True)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(can_import(event.mimeData()))

    def dropEvent(self, event: QDropEvent) -> None:
        event.setAccepted(offer_import(self.desk, event.mimeData(), self.holds_party))
