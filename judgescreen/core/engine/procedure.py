"""Procedures: rules with a form in front. The window draws any of them, so a game needs no panels."""

from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter
from typing import Generic, Literal, NamedTuple

from msgspec import Struct, field

from judgescreen.core.engine.play import Play, World
from judgescreen.core.model.combatant import Combatant, Pick, Request, S
from judgescreen.core.model.scene import Reminder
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


ATTACK_KEY = "attack"
"""The key of every game's attack."""

_id_of = attrgetter("id")


class Option(NamedTuple):
    key: str
    label: str
    tip: str = ""
    rare: bool = False
    """Kept behind "More…" until it is picked."""
    once: bool = False
    """Not carried over to the next attack, though the rest of its field is."""


class Field(Struct, frozen=True):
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

    def kept(self, pick: Pick) -> Pick:
        if not isinstance(pick, list):
            return pick
        once = {option.key for option in self.options if option.once}
        return [key for key in pick if key not in once]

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


class Preview(Struct, frozen=True):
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


class Variant(NamedTuple):
    """One of the chips that a procedure has in place of its own: a power, or a weapon to reload."""

    label: str
    actor: int
    picks: dict[str, Pick]
    tip: str = ""
    aim: Literal["foe", "foes", "all foes", "friend", "nobody"] = "foe"
    """Whom the Turn panel offers as its targets."""


class FilledForm(Struct, Generic[S], eq=False):
    """A request with its people looked up and, as each field is yielded, its picks settled."""

    world: World[S]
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


class Procedure(Struct, Generic[S], frozen=True, kw_only=True):
    """`fields` is best a generator: after each `yield`, the form holds that field's pick.

    A `Refusal` from `fields` or `preview` is shown in place of the odds.
    """

    key: str
    title: str
    place: Place
    run: Callable[[Play[S], FilledForm[S]], object]
    fields: Callable[[FilledForm[S]], Iterable[Field]] = lambda form: ()
    preview: Callable[[FilledForm[S]], Preview | None] = lambda form: None
    reaches: Callable[[FilledForm[S]], Sequence[Combatant[S]]] = lambda form: form.targets
    """Whom it falls on, as the form stands. Most attacks fall on only the first of several targets."""
    offered: Callable[[World[S], Combatant[S] | None], bool] = lambda world, actor: True
    """Whether the Turn panel lists it for this actor just now."""
    variants: Callable[[World[S], Combatant[S]], Iterable[Variant]] | None = None
    """What it offers someone. These take the place of its chip, U goes through them, and they serve between fights."""
    stays: bool = False
    """After it the form stays open, where others give way to the attack."""
    leads: bool = False
    """While it is offered, their turn opens on it in place of the attack."""
    button: str = "Roll"
    help: str = ""
    words: Sequence[str] = ()
    """What else a Judge might search for."""
    shortcut: str = ""

    def fill(self, world: World[S], request: Request) -> FilledForm[S]:
        people = world.scene.people
        actor = None if request.actor is None else people.get(request.actor)
        form = FilledForm(world, actor, [people[who] for who in request.targets if who in people], {})
        for one in self.fields(form):
            form.picks[one.key] = one.settle(request.picks.get(one.key))
            form.fields.append(one)
        return form

    def perform(self, play: Play[S], request: Request) -> None:
        self.take(play, self.fill(play, request))

    def take(self, play: Play[S], form: FilledForm[S]) -> None:
        """Take the action. A forecast's bot comes in here, with only the picks that differ from the defaults."""
        if self.place == "attack":
            play.cause = actor = form.actor
            actor.last_attack = Request(self.key, actor.id, tuple(map(_id_of, form.targets)), {})
            for one in form.fields:
                if one.remembered:
                    actor.last_attack.picks[one.key] = one.kept(form.picks[one.key])
        elif self.place == "hazards":
            play.cause = self.title
        self.run(play, form)
        play.cause = None

    def falls_due(
        self, play: Play[S], who: Combatant[S], title: str, last_round: int = 0, **picks: Pick
    ) -> None:
        """Perform it on someone now or, if that needs real dice, as a question that can be left to wait."""
        request = Request(self.key, who.id, (who.id,), picks)
        if play.asks_dice_of(who):
            play.remind(
                Reminder(
                    title=title,
                    text=who.label,
                    button=self.button,
                    request=request,
                    last_round=last_round,
                    asks=True,
                )
            )
        else:
            self.perform(play, request)
