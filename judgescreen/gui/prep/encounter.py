"""The Room panel: the open room's page, a sheet of one of its creatures, or the adventure's own page."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from judgescreen.core.model.adventure import LOOSE
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.open_encounter import finish_typing, open_adventure, open_encounter
from judgescreen.gui.prep.common import PrepPanel
from judgescreen.gui.prep.front_page import FrontPage
from judgescreen.gui.prep.group_sheet import GroupSheet
from judgescreen.gui.prep.room_page import RoomPage
from judgescreen.gui.widgets.basics import STRETCH, Line, Text, column, holder, row
from judgescreen.gui.widgets.painter import Span, muted
from judgescreen.gui.widgets.theme import BODY
from judgescreen.system import key_names

_FIRST_STEPS = key_names(
    "Copy a module's text and press Ctrl+V, or drop its PDF here: it comes in as rooms, ready to run. "
    "Or start an adventure of your own, or a single encounter, and add creatures by typing “3 raiders 6”."
)


class EncounterPanel(PrepPanel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._showing: tuple[int, int | None] | None = None
        self._editing: int | None = None
        """The group whose creature's sheet is up in place of the room."""
        self.sheet: GroupSheet | None = None
        self.page, self.front = RoomPage(desk, self._open_sheet), FrontPage(desk)
        button = desk.shell.commands.button
        steps = row(
            button("import-file", primary=True),
            button("new-adventure"),
            button("new-encounter", "New encounter"),
            STRETCH,
        )
        self.empty = holder(
            column(
                Line(Span("No encounter yet", 18, True)),
                Text(muted(_FIRST_STEPS, BODY)),
                steps,
                STRETCH,
                spacing=10,
            )
        )
        self.pages = column(self.page, self.front, self.empty)
        self.fill(self.pages)

    def take_cursor(self) -> None:
        self._close_sheet()
        shown = (one for one in (self.page.adder, self.front.name) if one.isVisibleTo(self))
        next(shown, self).setFocus()

    def refresh(self) -> None:
        room, adventure = open_encounter(self.desk), open_adventure(self.desk)
        if self._showing != (showing := (adventure.id, room.id if room else None)):
            self._showing, self._editing = showing, None
            # What is half typed belongs to the page that is being left.
            if self.isAncestorOf(typing := self.window().focusWidget()):
                typing.clearFocus()
                room, adventure = open_encounter(self.desk), open_adventure(self.desk)
        if room is None or (self._editing or 0) >= len(room.groups):
            self._editing = None
        self.empty.setVisible(room is None and adventure.id == LOOSE)
        self.front.setVisible(room is None and adventure.id != LOOSE)
        self.page.setVisible(room is not None and self._editing is None)
        if self.sheet:
            self.sheet.setVisible(self._editing is not None)
            if room and self._editing is not None:
                self.sheet.follow(room.groups[self._editing].creature)
        if room:
            self.page.follow(room)
        elif adventure.id != LOOSE:
            self.front.follow(adventure)

    def _open_sheet(self, index: int) -> None:
        finish_typing(self.desk)
        if self.sheet is None:
            self.sheet = GroupSheet(
                self.desk, lambda make: self.page.replacing("groups", self._editing, make), self._close_sheet
            )
            self.pages.addWidget(self.sheet)
        self._editing = index
        self.refresh()
        self.sheet.identity.boxes[0].control.setFocus()

    def _close_sheet(self) -> None:
        if self._editing is not None:
            finish_typing(self.desk)
            self._editing = None
            self.refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._close_sheet()
        super().keyPressEvent(event)
