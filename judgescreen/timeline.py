"""The steps that undo and redo move over. Notes and the players' display stay as they are on the way."""

import zlib
from collections.abc import Iterator, Sequence

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from judgescreen.core.engine.play import Rule, Ruleset, World
from judgescreen.core.engine.table_play import Exchange
from judgescreen.core.model.library import Campaign, History, LogLine, Step
from judgescreen.core.model.notes import Notes, differing_notes, write_notes
from judgescreen.core.model.scene import Scene, Showing

UNDO_STEPS = 300


class Action(Struct, frozen=True, eq=False):
    """A rule with what it has asked and been told so far, and what it has had to say."""

    label: str
    rule: Rule
    exchanges: Sequence[Exchange] = ()
    lines: Sequence[LogLine] = ()
    spare: Sequence[Exchange] = ()
    """While it waits: rolls from before a correction, which it may come to again."""
    rolls_all: bool = False
    dropped: "Action | None" = None
    """The half-answered action that this one cancelled. Undoing this one brings it back."""

    @property
    def has_answers(self) -> bool:
        """Whether it holds dice or choices that could not be had again."""
        return any(answer.given or answer.burn for _, answer in self.exchanges)


class Timeline:
    def __init__(self, rules: Ruleset, campaign: Campaign) -> None:
        self.world = World(rules, campaign.scene, campaign.library)
        self.log = list(campaign.log)
        self._decoder = msgspec.msgpack.Decoder(Scene[rules.sheet_type])  # type: ignore[name-defined]
        first = Step("", (), b"", campaign.library, len(self.log))
        history = campaign.history or History((first,), 0)
        self._steps, self._cursor = list(history.steps), history.cursor
        # Rules are not saved, so a step from an earlier sitting can be undone but not amended.
        self._actions = [Action(step.label, lambda play: None, lines=step.lines) for step in self._steps]
        self.overwrite(self.world)

    @property
    def history(self) -> History:
        return History(tuple(self._steps), self._cursor)

    @property
    def last(self) -> Action | None:
        return self._actions[self._cursor] if self._cursor else None

    @property
    def undone(self) -> Action | None:
        return self._actions[self._cursor + 1] if self._cursor + 1 < len(self._steps) else None

    def earlier_scenes(self) -> Iterator[Scene]:
        """The scenes that undo could go back to, the latest first."""
        return (self._unpack(step.scene) for step in reversed(self._steps[: self._cursor]))

    def steps_since(self, line: int) -> int | None:
        """How many steps followed the one that wrote that line of the log; `None` if undo does not reach it."""
        if line < self._steps[0].log_length - 1:
            return None
        return sum(step.log_length > line for step in self._steps[: self._cursor])

    # Drafts

    def draft(self, offset: int = 0) -> World:
        """A copy of the present for a rule to change; or of the step before (−1) or after (1)."""
        return self._draft(offset)[0]

    def copy(self, world: World) -> World:
        return World(world.rules, self._decoder.decode(msgspec.msgpack.encode(world.scene)), world.library)

    def _draft(self, offset: int) -> tuple[World, Notes]:
        step, now = self._steps[self._cursor + offset], self.world
        scene, library = self._unpack(step.scene), step.library
        scene.showing, scene.curtain = now.scene.showing, now.scene.curtain
        typed: Notes = {}
        if offset:
            # A note that the action itself rewrote, as going back to a backup does, is part of that action.
            its_own = set(self._steps[self._cursor + max(offset, 0)].notes_changed)
            notes = differing_notes((now.scene, now.library), (scene, library))
            typed = {address: text for address, text in notes.items() if address not in its_own}
        if typed:
            library = write_notes(scene, library, typed)
            library = now.library if library == now.library else library
        return World(now.rules, scene, library), typed

    # Changing

    def append(self, action: Action, world: World, joins: bool = False) -> bool:
        """Make that the present, as a new step or as more of the last. False if there is nothing in it to undo."""
        step, now, packed = self._steps[self._cursor], self.world, _pack(world.scene)
        self.world = World(now.rules, world.scene, world.library)
        if _is_unchanged(step, packed, world, action):
            self.world.library = step.library
            return False
        if joins and _is_unchanged(self._steps[self._cursor - 1], packed, world, action):
            # Typing that has been taken back again leaves no step.
            del self._steps[self._cursor :], self._actions[self._cursor :]
            self._cursor -= 1
            self.overwrite(self.world)
            return True
        changed = tuple(differing_notes((now.scene, now.library), (world.scene, world.library)))
        if joins:
            changed = tuple({*changed, *step.notes_changed})
        else:
            self._cursor += 1
        self.log.extend(action.lines)
        step = Step(action.label, tuple(action.lines), packed, world.library, len(self.log), changed)
        self._steps[self._cursor :], self._actions[self._cursor :] = [step], [action]
        del self._steps[: -UNDO_STEPS - 1], self._actions[: -UNDO_STEPS - 1]
        self._cursor = len(self._steps) - 1
        return True

    def overwrite(self, world: World) -> None:
        """Make that the present, with no step to undo."""
        step, packed = self._steps[self._cursor], _pack(world.scene)
        self.world = World(world.rules, world.scene, world.library)
        if packed != step.scene or world.library is not step.library:
            self._steps[self._cursor] = replace(step, scene=packed, library=world.library)

    def move(self, offset: int) -> None:
        """One step back (−1) or on (1)."""
        self.world, typed = self._draft(offset)
        self._cursor += offset
        step = self._steps[self._cursor]
        if offset > 0:
            self.log.extend(step.lines)
        del self.log[step.log_length :]
        if typed:
            self.overwrite(self.world)

    def _unpack(self, packed: bytes) -> Scene:
        scene: Scene = self._decoder.decode(zlib.decompress(packed))
        return scene


def _is_unchanged(step: Step, packed: bytes, world: World, action: Action) -> bool:
    return not action.lines and packed == step.scene and world.library == step.library


def _pack(scene: Scene) -> bytes:
    """Hundreds of live scenes would fill the memory. The players' display is left out, being no part of undo."""
    bare = msgspec.structs.replace(scene, showing=Showing(), curtain=False)
    return zlib.compress(msgspec.msgpack.encode(bare), 1)
