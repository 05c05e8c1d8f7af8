"""Rows of wrapped plain text under a heading that stays put: a table, or the list of them."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, zip_longest
from typing import NamedTuple

from PySide6.QtCore import QEvent, QRect, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QAbstractScrollArea, QHeaderView

from judgescreen.gui.widgets.basics import ENTER_KEYS
from judgescreen.gui.widgets.painter import Painter, Span, muted
from judgescreen.gui.widgets.row_view import RowView
from judgescreen.gui.widgets.theme import SMALL, colour, metrics, px

_INSET = 6
_GAP = 10
_READABLE = 140
_MEASURED = 200
"""Column widths are taken from so many rows."""


class GridRow(NamedTuple):
    cells: tuple[Span, ...]
    pickable: bool = True
    """One that is not, a heading or a note, runs across all the columns."""


class _Heading(QHeaderView):
    def __init__(self, grid: "Grid") -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.grid = grid
        self.setStretchLastSection(True)

    def sizeHint(self) -> QSize:
        return QSize(1, px(22))

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        self.grid.paint_heading(Painter(painter), rect)


class Grid(RowView):
    """↑ and ↓ move the `current` row. Where columns cannot fit, it scrolls sideways rather than clip."""

    moved = Signal(int)
    clicked = Signal(int)
    entered = Signal(int)

    def __init__(self, name: str, stretches: int = -1) -> None:
        """`stretches` is the column that takes any spare room."""
        super().__init__(name)
        self._stretches = stretches
        self.heads: tuple[str, ...] = ()
        self.rows: Sequence[GridRow] = ()
        self.current: int | None = None
        self.marked: int | None = None
        """The row that applies to the selected combatant."""
        self._shown: tuple[tuple[str, ...], Sequence[GridRow]] = ((), ())
        """The heads and rows as they are drawn: in a narrow place, folded into two columns."""
        self._widths: list[int] = []
        self._tops = [0]
        self._laid_out_for = self._room = 0
        self._keep_in_view: int | None = None
        self.setHorizontalHeader(_Heading(self))
        self.horizontalHeader().hide()
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setAutoScroll(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.verticalScrollBar().actionTriggered.connect(self._scrolled_by_hand)

    def set(self, heads: tuple[str, ...], rows: Sequence[GridRow]) -> None:
        if (heads, rows) != (self.heads, self.rows):
            self.heads, self.rows = heads, rows
            self._lay_out()

    def text(self) -> str:
        return "\n".join(" | ".join(cell.text for cell in row.cells) for row in self.rows)

    def highlight(self, current: int | None, marked: int | None = None) -> None:
        if (current, marked) == (self.current, self.marked):
            return
        changed = current if current != self.current else marked if marked != self.marked else None
        self.current, self.marked = current, marked
        if changed is not None and changed < len(self.rows):
            self.mark_selected([] if current is None else [current], changed)
            self._keep_in_view = changed
            self._scroll()
        self.viewport().update()

    def rewind(self) -> None:
        self.current = self.marked = self._keep_in_view = None
        self.verticalScrollBar().setValue(0)

    def _scrolled_by_hand(self) -> None:
        self._keep_in_view = None

    def _scroll(self) -> None:
        index, bar = self._keep_in_view, self.verticalScrollBar()
        if index is not None and index < len(self.rows):
            top, bottom, room = self._tops[index], self._tops[index + 1], self.viewport().height()
            if top < bar.value() or bottom > bar.value() + room:
                centred = top - max(room - (bottom - top), 0) // 2
                bar.setValue(self._tops[min(bisect_right(self._tops, max(centred, 0)), index)])

    def _column_widths(self, room: int) -> tuple[list[int], bool]:
        """Narrow columns get all that they want, and the wide ones share the rest, down to their longest word.

        Also whether that leaves a column of prose too narrow to read.
        """
        heads, rows = self._shown
        lines = [tuple(map(muted, heads)), *(row.cells for row in rows[:_MEASURED] if row.pickable)]
        columns = list(zip_longest(*lines, fillvalue=Span("")))
        widths = [min(max(map(_longest_word, cells)) + 1, px(130)) for cells in columns]
        spare = room - _GAP * (len(columns) - 1) - sum(widths)
        # One long name wraps, rather than take room from a whole column of prose.
        usual = [_usual_width(cells) + 1 for cells in columns]
        spare = _share(widths, usual, spare)
        squeezed = any(
            got < min(px(_READABLE), wanted * 0.6) for got, wanted in zip(widths, usual, strict=True)
        )
        spare = _share(widths, [max(cell.width for cell in cells) + 1 for cells in columns], spare)
        extra = min(max(spare, 0) // max(len(widths), 1), px(40)) if self.heads else 0
        widths = [width + extra for width in widths]
        if widths:
            widths[self._stretches] += max(spare - extra * len(widths), 0)
        return widths, squeezed

    def _lay_out(self) -> None:
        # Room for a scroll bar is always left, or its coming and going would rewrap the rows without end.
        self._laid_out_for = self.width()
        self._room = self.width() - 2 * _INSET - 9
        self._shown = (self.heads, self.rows)
        self._widths, squeezed = self._column_widths(self._room)
        if squeezed and len(self.heads) > 2:
            self._shown = ((self.heads[0], ""), [_folded(row, self.heads) for row in self.rows])
            self._widths, _ = self._column_widths(self._room)
        heights = list(map(self._height, self._shown[1]))
        self._tops = [0, *accumulate(heights)]
        beyond = sum(self._widths) + _GAP * (len(self._widths) - 1) - self._room
        self.horizontalHeader().setVisible(bool(self.heads))
        self.horizontalHeader().setMinimumSectionSize(
            self._room + beyond + 2 * _INSET if beyond > _INSET else 1
        )
        self.setColumnWidth(0, self.horizontalHeader().minimumSectionSize())
        self.set_heights(heights)
        self._scroll()
        self.horizontalHeader().viewport().update()
        self.viewport().update()

    def _cells(self, row: GridRow) -> list[tuple[Span, int]]:
        return list(zip(row.cells, self._widths if row.pickable else [self._room], strict=False))

    def _height(self, row: GridRow) -> int:
        heights = (
            metrics(cell.size).height()
            if cell.width <= width and "\n" not in cell.text
            else cell.height(width)
            for cell, width in self._cells(row)
        )
        return max(heights, default=0) + px(7)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.width() != self._laid_out_for:
            self._lay_out()
        else:
            self._scroll()

    def row_words(self, row: int) -> str:
        return ", ".join(cell.text for cell in self.rows[row].cells)

    def heading_words(self) -> str:
        return ", ".join(self.heads)

    def paint_row(self, painter: Painter, row: int, place: QRect) -> None:
        if row == self.current:
            painter.box(place, "accent_wash", "accent", 4)
        elif row == self.marked:
            painter.box(place, "select_wash", radius=0)
            painter.qt.fillRect(0, place.top(), 2, place.height(), colour("select"))
        x = place.left() + _INSET
        for cell, width in self._cells(self._shown[1][row]):
            painter.paragraph(QRect(x, place.top() + px(3), width, place.height()), cell)
            x += width + _GAP

    def paint_heading(self, painter: Painter, place: QRect) -> None:
        painter.qt.fillRect(place, colour("panel"))
        x = place.left() + _INSET
        for title, width in zip(self._shown[0], self._widths, strict=False):
            painter.text(QRect(x, 0, width + _GAP - 2, place.height()), muted(title, SMALL))
            x += width + _GAP

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.hasFocus():
            with Painter(self.viewport()) as painter:
                painter.box(self.viewport().rect(), border="select", radius=4)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        # The focus ring must not scroll along with the rows.
        self.viewport().update()

    def step(self, by: int) -> None:
        start = self.current if self.current is not None else -1 if by > 0 else len(self.rows)
        ahead = range(start + by, len(self.rows) if by > 0 else -1, by)
        index = next((index for index in ahead if self.rows[index].pickable), None)
        if index is None:
            self._keep_in_view = None
            self.verticalScrollBar().setValue(self.verticalScrollBar().value() + by * px(22))
        else:
            self.highlight(index, self.marked)
            self.moved.emit(index)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.rowAt(int(event.position().y()))
        if index >= 0 and self.rows[index].pickable:
            self.highlight(index, self.marked)
            self.moved.emit(index)
            self.clicked.emit(index)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """Dragging selects nothing: only `highlight` moves the current row."""

    mouseReleaseEvent = mouseMoveEvent
    mouseDoubleClickEvent = mousePressEvent

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            self.viewport().update()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.step(1 if event.key() == Qt.Key.Key_Down else -1)
        elif event.key() in ENTER_KEYS and self.current is not None:
            self.entered.emit(self.current)
        else:
            QAbstractScrollArea.keyPressEvent(self, event)


def _folded(row: GridRow, heads: Sequence[str]) -> GridRow:
    """Every cell but the first on a line of its own, under its column's name."""
    if not row.pickable or len(row.cells) < 2:
        return row
    pairs = list(zip(heads, row.cells, strict=False))[1:]
    lines = "\n".join(f"{head}: {cell.text}" for head, cell in pairs if cell.text.strip("–"))
    return GridRow((row.cells[0], row.cells[1]._replace(text=lines)))


def _longest_word(cell: Span) -> int:
    """A cell as short as "10 ft" counts as one word."""
    words = cell.text.split() if len(cell.text) > 5 else [cell.text]
    return cell._replace(text=max(words, key=len, default="")).width


def _usual_width(cells: Sequence[Span]) -> int:
    """Enough for three cells in four, and for any as short as "0 or less"."""
    widths = sorted(cell.width for cell in cells)
    return max([widths[len(widths) * 3 // 4], *(cell.width for cell in cells if len(cell.text) <= 10)])


def _share(widths: list[int], wanted: Sequence[int], spare: int) -> int:
    """Widen the columns, the least needy first, and return what is still spare."""
    by_need = sorted(range(len(widths)), key=lambda index: wanted[index] - widths[index])
    for done, index in enumerate(by_need):
        share = max(min(wanted[index] - widths[index], spare // (len(widths) - done)), 0)
        widths[index] += share
        spare -= share
    return spare
