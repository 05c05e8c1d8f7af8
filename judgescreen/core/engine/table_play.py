"""`TablePlay`: the `Play` at the table, which pauses for real dice and for the Judge's choices."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from random import Random

from msgspec.structs import replace

from judgescreen.core.engine.play import Play, Ruleset, T, Upkeep
from judgescreen.core.engine.questions import Answer, GridPlace, Question
from judgescreen.core.engine.rolls import GroupRow, Modifier, Needed, Roll, Wants
from judgescreen.core.model.combatant import Combatant, S
from judgescreen.core.model.library import Library
from judgescreen.core.model.scene import Scene
from judgescreen.dice import Dice

Exchange = tuple[Question, Answer]


class Pause(Exception):
    """The rule needs an answer. Its draft is thrown away, and it runs again when there is one."""

    def __init__(self, question: Question) -> None:
        super().__init__(question.label)
        self.question = question


class TablePlay(Play[S]):
    """Gives recorded answers first; then rolls for those the app rolls for, and pauses for the rest."""

    def __init__(
        self,
        rules: Ruleset[S],
        scene: Scene[S],
        library: Library[S],
        generator: Random,
        recorded: Sequence[Exchange] = (),
        upkeep: Sequence[Upkeep[S]] = (),
    ) -> None:
        super().__init__(rules, scene, library, upkeep)
        self.generator = generator
        self.recorded = list(recorded)
        self.spare: list[Exchange] = []
        """Rolls from before a correction, which have not been asked again yet."""
        self.rolls_all = False
        """The table has left the rest of this action's dice to the app."""
        self._gathered: dict[int, tuple[str, str]] | None = None
        """By the position of its question: each result that has been taken unasked, as a title and its words."""
        self.exchanges: list[Exchange] = []
        """What was asked and answered on this run. After a pause, one is open, or several of a grid."""

    def asks_dice_of(self, who: Combatant[S] | None) -> bool:
        return self.settings.roller(who) != "app"

    def roll(
        self,
        dice: Dice,
        label: str,
        *,
        by: Combatant[S] | None = None,
        modifiers: Sequence[Modifier] = (),
        wants: Wants = "sum",
        against: Needed | None = None,
        verdicts: Sequence[str] = (),
        luck: bool = False,
    ) -> Roll:
        if wants in ("sum", "natural") and self.settings.roller(by) == "totals":
            wants = "total"
        question = Question(
            "roll",
            label,
            by.id if by else None,
            dice,
            modifiers=tuple(modifiers),
            wants=wants,
            against=against,
            verdicts=tuple(verdicts),
            luck=luck and by is not None,
        )
        if not dice.sides:
            return Roll(dice.bonus + question.bonus)
        return self._rolled(
            question, self._answer(question, roll=self.rolls_all or not self.asks_dice_of(by))
        )

    def _rolled(self, question: Question, answer: Answer) -> Roll:
        burn = answer.burn
        burned = self.rules.burn_luck(self, self.scene.who(burn.by), burn.points) if burn else 0
        return Roll(
            (answer.total_for(question) or 0) + burned, answer.faces or (), answer.verdict or "", burned
        )

    def roll_together(
        self, label: str, rows: Sequence[GroupRow], wants: Wants = "sum", luck: bool = True
    ) -> list[Roll]:
        """Every row is asked before any is waited for, and before Luck is burned, which may ask more."""
        first, pause = len(self.exchanges), None
        for row in [row for row in rows if row.dice.sides]:
            who = self.scene.people[row.by]
            question = Question(
                "roll",
                label,
                row.by,
                row.dice,
                modifiers=tuple(row.modifiers),
                wants="total" if self.settings.roller(who) == "totals" else wants,
                against=row.against,
                luck=luck,
                grid=GridPlace(first, row, who),
            )
            try:
                self._answer(question, roll=self.rolls_all or not self.asks_dice_of(who))
            except Pause as waiting:
                pause = pause or waiting
        if pause:
            raise pause
        rolled = iter([self._rolled(*exchange) for exchange in self.exchanges[first:]])
        return [
            next(rolled) if row.dice.sides else self.roll(row.dice, label, modifiers=row.modifiers)
            for row in rows
        ]

    @contextmanager
    def gathering(self) -> Iterator[None]:
        gathered: dict[int, tuple[str, str]] = {}
        self._gathered = gathered
        yield
        self._gathered = None
        if not gathered:
            return
        detail = "\n".join(f"{title}: {words}" for title, words in gathered.values())
        options = ["Apply", *(f"Change {title}" for title, _ in gathered.values())]
        choice = self.choose("Results to apply", range(len(options)), name=options.__getitem__, detail=detail)
        if choice:
            # That one is opened again, and this is asked again once it has been settled.
            position = list(gathered)[choice - 1]
            self.exchanges[position] = (self.exchanges[position][0], Answer())
            self.exchanges.pop()
            raise Pause(self.exchanges[position][0])

    def offer(self, title: str, label: str, options: Sequence[str], detail: str) -> str:
        question = Question("choice", label, options=tuple(options), detail=detail)
        reopened = [asked for asked, _ in self.recorded[len(self.exchanges) :][:1]] == [question]
        if self._gathered is None:
            return self.choose(label, options, detail=detail)
        answer = self._recorded(question)
        self.exchanges.append((question, answer if reopened else Answer(value=0)))
        if reopened and not answer.given:
            raise Pause(question)
        if not answer.value or options[answer.value] == "Skip":
            self._gathered[len(self.exchanges) - 1] = (title, "skipped" if answer.value else detail)
        return options[answer.value or 0]

    def choose_many(
        self, label: str, options: Sequence[T], usual: Sequence[T], name: Callable[[T], str] = str
    ) -> list[T]:
        ticked = tuple(index for index, one in enumerate(options) if any(one is other for other in usual))
        question = Question("choices", label, options=tuple(map(name, options)), usual=ticked)
        return [options[index] for index in self._answer(question).values or ()] if options else []

    def words(self, label: str, hint: str = "") -> str:
        return self._answer(Question("words", label, detail=hint)).words or ""

    def choose(
        self,
        label: str,
        options: Sequence[T],
        *,
        by: Combatant[S] | None = None,
        default: int = 0,
        name: Callable[[T], str] = str,
        detail: str = "",
    ) -> T:
        if len(options) == 1:
            return options[0]
        names = tuple(map(name, options))
        actor = by.id if by else None
        question = Question("choice", label, actor, options=names, default=default, detail=detail)
        return options[self._answer(question).value or 0]

    def number(
        self, label: str, default: int, *, by: Combatant[S] | None = None, low: int = 0, high: int = 9999
    ) -> int:
        question = Question("number", label, by.id if by else None, default=default, low=low, high=high)
        return self._answer(question).value or 0

    def _answer(self, question: Question, roll: bool = False) -> Answer:
        answer = self._recorded(question)
        if not answer.given and roll:
            answer = replace(answer, faces=question.dice.throw(self.generator))
        self.exchanges.append((question, answer))
        if not answer.given:
            raise Pause(question)
        return answer

    def _recorded(self, question: Question) -> Answer:
        position = len(self.exchanges)
        if position < len(self.recorded) and self.recorded[position][0] == question:
            return self.recorded[position][1]
        # A correction has sent the rule another way, so the later answers belong to other questions.
        self.set_aside_the_rest()
        found = next((one for one in self.spare if one[0] == question), None)
        if found:
            self.spare.remove(found)
        return found[1] if found else Answer()

    def set_aside_the_rest(self) -> None:
        """Other people's dice are kept in case they are asked again: changing one rat's crit rerolls no other rat."""
        position = len(self.exchanges)
        changed = next((asked.actor for asked, _ in reversed(self.exchanges) if asked.actor), None)
        self.spare += [
            (asked, answer)
            for asked, answer in self.recorded[position:]
            if asked.kind == "roll" and answer.given and asked.actor not in (None, changed)
        ]
        del self.recorded[position:]
