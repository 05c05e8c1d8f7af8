"""Saves, skill checks and Luck checks: what is rolled, its odds, and rolling it."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from judgescreen.core.engine.play import Play, T
from judgescreen.core.engine.procedure import Preview
from judgescreen.core.engine.rolls import Modifier, Needed, Roll, Wants, explain
from judgescreen.dice import Dice, chance_at_least, d, distribution, signed, step_dice
from judgescreen.games.shatterlands.condition_kinds import hindrances, kinds_on
from judgescreen.games.shatterlands.sheet import PHYSICAL, SAVE_NAMES, Fighter, Sheet
from judgescreen.games.shatterlands.stats import save_bonus

AVERAGE_SCORE = 10
"""Stands in for a score that a sheet leaves out."""


class Check(Struct, frozen=True):
    """A roll that is ready to be made. `dice` has already taken its `steps` along the chain."""

    name: str
    dice: Dice
    modifiers: Sequence[Modifier]
    steps: Sequence[Modifier] = ()

    @property
    def bonus(self) -> int:
        return sum([modifier.value for modifier in self.modifiers])

    @property
    def formula(self) -> str:
        """`d20 − 1`."""
        return (self.dice + self.bonus).spaced

    @property
    def sources(self) -> str:
        steps = [f"{signed(one.value)}d {one.source}" for one in self.steps if one.value]
        return " · ".join(filter(None, [explain(self.modifiers), *steps]))

    def plus(self, value: int, source: str) -> "Check":
        return replace(self, modifiers=[*self.modifiers, Modifier(value, source)])

    def chance(self, dc: int) -> float:
        return chance_at_least(self.dice, dc - self.bonus)

    def totals(self) -> dict[int, float]:
        return {total + self.bonus: chance for total, chance in distribution(self.dice).items()}

    def roll(
        self, play: Play[Sheet], who: Fighter, against: Needed | None = None, wants: Wants = "sum"
    ) -> Roll:
        return play.roll(
            self.dice, self.name, by=who, modifiers=self.modifiers, against=against, wants=wants, luck=True
        )


def hindered(
    who: Fighter, name: str, dice: Dice, modifiers: Sequence[Modifier], physical: bool, is_save: bool = False
) -> Check:
    """A check or save with their conditions applied."""
    steps = [
        Modifier((one.physical_steps if physical else 0) + (0 if is_save else one.check_steps), one.name)
        for one in kinds_on(who)
    ]
    stepped = step_dice(dice, sum(step.value for step in steps))
    return Check(name, stepped, [*modifiers, *hindrances(who)], steps)


def save(who: Fighter, kind: str) -> Check:
    """`kind` is `fort`, `ref` or `will`."""
    name = SAVE_NAMES[kind]
    bonus = [Modifier(save_bonus(who.sheet, kind), name)]
    return hindered(who, f"{name} save", d(20), bonus, kind != "will", is_save=True)


def skill(who: Fighter, ability: str, trained: bool = True) -> Check:
    bonus = [Modifier(who.sheet.modifier(ability), ability.title())]
    return hindered(who, f"{ability.title()} check", d(20 if trained else 10), bonus, ability in PHYSICAL)


def attempt(play: Play[Sheet], who: Fighter, check: Check, dc: int) -> Roll:
    """Roll against a DC and say how it went. It passed if the total is at least the DC."""
    roll = check.roll(play, who, Needed(dc, "DC {}"))
    passed = roll.total >= dc
    report(play, who, check.name, roll, "success" if passed else "failure", passed, f"DC {dc}")
    return roll


def report(
    play: Play[Sheet], who: Fighter, name: str, roll: Roll, verdict: str, good: bool, against: str = ""
) -> None:
    if play.narrates:
        aim = f" against {against}" if against else ""
        play.log(f"{who.label}’s {name}: {roll}{aim}: {verdict}", "good" if good else "bad")
        if not roll.verdict:
            play.announce(who, name, roll.total, verdict, "good" if good else "bad")


def saves(play: Play[Sheet], who: Fighter, kind: str, dc: int) -> bool:
    return attempt(play, who, save(who, kind), dc).total >= dc


def luck_needed(who: Fighter) -> int:
    """The most that a Luck check may show. It is rolled under, so a penalty lowers this; a body has none."""
    luck, penalties = who.sheet.score("luck"), [] if who.state == "dead" else hindrances(who)
    return (AVERAGE_SCORE if luck is None else luck) + sum(one.value for one in penalties)


def luck_chance(who: Fighter) -> float:
    return min(max(luck_needed(who), 0), 20) / 20


def luck_check(play: Play[Sheet], who: Fighter) -> bool:
    needed = luck_needed(who)
    roll = play.roll(d(20), "Luck check", by=who, wants="faces", against=Needed(needed, "{} or under"))
    passed = roll.total <= needed
    report(play, who, "Luck check", roll, "success" if passed else "failure", passed, f"{needed} or under")
    return passed


def preview_checks(checks: Sequence[tuple[Fighter, Check]], dc: int, other: str = "") -> Preview:
    """The odds box for one roller, or a row each for several."""
    if len(checks) > 1:
        rows = [(who.label, check.formula, check.chance(dc)) for who, check in checks]
        return Preview(checks[0][1].name, f"against DC {dc}", other_odds=other, rows=rows)
    check = checks[0][1]
    aim = f"against DC {dc}, needs {max(dc - check.bonus - check.dice.bonus, 1)}+"
    return Preview(check.formula, aim, check.sources, check.chance(dc), "to succeed", other)


def percent(chance: float) -> str:
    return f"{chance:.0%}"


def percent_chance(play: Play[Sheet], what: str, chance: int) -> bool:
    """The Judge's d100: `what` happens on the chance or less."""
    total = play.roll(d(100), what, wants="faces", against=Needed(chance, "{} or less")).total
    play.log(f"{what}? {total} on d100: {'yes' if total <= chance else 'no'}")
    return total <= chance


def at_random(play: Play[Sheet], label: str, options: Sequence[T]) -> T:
    if len(options) == 1:
        return options[0]
    return options[play.roll(d(len(options)), label, wants="faces").total - 1]


class Contest(NamedTuple):
    """Opposed rolls. The higher total wins, and a tie changes nothing."""

    first: Fighter
    first_check: Check
    second: Fighter
    second_check: Check

    def preview(self, chance_of: str, warning: str = "") -> Preview:
        mine, theirs = self.first_check, self.second_check
        totals = mine.totals()
        wins = sum(chance * (1 - theirs.chance(total)) for total, chance in totals.items())
        ties = sum(chance * totals.get(total, 0) for total, chance in theirs.totals().items())
        aim = f"against {self.second.label}’s {theirs.formula}"
        sources = " against ".join(check.sources or "no modifier" for check in (mine, theirs))
        return Preview(mine.formula, aim, sources, wins, chance_of, f"{percent(ties)} tie", warning)

    def roll(self, play: Play[Sheet]) -> Fighter | None:
        mine = self.first_check.roll(play, self.first)
        play.log(f"{self.first.label}’s {self.first_check.name}: {mine}")
        theirs = self.second_check.roll(play, self.second, Needed(mine.total))
        winner = (
            None if mine.total == theirs.total else self.first if mine.total > theirs.total else self.second
        )
        outcome = f"{winner.label} wins" if winner else "a tie, so nothing changes"
        play.log(f"{self.second.label}’s {self.second_check.name}: {theirs}: {outcome}")
        if self.second.hidden:
            return winner
        verdict = "a tie" if winner is None else "wins" if winner is self.first else "loses"
        play.announce(
            self.first,
            self.first_check.name,
            mine.total,
            verdict,
            "good" if winner is self.first else "plain",
        )
        return winner
