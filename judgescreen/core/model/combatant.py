"""Someone in the tracker. Hit points are on the game's own sheet, which the tracker never reads."""

import re
from functools import lru_cache
from typing import Generic, Literal

from msgspec import Struct, field
from typing_extensions import TypeVar

from judgescreen.dice import signed

S = TypeVar("S", default=object)
"""A game's sheet. Left out it is `object`, so code above the games cannot read one, and a game must name its own."""

Side = Literal["party", "ally", "neutral", "foe"]
State = Literal["up", "down", "dead", "fled", "surrendered"]
"""`down` is dying or unconscious: still in the order, but not acting."""
Pick = str | int | list[str]
DurationKind = Literal["open", "rounds", "turn_start", "turn_end", "round_ends", "time", "fight", "healed"]


class Duration(Struct, frozen=True):
    """How long a condition lasts.

    rounds      the bearer's next `count` turns
    turn_start  until the next turn of `anchor` starts; turn_end: until it ends
    round_ends  until `count` more rounds have ended, the present one included
    time        until the game clock reads `count` seconds
    fight       until the fight ends
    healed      until `count` more points of health have been healed
    """

    kind: DurationKind = "open"
    count: int = 0
    anchor: int | None = None

    @property
    def timed(self) -> bool:
        """Whether time alone will end it."""
        return self.kind not in ("open", "fight", "healed")


class Condition(Struct, kw_only=True):
    """A condition on someone. It carries its own words, so the Judge's own need no definition elsewhere."""

    id: int = 0
    key: str
    name: str
    effect: str = ""
    duration: Duration = Duration()
    fresh: bool = False
    """Added during the turn that it counts, which therefore does not count."""
    hidden: bool = False
    danger: bool = False
    clock: str = ""
    """For a countdown that nobody may overlook, what happens at its end: "dies"."""
    source: int | None = None
    """Whoever holds the bearer. It ends when they fall or leave."""
    damage: str = ""
    """Dice of damage each round."""
    damage_kind: str = ""
    escape: str = ""
    """The save or ability that breaks a hold, against `numbers["dc"]`."""
    penalty: int = 0
    """Taken off the bearer's rolls, in whatever way the game does that. Positive is bad."""
    defence_loss: int = 0
    speed_divisor: int = 1
    """2 for half speed. Of several, only the largest counts."""
    numbers: dict[str, int] = {}
    """Whatever else the rule that added it must remember."""

    @property
    def in_full(self) -> str:
        """The condition's effect, and then whichever of its figures the words do not give."""
        parts = [self.effect]
        if "dc" in self.numbers and f"DC {self.numbers['dc']}" not in self.effect:
            parts.append(f"DC {self.numbers['dc']}")
        if self.damage:
            parts.append(" ".join(filter(None, (self.damage.replace("-", "−"), self.damage_kind, "a round"))))
        if self.penalty and signed(-self.penalty) not in self.effect:
            parts.append(f"{signed(-self.penalty)} to rolls")
        if self.defence_loss:
            parts.append(f"{signed(-self.defence_loss)} defence")
        return " · ".join(filter(None, parts))


class Request(Struct, frozen=True):
    """A procedure with its form filled in. It holds ids only, so it can be saved and replayed."""

    procedure: str
    actor: int | None = None
    targets: tuple[int, ...] = ()
    picks: dict[str, Pick] = {}


class Face(Struct, frozen=True, omit_defaults=True):
    portrait: str = ""
    """The name of a picture beside the campaign file."""
    emblem: str = ""
    """The name of an icon, for want of a portrait. Left empty, it is guessed."""


class Combatant(Struct, Generic[S], kw_only=True):
    id: int = 0
    name: str
    number: int = 0
    """Tells identical foes apart; 0 for a lone one. It never changes and is never used again."""
    sheet: S
    side: Side = "foe"
    pc: bool = False
    player: str = ""
    absent: bool = False
    state: State = "up"
    alias: str = ""
    face: Face = Face()
    unmasked: bool = False
    """Whether the players see their face in spite of an alias."""
    felled_by: str = ""
    """Who or what last put them down, as the players know it."""
    hidden: bool = False
    seen_as: tuple[str, int] | None = None
    """The name and number that the players know, counted apart so that a gap cannot betray a hidden one."""
    conditions: list[Condition] = field(default_factory=list)
    immunities: list[str] = field(default_factory=list)
    notes: str = ""
    tags: list[str] = field(default_factory=list)
    last_attack: Request | None = None

    @property
    def label(self) -> str:
        """The name that the Judge sees."""
        return f"{self.name} {self.number}" if self.number else self.name

    @property
    def public_name(self) -> str:
        """What the players may call them, less any number."""
        return without_brackets(self.alias or self.name)

    @property
    def public_label(self) -> str:
        name = self.public_name
        known, number = self.seen_as or (name, 0)
        return f"{name} {number}" if number and known == name else name

    @property
    def friendly(self) -> bool:
        return self.side == "party" or self.side == "ally"

    @property
    def out(self) -> bool:
        return self.state != "up" and self.state != "down"

    @property
    def speed_divisor(self) -> int:
        return max([condition.speed_divisor for condition in self.conditions], default=1)

    def opposes(self, other: "Combatant[S]") -> bool:
        return self.friendly != other.friendly

    def condition(self, key: str) -> Condition | None:
        for condition in self.conditions:
            if condition.key == key:
                return condition
        return None

    def has(self, key: str) -> bool:
        return self.condition(key) is not None if self.conditions else False


@lru_cache(maxsize=1024)
def without_brackets(name: str) -> str:
    """Brackets hold the Judge's asides: `Mimic (posing as a chest)`. One that is left open runs to the end."""
    closed = 1
    while closed:
        name, closed = re.subn(r"[(\[{（][^()\[\]{}（）]*[)\]}）]", " ", name)
    return " ".join(re.split(r"[(\[{（]", name)[0].split()) or "Stranger"


class ConditionKind(Struct, frozen=True, kw_only=True):
    """A condition that the game defines. A game subclasses this with the numbers that its rules read."""

    key: str
    name: str
    effect: str
    words: tuple[str, ...] = ()
    danger: bool = False
    damage: str = ""
    dc: int = 0
    """Of the save that ends it."""
    asks: tuple[Literal["damage", "penalty", "defence_loss", "dc"], ...] = ()
    """The figures that the Judge may give. `dc` goes to `Condition.numbers`."""
    stacking: Literal["longer", "adds", "separate"] = "longer"
    """What a second dose does: the worse figures and the longer duration stay, rounds add up, or both stand."""

    def condition(self) -> Condition:
        return Condition(
            key=self.key,
            name=self.name,
            effect=self.effect,
            danger=self.danger,
            damage=self.damage,
            numbers={"dc": self.dc} if self.dc else {},
        )

    @property
    def in_full(self) -> str:
        return self.condition().in_full


def follow_health(who: Combatant[S], before: int, now: int) -> None:
    """Only crossing zero moves them: whoever is down or dead for another reason stays so."""
    if now and not before and who.state in ("down", "dead"):
        who.state = "up"
    elif not now and who.state == "up":
        who.state = "down"
