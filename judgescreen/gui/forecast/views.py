"""The lower half of the Forecast panel: a chart, or the ways to tune a room."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from judgescreen.core.engine.bot import Tactics
from judgescreen.core.engine.game import Game
from judgescreen.core.engine.procedure import Option
from judgescreen.core.model.encounter import Encounter
from judgescreen.forecast import tuning
from judgescreen.forecast.forecaster import Report, worst_room
from judgescreen.forecast.scenario import Scenario
from judgescreen.forecast.tally import Tally
from judgescreen.forecast.verdicts import COSTLY, DEADLY, rank_of, short_word
from judgescreen.gui.forecast import plots
from judgescreen.gui.forecast.changes import Changes
from judgescreen.gui.widgets.basics import Line, column, holder, row
from judgescreen.gui.widgets.chart import Chart
from judgescreen.gui.widgets.chips import Chips
from judgescreen.gui.widgets.entry import Menu
from judgescreen.gui.widgets.fields import percent
from judgescreen.gui.widgets.painter import Span, muted
from judgescreen.gui.widgets.theme import SMALL, px

_RISK, _TUNE = (
    Option("risk", "Risk"),
    Option("tune", "Tune", "What each thing costs, and how to get another verdict"),
)
_FIGHT = (_RISK, Option("rounds", "Rounds"), Option("health", "Health"))
_ROOM = (*_FIGHT, Option("many", "How many?"), _TUNE)
_ADVENTURE = (
    Option("alive", "Party"),
    Option("losses", "Losses"),
    Option("supplies", "Runs out"),
    _RISK,
    _TUNE,
)
_CHART_HEIGHT, _BAR_ROW, _COSTS_UNDER_CHART = 110, 14, 2


class Views(QWidget):
    changed = Signal()
    """There is now something else to play."""

    def __init__(self, rules: Game) -> None:
        super().__init__()
        self._health_name, self._mortal = rules.health_name, rules.bot(Tactics()).mortal
        self.view, self._group = "risk", ""
        self.wanted: int | None = None
        self._scenario: Scenario | None = None
        self._report = Report(0)
        self.chips, self.verdicts = Chips("Chart"), Chips("The verdict that you want", follows=False)
        self.legend, self.vary, self.chart = Line(), Menu("Vary"), Chart("Forecast chart")
        self.offers, self.costs = Changes(), Changes()
        self.vary.setMaximumWidth(px(130))
        self.chips.picked.connect(partial(self._pick, "view"))
        self.vary.picked.connect(partial(self._pick, "_group"))
        self.verdicts.picked.connect(
            lambda rank: self._pick("wanted", None if int(rank) == self.wanted else int(rank))
        )
        self._charted = holder(column(row(self.legend, self.vary), self.chart, spacing=4))
        self._tuned = holder(column(Line(muted("Make it")), self.verdicts, self.offers, spacing=4))
        layout = column(self.chips, self._charted, self._tuned, self.costs, spacing=5)
        layout.setStretchFactor(self._charted, 100)
        layout.addStretch(1)
        self.setLayout(layout)

    def _pick(self, name: str, pick: object) -> None:
        setattr(self, name, pick)
        self.changed.emit()

    def offer(self, scenario: Scenario) -> None:
        options: Sequence[Option] = _ADVENTURE if scenario.whole else _ROOM if scenario.rooms else _FIGHT
        if scenario.rooms and not scenario.whole and not tuning.foes_in(scenario.rooms[0]):
            options = (_RISK, _FIGHT[-1])
        if self.view not in [one.key for one in options] or (scenario.whole and not self._whole):
            self.view = options[0].key
        self._scenario = scenario
        self.chips.set(options, [self.view])
        ranks = [rank for rank in range(DEADLY + 1) if self._mortal or rank != COSTLY]
        self.verdicts.set([Option(str(rank), short_word(rank)) for rank in ranks], [str(self.wanted)])

    @property
    def _whole(self) -> bool:
        return self._scenario is not None and self._scenario.whole

    def varied(self, room: Encounter) -> int:
        """Which group's number "How many?" changes: at first, the largest."""
        options = [Option(str(index), group.creature.name) for index, group in tuning.foes_in(room)]
        chosen = self._group if self._group in [one.key for one in options] else options[0].key
        self.vary.set(options, chosen)
        return int(chosen)

    def show_report(self, report: Report) -> None:
        self._report = report
        self._charted.setVisible(self.view != "tune")
        self._tuned.setVisible(self.view == "tune")
        self.vary.setVisible(self.view == "many")
        self._show_changes(report)
        # After the words are up: the first chart has to load pyqtgraph.
        QTimer.singleShot(0, self, self._show_chart)

    # Tuning

    def _figure(self, tally: Tally) -> str:
        win = percent(tally.share(tally.wins))
        if self._whole:
            return f"{win} finish"
        return f"{win} win · {percent(tally.share(tally.deaths))} death" if self._mortal else f"{win} win"

    def _show_changes(self, report: Report) -> None:
        tally, rooms = report.tally, self._scenario.rooms if self._scenario else ()
        if self.view != "tune" or tally is None:
            self.offers.set("", (), self._figure)
            self.costs.set(
                "",
                report.costs[:_COSTS_UNDER_CHART] if self.view == "alive" else (),
                self._figure,
                report.finished,
            )
            return
        worst = worst_room(rooms, tally) if self._whole else None
        if self._whole and worst is None:
            note = "No room costs the party anyone, so there is nothing to take out."
        else:
            where = f" in {worst.title}" if worst else ""
            note = f"What each thing{where} costs. As it is: {self._figure(tally)}."
            # Only until there are rows: its going would shift them.
            note += " Playing…" * (not report.finished and not report.costs)
        self.costs.set(note, report.costs, self._figure, report.finished)
        self.offers.set(self._offers_note(report, tally), report.offers, self._figure)

    def _offers_note(self, report: Report, tally: Tally) -> str:
        if self.wanted is None or report.offers:
            return ""
        if report.settled and rank_of(tally) == self.wanted:
            return "It is that already."
        if report.finished or report.costs:
            return f"No count or {self._health_name} gives that. Try a change from the list below."
        return "Searching…"

    # Charts

    def _key(self, *keys: tuple[str, str, str]) -> None:
        self.legend.set(
            *(span for mark, token, words in keys for span in (Span(mark, SMALL, False, token), muted(words)))
        )

    def _show_chart(self) -> None:
        tally, scenario = self._report.tally, self._scenario
        if tally is None or scenario is None or self.view == "tune":
            return
        if len(tally.stages) != len(scenario.rooms) * scenario.whole:
            return
        rows = {"risk": len(tally.risks), "supplies": len(tally.ran_out)}.get(self.view, 0)
        self.chart.setMinimumHeight(px(max(_CHART_HEIGHT, _BAR_ROW * (min(rows, plots.ROWS_SHOWN) + 2))))
        if self.view == "risk":
            self._show_risks(tally)
        elif self.view == "many":
            self._show_numbers()
        elif scenario.whole:
            self._show_adventure(tally, scenario.rooms)
        else:
            counts, unit = (
                (tally.rounds, "rounds")
                if self.view == "rounds"
                else (tally.health_lost, f"{self._health_name} lost by the party")
            )
            self.legend.set(muted(f"On average {tally.mean(counts):.1f} {unit}"))
            self.chart.draw(partial(plots.draw_counts, tally, counts), self.legend.text())

    def _show_risks(self, tally: Tally) -> None:
        dies = [("■ ", "bad", "Dies")] * self._mortal
        self._key(("■ ", "accent", "Goes down   "), *dies)
        told = "; ".join(
            f"{one.name}: {plots.risk_words(tally, one, self._mortal)}" for one in tally.risks.values()
        )
        self.chart.draw(partial(plots.draw_risks, tally, self._mortal), told)

    def _show_numbers(self) -> None:
        deaths = [("◆ ", "accent", "Any death   "), ("■ ", "bad", "All lost")] * self._mortal
        self._key(("● ", "good", "Victory   "), *deaths)
        if by_number := self._report.by_number:
            self.chart.draw(
                partial(plots.draw_how_many, by_number, self._mortal), "The risks against the number of foes"
            )
        else:
            self.chart.say("Stopped" if self._report.finished else "Playing it out…")

    def _show_adventure(self, tally: Tally, rooms: Sequence[Encounter]) -> None:
        names = [one.key or str(number) for number, one in enumerate(rooms, start=1)]
        if self.view == "alive":
            self.legend.set(
                muted(
                    f"{'Alive' if self._mortal else 'Standing'} after each room: the mean, and the middle half"
                )
            )
            told = "; ".join(
                f"{name}: {tally.mean(one.alive):.1f}" for name, one in zip(names, tally.stages, strict=True)
            )
            self.chart.draw(partial(plots.draw_alive, tally, names), told)
        elif self.view == "losses":
            self.legend.set(
                muted(f"How many {'die' if self._mortal else 'go down'} in each room, on average")
            )
            self.chart.draw(partial(plots.draw_losses, tally, names), self.legend.text())
        else:
            self.legend.set(muted("The chance that it runs out on the way"))
            if tally.ran_out:
                self.chart.draw(partial(plots.draw_supplies, tally), ", ".join(tally.ran_out))
            else:
                self.chart.say("Nothing runs out. Uses and ammunition count where a sheet gives them.")
