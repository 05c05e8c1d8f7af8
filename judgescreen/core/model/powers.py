"""What every game's special abilities share: clauses of text, things that run out, and what of that is saved.

The text on a sheet is the source. Only `PowerState` is saved; the rest is read from the text whenever it is wanted.
"""

from typing import Literal, NamedTuple

from msgspec import Struct, field

MOST_PIPS = 10


class PowerState(Struct, omit_defaults=True):
    """What play changes about a sheet's powers."""

    spent: dict[str, int] = field(default_factory=dict)
    """By key: uses gone, shots fired, and points lost from a pool."""
    off: list[str] = field(default_factory=list)
    """The keys of the clauses that the Judge has switched off."""


class Uses(Struct, frozen=True):
    number: int
    back: Literal["day", "fight", "wait", "hand"] = "hand"
    """After a night's rest; when the fight ends; after `wait`; or only when the Judge says."""
    wait: str = ""
    """Dice, counting `unit` seconds each, or rounds if that is 0."""
    unit: int = 0


class Supply(Struct, frozen=True, kw_only=True):
    """Something that runs out: a power's uses, a pool's points, or a weapon's ammunition."""

    name: str
    uses: Uses
    kind: Literal["uses", "pool", "magazine", "missiles"] = "uses"
    """A magazine is reloaded. Missiles, such as arrows, need no reloading and can be salvaged."""
    spare: int | None = None
    """For a magazine; `None` where the spares are not counted."""
    text: str = ""
    """The clause that gave it, to bring up when it is used."""

    @property
    def key(self) -> str:
        return self.name.casefold()

    @property
    def spare_key(self) -> str:
        return f"{self.key}, spare"

    def left(self, state: PowerState) -> int:
        return max(self.uses.number - state.spent.get(self.key, 0), 0)

    def spare_left(self, state: PowerState) -> int | None:
        return None if self.spare is None else max(self.spare - state.spent.get(self.spare_key, 0), 0)

    def pips(self, state: PowerState) -> str:
        """`●●○`, `14 / 20`, `●○ + 6`."""
        left, most, spare = self.left(state), self.uses.number, self.spare_left(state)
        few = most <= MOST_PIPS and self.kind != "pool"
        return ("●" * left + "○" * (most - left) if few else f"{left} / {most}") + (
            "" if spare is None else f" + {spare}"
        )

    def label(self, state: PowerState) -> str:
        return f"{self.name} {self.pips(state)}"

    def typed(self, state: PowerState) -> str:
        """What is left, as it is typed to correct it: `3`, `3 + 12`."""
        spare = self.spare_left(state)
        return str(self.left(state)) + ("" if spare is None else f" + {spare}")


class Clause(NamedTuple):
    """One ability's stretch of a passage."""

    start: int
    text: str
    reading: str = ""
    """What runs, said back in plain words. Empty if the clause is left to the Judge."""
    circumstance: str = ""
    """Words of the text that the app cannot judge, such as "while in water". They are shown as a switch."""
    matters: bool = True
    """False for a sense or a way of moving, which has no effect on a fight."""

    @property
    def key(self) -> str:
        return " ".join(self.text.casefold().split())

    @property
    def left_to_judge(self) -> bool:
        return self.matters and not self.reading


class Passage(NamedTuple):
    """A sheet's special abilities, or with a `weapon`'s name what else that weapon does."""

    weapon: str
    text: str
    clauses: tuple[Clause, ...]


class PowerReading(NamedTuple):
    """All that the tracker knows of a sheet's powers."""

    passages: tuple[Passage, ...] = ()
    supplies: tuple[Supply, ...] = ()

    @property
    def clauses(self) -> list[Clause]:
        return [clause for passage in self.passages for clause in passage.clauses]

    def left_to_judge(self, weapon: str | None = None) -> list[str]:
        """The clauses that do not run: all of them, or one weapon's."""
        passages = [passage for passage in self.passages if weapon in (None, passage.weapon)]
        return [clause.text for passage in passages for clause in passage.clauses if clause.left_to_judge]

    def ammunition(self, weapon: str) -> Supply | None:
        for supply in self.supplies:
            if supply.name == weapon and supply.kind in ("magazine", "missiles"):
                return supply
        return None
