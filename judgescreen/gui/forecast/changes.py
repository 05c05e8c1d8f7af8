"""A card of changes to a room, each with how it then goes and a button that makes it."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from judgescreen.forecast.tally import Tally
from judgescreen.forecast.tuning import Change
from judgescreen.gui.widgets.basics import Button, Card, Line, Text, column, row
from judgescreen.gui.widgets.painter import Span, muted
from judgescreen.gui.widgets.theme import SMALL, px


class _Row(QWidget):
    def __init__(self, use: Callable[[], object]) -> None:
        super().__init__()
        self.label, self.figure, self.use = Text(), Line(hugs=True), Button("Use", use)
        self.use.setFixedHeight(px(22))
        self.setLayout(row(self.label, self.figure, self.use, spacing=6))


class Changes(Card):
    chosen = Signal(object)

    def __init__(self) -> None:
        self._column = column(spacing=3)
        super().__init__(self._column)
        self._column.setContentsMargins(10, 6, 8, 6)
        self.changes: Sequence[Change] = ()
        self.rows: list[_Row] = []
        self.note = Text()
        self._column.addWidget(self.note)

    def set(
        self, note: str, changes: Sequence[Change], figure: Callable[[Tally], str], final: bool = True
    ) -> None:
        """Until the list is `final` its rows may change places, so none can be used."""
        self.changes = changes
        self.note.set(muted(note))
        while len(self.rows) < len(changes):
            self._add_row(len(self.rows))
        for one, change in zip(self.rows, changes, strict=False):
            one.label.set(Span(change.label, SMALL))
            one.use.setEnabled(final)
            one.figure.set(Span(figure(change.tally), SMALL, True))
            one.use.setAccessibleName(f"Use: {change.label}")
        for index, one in enumerate(self.rows):
            one.setVisible(index < len(changes))
        self.setVisible(bool(note or changes))

    def _add_row(self, index: int) -> None:
        self.rows.append(_Row(lambda: self.chosen.emit(self.changes[index])))
        self._column.addWidget(self.rows[-1])
