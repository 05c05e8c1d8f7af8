"""The forms that a special ability can take, once it has been read. docs/powers.md has an example of each."""

from typing import Literal

from msgspec import Struct

from judgescreen.core.model.powers import Uses
from judgescreen.core.model.tables import Effect
from judgescreen.core.powers.wording import Ammunition

Trigger = Literal["", "action", "hit", "struck", "slain"]
"""Its owner's action; its owner's hit; a melee hit on its owner; its owner's death. Empty until the sheet decides."""
Share = Literal["none", "half", "double", "extra", "less"]
CheckKind = Literal["program", "spell", "mutation"]


class Defence(Struct, frozen=True):
    share: Share
    against: tuple[str, ...]
    """Kinds of damage, and afflictions such as `fear` and `crits`. Empty for all damage."""
    unless: tuple[str, ...] = ()
    dice: str = ""
    """The extra damage, or the points less."""


class OwnCheck(Struct, frozen=True):
    kind: CheckKind
    bonus: int | None = None
    """Left out for a program, which adds caster level and Intelligence."""


class Ability(Struct, frozen=True, kw_only=True):
    """Something that happens to others, or at least can be used: with no effects it is a counter or a check."""

    name: str = ""
    trigger: Trigger = ""
    weapon: str = ""
    """The attack whose hit brings it on, if its words say."""
    both: bool = False
    """That attack must hit the same target twice in a turn."""
    effects: tuple[Effect, ...] = ()
    catches: Literal["one", "some", "all"] = "one"
    extent: tuple[str, ...] = ()
    """`30 ft cone`: for the Judge, since there is no map."""
    uses: Uses | None = None
    free: bool = False
    check: OwnCheck | None = None

    @property
    def heals(self) -> bool:
        return any(effect.kind == "heal" for effect in self.effects)

    @property
    def key(self) -> str:
        return self.name.casefold()


class Regeneration(Struct, frozen=True):
    dice: str
    unless: tuple[str, ...] = ()
    """Damage of these kinds is not regained."""
    stopped_by: str = ""
    """A condition."""


class Pool(Struct, frozen=True):
    """Points that take damage first."""

    name: str
    points: int


class Routine(Struct, frozen=True):
    attacks: tuple[str, ...]
    on_each: bool = False
    """A swarm's one attack falls on every target."""
    extent: str = ""
    """Where those targets must be, for the Judge to choose them by."""


class SmallPrint(Struct, frozen=True):
    what: Literal["threat", "charge", "fearless"]
    figure: int = 0


class Reference(Struct, frozen=True):
    """In a weapon's brackets, `plus poison`: the ability of that name."""

    name: str


class DamageKind(Struct, frozen=True):
    """In a weapon's brackets, the `heat` of `6d6 heat`."""

    kind: str


class Flavour(Struct, frozen=True):
    """A sense or a way of moving, which has no effect on a fight."""

    words: str


Power = (
    Defence
    | Ability
    | Regeneration
    | Pool
    | Routine
    | SmallPrint
    | Reference
    | DamageKind
    | Flavour
    | Ammunition
)


class Meaning(Struct, frozen=True):
    """What one clause says."""

    powers: tuple[Power, ...]
    circumstance: str = ""
    title: str = ""
    """The name of a defence or the like: "stone skin"."""
