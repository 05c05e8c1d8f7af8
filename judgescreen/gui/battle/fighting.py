"""A round of battle, the Health checks after a lost one, and the end."""

from functools import partial

from PySide6.QtWidgets import QSizePolicy, QWidget

from judgescreen.battle import champions, reports, rounds
from judgescreen.core.engine.procedure import Option
from judgescreen.core.engine.rolls import explain
from judgescreen.core.model.battle import Battle, Champion, Force, Which
from judgescreen.core.model.numbers import whole_number
from judgescreen.dice import signed
from judgescreen.gui.battle.actions import Phase
from judgescreen.gui.battle.setting_up import OWNERS, SIDES
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.widgets.basics import STRETCH, Button, Card, Line, Text, clear_layout, column, row
from judgescreen.gui.widgets.chips import Chips
from judgescreen.gui.widgets.entry import Menu, NumberEntry
from judgescreen.gui.widgets.fields import percent
from judgescreen.gui.widgets.flow import Flow
from judgescreen.gui.widgets.painter import Span, muted
from judgescreen.gui.widgets.theme import BODY, px

RESULTS = (Option("pass", "Pass"), Option("fail", "Fail"), Option("roll", "Roll", "Roll this one check now"))


def _step_buttons(desk: Desk, which: Which) -> list[Button]:
    def step(steps: int, icon: str, words: str) -> Button:
        rule = partial(rounds.step_die, which=which, steps=steps)
        return Button(
            "",
            partial(desk.run, "stepping a die", rule),
            icon=icon,
            tip=f"Step {OWNERS[which].lower()} die {words}",
        )

    return [step(1, "arrow-up", "up"), step(-1, "arrow-down", "down")]


class _Check(QWidget):
    """One check of the round: who makes it, with which skill, and how it went."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk, self.champion = desk, Champion(name="")
        self.name, self.who, self.skill = Line(), Menu("Who makes the check"), Menu("Skill")
        self.result = Chips("Result", follows=False)
        self.result.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        for one in (self.name, self.who):
            one.setFixedWidth(px(80))
        self.skill.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.who.picked.connect(
            lambda key: self._pick(
                int(key), self.champion.skill or desk.rules.hazard_adapter.battle_skills[0]
            )
        )
        self.skill.picked.connect(lambda skill: self._pick(self.champion.id, skill))
        self.result.picked.connect(self._settle)
        self.setLayout(row(self.name, self.who, self.skill, self.result, spacing=6))

    def refresh(self, team: list[Champion]) -> None:
        world = self.desk.world
        champion = self.champion = next((one for one in team if one.skill), team[0])
        name = champions.name_of(world, champion)
        self.name.set(Span(name, BODY, True))
        self.name.setVisible(len(team) == 1)
        self.who.set([Option(str(one.id), champions.name_of(world, one)) for one in team], str(champion.id))
        self.who.setVisible(len(team) > 1)
        skills = [
            Option(
                one.skill,
                f"{signed(one.mark)} {one.skill} · {percent(one.chance)} · {'new' if one.mark > 0 else 'repeat'}",
            )
            for one in champions.skill_options(world, champion)
        ]
        self.skill.set([*skills, Option("", "Sits this round out")], champion.skill)
        self.skill.setAccessibleName(f"Skill of {name}")
        self.result.set(RESULTS, [] if champion.passed is None else ["pass" if champion.passed else "fail"])

    def _pick(self, champion: int, skill: str) -> None:
        self.desk.run("the choice of skill", partial(rounds.pick_skill, champion_id=champion, skill=skill))

    def _settle(self, key: str) -> None:
        if key == "roll":
            self.desk.run("the check", partial(rounds.roll_check, champion_id=self.champion.id))
        else:
            passed = None if self.champion.passed == (key == "pass") else key == "pass"
            self.desk.run(
                "the check", partial(rounds.type_check, champion_id=self.champion.id, passed=passed)
            )


class _Side(Card):
    def __init__(self, desk: Desk, which: Which) -> None:
        self.desk, self.which = desk, which
        self.roll, self.nobody = Line(), Text()
        self.checks: list[_Check] = []
        self._rows = column(spacing=4)
        self.successes, self.bonus = (
            NumberEntry(f"{OWNERS[which]} successes"),
            NumberEntry(f"{OWNERS[which]} bonus", "+0"),
        )
        self.successes.editingFinished.connect(self._type_successes)
        self.bonus.editingFinished.connect(self._type_bonus)
        foot = row(
            Line(muted("Successes"), hugs=True),
            self.successes,
            Line(muted("Bonus"), hugs=True),
            self.bonus,
            STRETCH,
            spacing=6,
        )
        super().__init__(
            column(
                row(self.roll, *_step_buttons(desk, which), spacing=4), self.nobody, self._rows, STRETCH, foot
            )
        )

    def refresh(self, force: Force) -> None:
        world = self.desk.world
        modifiers, teams = champions.roll_modifiers(world, force), champions.teams(world, force)
        bonus, expected = sum(one.value for one in modifiers), reports.expected_bonus(world, force)
        to_come = f"about +{expected - bonus:.1f} to come" if expected > bonus else ""
        self.roll.set(
            Span(f"d{force.die} {signed(bonus) if bonus else ''}  ", 17, True),
            muted(" · ".join(filter(None, (explain(modifiers), to_come)))),
        )
        self.nobody.set(
            muted("" if teams else "Nobody makes checks for this side. You can type its successes.", BODY)
        )
        if len(teams) != len(self.checks):
            clear_layout(self._rows)
            self.checks = [_Check(self.desk) for _ in teams]
            for check in self.checks:
                self._rows.addWidget(check)
        for check, team in zip(self.checks, teams, strict=True):
            check.refresh(team)
        self.successes.show_text("" if force.typed_successes is None else str(force.typed_successes))
        self.successes.setPlaceholderText(str(champions.successes(world, force)))
        self.bonus.show_text(f"{force.bonus:+d}" if force.bonus else "")

    def _taken(self, entry: NumberEntry) -> bool:
        """Whether a number, or nothing, has just been typed there."""
        typed = entry.isModified()
        entry.setModified(False)
        if typed and entry.text().strip() and whole_number(entry.text()) is None:
            self.desk.said.emit(
                f"{entry.accessibleName()} must be a whole number, not “{entry.text()}”.", True
            )
            return False
        return typed

    def _type_successes(self) -> None:
        if self._taken(self.successes):
            self.desk.run(
                "the successes",
                partial(
                    rounds.type_successes, which=self.which, successes=whole_number(self.successes.text())
                ),
            )

    def _type_bonus(self) -> None:
        if self._taken(self.bonus):
            self.desk.run(
                "the bonus",
                partial(rounds.set_bonus, which=self.which, bonus=whole_number(self.bonus.text()) or 0),
            )


class Round(Phase):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.sides, self.odds = [_Side(desk, which) for which in SIDES], Line(right=True)
        self.go = desk.shell.commands.button("battle-next", primary=True)
        self._halves = row(*self.sides)
        self.setLayout(
            column(
                row(self.go, desk.shell.commands.button("battle-auto", "Let the app roll it all"), self.odds),
                self._halves,
                spacing=8,
            )
        )

    def refresh(self, battle: Battle) -> None:
        self.go.set_text(f"Fight round {battle.round}")
        win, tie, loss = map(percent, reports.round_chances(self.desk.world, battle))
        self.odds.set(
            muted("This round: ", BODY),
            Span(f"{win} win", BODY, True),
            muted(f" · {tie} tie · {loss} lose", BODY),
        )
        for index, (side, force) in enumerate(zip(self.sides, battle.forces, strict=True)):
            side.refresh(force)
            self._halves.setStretch(index, 3 if side.checks else 2)


class HealthGrid(Phase):
    """A chip for each check: click it to go from "to roll" to passed to failed."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.words, self.grid = Text(), Flow()
        self.rows: dict[int, tuple[Line, Chips]] = {}
        button = desk.shell.commands.button
        buttons = row(
            button("battle-next", "Apply", primary=True),
            button("battle-auto", "Let the app roll the rest"),
            STRETCH,
        )
        self.setLayout(column(buttons, self.words, self.grid, spacing=8))

    def refresh(self, battle: Battle) -> None:
        world, adapter = self.desk.world, self.desk.rules.hazard_adapter
        self.words.set(
            Span(f"The round is lost. {adapter.health_check_name}", 14, True),
            muted("Click a check to mark it passed or failed; the rest are rolled."),
        )
        if list(self.rows) != [one.champion for one in battle.health]:
            self.rows = {one.champion: self._row(one.champion) for one in battle.health}
            cards = [Card(column(*parts, spacing=4)) for parts in self.rows.values()]
            for card in cards:
                card.setFixedWidth(px(300))
            self.grid.set(cards)
        for one in battle.health:
            name, chips = self.rows[one.champion]
            who = champions.roller(world, champions.find(world, one.champion)[1])
            chance = percent(adapter.health_odds(world, who).success)
            name.set(
                Span(who.label, BODY, True),
                muted(f"   {world.rules.vitals(who.sheet).text} · {chance} to pass"),
            )
            words = {None: "To roll", True: "Passed", False: "Failed"}
            chips.set(
                [Option(str(i), words[passed]) for i, passed in enumerate(one.passed)],
                [str(i) for i, passed in enumerate(one.passed) if passed is False],
            )

    def _row(self, champion: int) -> tuple[Line, Chips]:
        chips = Chips("Health checks", follows=False)
        chips.picked.connect(lambda key: self._cycle(champion, int(key)))
        return Line(), chips

    def _cycle(self, champion: int, index: int) -> None:
        battle = self.desk.scene.battle
        assert battle is not None
        now = next(one for one in battle.health if one.champion == champion).passed[index]
        passed = {None: True, True: False, False: None}[now]
        self.desk.run(
            "the Health check", partial(rounds.type_health, champion_id=champion, index=index, passed=passed)
        )


class BattleResult(Phase):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.words = Text()
        self.setLayout(
            column(
                Card(column(self.words)),
                row(desk.shell.commands.button("battle-close", primary=True), STRETCH),
                spacing=8,
            )
        )

    def refresh(self, battle: Battle) -> None:
        summary = reports.summary(self.desk.world, battle)
        self.words.set(Span(summary.text, 16, True), *(Span(line, 14) for line in summary.lines))
