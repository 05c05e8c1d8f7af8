"""One table or rule card, with all that can be done to it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu, QWidget

from judgescreen.core.explore import rooms
from judgescreen.core.explore.named import creatures_named
from judgescreen.core.model.encounter import Group
from judgescreen.core.model.numbers import whole_number
from judgescreen.core.model.scene import Showing
from judgescreen.core.model.tables import Table
from judgescreen.core.prep.encounters import roll_of
from judgescreen.core.prep.table_drafts import in_order
from judgescreen.dice import dice_or_none, parse
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.reference.table_rows import grid_rows
from judgescreen.gui.widgets.basics import ENTER_KEYS, STRETCH, Button, Line, column, holder, plain_tip, row
from judgescreen.gui.widgets.entry import Entry
from judgescreen.gui.widgets.grid import Grid, GridRow
from judgescreen.gui.widgets.painter import Span, muted
from judgescreen.gui.widgets.theme import BODY, px
from judgescreen.reference.catalogue import find_table, has_ranges, original, provenance
from judgescreen.reference.rolling import RolledRow, TableRoll, read_off, total_for

_FROM_BOOK = "You read this one from your book: the app gives only the table, the die and the total."


def _toggled(keys: tuple[str, ...], key: str) -> tuple[str, ...]:
    return tuple(one for one in keys if one != key) if key in keys else (*keys, key)


class TablePage(QWidget):
    """Looking, typing a total and stepping change nothing in the campaign."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.table = Table(key="", name="")
        self.outcome: RolledRow | None = None
        self._rolled: tuple[TableRoll, RolledRow] | None = None
        self._drawn: object = None
        self.title, self.origin, self.grid = Line(), Line(), Grid("Rows of the table")
        self.pin = Button("", self._pin, look="quiet", icon="thumbtack", tip="Pin")
        self.players = Button("", self._show_players, look="quiet", icon="display", tip="Show players")
        self.more = Button("", self._offer_more, look="quiet", icon="ellipsis", tip="More for this table")
        self.pin.setCheckable(True)
        self.players.setCheckable(True)
        self.roll = Button("Roll", partial(self._roll, True), tip="Only you see the result")
        self.public = Button(
            "Public",
            partial(self._roll, False),
            tip="Roll, and show the players the table's name and the total",
        )
        self.total = Entry("Total, or other dice to roll", "Total")
        self.total.setToolTip(plain_tip("A total finds its row. Dice, such as d12+1, are rolled on Enter."))
        self.total.setMaxLength(200)
        self.total.setMinimumWidth(px(48))
        self.total.setMaximumWidth(px(110))
        self.total.textEdited.connect(self._typed)
        lower = Button("", partial(self.step, -1), look="quiet", icon="chevron-up", tip="Next lower result")
        higher = Button(
            "", partial(self.step, 1), look="quiet", icon="chevron-down", tip="Next higher result"
        )
        self.rolling = holder(row(self.roll, self.public, self.total, lower, higher, STRETCH, spacing=4))
        heading = row(
            column(self.title, self.origin, spacing=0), self.pin, self.players, self.more, spacing=2
        )
        self._met: list[Group] = []
        self.fight = Button(
            "", self._meet, icon="play", tip="Set these creatures out, or bring them into the fight"
        )
        self.fight.hide()
        self.setLayout(column(heading, self.rolling, self.fight, self.grid, spacing=4))
        self.menu = QMenu(self)
        self.grid.moved.connect(self._moved)
        self.grid.entered.connect(lambda index: self._enter())
        self.setFocusProxy(self.grid)

    def open(self, table: Table, index: int | None = None, total: int | None = None) -> None:
        self.table, self._rolled = table, None
        self.grid.rewind()
        self.total.setText("" if total is None else str(total))
        if total is not None:
            self.outcome = read_off(self.desk.world, table, total)
        else:
            self.outcome = None if index is None else self._at(index)
        self._rolled = self._last_roll()
        self._draw()

    def refresh(self) -> bool:
        """False if the table is no more."""
        table = find_table(self.desk.world, self.table.key)
        if table is None:
            return False
        if table is not self.table and table != self.table:
            self.open(table)
        last, undone = self._last_roll(), self.desk.workspace.undone
        if last and (self._rolled is None or last[1] is not self._rolled[1]):
            self._rolled, self.outcome = last, last[1]
            if dice_or_none(self.total.text()) != last[0].dice or last[0].dice is None:
                self.total.setText(str(last[1].total))
        elif self._rolled and undone and undone.rule is self._rolled[0]:
            self._rolled = self.outcome = None
            self.total.clear()
        self._draw()
        return True

    def _last_roll(self) -> tuple[TableRoll, RolledRow] | None:
        rule = self.desk.workspace.last.rule if self.desk.workspace.last else None
        if isinstance(rule, TableRoll) and rule.key == self.table.key and rule.outcome:
            return rule, rule.outcome
        return None

    @property
    def _from_book(self) -> bool:
        return self.table.key in self.desk.world.settings.read_from_book

    def _draw(self) -> None:
        desk, table, outcome = self.desk, self.table, self.outcome
        self.pin.setChecked(table.key in desk.world.settings.pinned)
        self.players.setChecked(
            desk.scene.showing.kind == "table" and desk.scene.showing.content == table.key
        )
        for button in (self.pin, self.players):
            button.icon_colour = "accent_text" if button.isChecked() else ""
        if self._drawn != (table, outcome, self._from_book):
            self._drawn = (table, outcome, self._from_book)
            self._draw_table()
        who = desk.selected[-1] if desk.selection else desk.scene.actor
        marked = desk.rules.row_of(table.key, who) if who else None
        whose = f" · row of {who.label}" if who and marked is not None else ""
        self.origin.set(
            Span(provenance(table), 11, False, "accent_text" if table.origin == "house" else "muted"),
            Span(whose, 11, False, "select"),
        )
        # A total with no row is explained in a first line of its own.
        self.grid.highlight(None if outcome is None else 0 if self._rowless else outcome.row, marked)

    @property
    def _rowless(self) -> bool:
        return self.outcome is not None and (self.outcome.row is None or self._from_book)

    def _draw_table(self) -> None:
        table, outcome, dice = self.table, self.outcome, dice_or_none(self.table.dice)
        self.title.set(Span(table.name, BODY, True))
        self.rolling.setVisible(has_ranges(table))
        self.roll.setVisible(dice is not None)
        self.public.setVisible(dice is not None)
        self.roll.set_text(f"Roll {dice.pretty}" if dice else "Roll")
        rows = [GridRow((muted(_FROM_BOOK, BODY),), False)] if self._from_book else grid_rows(table)
        if outcome and self._rowless:
            words = read_off(self.desk.world, table, outcome.total).text
            rows.insert(0, GridRow((Span(words, BODY, True),), False))
        elif outcome and outcome.row is not None and not table.rows[outcome.row].cells:
            rolled = self._rolled and self._rolled[1] is outcome
            text = f"Rolled {outcome.total}: {outcome.text}" if rolled else outcome.text
            rows[outcome.row] = GridRow((rows[outcome.row].cells[0], Span(text)))
        self.grid.set(table.columns, rows)
        self._met = creatures_named(self.desk.world, outcome.text) if outcome and not self._rowless else []
        self.fight.set_text(f"Fight {roll_of(self._met)}")
        self.fight.setVisible(bool(self._met))

    def _meet(self) -> None:
        if self.desk.add(f"meeting {roll_of(self._met)}", partial(rooms.meet, groups=self._met)):
            self.desk.shell.show_layout("run")

    # Finding a row

    def _at(self, index: int) -> RolledRow:
        return RolledRow(total_for(self.table.rows[index]), index, self.table.rows[index].text)

    def _moved(self, index: int) -> None:
        self._go_to(index - self._rowless)

    def _go_to(self, index: int) -> None:
        self.outcome = self._at(index)
        self.total.setText(str(self.outcome.total) if has_ranges(self.table) else "")
        self._draw()

    def _typed(self, text: str) -> None:
        total = whole_number(text)
        self.total.mark_wrong(False)
        self.outcome = None if total is None else read_off(self.desk.world, self.table, total)
        self._draw()

    def step(self, by: int) -> None:
        order, outcome = in_order(self.table.rows), self.outcome
        if outcome is not None and self._from_book:
            self.total.setText(str(outcome.total + by))
            self._typed(self.total.text())
        elif order and not self._from_book:
            if outcome is None:
                place = 0
            elif outcome.row is None:
                place = sum(total_for(one) < outcome.total for one in self.table.rows) + min(by, 0)
            else:
                place = order.index(outcome.row) + by
            self._go_to(order[min(max(place, 0), len(order) - 1)])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.total.hasFocus() and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.step(1 if event.key() == Qt.Key.Key_Down else -1)
        elif self.total.hasFocus() and event.key() in ENTER_KEYS:
            self._enter()
        else:
            event.ignore()

    # Changing the campaign

    def _enter(self) -> None:
        """A total is logged, with whatever its row rolls."""
        total = whole_number(self.total.text())
        if total is None and (self.table.dice or self.total.text()):
            self._roll(True)
        elif total is not None:
            self.desk.run(f"reading {self.table.name}", TableRoll(self.table.key, total=total))
        self.total.selectAll()

    def _roll(self, secret: bool) -> None:
        typed = self.total.text().strip()

        def roll() -> None:
            dice = parse(typed) if typed and whole_number(typed) is None else None
            self.desk.run(f"rolling on {self.table.name}", TableRoll(self.table.key, secret, dice))

        self.total.mark_wrong(not self.desk.attempt(roll))

    def _pin(self) -> None:
        pinned = _toggled(self.desk.world.settings.pinned, self.table.key)
        verb = "pinning" if self.table.key in pinned else "unpinning"
        self.desk.edit_settings(f"{verb} {self.table.name}", pinned=pinned)

    def _show_players(self) -> None:
        showing = Showing("table", self.table.name, self.table.key)
        self.desk.show_players(showing if self.players.isChecked() else Showing())

    def _offer_more(self) -> None:
        self.menu.clear()
        for title, action in self._choices().items():
            item = self.menu.addAction(title)
            item.triggered.connect(lambda _=False, action=action: self.desk.attempt(action))
        self.menu.popup(self.more.mapToGlobal(self.more.rect().bottomLeft()))

    def _choices(self) -> dict[str, Callable[[], object]]:
        from judgescreen.gui.reference.editor import TableEditor  # It loads the importers' parsers.
        from judgescreen.reference.editing import drop_table

        desk, table = self.desk, self.table
        shipped, own = original(table.key, desk.rules.key), table in desk.world.library.tables
        drop = partial(drop_table, key=table.key)
        choices: dict[str, Callable[[], object]] = {}

        def edit(copy: bool = False) -> None:
            desk.shell.show_dialog(TableEditor(desk, table, copy))

        if own:
            choices["Edit"] = edit
        elif has_ranges(table) and table.origin in ("house", "parent game"):
            choices["Replace with my own"] = edit
        if own and shipped:
            choices["Restore the house table"] = partial(desk.run, f"restoring {table.name}", drop)
        elif own:
            choices["Delete"] = partial(desk.run, f"deleting {table.name}", drop)
        if shipped and shipped.origin == "house" and any(one.effects for one in shipped.rows):
            keys = _toggled(desk.world.settings.read_from_book, table.key)
            title = "Read from this table again" if self._from_book else "I read from my book"
            choices[title] = partial(desk.edit_settings, f"the source of {table.name}", read_from_book=keys)
        if not table.columns:
            choices["Start a new table from a copy"] = partial(edit, True)
        choices["Write a table of my own"] = partial(desk.shell.commands.trigger, "new-table")
        choices["Pinned tables side by side"] = partial(desk.shell.commands.trigger, "pinned-tables")
        return choices
