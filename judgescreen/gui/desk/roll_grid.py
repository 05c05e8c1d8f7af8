"""Everyone's saves, or initiative, at once: a row each, answered in any order, with what each die would mean."""

import re
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QWidget

from judgescreen.core.engine.questions import Answer, Burn, read_answer
from judgescreen.core.fight.entries import match_people
from judgescreen.core.model.combatant import Combatant
from judgescreen.errors import Refusal
from judgescreen.gui.desk import amending
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.widgets.basics import STRETCH, Button, Line, clear_layout, column, row, scrolling
from judgescreen.gui.widgets.entry import Entry
from judgescreen.gui.widgets.painter import Span, muted
from judgescreen.gui.widgets.theme import BODY, px, text_width

ROWS_IN_VIEW = 5
_ROW_HEIGHT = 30


class _Die(Entry):
    def __init__(self, grid: "RollGrid", name: str, takes_names: bool) -> None:
        super().__init__(name)
        self.grid, self._takes_names = grid, takes_names
        self.setFixedSize(px(110 if takes_names else 54), px(26))
        self.passes = lambda event: (
            (event.text().lower() == "n" and not takes_names)
            or (event.key() == Qt.Key.Key_Space and not self.text())
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.grid.step(1 if event.key() == Qt.Key.Key_Down else -1)
        elif event.text().lower() == "l" and not self._takes_names:
            self.grid.guard(self.grid.ask_luck)
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.grid.in_hand = next(one for one in self.grid.rows if one.die is self)
        self.grid.area.ensureWidgetVisible(self, 0, 2)


class _Row(QWidget):
    def __init__(self, grid: "RollGrid", position: int, who: Combatant, name_width: int) -> None:
        super().__init__()
        self.grid, self.position, self.who = grid, position, who
        self.question, self.answer = grid.desk.workspace.exchanges[position]
        self.name = (self.question.grid and self.question.grid.row.name) or who.label
        name, formula = Line(Span(self.name, BODY, True)), Line(muted(self._formula()))
        name.setFixedWidth(name_width)
        formula.setFixedWidth(px(122))
        self.die, self.outcome = (
            _Die(grid, f"{self.name}: {self.question.label}", self.question.against is None),
            Line(hugs=True),
        )
        self.die.setText(str(self.answer))
        self.die.textEdited.connect(self._tell)
        self.die.returnPressed.connect(lambda: grid.guard(grid.submit))
        self.burn = Button("Burn Luck", lambda: grid.guard(self._burn))
        self.setLayout(row(name, formula, self.die, self.outcome, self.burn, STRETCH))
        self.setFixedHeight(px(_ROW_HEIGHT))
        self._tell()

    def _formula(self) -> str:
        question = self.question
        formula = (question.dice + question.bonus).spaced
        if question.wants == "total" or question.against is None:
            return f"{formula}, the total"
        return f"{formula}, needs {max(question.against.figure - question.bonus - question.dice.bonus, 1)}+"

    def typed(self) -> Answer | None:
        """What has been typed, if that is anything new."""
        text = self.die.text().strip()
        return (
            read_answer(self.question, text)
            if text and text != str(self.answer) and not self.called()
            else None
        )

    def called(self) -> re.Match[str] | None:
        """Someone's name and their roll, as in `vex 17`, which may be typed in any row."""
        return re.fullmatch(r"([^\W\d].*?) ?(-?\d+)", self.die.text().strip())

    def _tell(self) -> None:
        try:
            answer = self.typed() or self.answer
        except Refusal:
            answer = Answer()
        assert self.question.grid is not None
        short, stakes, burned = (
            amending.shortfall(self.question, answer),
            self.question.grid.row,
            self.answer.burn,
        )
        if not answer.given or self.question.against is None:
            self.outcome.set(muted(stakes.if_missed and f"or {stakes.if_missed}"))
        elif burned:
            self.outcome.set(Span(f"and {burned.points} Luck"))
        else:
            verdict, result = (f"{short} short", stakes.if_missed) if short else ("saved", stakes.if_made)
            self.outcome.set(
                Span(": ".join(filter(None, (verdict, result))), BODY, False, "bad" if short else "good")
            )
        self.burn.set_text(f"Burn {short} Luck")
        self.burn.setVisible(not burned and 0 < short <= (self.grid.desk.rules.luck(self.who) or 0))

    def _burn(self) -> None:
        answer = self.typed() or self.answer
        burn = Burn(amending.shortfall(self.question, answer), self.who.id)
        self.grid.desk.workspace.correct_all(self.grid.typed() | {self.position: replace(answer, burn=burn)})


class RollGrid(QWidget):
    """Those for whom the app rolls have no row."""

    def __init__(self, desk: Desk, guard: Callable[[Callable[[], object]], None]) -> None:
        super().__init__()
        self.desk, self.guard = desk, guard
        self.rows: list[_Row] = []
        self.in_hand: _Row | None = None
        self._rows = column(spacing=0)
        self.area = scrolling(self._rows)
        for part in (self.area.viewport(), *self.area.viewport().findChildren(QWidget)):
            part.setAutoFillBackground(False)
        self.setLayout(column(self.area))

    def show_rows(self, first: int) -> None:
        desk = self.desk
        people = {
            position: question.grid.who
            for position, (question, answer) in enumerate(desk.workspace.exchanges)
            if question.grid and question.grid.first == first
            if not answer.given or desk.world.settings.roller(question.grid.who) != "app"
        }
        last = self.in_hand.position if self.in_hand else -1
        width = min(max(text_width(who.label, BODY, True) for who in people.values()) + px(6), px(130))
        clear_layout(self._rows)
        self.rows = [_Row(self, position, who, width) for position, who in people.items()]
        for one in self.rows:
            self._rows.addWidget(one)
            one.show()
        waiting = [one for one in self.rows if not one.answer.given]
        answered = len(waiting) < len(self.rows)
        self.in_hand = next((one for one in waiting if answered and one.position >= last), waiting[0])
        self.area.setFixedHeight(min(len(self.rows), ROWS_IN_VIEW) * px(_ROW_HEIGHT))

    def take_cursor(self) -> None:
        if self.in_hand:
            self.in_hand.die.setFocus()
            QTimer.singleShot(
                0, self.in_hand.die, partial(self.area.ensureWidgetVisible, self.in_hand.die, 0, 2)
            )

    def step(self, by: int) -> None:
        if self.in_hand:
            self.in_hand = self.rows[(self.rows.index(self.in_hand) + by) % len(self.rows)]
            self.take_cursor()
            self.in_hand.die.selectAll()

    def typed(self) -> dict[int, Answer]:
        typed = {one.position: answer for one in self.rows if (answer := one.typed())}
        for called in filter(None, (one.called() for one in self.rows)):
            row = self._row_named(called[1])
            typed[row.position] = read_answer(row.question, called[2])
        return typed

    def _row_named(self, words: str) -> _Row:
        """By the character's name, or by their player's."""
        found = [who.id for who in match_people([one.who for one in self.rows], words)[:1]]
        for one in self.rows:
            names = (one.name.casefold(), one.who.player.casefold())
            if one.who.id in found or (
                not found and any(name.startswith(words.casefold()) for name in names)
            ):
                return one
        raise Refusal(f"Nobody who is still to roll matches “{words[:30]}”.")

    def keep_typed(self) -> None:
        if typed := self.typed():
            self.desk.workspace.correct_all(typed)

    def submit(self) -> None:
        if not self.typed() and self.in_hand:
            raise Refusal(f"Type {self.in_hand.question.wanted}.")
        self.keep_typed()

    def ask_luck(self) -> None:
        position = self.in_hand.position if self.in_hand else None
        self.keep_typed()
        amending.ask_luck(self.desk, position)
