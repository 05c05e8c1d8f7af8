"""`AutoPlay`: the `Play` of a forecast, with nobody at the table."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

import msgspec

from judgescreen.core.engine.play import Play, Ruleset, T, Upkeep
from judgescreen.core.engine.rolls import Modifier, Needed, Roll, Wants
from judgescreen.core.model.combatant import Combatant, S
from judgescreen.core.model.library import Library, LineKind
from judgescreen.core.model.scene import Scene, Tone
from judgescreen.dice import Dice

MOST_RECALLED = 20_000
_encode = msgspec.msgpack.encode


class AutoPlay(Play[S]):
    """Rolls everything from a seeded generator, takes each default and says nothing."""

    narrates = False

    def __init__(
        self,
        rules: Ruleset[S],
        scene: Scene[S],
        library: Library[S],
        generator: Random,
        upkeep: Sequence[Upkeep[S]] = (),
    ) -> None:
        super().__init__(rules, scene, library, upkeep)
        self.generator = generator
        self._known: dict[tuple[object, bytes], Any] = {}

    def recall(self, work: Callable[..., T], reads: object, *arguments: object) -> T:
        key = (work, _encode(reads))
        if key not in self._known:
            if len(self._known) >= MOST_RECALLED:
                self._known.clear()
            self._known[key] = work(*arguments)
        known: T = self._known[key]
        return known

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
        faces: tuple[int, ...]
        if len(dice.sides) == 1 and dice.is_sum:
            # Nearly every roll of a forecast is this one.
            face = int(self.generator.random() * dice.sides[0]) + 1
            faces, total = (face,), face + dice.bonus
        else:
            faces = dice.throw(self.generator)
            total = dice.total(faces)
        for modifier in modifiers:
            total += modifier.value
        return Roll(total, faces)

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
        return options[default]

    def number(
        self, label: str, default: int, *, by: Combatant[S] | None = None, low: int = 0, high: int = 9999
    ) -> int:
        return default

    def log(self, text: str, kind: LineKind = "plain") -> None:
        pass

    def announce(
        self,
        actor: Combatant[S] | None,
        deed: str,
        total: int,
        verdict: str = "",
        tone: Tone = "plain",
        target: Combatant[S] | None = None,
    ) -> None:
        pass
