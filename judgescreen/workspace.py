"""The open campaign, and the one door through which it changes: run, answer, cancel, undo, redo."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from random import Random

from msgspec.structs import replace

from judgescreen import procedures
from judgescreen.core.engine.play import Play, Rule, Upkeep, World
from judgescreen.core.engine.questions import Answer, Burn, Question
from judgescreen.core.engine.table_play import Exchange, Pause, TablePlay
from judgescreen.core.explore.upkeep import after_action
from judgescreen.core.fight.conditions import last_round
from judgescreen.core.fight.joining import introduce
from judgescreen.core.model.library import Campaign, LogLine
from judgescreen.core.model.scene import Scene
from judgescreen.errors import Refusal
from judgescreen.games import load_game
from judgescreen.player_view import public_beat
from judgescreen.timeline import Action, Timeline

Warner = Callable[[Hashable, str], None]
"""Told what is at risk, and the words for it. It raises a `Refusal` to hold the action back."""


class Workspace:
    def __init__(self, campaign: Campaign, generator: Random | None = None) -> None:
        self.rules = load_game(campaign.game)
        self.generator = generator or Random()
        self.pending: Action | None = None
        self.on_change: Callable[[], None] = lambda: None
        """Called after the state or the pending question has changed."""
        self.on_commit: Callable[[Campaign], None] = lambda campaign: None
        """Called with each new state, which nothing will mutate afterwards."""
        self.on_risk: Warner = lambda risk, words: None
        """Called before an action drops a half-answered one, or runs a clock out."""
        introduce(World(self.rules, campaign.scene, campaign.library))
        self._timeline = Timeline(self.rules, campaign)
        self._outlived = 0
        """How many steps have been taken since the pending action was last answered."""
        self._cancelled: Action | None = None
        """A half-answered action that redo would bring back."""

    @property
    def world(self) -> World:
        """The present state, for reading only."""
        return self._timeline.world

    @property
    def log(self) -> list[LogLine]:
        return self._timeline.log

    @property
    def campaign(self) -> Campaign:
        scene, library = self.world.scene, self.world.library
        return Campaign(self.rules.key, scene, library, tuple(self.log), history=self._timeline.history)

    @property
    def question(self) -> Question | None:
        return self.exchanges[self._open][0] if self.pending else None

    @property
    def _open(self) -> int:
        """The position of the pending action's first open question. Only a grid has several."""
        return next(index for index, (_, answer) in enumerate(self.exchanges) if not answer.given)

    @property
    def last(self) -> Action | None:
        """The latest action that has been applied."""
        return self._timeline.last

    @property
    def undone(self) -> Action | None:
        return self._timeline.undone

    @property
    def undoable(self) -> Action | None:
        """What undo would take back: whichever of the pending action and the last was touched more recently."""
        return self.last if self._outlived and self.last else self.pending or self.last

    # Acting

    def run(self, label: str, rule: Rule, continues: bool = False) -> None:
        """Apply a rule whole, or pause at its first question. A refusal leaves everything as it was.

        A pending action outlives it if it can: see `_resumed`. One that `continues` a silent last step of the
        same label joins it, so that typing a text is one undo.
        """
        last = self.last
        joins = continues and last is not None and last.label == label and not last.lines and not self.undone
        action, world = self._try(Action(label, rule), self._timeline.draft())
        survivor = self._resumed(self.pending, self._timeline.copy(world)) if self.pending and world else None
        if survivor is None:
            action = replace(action, dropped=self._may_drop_pending(label))
        self._settle(action, world, survivor, joins)

    def run_outside_undo(self, rule: Rule) -> None:
        """Change what undo leaves alone: a note, the curtain, or what the players are shown.

        The rule may ask and log nothing. A pending action and the steps to redo stay as they are.
        """
        play = self._play(self._timeline.draft())
        rule(play)
        introduce(play)
        self._timeline.overwrite(play)
        self._publish()

    def answer(self, answer: Answer) -> None:
        if self.pending is None:
            raise Refusal("Nothing is being asked.")
        self.correct(self._open, answer)

    def roll_for_me(self) -> None:
        """Let the app roll the die asked for."""
        question = self.question
        if question is not None and question.kind == "roll":
            self.answer(Answer(faces=question.dice.throw(self.generator)))

    def roll_the_rest(self) -> None:
        """Let the app roll every die that the pending action still needs. Choices are still asked."""
        if self.pending:
            self._attempt(replace(self.pending, rolls_all=True))

    def revise(self, label: str, rule: Rule) -> None:
        """Swap the pending rule for a corrected one, keeping the answers that still fit."""
        self._attempt(Action(label, rule, self.pending.exchanges if self.pending else ()))

    def cancel(self) -> None:
        if self.pending:
            self._cancelled = self.pending if self.pending.has_answers else None
            self.pending, self._outlived = None, 0
            self.on_change()

    def make_way_for(self, label: str) -> None:
        """Cancel the pending action for another that is to replace it, warning first if it has answers."""
        self._may_drop_pending(label)
        self.cancel()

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
        self.correct_all({index: answer})

    def correct_all(self, answers: Mapping[int, Answer]) -> None:
        """The same for several, by position. An answer may bring Luck to burn with it."""
        self._amend(
            {at: replace(one, burn=one.burn or self.exchanges[at][1].burn) for at, one in answers.items()}
        )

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
        self._amend({index: replace(answer, burn=burn)})

    def _amend(self, answers: Mapping[int, Answer]) -> None:
        action = self.pending or self.last
        assert action is not None
        exchanges = [(asked, answers.get(at, given)) for at, (asked, given) in enumerate(action.exchanges)]
        action = replace(action, exchanges=exchanges)
        if self.pending:
            self._attempt(action)
            return
        showing = self.world.scene.showing
        action, world = self._try(action, self._timeline.draft(-1))
        self._timeline.move(-1)
        if world:
            # What the action put on the display the first time, the Judge may since have changed.
            world.scene.showing = showing
        self._settle(action, world, moved=True)

    # Undo

    def undo(self) -> None:
        if self.pending and self.undoable is self.pending:
            self.cancel()
        elif last := self.last:
            waiting, outlived = self.pending or last.dropped, max(self._outlived - 1, 0)
            self._timeline.move(-1)
            self._arrive(waiting and self._resumed(waiting, self._timeline.draft()), outlived)

    def redo(self) -> None:
        if self._cancelled:
            self._attempt(self._cancelled)
        elif undone := self.undone:
            pending, survivor = self.pending, None
            if pending and not (undone.dropped and undone.dropped.exchanges == pending.exchanges):
                survivor = self._resumed(pending, self._timeline.draft(1))
                if survivor is None:
                    self._may_drop_pending(undone.label)
            self._timeline.move(1)
            self._arrive(survivor, self._outlived + 1)

    def steps_since(self, line: int) -> int | None:
        """How many steps followed the one that wrote that line of the log; `None` if undo does not reach it."""
        return self._timeline.steps_since(line)

    def undo_back_to(self, line: int) -> None:
        """Undo all that followed the action that wrote that line of the log."""
        steps = self.steps_since(line)
        if steps is None:
            raise Refusal("Undo does not reach that far back. A backup may.")
        self._may_drop_pending("undoing")
        for _ in range(steps):
            self._timeline.move(-1)
        self._arrive()

    def earlier_scenes(self) -> Iterator[Scene]:
        """The scenes that undo could go back to, the latest first."""
        return self._timeline.earlier_scenes()

    def _arrive(self, pending: Action | None = None, outlived: int = 0) -> None:
        self.pending, self._outlived, self._cancelled = pending, outlived if pending else 0, None
        # The step may have been taken behind a curtain that has since been lifted.
        if introduce(self.world):
            self._timeline.overwrite(self.world)
        self._publish()

    # One action

    def _play(self, draft: World, action: Action | None = None, upkeep: Sequence[Upkeep] = ()) -> TablePlay:
        recorded, upkeep = action.exchanges if action else (), (*upkeep, *procedures.UPKEEP)
        play = TablePlay(self.rules, draft.scene, draft.library, self.generator, recorded, upkeep)
        if action:
            play.rolls_all, play.spare = action.rolls_all, list(action.spare)
        return play

    def _try(self, action: Action, draft: World, watched: bool = True) -> tuple[Action, World | None]:
        """Run the rule on the draft. Returns what it asked and said, and the draft unless it paused."""
        play = self._play(draft, action, [_ClockWatch(self.on_risk)] * watched)
        beat = public_beat(play) if play.scene.moments else None
        try:
            action.rule(play)
        except Pause:
            play.set_aside_the_rest()
            return replace(action, exchanges=play.exchanges, lines=play.lines, spare=play.spare), None
        after_action(play)
        play.scene.curtain = self.world.scene.curtain
        introduce(play)
        if play.moments or (beat and beat != public_beat(play)):
            play.scene.moments = tuple(play.moments)
        return replace(action, exchanges=play.exchanges, lines=play.lines, spare=()), play

    def _attempt(self, action: Action) -> None:
        self._settle(*self._try(action, self._timeline.draft()))

    def _settle(
        self,
        action: Action,
        world: World | None,
        survivor: Action | None = None,
        joins: bool = False,
        moved: bool = False,
    ) -> None:
        """Commit an action that has been tried, or leave it pending if it paused."""
        before, self._cancelled = self.world.scene, None
        stepped = world is not None and self._timeline.append(action, world, joins)
        self.pending = survivor if world else action
        self._outlived = self._outlived + (stepped and not joins) if survivor else 0
        if moved and introduce(self.world):
            self._timeline.overwrite(self.world)
        if stepped or moved or self.world.scene.showing != before.showing:
            self.on_commit(self.campaign)
        self.on_change()
        if stepped and not self.pending:
            self._ask_what_is_due({reminder.id for reminder in before.reminders})

    def _resumed(self, pending: Action, draft: World) -> Action | None:
        """The pending action on a changed world, if it is the same turn and its answers lead to the same question."""
        was, now = self.world.fight, draft.fight
        if (was.round, was.actor) != (now.round, now.actor):
            return None
        try:
            again, finished = self._try(pending, draft, watched=False)
        except (Refusal, LookupError):  # It may hold the id of someone who has gone.
            return None
        if finished or again.exchanges != pending.exchanges:
            return None
        # The same object tells the window that the question, and what has been typed in answer, can stay.
        same = again.lines == pending.lines and vars(again.exchanges[-1][0]) == vars(pending.exchanges[-1][0])
        return pending if same else again

    def _may_drop_pending(self, label: str) -> Action | None:
        """Warn if the pending action has answers to lose, and return it if so."""
        if self.pending is None or not self.pending.has_answers:
            return None
        words = f"That would drop {self.pending.label}. Answer its question first, or do that again to go on."
        self.on_risk((label, self.pending), words)
        return self.pending

    def _ask_what_is_due(self, known: set[int]) -> None:
        """Open the question of a reminder that was just raised, or of the next once one has been answered."""
        reminders = self.world.scene.reminders
        answered = bool(known - {reminder.id for reminder in reminders})
        due = next((one for one in reminders if one.asks and (answered or one.id not in known)), None)
        if due is not None:
            self.run(due.title, procedures.SettleReminder(due.id))

    def _publish(self) -> None:
        self.on_commit(self.campaign)
        self.on_change()


class _ClockWatch(Upkeep):
    """Warns before a round of a fight ends that would take someone's clock with it."""

    def __init__(self, warn: Warner) -> None:
        self.warn = warn

    def round_ends(self, play: Play) -> None:
        fight = play.fight
        ending = {
            condition.id: f"{who.label} {condition.clock}"
            for who in play.scene.people.values()
            if who.pc or who.id in fight.seats
            for condition in who.conditions
            if condition.clock
            and condition.duration.kind == "round_ends"
            and last_round(play, condition) <= fight.round
        }
        if ending:
            fates = ", and ".join(ending.values())
            self.warn((fight.round, *ending), f"That ends the round, and {fates}. Do it again to go on.")
