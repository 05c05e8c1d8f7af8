"""The Forecast panel: in Prep, the open room or its whole adventure; in Run, the fight as it stands."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QCloseEvent

from judgescreen.core.engine.bot import Tactics
from judgescreen.core.engine.procedure import Option
from judgescreen.core.model.adventure import LOOSE
from judgescreen.core.model.encounter import Encounter
from judgescreen.core.model.words import plural
from judgescreen.core.prep import adventures, encounters
from judgescreen.errors import Refusal
from judgescreen.forecast.assumptions import Assumptions, assumptions_of, is_dangerous
from judgescreen.forecast.forecaster import Forecaster, Question, Report, worst_room
from judgescreen.forecast.scenario import MOST_ROOMS, Scenario, of_adventure, of_fight, of_party
from judgescreen.forecast.tally import Tally
from judgescreen.forecast.tuning import SAFE_ENOUGH, Change
from judgescreen.forecast.verdicts import verdict
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.open_encounter import FRONT_PAGE, open_adventure
from judgescreen.gui.desk.panel import Panel
from judgescreen.gui.forecast.tactics import BRIEF_LEFT_OUT, TacticsForm
from judgescreen.gui.forecast.views import Views
from judgescreen.gui.widgets.basics import Button, Card, Line, Text, column, holder, plain_tip, row, scrolling
from judgescreen.gui.widgets.chips import Chips
from judgescreen.gui.widgets.fields import percent
from judgescreen.gui.widgets.painter import Span, muted
from judgescreen.gui.widgets.theme import BODY, SMALL, TONES
from judgescreen.system import key_names


class ForecastPanel(Panel):
    reported = Signal(object)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.reported.connect(self._receive)
        self.forecaster = Forecaster(self.reported.emit)
        self.report = Report(0, finished=True)
        self._bot = desk.rules.bot(Tactics())
        self._job, self._whole, self._problem = 0, False, ""
        self._wants_whole = False
        self._question: Question | None = None
        self._assumptions = Assumptions()
        self.scope, self.progress = Chips("What is played"), Line()
        self.scope.picked.connect(self._pick_scope)
        self.tactics = Button("Tactics…", self._toggle_tactics, look="quiet")
        self.stop = Button("Stop", self._stop, look="quiet")
        self.words, self.brief, self.left_out = Text(), Text(), Text()
        self.figures = [Text(), Text(), Text()]
        self.cards = holder(row(*map(_card, self.figures), spacing=6))
        self.form, self.views = TacticsForm(self._bot), Views(desk.rules)
        for part in (self.form, self.views):
            part.changed.connect(self._replay)
        for changes in (self.views.offers, self.views.costs):
            changes.chosen.connect(self._use)
        top = row(self.scope, self.progress, self.stop, self.tactics, spacing=0)
        content = column(
            top, self.words, self.cards, self.brief, self.left_out, self.form, self.views, spacing=5
        )
        content.setStretchFactor(self.views, 100)
        content.addStretch(1)
        self.form.hide()
        self.fill(column(scrolling(content)))
        self.setFocusProxy(self.views.chips)

    # What is forecast

    def refresh(self) -> None:
        in_prep = self.desk.shell.layout_key == "prep"
        rooms = adventures.rooms_of(self.desk.world, open_adventure(self.desk).id) if in_prep else []
        self._offer_scope(rooms)
        self.form.offer(in_prep, rooms if self._whole else (), self._ahead(rooms))
        party = of_party(self.desk.world, self.form.on("extras", "healed")) if in_prep else None
        question = Question(None, self.form.tactics, self.form.seed, party)
        if party:
            question = replace(question, rooms=party.entering(*rooms).rooms)
        problem = ""
        try:
            question = self._about(question, self._scenario(party, rooms))
        except Refusal as refusal:
            problem = str(refusal)
        if (question, problem) != (self._question, self._problem):
            self._start(question, problem)

    def _offer_scope(self, rooms: list[Encounter]) -> None:
        several = len(rooms) > 1
        front_page = self.desk.encounter_id == FRONT_PAGE and bool(rooms)
        self._whole = front_page or (self._wants_whole and several)
        loose = open_adventure(self.desk).id == LOOSE
        names = ("This one", "All, in order") if loose else ("This room", "The whole adventure")
        self.scope.set(
            [Option("room", names[0]), Option("whole", names[1])], ["whole" if self._whole else "room"]
        )
        self.scope.setVisible(several and not front_page)
        self.progress.setVisible(self.scope.isHidden())

    def _ahead(self, rooms: list[Encounter]) -> list[Encounter]:
        """Those that the party has yet to deal with; or all, if that leaves no danger."""
        visits = self.desk.scene.expedition.visits
        ahead = [one for one in rooms if one.id not in visits or (one.groups and not visits[one.id].fought)]
        return ahead if any(map(is_dangerous, ahead)) else rooms

    def _scenario(self, party: Scenario | None, rooms: list[Encounter]) -> Scenario:
        world = self.desk.world
        if party is None:
            return of_fight(world)
        if self._whole:
            chosen = self.form.chosen(rooms)
            if not 1 <= len(chosen) <= MOST_ROOMS:
                raise Refusal(f"Choose from 1 to {MOST_ROOMS} rooms, under Tactics.")
            return of_adventure(
                world, chosen, open_adventure(self.desk).wandering, self.form.on("extras", "healed")
            )
        if room := encounters.find(world, self.desk.encounter_id):
            return party.entering(room)
        raise Refusal(
            "Open or make an encounter, and it is played here thousands of times against your party."
        )

    def _about(self, question: Question, scenario: Scenario) -> Question:
        if self._question is None or scenario != self._question.scenario:
            self._assumptions = assumptions_of(scenario)
        self.views.offer(scenario)
        view = self.views.view
        return replace(
            question,
            scenario=scenario,
            varied=self.views.varied(scenario.rooms[0]) if view == "many" else None,
            costs=view in ("tune", "alive"),
            wanted=self.views.wanted if view == "tune" else None,
            funnel=scenario.whole and self._assumptions.funnel,
        )

    def _start(self, question: Question, problem: str) -> None:
        before, self._question, self._problem = self._question, question, problem
        same = before and (before.party, before.tactics) == (question.party, question.tactics)
        was = {room.id: room for room in before.rooms} if before and same else {}
        unchanged = {room.id for room in question.rooms if was.get(room.id) == room}
        self._tell_verdicts({room: words for room, words in self.desk.verdicts.items() if room in unchanged})
        self._job = self.forecaster.start(question)
        self._receive(Report(self._job))

    def _stop(self) -> None:
        self.forecaster.cancel()
        self._job = -1
        self._receive(replace(self.report, job=-1, finished=True))

    def _replay(self) -> None:
        self.refresh()
        self._show()

    def _pick_scope(self, scope: str) -> None:
        self._wants_whole = scope == "whole"
        self._replay()

    def _toggle_tactics(self) -> None:
        self.form.setVisible(self.form.isHidden())
        self._show()

    def _use(self, change: Change) -> None:
        room = change.room
        edit = partial(encounters.change, encounter_id=room.id, groups=room.groups, traps=room.traps)
        if self.desk.run(f"tuning of {room.name}", edit):
            self.desk.say(f"{room.title}: {change.label}. {key_names('Ctrl+Z')} takes it back.")

    # What came of it

    def _receive(self, report: Report) -> None:
        if report.job == self._job:
            only_verdicts = replace(report, verdicts=self.report.verdicts) == self.report
            self.report = report
            found = {room: (one.short, TONES[one.tone]) for room, one in report.verdicts.items()}
            self._tell_verdicts(self.desk.verdicts | found)
            if not only_verdicts:
                self._show()

    def _tell_verdicts(self, verdicts: dict[int, tuple[str, str]]) -> None:
        if verdicts != self.desk.verdicts:
            self.desk.verdicts = verdicts
            self.desk.verdicts_changed.emit()

    def _show(self) -> None:
        report, scenario = self.report, self._question.scenario if self._question else None
        problem = self._problem or report.problem
        if report.finished and not report.tally:
            problem = problem or "Stopped before any fight was played."
        for part in (self.cards, self.views):
            part.setVisible(not problem)
        self.stop.setVisible(not (problem or report.finished))
        self.tactics.set_text("Tactics…" if self.form.isHidden() else "Hide")
        self.progress.set(muted("" if problem else self._progress()))
        if problem or scenario is None:
            self.words.set(muted(problem, BODY))
            self.brief.set()
            self.left_out.set()
            return
        self._show_assumptions(scenario)
        if report.tally:
            self._show_tally(scenario, report.tally)
        self.views.show_report(report)

    def _progress(self) -> str:
        report, tally = self.report, self.report.tally
        if tally is None:
            return "Playing it out…"
        counts = {"retreat": tally.retreats, "undecided": tally.undecided}
        ends = "".join(f", {percent(tally.share(count))} {name}" for name, count in counts.items() if count)
        so_far = "" if report.settled or report.finished else " so far"
        return f"{tally.fights:,} {'plays' if self._whole else 'fights'}{so_far}{ends}."

    def _show_assumptions(self, scenario: Scenario) -> None:
        """In brief under the figures, and in full with the tactics."""
        assumed = self._assumptions
        progress = self._progress() if self.progress.isHidden() else ""
        rooms = f"{plural(len(scenario.rooms), 'room')}." if scenario.whole else ""
        self.brief.set(muted(" ".join(filter(None, (progress, rooms, assumed.party, self.form.in_brief())))))
        shown = left_out = " · ".join(assumed.left_out)[:2000]
        if len(left_out) > BRIEF_LEFT_OUT:
            shown = f"{left_out[:BRIEF_LEFT_OUT]}…"
        unaided = assumed.no_healer and self.form.tactics.rescues == "healers"
        warnings = (
            "Nobody has any healing, so nobody is rescued." * unaided,
            shown and f"Left to you: {shown}",
        )
        self.left_out.set(*(Span(words, SMALL, False, "accent_text") for words in warnings))
        self.left_out.setToolTip(plain_tip(left_out))
        self.form.explain(assumed, bool(scenario.rooms), scenario.whole)

    def _show_tally(self, scenario: Scenario, tally: Tally) -> None:
        found = verdict(tally, self._assumptions.at_least)
        sentence = found.sentence
        if scenario.whole and (worst := worst_room(scenario.rooms, tally)):
            sentence = f"Most {'deaths are' if self._bot.mortal else 'go down'} in {worst.title}."
        self.words.set(Span(found.word, 20, True, TONES[found.tone]), Span(sentence), Span(self._mob_words()))
        for figure, (amount, name) in zip(self.figures, self._figures(scenario, tally), strict=True):
            figure.set(Span(amount, 18, True), muted(name, 11.5))

    def _mob_words(self) -> str:
        if self.report.mob is None:
            return ""
        each, chance = self.report.mob
        if chance < SAFE_ENOUGH:
            return f"Even with {each} each, only {percent(chance)} of players keep one."
        return f"Set out with {each} each: {percent(chance)} of players keep one."

    def _figures(self, scenario: Scenario, tally: Tally) -> list[tuple[str, str]]:
        def chance(name: str, count: int) -> tuple[str, str]:
            margin = f" ±{tally.margin(count):.1%}" if self.form.on("extras", "margins") else ""
            return percent(tally.share(count)), name + margin

        won, size = chance("finish" if scenario.whole else "victory", tally.wins), len(tally.risks)
        if not self._bot.mortal:
            return [won, chance("defeat", tally.losses), (f"{tally.down:.1f} of {size}", "go down")]
        if not scenario.whole:
            return [won, chance("any death", tally.deaths), chance("all lost", tally.wipes)]
        last = [
            chance(f"empty {name.rpartition('’s ')[2].lower()[:16]}", count)
            for name, count in tally.ran_out.most_common(1)
        ]
        return [won, (f"{tally.dead:.1f}", f"die, of {size}"), *(last or [chance("all lost", tally.wipes)])]

    def left_view(self) -> None:
        """Nothing keeps the rooms' verdicts up to date now, so they go."""
        self.forecaster.cancel()
        self._job, self._question = -1, None
        self._tell_verdicts({})

    def closeEvent(self, event: QCloseEvent) -> None:
        self.forecaster.close()


def _card(figure: Text) -> Card:
    layout = column(figure)
    card = Card(layout)
    layout.setContentsMargins(10, 5, 4, 5)
    layout.addStretch(1)
    return card
