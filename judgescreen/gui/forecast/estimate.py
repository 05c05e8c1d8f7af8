"""The Forecast panel: in Prep, the open encounter against the party; in Run, the fight as it stands."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QCloseEvent

from judgescreen.core.engine.bot import Tactics
from judgescreen.core.engine.procedure import Field, Option
from judgescreen.core.model.combatant import Pick
from judgescreen.core.model.encounter import Encounter
from judgescreen.dice import parse
from judgescreen.errors import Refusal
from judgescreen.forecast.scenario import Scenario, of_encounter, of_fight
from judgescreen.forecast.simulation import MOST_LUCK, ROUND_CAP
from judgescreen.forecast.tally import Tally, verdict
from judgescreen.forecast.worker import Forecaster, Report
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.panel import Panel
from judgescreen.gui.forecast import plots
from judgescreen.gui.widgets.basics import Button, Card, Line, Text, column, holder, row, scrolling
from judgescreen.gui.widgets.chart import Chart
from judgescreen.gui.widgets.chips import Chips
from judgescreen.gui.widgets.entry import Menu
from judgescreen.gui.widgets.fields import FieldGrid, percent
from judgescreen.gui.widgets.painter import Span, muted
from judgescreen.gui.widgets.theme import BODY, SMALL, TONES, px

FIGHTS, FIGHTS_FOR_EACH_NUMBER, NUMBERS_TRIED = 4000, 500, 8
VIEWS = (
    Option("risk", "Risk"),
    Option("rounds", "Rounds"),
    Option("health", "Health lost"),
    Option("many", "How many?"),
)
_SPREAD = (Option("spread", "Spreads"), Option("focus", "Focuses", "On whoever is closest to falling"))
_HABITS = (
    Option("luck", "Luck", f"Characters burn up to {MOST_LUCK} to turn a miss or a failed save"),
    Option("rescues", "Rescues", "A friend spends a turn on someone who is about to bleed out"),
    Option("morale", "Morale", "Foes flee when their morale breaks"),
)
_CHART_HEIGHT, _RISK_ROW, _MOST_LEFT_OUT = 130, 14, 130
_KEYS = {
    "risk": (("■ ", "accent", "Goes down   "), ("■ ", "bad", "Dies (the figure by each name)")),
    "many": (("● ", "good", "Victory   "), ("◆ ", "accent", "Any death   "), ("■ ", "bad", "All lost")),
}
_KEYS_WITHOUT_DEATH = {"risk": (("■ ", "accent", "Goes down"),), "many": (("● ", "good", "Victory"),)}


class ForecastPanel(Panel):
    reported = Signal(object)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.picks: dict[str, Pick] = {"habits": ["rescues", "morale"], "seed": 1}
        self.view = "risk"
        self.report = Report(0)
        self.numbers: Sequence[int] = ()
        self._bot = desk.rules.bot(Tactics())
        self._job, self._inputs, self._left_out, self._party = 0, object(), "", ""
        self._switches = ""
        self.reported.connect(self._receive)
        self.forecaster = Forecaster(self.reported.emit)
        self.words, self.progress, self.legend, self.assumed = Text(), Line(), Line(), Text()
        self.brief, self.vary = Text(), Menu("Vary")
        self.vary.setMaximumWidth(px(130))
        self.vary.picked.connect(partial(self._pick, "group"))
        self.tactics = Button("Tactics…", self._toggle_tactics, look="quiet")
        self.figures = [Text(), Text(), Text()]
        self.stop = Button("Stop", self._stop_or_start, look="quiet")
        self.views = Chips("Chart")
        self.views.picked.connect(self._show_view)
        self.chart, self.grid = Chart("Forecast chart"), FieldGrid()
        self.grid.picked.connect(self._pick)
        self.cards = holder(row(*(Card(column(figure)) for figure in self.figures), spacing=6))
        self.controls = holder(row(self.progress, self.tactics, self.stop))
        self.assumptions = holder(column(self.grid, self.assumed, spacing=5))
        self.results = holder(column(self.views, row(self.legend, self.vary), self.chart, spacing=5))
        parts = (self.words, self.cards, self.brief, self.controls, self.assumptions, self.results)
        content = column(*parts, spacing=5)
        content.setStretchFactor(self.results, 100)
        content.addStretch(1)
        self.assumptions.hide()
        self.fill(column(scrolling(content)))
        self.setFocusProxy(self.views)

    # What is forecast

    def _encounter(self) -> Encounter | None:
        if self.desk.shell.layout_key != "prep":
            return None
        for encounter in self.desk.world.library.encounters:
            if encounter.id == self.desk.encounter_id:
                return encounter
        raise Refusal(
            "Open or make an encounter, and it is played here thousands of times against your party."
        )

    def _fields(self, encounter: Encounter | None) -> list[Field]:
        habits = [option for option in _HABITS if option.key in self._bot.uses]
        extras = [Option("margins", "Margins of error")] + [Option("healed", "Party healed")] * (
            encounter is not None
        )
        fields = [
            Field("party", "The party", options=_SPREAD),
            Field("foes", "The enemy", options=_SPREAD, beside=True),
        ]
        fields += [Field("habits", "With", "many", habits)] * bool(habits)
        fields += [
            Field(
                "area", "Areas catch, %", "number", default=Tactics().area_share, low=1, high=100, beside=True
            )
        ] * ("areas" in self._bot.uses)
        fields += [
            Field("extras", "Show", "many", extras),
            Field("seed", "Seed", "number", low=0, high=999_999, beside=True),
        ]
        return fields

    def _on(self, field: str, option: str) -> bool:
        pick = self.grid.picks.get(field)
        return option in pick if isinstance(pick, list) else pick == option

    def _varied(self, encounter: Encounter) -> int:
        """Which group's number "How many?" changes: at first, the largest."""
        groups = {str(index): one for index, one in enumerate(encounter.groups) if one.side == "foe"}
        chosen = str(self.picks.get("group"))
        if chosen not in groups:
            chosen = max(groups, key=lambda key: parse(groups[key].count).high)
        self.vary.set([Option(key, one.creature.name) for key, one in groups.items()], chosen)
        return int(chosen)

    def _scenarios(self, encounter: Encounter | None) -> list[Scenario]:
        world, healed = self.desk.world, self._on("extras", "healed")
        self.numbers = ()
        if encounter is None:
            return [of_fight(world)]
        scenarios = [of_encounter(world, encounter, healed)]
        if self.view == "many":
            index, groups = self._varied(encounter), list(encounter.groups)
            step = max(-(-parse(groups[index].count).high * 2 // NUMBERS_TRIED), 1)
            self.numbers = range(step, min(step * NUMBERS_TRIED, 400) + 1, step)
            for number in self.numbers:
                groups[index] = replace(groups[index], count=str(number))
                scenarios.append(of_encounter(world, replace(encounter, groups=tuple(groups)), healed))
        return scenarios

    def refresh(self) -> None:
        try:
            encounter = self._encounter()
            self.view = "risk" if encounter is None and self.view == "many" else self.view
            self.views.set(VIEWS if encounter else VIEWS[:-1], [self.view])
            fields = self._fields(encounter)
            self.grid.set(fields, {field.key: field.settle(self.picks.get(field.key)) for field in fields})
            self._start(self._scenarios(encounter))
        except Refusal as refusal:
            self._halt()
            self._receive(Report(self._job, problem=str(refusal)))

    def _start(self, scenarios: list[Scenario]) -> None:
        tactics = Tactics(
            party_focuses=self._on("party", "focus"),
            foes_focus=self._on("foes", "focus"),
            area_share=int(str(self.grid.picks.get("area", 0))),
            **{option.key: self._on("habits", option.key) for option in _HABITS},
        )
        inputs = (scenarios, tactics, int(str(self.grid.picks["seed"])))
        if inputs != self._inputs:
            if not self.forecaster.alive:
                self.forecaster.close()
                self.forecaster = Forecaster(self.reported.emit)
            self._switches = "; ".join(scenarios[0].switches)
            self._inputs, self._left_out = inputs, " · ".join(scenarios[0].left_out)
            self._party = scenarios[0].party
            self._job = self.forecaster.start(*inputs, FIGHTS_FOR_EACH_NUMBER if self.numbers else FIGHTS)
            self._receive(Report(self._job, finished=False))

    def _halt(self) -> None:
        self.forecaster.cancel()
        self._job, self._inputs = -1, None

    def _stop_or_start(self) -> None:
        if self.report.finished:
            self._pick("seed", int(str(self.grid.picks["seed"])) + 1)
        else:
            self.forecaster.cancel()
            self._job = -1
            self._receive(Report(-1, self.report.tallies))

    def _pick(self, key: str, pick: Pick) -> None:
        self.picks[key] = pick
        self.refresh()
        self._show()

    def _toggle_tactics(self) -> None:
        self.assumptions.setVisible(self.assumptions.isHidden())
        self._show()

    def _show_view(self, view: str) -> None:
        self.view = view
        self.refresh()
        self._show()

    # What came of it

    def _receive(self, report: Report) -> None:
        if report.job == self._job:
            self.report = report
            self._show()

    def _show(self) -> None:
        report = self.report
        for part in (self.cards, self.controls, self.results):
            part.setVisible(not report.problem)
        self.stop.set_text("Another seed" if report.finished else "Stop")
        if report.problem:
            self.words.set(muted(report.problem, BODY))
            self.brief.set()
            self.assumptions.hide()
            return
        self.vary.setVisible(self.view == "many")
        self._show_assumptions()
        if report.tallies:
            self._show_tally(report.tallies[0])
            # After the words are up: the first chart has to load pyqtgraph.
            QTimer.singleShot(0, self, self._show_chart)
        else:
            self.progress.set(muted("Playing it out…" if not report.finished else "Stopped"))

    def _show_assumptions(self) -> None:
        """Show what the forecast assumes: in brief under the figures, and in full with the tactics."""
        brief, left_out = self.assumptions.isHidden(), self._left_out[:2000]
        if brief and len(left_out) > _MOST_LEFT_OUT:
            left_out = f"{left_out[:_MOST_LEFT_OUT]}…"
        party, foes = ("focus" if self._on(side, "focus") else "spread" for side in ("party", "foes"))
        aim = (
            f"Both sides {party} their attacks"
            if party == foes
            else f"They {party} their attacks; foes {foes}"
        )
        habits = ", ".join(option.label for option in _HABITS if self._on("habits", option.key))
        tactics = f"{aim}." + f" Counted in: {habits}." * bool(habits)
        self.brief.set(
            muted(f"{self._party} {tactics}"),
            Span(left_out and f"Not simulated: {left_out}", SMALL, False, "accent_text"),
        )
        switches = self._switches and f"Switches, as you have set them: {self._switches[:600]}."
        self.assumed.set(
            muted(f"{self._bot.assumes} After {ROUND_CAP} rounds a fight is undecided."), muted(switches)
        )
        self.tactics.set_text("Tactics…" if brief else "Hide tactics")

    def _show_tally(self, tally: Tally) -> None:
        word, sentence, tone = verdict(tally)
        self.words.set(Span(word, 20, True, TONES[tone]), Span(sentence))
        for figure, (amount, name) in zip(self.figures, self._figures(tally), strict=True):
            figure.set(Span(amount, 18, True), muted(name, 11.5))
        undecided = f", {percent(tally.share(tally.undecided))} undecided" if tally.undecided else ""
        self.progress.set(
            muted(f"{tally.fights:,} fights{undecided}" + ("" if self.report.finished else " so far"))
        )

    def _figures(self, tally: Tally) -> list[tuple[str, str]]:
        def chance(name: str, count: int) -> tuple[str, str]:
            margin = f" ±{tally.margin(count):.1%}" if self._on("extras", "margins") else ""
            return percent(tally.share(count)), name + margin

        victory = chance("victory", tally.wins)
        if self._bot.mortal:
            return [victory, chance("any death", tally.deaths), chance("all lost", tally.wipes)]
        down = tally.share(sum(risk.dropped for risk in tally.risks.values()))
        return [victory, chance("defeat", tally.losses), (f"{down:.1f} of {len(tally.risks)}", "go down")]

    def _show_chart(self) -> None:
        if not self.report.tallies:
            return
        tally, *by_number = self.report.tallies
        rows = min(len(tally.risks), plots.RISKS_SHOWN) if self.view == "risk" else 0
        self.chart.setMinimumHeight(px(max(_CHART_HEIGHT, _RISK_ROW * (rows + 2))))
        if self.view in _KEYS:
            keys = (_KEYS if self._bot.mortal else _KEYS_WITHOUT_DEATH)[self.view]
            self.legend.set(
                *(
                    span
                    for mark, token, words in keys
                    for span in (Span(mark, SMALL, False, token), muted(words))
                )
            )
        if self.view == "risk":
            self.chart.draw(
                partial(plots.draw_risks, tally, self._bot.mortal),
                "Each character's chances of going down and of dying",
            )
        elif self.view != "many":
            counts, unit = (
                (tally.rounds, "rounds")
                if self.view == "rounds"
                else (tally.health_lost, f"{self.desk.rules.health_name} lost by the party")
            )
            self.legend.set(muted(f"On average {tally.mean(counts):.1f} {unit}"))
            self.chart.draw(partial(plots.draw_counts, tally, counts), self.legend.text())
        elif by_number and len(by_number) == len(self.numbers):
            self.chart.draw(
                partial(plots.draw_how_many, self.numbers, by_number, self._bot.mortal),
                "The risks against the number of foes",
            )

    def left_view(self) -> None:
        if not self.report.finished:
            self._halt()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.forecaster.close()
