"""The party's treasure."""

from functools import partial

from PySide6.QtWidgets import QApplication

from judgescreen.core.explore import rooms
from judgescreen.core.model.clock import time_of_day
from judgescreen.core.model.expedition import Find
from judgescreen.core.prep.adventures import present_room
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.dialogs import Dialog
from judgescreen.gui.widgets.basics import STRETCH, Button, Line, column, row
from judgescreen.gui.widgets.entry import Entry
from judgescreen.gui.widgets.long_list import ListRow, LongList
from judgescreen.gui.widgets.painter import Span, muted

TITLE = "The party's treasure"


class TreasureDialog(Dialog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, TITLE)
        self.finds: dict[int, Find] = {}
        self.list = LongList(TITLE, self._describe)
        self.list.advice = "Nothing yet. Take adds a room's treasure, or type a find below."
        self.entry = Entry("Add a find", "Add a find")
        self.entry.returnPressed.connect(lambda: self.attempt(self._add))
        self.cancel.set_text("Close")
        foot = row(
            Button("Remove", self._remove, tip="Spent, sold or lost"),
            Button("Copy the list", self._copy),
            STRETCH,
            self.cancel,
        )
        self.fill(column(Line(Span(TITLE, 18, True)), self.list, self.entry, self.complaint, foot), 680, 420)
        self.addActions([desk.shell.commands.actions[key] for key in ("undo", "redo")])
        desk.changed.connect(self._refresh)
        self._refresh()
        self.entry.setFocus()

    def _refresh(self) -> None:
        self.finds = {one.id: one for one in reversed(self.desk.world.library.treasure)}
        self.list.show_keys(list(self.finds))

    def _describe(self, key: int) -> ListRow:
        one = self.finds[key]
        return ListRow(one.text, one.place, muted(time_of_day(one.clock)))

    def _add(self) -> None:
        room = present_room(self.desk.world)
        add = partial(rooms.add_find, text=self.entry.text(), place=room.title if room else "")
        self.desk.workspace.run("adding treasure", add)
        self.entry.clear()

    def _remove(self) -> None:
        if ids := self.list.selected:
            self.desk.run("removing treasure", partial(rooms.drop_finds, ids=ids))

    def _copy(self) -> None:
        QApplication.clipboard().setText("\n".join(one.text for one in self.desk.world.library.treasure))
        self.desk.say("Copied the party's treasure.")
