"""Procedures: rules with a form in front. The window draws any of them, so a game needs no panels."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Generic, Literal, NamedTuple

from judgescreen.core.combatant import Combatant, Pick, Request, S
from judgescreen.core.play import Play, Stage
from judgescreen.core.scene import Reminder
from judgescreen.errors import Refusal

Place = Literal["attack", "turn", "checks", "hazards", "party", "reminder"]
"""Where a procedure is offered.

attack    the Turn panel's main form: one per game. The actor attacks the targets
turn      the Turn panel's other actions, by the actor on the targets
checks    the Checks panel, on the selection (the targets)
hazards   the Hazards panel, on the selection
party     the Turn panel between fights, on the party that is present
reminder  only from a reminder's button
"""


class Option(NamedTuple):
    key: str
    label: str
    tip: str = ""
    rare: bool = False
    """Kept behind "More…" until it is picked."""


@dataclass(frozen=True)
class Field:
    """`one` and `many` are rows of chips, `menu` a drop-down for a long list; the others are typed.

    A field with no label is not drawn: it carries an id or a figure from whoever made the request.
    """

    key: str
    label: str
    kind: Literal["one", "many", "menu", "number", "text"] = "one"
    options: Sequence[Option] = ()
    default: Pick | None = None
    """Left out: the first option, nothing, `low` or 0, or no text."""
    low: int = -99
    high: int = 999
    hint: str = ""
    beside: bool = False
    """Shares a line with the field before, where there is room."""
    remembered: bool = True
    """Carried over to this combatant's next attack."""

    def settle(self, pick: Pick | None) -> Pick:
        """The pick if it is still possible, or else the default."""
        keys = [option.key for option in self.options]
        for value in (pick, self.default):
            if self.kind == "many" and isinstance(value, list):
                return [key for key in value if key in keys]
            if self.kind == "number" and isinstance(value, int):
                return min(max(value, self.low), self.high)
            if self.kind == "text" and isinstance(value, str):
                return value
            if self.kind in ("one", "menu") and isinstance(value, str) and value in keys:
                return value
        if self.kind == "number":
            return max(self.low, 0)
        return [] if self.kind == "many" else keys[0] if keys else ""


@dataclass(frozen=True)
class Preview:
    """What is shown before the roll: `d20 − 1` `against AC 13, needs 14+` ... `35%` `to hit`."""

    headline: str
    aim: str = ""
    sources: str = ""
    chance: float | None = None
    chance_of: str = ""
    other_odds: str = ""
    warning: str = ""
    rows: Sequence[tuple[str, str, float | None]] = ()
    """For several at once: a name, their roll, their chance."""


@dataclass
class Setup(Generic[S]):
    """A request with its people looked up and, as each field is yielded, its picks settled."""

    stage: Stage[S]
    maybe_actor: Combatant[S] | None
    targets: list[Combatant[S]]
    picks: dict[str, Pick]
    fields: list[Field] = field(default_factory=list)

    @property
    def actor(self) -> Combatant[S]:
        if self.maybe_actor is None:
            raise Refusal("Nobody is acting. Start the fight, or select who acts.")
        return self.maybe_actor

    @property
    def target(self) -> Combatant[S]:
        if not self.targets:
            raise Refusal("Select someone first.")
        return self.targets[0]

    def text(self, key: str) -> str:
        """The pick of a `one`, `menu` or `text` field; empty if the form has no such field just now."""
        pick = self.picks.get(key)
        return pick if isinstance(pick, str) else ""

    def number(self, key: str) -> int:
        pick = self.picks.get(key)
        return pick if isinstance(pick, int) else 0

    def many(self, key: str) -> list[str]:
        pick = self.picks.get(key)
        return pick if isinstance(pick, list) else []


@dataclass(frozen=True, kw_only=True)
class Procedure(Generic[S]):
    """`fields` is best a generator: after each `yield`, the setup holds that field's pick.

    A `Refusal` from `fields` or `preview` is shown in place of the odds.
    """

    key: str
    title: str
    place: Place
    run: Callable[[Play[S], Setup[S]], object]
    fields: Callable[[Setup[S]], Iterable[Field]] = lambda setup: ()
    preview: Callable[[Setup[S]], Preview | None] = lambda setup: None
    offered: Callable[[Stage[S], Combatant[S] | None], bool] = lambda stage, actor: True
    """Whether the Turn panel lists it for this actor just now."""
    leads: bool = False
    """While it is offered, their turn opens on it in place of the attack."""
    button: str = "Roll"
    help: str = ""
    words: Sequence[str] = ()
    """What else a Judge might search for."""
    shortcut: str = ""

    def setup(self, stage: Stage[S], request: Request) -> Setup[S]:
        people = stage.scene.people
        actor = None if request.actor is None else people.get(request.actor)
        setup = Setup(stage, actor, [people[who] for who in request.targets if who in people], {})
        for one in self.fields(setup):
            setup.picks[one.key] = one.settle(request.picks.get(one.key))
            setup.fields.append(one)
        return setup

    def perform(self, play: Play[S], request: Request) -> None:
        setup = self.setup(play, request)
        if self.place == "attack":
            kept = {one.key: setup.picks[one.key] for one in setup.fields if one.remembered}
            setup.actor.last_attack = Request(self.key, request.actor, request.targets, kept)
        self.run(play, setup)

    def falls_due(self, play: Play[S], who: Combatant[S], title: str, **picks: Pick) -> None:
        """Perform it on someone now or, if that needs real dice, as a question that can be left to wait."""
        request = Request(self.key, who.id, (who.id,), picks)
        if play.asks_dice_of(who):
            play.remind(Reminder(title=title, text=who.label, button=self.button, request=request, asks=True))
        else:
            self.perform(play, request)
