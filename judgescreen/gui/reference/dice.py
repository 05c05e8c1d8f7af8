"""The Dice panel: the chain, any expression, its exact odds, and what has been rolled."""

from collections.abc import Mapping
from functools import partial
from itertools import islice, pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from judgescreen.core.engine.procedure import Option
from judgescreen.core.model.library import Throw
from judgescreen.dice import CHAIN, Dice, DiceError, dice_or_none, distribution, parse, step_dice
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.panel import Panel
from judgescreen.gui.widgets.basics import ENTER_KEYS, Button, Line, column, row
from judgescreen.gui.widgets.chart import Chart
from judgescreen.gui.widgets.chips import Chips
from judgescreen.gui.widgets.entry import Entry
from judgescreen.gui.widgets.grid import Grid, GridRow
from judgescreen.gui.widgets.painter import Span, muted
from judgescreen.gui.widgets.theme import BODY, px
from judgescreen.reference.rolling import roll_dice, throws

HISTORY = 50
LINES_SEARCHED = 2000
MOST_BARS = 200
_DICE = [Option(f"d{sides}", f"d{sides}", "Roll it") for sides in (*CHAIN, 100)]


def _percent(chance: float) -> str:
    return (
        "under 0.1%" if chance < 0.0005 else "over 99.9%" if 0.9995 < chance < 1 - 1e-12 else f"{chance:.1%}"
    )


def _draw_odds(chart: Chart, odds: Mapping[int, float], rolled: int | None) -> None:
    totals, top = list(odds), max(odds.values())
    gap = min((high - low for low, high in pairwise(totals)), default=1)
    if len(totals) > MOST_BARS:
        chart.line(totals, list(odds.values()), "select", filled=True)
        gap = max(gap, (totals[-1] - totals[0]) // 100)
    else:
        chart.bars(totals, list(odds.values()), "select", 0.8 * gap)
    if rolled is not None:
        chart.bars([rolled], [odds[rolled]], "accent", 0.8 * gap)
    labelled = max(chart.width() // px(16 + 7 * len(str(totals[-1]))), 2)
    stride = -(-len(totals) // labelled)
    margin = max(0.7 * gap, (totals[-1] - totals[0]) / 25)
    chart.axes(
        (totals[0] - margin, totals[-1] + margin),
        (0, top * 1.2),
        [(total, str(total)) for total in totals[::stride]],
        [(chance, f"{chance * 100:.3g}%") for chance in (top / 2, top)],
    )


class DicePanel(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.throws: list[Throw] = []
        self._charted: object = None
        self.chain = Chips("The dice chain", follows=False)
        self.chain.picked.connect(self._roll_die)
        self.expression = Entry("Dice to roll", "3d6+2, d%, 4d6kh3")
        self.expression.setText("d20")
        self.expression.textChanged.connect(self._show_odds)
        self.secret = Chips("Who sees the roll")
        self._choose_audience("public")
        self.secret.picked.connect(self._choose_audience)
        self.secret.setFixedWidth(self.secret.sizeHint().width())
        self.summary, self.chart, self.history = (
            Line(),
            Chart("Exact odds of each total"),
            Grid("Earlier rolls"),
        )
        self.history.clicked.connect(self._recall)
        self.history.entered.connect(self._recall)
        controls = row(
            self.expression,
            Button("−1d", partial(self.step, -1), tip="Step down the chain (↓)"),
            Button("+1d", partial(self.step, 1), tip="Step up the chain (↑)"),
            Button("Roll", self.roll, key="Enter", look="primary"),
            self.secret,
            spacing=6,
        )
        results = row(column(self.summary, self.chart, spacing=2), self.history, spacing=12)
        results.setStretch(0, 3)
        results.setStretch(1, 2)
        self.fill(column(self.chain, controls, results))

    def take_cursor(self) -> None:
        self.expression.setFocus()
        self.expression.selectAll()

    def refresh(self) -> None:
        latest = list(islice(throws(self.desk.workspace.log[-LINES_SEARCHED:]), HISTORY))
        if latest != self.throws or not self.history.rows:
            self.throws = latest
            empty = GridRow(
                (muted("Click a die, or type dice and press Enter. Rolls are listed here."),), False
            )
            self.history.set((), [_line(throw, not index) for index, throw in enumerate(latest)] or [empty])
            self.history.rewind()
        self._show_odds()

    def _show_odds(self) -> None:
        text, last = self.expression.text(), self.throws[0] if self.throws else None
        dice = dice_or_none(text)
        rolled = last.total if last and dice and dice_or_none(last.expression) == dice else None
        if self._charted == (text, rolled):
            return
        self._charted = (text, rolled)
        self.chain.set(_DICE, [dice.pretty] if dice else [])
        self.expression.mark_wrong(dice is None and bool(text.strip()))
        self.summary.set(muted(f"{dice.low} to {dice.high}" if dice else ""))
        try:
            odds = distribution(parse(text))
        except DiceError as refusal:
            self.chart.say(str(refusal))
            return
        rolled = rolled if rolled in odds else None
        mean = round(sum(total * chance for total, chance in odds.items()), 2)
        words = f"{min(odds)} to {max(odds)} · average {mean:.10g}"
        if rolled is not None:
            words += f" · {rolled} or more: {_percent(sum(odds[total] for total in odds if total >= rolled))}"
        self.summary.set(muted(words.replace("-", "−")))
        self.chart.draw(partial(_draw_odds, odds=odds, rolled=rolled), words)

    def _choose_audience(self, key: str) -> None:
        options = [
            Option("public", "Public", "The players see it"),
            Option("secret", "Secret", "Only you see it"),
        ]
        self.secret.set(options, [key])

    def _recall(self, index: int) -> None:
        self.expression.setText(self.throws[index].expression)

    def _roll_die(self, die: str) -> None:
        self.expression.setText(die)
        self.roll()

    def step(self, steps: int) -> None:
        self.desk.attempt(
            lambda: self.expression.setText(step_dice(parse(self.expression.text()), steps).pretty)
        )

    def roll(self, secret: bool = False) -> None:
        def roll(dice: Dice) -> None:
            hidden = secret or "secret" in self.secret.chosen
            self.desk.run(f"rolling {dice.pretty}", partial(roll_dice, dice=dice, secret=hidden))

        if self.desk.attempt(lambda: roll(parse(self.expression.text()))) and self.expression.hasFocus():
            self.expression.setModified(False)
            self.expression.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.expression.hasFocus() and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.step(1 if event.key() == Qt.Key.Key_Up else -1)
        elif self.expression.hasFocus() and event.key() in ENTER_KEYS:
            self.roll(secret=bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        else:
            super().keyPressEvent(event)


def _line(throw: Throw, newest: bool) -> GridRow:
    total = Span(
        str(throw.total).replace("-", "−"), 24 if newest else BODY, True, "accent_text" if newest else "text"
    )
    words = throw.expression + (" · secret" if throw.secret else "")
    faces = (f"\n{throw.faces}" if newest else f"  ({throw.faces})") if throw.faces else ""
    return GridRow((total, muted(words + faces)))
