"""What the Party, Bestiary and Encounters panels have in common: search, sort, a list and its menu."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu

from judgescreen.core.engine.procedure import Option
from judgescreen.errors import Refusal
from judgescreen.exchange.writing import Exportable
from judgescreen.gui.desk import Desk
from judgescreen.gui.importing import is_stat_block
from judgescreen.gui.prep.common import PrepPanel, commanding
from judgescreen.gui.widgets.basics import ENTER_KEYS, Button, chain_tabs, column, row
from judgescreen.gui.widgets.entry import Entry, Menu
from judgescreen.gui.widgets.shelf import Row, Shelf


class _Search(Entry):
    """↑, ↓ and Enter work the list without leaving the field. A pasted stat block goes to the importer."""

    def __init__(self, name: str, key: str, shelf: Shelf) -> None:
        super().__init__(f"Search the {name}", "Search", key)
        self.shelf = shelf
        self.setAcceptDrops(False)
        self.passes = lambda event: (
            event.matches(QKeySequence.StandardKey.Paste) and is_stat_block(QApplication.clipboard().text())
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down, *ENTER_KEYS):
            self.shelf.keyPressEvent(event)
            self.selectAll()
        elif event.key() == Qt.Key.Key_Escape and self.text():
            self.clear()
            self.shelf.setFocus()
        else:
            super().keyPressEvent(event)


class ListPanel(PrepPanel):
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
        self.shelf = Shelf(self.noun.title(), lambda key: self.describe(self.things[key]))
        self.search = _Search(self.noun, self.search_key, self.shelf)
        self.order = Menu(f"Order of the {self.noun}")
        self.order.set([Option(label, label) for label in self.orders], next(iter(self.orders)))
        action = desk.window.commands.actions[self.new_command]
        tip = f"{action.text()} ({action.shortcut().toString()})"
        self.new = Button("", commanding(desk, self.new_command), icon="plus", tip=tip)
        self.more = Button("", self._offer_more, icon="ellipsis", tip=f"More for the {self.noun}")
        self.menu = QMenu(self)
        for key in self.menu_commands:
            if key:
                self.menu.addAction(desk.window.commands.actions[key])
            else:
                self.menu.addSeparator()
        self.tools = row(self.search, self.order, self.new, self.more, spacing=5)
        self.parts = column(self.tools, self.shelf)
        self.fill(self.parts)
        self.setFocusProxy(self.shelf)
        chain_tabs([self.search, self.shelf, self.order, self.new, self.more])
        self.search.textChanged.connect(self.narrowed)
        self.order.picked.connect(self.narrowed)
        self.shelf.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.shelf.customContextMenuRequested.connect(lambda at: self._pop_up(self.shelf.mapToGlobal(at)))
        self.shelf.chosen.connect(self.show_chosen)
        self.shelf.opened.connect(commanding(desk, "prep-edit"))

    def _offer_more(self) -> None:
        self._pop_up(self.more.mapToGlobal(QPoint(0, self.more.height())))

    def _pop_up(self, place: QPoint) -> None:
        self.shelf.setFocus()
        self.desk.window.commands.refresh()
        self.menu.popup(place)

    def arrange(self) -> None:
        words, order = self.search.text().casefold().split(), self.orders[self.order.currentText()]
        found = [key for key, thing in self.things.items() if self.matches(thing, words)]
        self.shelf.advice = self.advice() if not self.things else "Nothing matches. Esc clears the search."
        self.shelf.show_keys(sorted(found, key=lambda key: order(self, self.things[key])))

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

        if typed and self.shelf.keys:
            self.shelf.select([min(self.shelf.keys, key=closeness)])
        else:
            self.shelf.scrollToTop()

    def point_at(self, *keys: Any) -> None:
        if not set(keys) <= set(self.shelf.keys):
            self.show_all()
        self.shelf.select(keys)

    def start_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def show_all(self) -> None:
        self.search.clear()

    @property
    def listed(self) -> list[Any]:
        return [self.things[key] for key in self.shelf.keys]

    def need_selection(self) -> list[Any]:
        if not self.shelf.selected:
            raise Refusal(f"Select something in the {self.noun} first.")
        return [self.things[key] for key in self.shelf.selected]

    def caption(self) -> str:
        shown, total = len(self.shelf.keys), len(self.things)
        return "" if not total else f"{total:,}" if shown == total else f"{shown:,} of {total:,}"

    # What each list says for itself

    def describe(self, thing: Any) -> Row:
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

    def exportable(self) -> Sequence[Exportable]:
        return self.need_selection()
