"""The Tables panel: one table open, the list of them all, and the pinned ones where there is room."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent

from judgescreen.core.engine.procedure import Option
from judgescreen.core.model.tables import Table
from judgescreen.games import GAMES
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.panel import Panel
from judgescreen.gui.reference.board import PAGE_WIDTH, Board, pinned_tables
from judgescreen.gui.reference.page import TablePage
from judgescreen.gui.widgets.basics import ENTER_KEYS, Button, column, holder, row
from judgescreen.gui.widgets.chips import Chips
from judgescreen.gui.widgets.entry import Entry
from judgescreen.gui.widgets.grid import Grid, GridRow
from judgescreen.gui.widgets.painter import Span, muted
from judgescreen.gui.widgets.theme import BODY, px
from judgescreen.reference.catalogue import all_tables, conditions_key, find_table, game_tables, games_from

_OWN = "own"
_Place = tuple[str, int | None]
"""A table's key, and perhaps a row of it."""


def _heading(words: str) -> tuple[GridRow, None]:
    return GridRow((Span(words.upper(), 11, True, "muted"),), False), None


def _note(words: str) -> tuple[GridRow, None]:
    return GridRow((muted(words, BODY),), False), None


class TablesPanel(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.section = desk.rules.key
        self.places: list[_Place | None] = []
        self.filter = Entry("Find a rule or table", "Find a rule or table", "Ctrl+T")
        self.filter.textEdited.connect(lambda text: self._list(bool(text) or self.listing.isChecked()))
        self.listing: Button = Button(
            "",
            lambda: self._list(self.listing.isChecked()),
            look="quiet",
            icon="list",
            tip="Browse all tables",
        )
        self.listing.setCheckable(True)
        trigger = desk.shell.commands.trigger
        self.side_by_side = Button(
            "", partial(trigger, "pinned-tables"), look="quiet", icon="table-columns", tip="Side by side"
        )
        new = Button("", partial(trigger, "new-table"), look="quiet", icon="plus", tip="Write a table")
        self.games, self.list = Chips("Game"), Grid("Rules and tables", stretches=0)
        self.games.picked.connect(self._pick_shelf)
        self.list.clicked.connect(self._take)
        self.list.entered.connect(self._take)
        self.browser = holder(column(self.games, self.list))
        self.page, self.board = TablePage(desk), Board(desk)
        self._across = row(self.browser, self.page, self.board, spacing=16)
        self._across.setStretch(0, 1)
        self._across.setStretch(1, 1)
        top = row(self.filter, self.listing, self.side_by_side, new, spacing=2)
        self.fill(column(top, self._across))
        self.browser.hide()
        self.setFocusProxy(self.filter)
        self.page.open(find_table(desk.world, desk.table_key) or self._first_table())

    def _first_table(self) -> Table:
        """A pinned one; or the longest with a row for whoever is selected; or else the conditions."""
        desk, tables = self.desk, game_tables(self.desk.rules.key)
        theirs = [
            table
            for who in desk.selected[-1:]
            for table in sorted(tables.values(), key=lambda table: -len(table.rows))
            if desk.rules.row_of(table.key, who) is not None
        ]
        return (pinned_tables(desk) or theirs or [tables[conditions_key(desk.rules.key)]])[0]

    def open(self, key: str, index: int | None = None, total: int | None = None) -> None:
        if table := find_table(self.desk.world, key):
            self.filter.clear()
            self._list(False)
            self.page.open(table, index, total)
            self.refresh()

    def browse(self) -> None:
        self._list(True)
        self.filter.setFocus()
        self.filter.selectAll()

    def refresh(self) -> None:
        if not self.page.refresh():
            self.page.open(self._first_table())
        self.desk.table_key = self.page.table.key
        if self.listing.isChecked():
            self._fill_list()
        pinned = pinned_tables(self.desk)
        room = max(self.width() // px(PAGE_WIDTH) - 1, 0)
        beside = [table for table in pinned if table.key != self.page.table.key][:room]
        self.board.show_tables(beside, max(len(beside), 1))
        self.board.setVisible(bool(beside))
        self._across.setStretch(2, len(beside))
        self.side_by_side.setVisible(bool(pinned))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() // px(PAGE_WIDTH) != event.oldSize().width() // px(PAGE_WIDTH):
            self.refresh()

    # The list

    def _list(self, listing: bool) -> None:
        if self.list.hasFocus() or self.games.hasFocus():
            self.filter.setFocus()
        self.listing.setChecked(listing)
        self.page.setVisible(not listing)
        self.browser.setVisible(listing)
        if listing:
            self._fill_list()
            self.list.rewind()
            if any(self.places):
                self.list.step(1)

    def _pick_shelf(self, section: str) -> None:
        self.section = section
        self._fill_list()
        self.list.rewind()

    def _fill_list(self) -> None:
        text = self.filter.text().strip()
        games = [Option(game, GAMES[game]) for game in games_from(self.desk.rules.key)]
        self.games.set([*games, Option(_OWN, "Mine")], [self.section])
        self.games.setVisible(not text)
        lines = list(self._found(text) if text else self._shelved())
        self.places = [place for _, place in lines]
        self.list.set((), [line for line, _ in lines])

    def _shelved(self) -> Iterator[tuple[GridRow, _Place | None]]:
        world = self.desk.world
        topics: dict[str, list[Table]] = (
            {"Pinned": pinned_tables(self.desk)} if self.section == world.rules.key else {}
        )
        shelved = [one for one in all_tables(world).values() if one.game == self.section]
        for table in world.library.tables if self.section == _OWN else shelved:
            topics.setdefault(table.topic or "My tables", []).append(table)
        if not topics:
            yield _note("You have no tables of your own yet. Press + to write one, or import some in Prep.")
        for topic, tables in topics.items():
            if tables:
                yield _heading(topic)
            for table in tables:
                yield GridRow((Span(table.name), muted(table.origin))), (table.key, None)

    def _found(self, text: str) -> Iterator[tuple[GridRow, _Place | None]]:
        from judgescreen.reference.lookup import search_rules, without_a_word  # rapidfuzz is slow to load.

        search = partial(search_rules, game=self.desk.rules.key, own=self.desk.world.library.tables)
        matches = search(text) or without_a_word(search, text)
        if not matches:
            yield _note("Nothing matches. Try fewer words, or other ones.")
        for _, hit, _ in matches:
            other = GAMES.get(hit.table.game) if hit.table.game != self.desk.rules.key else ""
            mark = " · ".join(filter(None, (other, hit.table.origin)))
            yield GridRow((Span(hit.title), muted(mark))), (hit.table.key, hit.row)

    def _take(self, index: int) -> None:
        if index < len(self.places) and (place := self.places[index]):
            self.open(*place)
            # The cursor goes where the next key is wanted: a total, or else the fight.
            if self.page.total.isVisible():
                self.page.total.setFocus()
            else:
                self.desk.shell.go_home()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, listing = event.key(), self.listing.isChecked()
        if key in (Qt.Key.Key_Up, Qt.Key.Key_Down) and self.filter.hasFocus():
            (self.list if listing else self.page.grid).step(1 if key == Qt.Key.Key_Down else -1)
        elif key in ENTER_KEYS and self.filter.hasFocus():
            if listing and self.list.current is not None:
                self._take(self.list.current)
        else:
            if key == Qt.Key.Key_Escape:
                self.filter.clear()
                self._list(False)
            super().keyPressEvent(event)
