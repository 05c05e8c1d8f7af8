"""Roll tables, reference tables and rule cards: one type, read by the engine and the look-up alike."""

from typing import Literal

from msgspec import Struct

Origin = Literal["book", "parent game", "house", "own"]
EffectKind = Literal[
    "damage",  # `dice` of damage, of `damage_kind`
    "ongoing",  # the same each round, for `rounds`
    "hold",  # `condition` tied to the holder, with `dice` of damage each round, until `escape` succeeds
    "heal",  # `dice` of healing
    "fall",  # a fall of `dice` feet
    "penalty",  # `dice` off all rolls, for `rounds`
    "attack_penalty",  # the same off attacks alone, where `1d` is a step down the dice chain
    "lost",  # the program or mutation is lost for the day
    "condition",  # `condition`, for `rounds` or as `lasts` says
    "ability",  # `dice` off `ability`
    "speed",  # `dice` feet off speed
    "armor",  # `dice` off armor until repaired
    "lose_actions",  # no actions for `rounds`
    "drop",  # the weapon is dropped
    "jam",  # the weapon is jammed or tangled until cleared
    "break",  # the weapon is broken
    "hit_self",  # the weapon's damage, to its wielder
    "hit_ally",  # the weapon's damage, to an ally
    "dying",  # straight to 0 hit points
    "death",
]


class Effect(Struct, frozen=True, kw_only=True):
    """One thing that a table's row, a power or a trap does to someone."""

    kind: EffectKind
    dice: str = ""
    condition: str = ""
    ability: str = ""
    damage_kind: str = ""
    rounds: str = ""
    """Dice for how long it lasts, counting `unit` seconds each, or rounds if that is 0."""
    unit: int = 0
    lasts: Literal["open", "healed", "permanent"] = "open"
    """`healed`: until the row's extra damage has healed."""
    save: str = ""
    """`fort`, `ref`, `will` or an ability. One roll against `dc` avoids all the effects that name the same two."""
    dc: int = 0
    half: bool = False
    """The save only halves this damage."""
    if_saved: bool = False
    """It falls on those who make the save, in place of those who fail."""
    escape: str = ""
    """The save or ability that breaks a hold, against `escape_dc`; empty for an opposed grapple."""
    escape_dc: int = 0


class Row(Struct, frozen=True, kw_only=True):
    """A roll table's row has a range (`None` is an open end) and text; a reference table's has cells."""

    low: int | None = None
    high: int | None = None
    text: str = ""
    effects: tuple[Effect, ...] = ()
    key: str = ""
    cells: tuple[str, ...] = ()

    def holds(self, total: int) -> bool:
        return (self.low is None or self.low <= total) and (self.high is None or total <= self.high)

    @property
    def span(self) -> str:
        if self.low is None:
            return "any" if self.high is None else f"{self.high} or less"
        if self.high is None:
            return f"{self.low}+"
        return str(self.low) if self.low == self.high else f"{self.low}–{self.high}"


class Table(Struct, frozen=True, kw_only=True):
    """With `dice` it is a roll table; with `columns`, a reference table; with only `text`, a rule card."""

    key: str
    name: str
    game: str = ""
    origin: Origin = "own"
    topic: str = ""
    text: str = ""
    words: tuple[str, ...] = ()
    """What else a Judge might call it."""
    dice: str = ""
    columns: tuple[str, ...] = ()
    rows: tuple[Row, ...] = ()

    def index_for(self, total: int) -> int | None:
        """The row for a total: the end row past either end, and `None` in a gap."""
        for index, row in enumerate(self.rows):
            if row.holds(total):
                return index
        rows = list(enumerate(self.rows))
        if rows and all(row.low is not None and total < row.low for row in self.rows):
            return min(rows, key=lambda pair: pair[1].low or 0)[0]
        if rows and all(row.high is not None and total > row.high for row in self.rows):
            return max(rows, key=lambda pair: pair[1].high or 0)[0]
        return None

    def row_for(self, total: int) -> Row | None:
        index = self.index_for(total)
        return None if index is None else self.rows[index]

    def row(self, key: str) -> Row:
        return next(row for row in self.rows if row.key == key)
