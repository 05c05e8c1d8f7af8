"""The tide of battle: both dice and the chance of victory, round by round."""

from functools import partial

from PySide6.QtGui import QResizeEvent

from judgescreen.battle import reports
from judgescreen.battle.reports import ChartPoint
from judgescreen.core.model.battle import STRENGTH_DICE
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.panel import Panel
from judgescreen.gui.widgets.basics import Line, Text, column, plain_tip
from judgescreen.gui.widgets.chart import Chart
from judgescreen.gui.widgets.fields import percent
from judgescreen.gui.widgets.painter import Span, muted
from judgescreen.gui.widgets.theme import SMALL, px


def _height(die: int) -> float:
    """d2 at the foot and d12 at the top, so that the dice share the chance's axis."""
    return (die - 2) / 10


def _draw(points: list[ChartPoint], chart: Chart) -> None:
    rounds = [point.round for point in points]
    chart.line(rounds, [point.chance for point in points], "accent", filled=True, symbol="d")
    chart.line(rounds, [_height(point.theirs) for point in points], "foe", dashed=True, symbol="s")
    chart.line(rounds, [_height(point.ours) for point in points], "party", symbol="o")
    last = max(rounds[-1] + 1, 5)
    chart.axes(
        (-0.25, last + 0.25),
        (-0.05, 1.05),
        [(number, str(number) if number else "start") for number in range(last + 1)],
        [(_height(die), f"d{die} · {_height(die):.0%}") for die in STRENGTH_DICE],
    )


class BattleChartPanel(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.points: list[ChartPoint] | None = None
        self.legend, self.chart, self.caveat = Line(), Chart("The tide of battle"), Text()
        self.fill(column(self.legend, self.chart, self.caveat))

    def _show_caveat(self) -> None:
        """In a low panel the chart needs the room, and the words are only its tooltip."""
        words = reports.ASSUMED if self.points else ""
        self.setToolTip(plain_tip(words))
        self.caveat.set(muted(words if self.height() >= px(250) else "", 11))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_caveat()

    def refresh(self) -> None:
        battle = self.desk.scene.battle
        points = reports.chart(self.desk.world, battle) if battle and battle.phase != "setup" else []
        if points == self.points:
            return
        self.points = points
        self._show_caveat()
        if not points:
            self.legend.set()
            self.chart.say(
                "Begin a battle, and both dice and the chance of victory are charted here, round by round."
            )
            return
        keys = (
            ("● ", "party", "Our die   "),
            ("■ ", "foe", "Their die   "),
            ("◆ ", "accent", "Chance of victory"),
        )
        self.legend.set(
            *(span for mark, token, words in keys for span in (Span(mark, SMALL, False, token), muted(words)))
        )
        told = "; ".join(
            f"round {one.round}: d{one.ours} to d{one.theirs}, {percent(one.chance)}" for one in points
        )
        self.chart.draw(partial(_draw, points), told)
