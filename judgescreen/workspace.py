"""The open campaign, and the one door through which it changes: run, answer, cancel, undo, redo."""

import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

import msgspec

from judgescreen import procedures
from judgescreen.core.engine.play import Rule, World
from judgescreen.core.engine.questions import Answer, Burn, Question
from judgescreen.core.engine.table_play import Exchange, Pause, TablePlay
from judgescreen.core.fight.joining import introduce
from judgescreen.core.model.library import Campaign, Library, LogLine
from judgescreen.core.model.scene import Scene
from judgescreen.errors import Refusal
from judgescreen.games import load_game

UNDO_STEPS = 300


@dataclass(frozen=True)
class Action:
    """A rule with what it has asked and been told so far, and what it has had to say."""

    label: str
    rule: Rule
    exchanges: Sequence[Exchange] = ()
    lines: Sequence[LogLine] = ()
    rolls_all: bool = False


@dataclass(frozen=True)
class _Step:
    """The campaign after an action. The scene is packed: hundreds of live copies would fill the memory."""

    action: Action | None
    scene: bytes
    library: Library
    log_length: int


class Workspace:
    def __init__(self, campaign: Campaign, generator: Random | None = None) -> None:
        self.rules = load_game(campaign.game)
        self.generator = generator or Random()
        self.world = World(self.rules, campaign.scene, campaign.library)
        """The present state, for reading only."""
        self.log = list(campaign.log)
        self.pending: Action | None = None
        self.on_change: Callable[[], None] = lambda: None
        """Called after the state or the pending question has changed."""
        self.on_commit: Callable[[Campaign], None] = lambda campaign: None
        """Called with each new state, which nothing will mutate afterwards."""
        self._decoder = msgspec.msgpack.Decoder(Scene[self.rules.sheet_type])  # type: ignore[name-defined]
        self._steps = [_Step(None, _pack(campaign.scene), campaign.library, len(self.log))]
        self._cursor = 0

    @property
    def campaign(self) -> Campaign:
        return Campaign(self.rules.key, self.world.scene, self.world.library, tuple(self.log))

    @property
    def question(self) -> Question | None:
        return self.pending.exchanges[-1][0] if self.pending else None

    @property
    def last(self) -> Action | None:
        """The action that undo would take back."""
        return self._steps[self._cursor].action if self._cursor else None

    @property
    def undone(self) -> Action | None:
        return self._steps[self._cursor + 1].action if self._cursor + 1 < len(self._steps) else None

    # Acting

    def run(self, label: str, rule: Rule, continues: bool = False) -> None:
        """Apply a rule whole, or pause at its first question. A refusal leaves everything as it was.

        One that `continues` a silent last step of the same label joins it, so typing a note is one undo.
        """
        last = self.last
        joins = continues and last is not None and last.label == label and not last.lines and not self.undone
        self._attempt(Action(label, rule), self._cursor)
        if joins and self.last is not last and self._cursor > 1:
            self._cursor -= 1
            del self._steps[self._cursor]

    def answer(self, answer: Answer) -> None:
        if self.pending is None:
            raise Refusal("Nothing is being asked.")
        self.correct(len(self.pending.exchanges) - 1, answer)

    def roll_for_me(self) -> None:
        """Let the app roll the die asked for."""
        question = self.question
        if question is not None and question.kind == "roll":
            self.answer(Answer(faces=question.dice.throw(self.generator)))

    def roll_the_rest(self) -> None:
        """Let the app roll every die that the pending action still needs. Choices are still asked."""
        if self.pending:
            self._attempt(replace(self.pending, rolls_all=True), self._cursor)

    def revise(self, label: str, rule: Rule) -> None:
        """Swap the pending rule for a corrected one, keeping the answers that still fit."""
        self._attempt(Action(label, rule, self.pending.exchanges if self.pending else ()), self._cursor)

    def cancel(self) -> None:
        if self.pending:
            self.pending = None
            self.on_change()

    # Amending the pending action, or else the last one

    @property
    def exchanges(self) -> Sequence[Exchange]:
        action = self.pending or self.last
        return action.exchanges if action else ()

    @property
    def several_rolled(self) -> bool:
        """Whether that action has asked anything of more than one combatant."""
        return len({asked.actor for asked, _ in self.exchanges} - {None}) > 1

    def correct(self, index: int, answer: Answer) -> None:
        """Change one answer and run the rule again. Luck that was burned on that roll stays burned."""
        self._amend(index, replace(answer, burn=self.exchanges[index][1].burn))

    def burnable(self) -> list[int]:
        """The rolls that Luck could still be burned on, the latest first."""
        people = self.world.scene.people
        return [
            index
            for index, (question, answer) in reversed(list(enumerate(self.exchanges)))
            if question.luck
            and answer.burn is None
            and answer.verdict is None
            and question.actor in people
            and self.rules.luck(people[question.actor]) is not None
        ]

    def burn(self, index: int, burn: Burn) -> None:
        if index not in self.burnable():
            raise Refusal("Luck can be burned only once on a roll, and only on a roll that allows it.")
        question, answer = self.exchanges[index]
        who = self.world.scene.who(burn.by)
        if burn.by != question.actor and not self.rules.aids_with_luck(who):
            raise Refusal(f"{who.label} can burn Luck only on their own rolls.")
        luck = self.rules.luck(who) or 0
        if not 1 <= burn.points <= luck:
            raise Refusal(f"{who.label} has {luck} Luck to burn.")
        self._amend(index, replace(answer, burn=burn))

    def _amend(self, index: int, answer: Answer) -> None:
        action = self.pending or self.last
        assert action is not None
        exchanges = list(action.exchanges)
        exchanges[index] = (exchanges[index][0], answer)
        self._attempt(replace(action, exchanges=exchanges), self._cursor - (0 if self.pending else 1))

    # Undo

    def undo(self) -> None:
        """Drop the pending action if there is one; otherwise take back the last."""
        if self.pending:
            self.cancel()
        elif self._cursor:
            self._move_to(self._cursor - 1)
            self._publish()

    def redo(self) -> None:
        if self.undone:
            self.pending = None
            self._move_to(self._cursor + 1)
            self._publish()

    def earlier_scenes(self) -> Iterator[Scene]:
        """The scenes that undo could go back to, the latest first."""
        return map(self._unpack, reversed(self._steps[: self._cursor]))

    def _move_to(self, cursor: int) -> None:
        step = self._steps[cursor]
        if cursor > self._cursor and step.action:
            self.log.extend(step.action.lines)
        del self.log[step.log_length :]
        self._cursor = cursor
        self.world = World(self.rules, self._unpack(step), step.library)

    # One action

    def _attempt(self, action: Action, start: int) -> None:
        """Run the rule on a draft of the step at `start`: the present one, or the one before to amend."""
        base = self._steps[start]
        play = TablePlay(
            self.rules, self._unpack(base), base.library, self.generator, action.exchanges, procedures.UPKEEP
        )
        play.rolls_all = action.rolls_all
        try:
            action.rule(play)
            introduce(play)
        except Pause:
            self.pending = replace(action, exchanges=play.exchanges, lines=play.lines)
            if start == self._cursor:
                self.on_change()
            else:
                self._move_to(start)
                self._publish()
            return
        self.pending = None
        known = {reminder.id for reminder in self.world.scene.reminders}
        self._commit(replace(action, exchanges=play.exchanges, lines=play.lines), start, play)
        self._ask_what_is_due(known)

    def _commit(self, action: Action, start: int, play: TablePlay) -> None:
        base, packed = self._steps[start], _pack(play.scene)
        if start == self._cursor and not play.lines and packed == base.scene and play.library == base.library:
            self.on_change()
            return
        self.log[base.log_length :] = play.lines
        self._steps[start + 1 :] = [_Step(action, packed, play.library, len(self.log))]
        del self._steps[: -UNDO_STEPS - 1]
        self._cursor = len(self._steps) - 1
        self.world = World(self.rules, play.scene, play.library)
        self._publish()

    def _ask_what_is_due(self, known: set[int]) -> None:
        """Open the question of a reminder that was just raised, or of the next once one has been answered."""
        reminders = self.world.scene.reminders
        answered = bool(known - {reminder.id for reminder in reminders})
        due = next((one for one in reminders if one.asks and (answered or one.id not in known)), None)
        if due is not None:
            self.run(due.title, procedures.SettleReminder(due.id))

    def _unpack(self, step: _Step) -> Scene:
        scene: Scene = self._decoder.decode(zlib.decompress(step.scene))
        return scene

    def _publish(self) -> None:
        self.on_commit(self.campaign)
        self.on_change()


def _pack(scene: Scene) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(scene), 1)
