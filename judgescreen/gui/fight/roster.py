"""The Roster panel: everyone's figures side by side, each one overtypable."""

from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
)
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QTableView

from judgescreen.core.engine.play import Play
from judgescreen.core.fight import roster
from judgescreen.core.model.combatant import Combatant
from judgescreen.core.powers.supplies import what_is_left
from judgescreen.core.prep.sheets import Subject
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.panel import Panel
from judgescreen.gui.desk.per_combatant import PerCombatant
from judgescreen.gui.desk.power_text import ask_left, changing
from judgescreen.gui.widgets.basics import Text, column
from judgescreen.gui.widgets.painter import LEFT, muted
from judgescreen.gui.widgets.theme import SMALL, colour, font, px, text_width

Index = QModelIndex | QPersistentModelIndex
_DISPLAY, _EDIT, _FOREGROUND = (
    Qt.ItemDataRole.DisplayRole.value,
    Qt.ItemDataRole.EditRole.value,
    Qt.ItemDataRole.ForegroundRole.value,
)
_READ_ONLY = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_WRITABLE = _READ_ONLY | Qt.ItemFlag.ItemIsEditable
_STATE_COLOURS = {"up": "text", "down": "bad"}


class RosterModel(QAbstractTableModel):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.titles = ["Name", *(one.title for one in desk.rules.columns), "Left"]
        self._cells = PerCombatant(self._read)
        self.ids: list[int] = []
        self.rows: list[tuple[str, ...]] = []
        """The cells, and then the row's colour token."""

    def _read(self, who: Combatant) -> tuple[str, ...]:
        cells = [one.read(who) for one in self.desk.rules.columns]
        return (
            who.label,
            *cells,
            what_is_left(self.desk.rules, who.sheet),
            _STATE_COLOURS.get(who.state, "muted"),
        )

    def refresh(self) -> bool:
        """Whether anything changed."""
        people = sorted(self.desk.scene.fighters, key=lambda who: (not who.friendly, who.id))
        ids, rows = [who.id for who in people], [self._cells.of(who) for who in people]
        if ids != self.ids:
            self.beginResetModel()
            self.ids, self.rows = ids, rows
            self.endResetModel()
            return True
        changed = [index for index, row in enumerate(rows) if row != self.rows[index]]
        self.rows = rows
        for index in changed:
            self.dataChanged.emit(self.index(index, 0), self.index(index, len(self.titles) - 1))
        return bool(changed)

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.titles)

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role in (_DISPLAY, _EDIT):
            return self.rows[index.row()][index.column()]
        return colour(self.rows[index.row()][-1]) if role == _FOREGROUND else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        return self.titles[section] if role == _DISPLAY and orientation == Qt.Orientation.Horizontal else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        writes = [True, *(bool(one.write) for one in self.desk.rules.columns), False]
        return _WRITABLE if writes[max(index.column(), 0)] else _READ_ONLY

    def setData(self, index: Index, value: Any, role: int = _EDIT) -> bool:
        who, position, cells = self.ids[index.row()], index.column(), self.rows[index.row()]

        def overtype(play: Play) -> None:
            if not position:
                roster.rename(play, play.scene.who(who), str(value))
            elif write := play.rules.columns[position - 1].write:
                write(play.scene.who(who), str(value))

        return value != cells[position] and self.desk.run(f"the correction to {cells[0]}", overtype)


class RosterTable(QTableView):
    """Digits overtype the cell; letters stay the fight's keys."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk

    def event(self, event: QEvent) -> bool:
        if (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and event.text().isdecimal()
        ):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().isalpha() or event.key() == Qt.Key.Key_Space:
            event.ignore()
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.desk.selection:
            self.desk.shell.commands.menus["Selection"].popup(event.globalPos())


class RosterPanel(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.model, self.table = RosterModel(desk), RosterTable(desk)
        self.model.setParent(self)
        self._following = False
        table, trigger = self.table, QAbstractItemView.EditTrigger
        table.setModel(self.model)
        table.setAccessibleName("Roster")
        table.setShowGrid(False)
        table.setWordWrap(False)
        # A namesake's number is at the end.
        table.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        table.setTabKeyNavigation(False)
        table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        table.setEditTriggers(trigger.DoubleClicked | trigger.EditKeyPressed | trigger.AnyKeyPressed)
        table.verticalHeader().hide()
        table.verticalHeader().setMinimumSectionSize(px(18))
        table.verticalHeader().setDefaultSectionSize(px(23))
        header = table.horizontalHeader()
        header.setDefaultAlignment(LEFT)
        header.setHighlightSections(False)
        header.setStretchLastSection(True)
        header.setMinimumSectionSize(px(30))
        header.setFont(font(SMALL))
        table.selectionModel().selectionChanged.connect(self._selected)
        table.doubleClicked.connect(self._opened)
        table.clicked.connect(self._clicked)
        self.empty = Text()
        self.fill(column(self.empty, table))
        self.setFocusProxy(table)
        self._fit_columns()

    def refresh(self) -> None:
        self._following = True
        if self.model.refresh():
            self._fit_columns()
        wanted = [row for row, who in enumerate(self.model.ids) if who in self.desk.selection]
        if wanted != sorted(index.row() for index in self.table.selectionModel().selectedRows()):
            selection = QItemSelection()
            for row in wanted:
                selection.select(self.model.index(row, 0), self.model.index(row, len(self.model.titles) - 1))
            self.table.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
            if wanted:
                self.table.scrollTo(self.model.index(wanted[-1], 0))
        self._following = False
        self.table.horizontalHeader().setVisible(bool(self.model.ids))
        advice = muted("Everyone in the fight is listed here. Double-click a figure to overtype it.", 13)
        self.empty.set(*([] if self.model.ids else [advice]))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_columns()

    def _fit_columns(self) -> None:
        model, widths = self.model, []
        for position, title in enumerate(model.titles):
            longest = max([title, *(row[position] for row in model.rows)], key=len)
            widths.append(min(text_width(longest) + px(14), px(260 if position else 170)))
        counted = any(row[-2] for row in model.rows)
        hidden = set() if counted else {len(widths) - 1}
        minor = [at for at, one in enumerate(self.desk.rules.columns, start=1) if one.minor and counted]
        while minor and sum(widths) - sum(widths[at] for at in hidden) > self.width() - px(36):
            hidden.add(minor.pop())
        for position, width in enumerate(widths):
            self.table.setColumnHidden(position, position in hidden)
            self.table.setColumnWidth(position, width)

    def _clicked(self, index: QModelIndex) -> None:
        desk, who = self.desk, self.desk.scene.who(self.model.ids[index.row()])
        counted = desk.rules.read_powers(who.sheet).supplies
        if index.column() == len(self.model.titles) - 1 and counted:
            ask_left(
                desk,
                who.label,
                counted,
                desk.rules.power_state(who.sheet),
                changing(desk, Subject("combatant", who.id)),
            )

    def _selected(self) -> None:
        if not self._following:
            self.desk.select(
                [self.model.ids[index.row()] for index in self.table.selectionModel().selectedRows()]
            )

    def _opened(self, index: QModelIndex) -> None:
        if self.model.flags(index) == _READ_ONLY and not self.desk.prompt:
            self.desk.edit(Subject("combatant", self.model.ids[index.row()]))
