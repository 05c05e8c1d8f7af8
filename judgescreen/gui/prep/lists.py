"""What the Party, Bestiary and Adventure panels have in common: search, sort, a list and its menu."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu

from judgescreen.core.engine.procedure import Option
from judgescreen.core.model.combatant import Combatant
from judgescreen.core.model.encounter import Creature, Group
from judgescreen.errors import Refusal
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.exchange.importing import is_stat_block
from judgescreen.gui.prep.common import PrepPanel, commanding
from judgescreen.gui.widgets.basics import ENTER_KEYS, Button, chain_tabs, column, row
from judgescreen.gui.widgets.entry import Entry, Menu
from judgescreen.gui.widgets.long_list import ListRow, LongList


class _Search(Entry):
    """↑, ↓ and Enter work the list without leaving the field. A pasted stat block goes to the importer."""

    def __init__(self, name: str, key: str, long_list: LongList) -> None:
        super().__init__(f"Search the {name}", "Search", key)
        self.long_list = long_list
        self.setAcceptDrops(False)
        self.passes = lambda event: (
            event.matches(QKeySequence.StandardKey.Paste) and is_stat_block(QApplication.clipboard().text())
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down, *ENTER_KEYS):
            self.long_list.keyPressEvent(event)
            self.selectAll()
        elif event.key() == Qt.Key.Key_Escape and self.text():
            self.clear()
            self.long_list.setFocus()
        else:
            super().keyPressEvent(event)


class ListPanel(PrepPanel):
    list_kind = LongList
    noun: str
    search_key: str
    new_command: str
    menu_commands: Sequence[str]
    """An empty one is a separator."""
    orders: Mapping[str, Callable[[Any, Any], Any]]
    """By label: a sort key, given the panel and a thing. The first is the usual one."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.things: dict[Any, Any] = {}
        self.long_list = self.list_kind(self.noun.title(), lambda key: self.describe(self.things[key]))
        self.search = _Search(self.noun, self.search_key, self.long_list)
        self.order = Menu(f"Order of the {self.noun}")
        self.order.set([Option(label, label) for label in self.orders], next(iter(self.orders)))
        action = desk.shell.commands.actions[self.new_command]
        tip = f"{action.text()} ({action.shortcut().toString()})"
        self.new = Button("", commanding(desk, self.new_command), icon="plus", tip=tip)
        self.more = Button("", self._offer_more, icon="ellipsis", tip=f"More for the {self.noun}")
        self.menu = QMenu(self)
        for key in self.menu_commands:
            if key:
                self.menu.addAction(desk.shell.commands.actions[key])
            else:
                self.menu.addSeparator()
        self.tools = row(self.search, self.order, self.new, self.more, spacing=5)
        self.parts = column(self.tools, self.long_list)
        self.fill(self.parts)
        self.setFocusProxy(self.long_list)
        chain_tabs([self.search, self.long_list, self.order, self.new, self.more])
        self.search.textChanged.connect(self.narrowed)
        self.order.picked.connect(self.narrowed)
        self.long_list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.long_list.customContextMenuRequested.connect(
            lambda at: self._pop_up(self.long_list.mapToGlobal(at))
        )
        self.long_list.chosen.connect(self.show_chosen)
        self.long_list.opened.connect(commanding(desk, "prep-edit"))

    def _offer_more(self) -> None:
        self._pop_up(self.more.mapToGlobal(QPoint(0, self.more.height())))

    def _pop_up(self, place: QPoint) -> None:
        self.long_list.setFocus()
        self.desk.shell.commands.refresh()
        self.menu.popup(place)

    def arrange(self) -> None:
        words, order = self.search.text().casefold().split(), self.orders[self.order.currentText()]
        found = [key for key, thing in self.things.items() if self.matches(thing, words)]
        self.long_list.advice = (
            self.advice() if not self.things else "Nothing matches. Esc clears the search."
        )
        self.long_list.show_keys(sorted(found, key=lambda key: order(self, self.things[key])))

    def matches(self, thing: Any, words: Sequence[str]) -> bool:
        text = self.searched(thing).casefold() if words else ""
        return all(word in text for word in words)

    def narrowed(self) -> None:
        """The best match is ready for Enter: a whole name, then the start of one."""
        self.arrange()
        typed = self.search.text().strip().casefold()

        def closeness(key: Any) -> tuple[bool, bool, bool]:
            name = self.things[key].name.casefold()
            return name != typed, not name.startswith(typed), typed not in name

        if typed and self.long_list.keys:
            self.long_list.select([min(self.long_list.keys, key=closeness)])
        else:
            self.long_list.scrollToTop()

    def point_at(self, *keys: Any) -> None:
        if not set(keys) <= set(self.long_list.keys):
            self.show_all()
        self.long_list.select(keys)

    def point_out(self, first_new_id: int) -> None:
        if new := [key for key in self.things if key >= first_new_id]:
            self.point_at(*new)

    def start_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def show_all(self) -> None:
        self.search.clear()

    @property
    def listed(self) -> list[Any]:
        return [self.things[key] for key in self.long_list.keys]

    def need_selection(self) -> list[Any]:
        if not self.long_list.selected:
            raise Refusal(f"Select something in the {self.noun} first.")
        return [self.things[key] for key in self.long_list.selected]

    def caption(self) -> str:
        shown, total = len(self.long_list.keys), len(self.things)
        return "" if not total else f"{total:,}" if shown == total else f"{shown:,} of {total:,}"

    # What each list says for itself

    def describe(self, thing: Any) -> ListRow:
        raise NotImplementedError

    def searched(self, thing: Any) -> str:
        raise NotImplementedError

    def advice(self) -> str:
        raise NotImplementedError

    def show_chosen(self) -> None:
        """Put the selection in the editor, and leave the cursor here."""
        raise NotImplementedError

    def edit(self) -> None:
        raise NotImplementedError

    def duplicate(self) -> None:
        raise NotImplementedError

    def delete(self) -> None:
        raise NotImplementedError

    def resume_selected(self) -> bool:
        """Resume the selection if it is a paused fight, and say whether it was."""
        return False

    def exportable(self) -> Sequence[Creature | Group | Combatant]:
        return self.need_selection()
