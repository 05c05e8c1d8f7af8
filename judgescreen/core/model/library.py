"""What play does not change: immutable, shared between undo steps, replaced to edit."""

from dataclasses import dataclass, field
from typing import Generic, Literal

from msgspec import Struct

from judgescreen.core.model.adventure import Adventure, Stroke
from judgescreen.core.model.battle import Battle
from judgescreen.core.model.combatant import Combatant, S
from judgescreen.core.model.encounter import Creature, Encounter, Survivor
from judgescreen.core.model.expedition import Find
from judgescreen.core.model.scene import Grouping, Scene
from judgescreen.core.model.tables import Table
from judgescreen.core.model.traps import Trap

Roller = Literal["faces", "totals", "app"]
"""Real dice called as they lie; real dice called with the modifiers added; or the app rolls."""


class Settings(Struct, frozen=True, kw_only=True):
    players_roll: Roller = "faces"
    by_player: dict[str, Roller] = {}
    judge_rolls: Roller = "app"
    grouping: Grouping = "individual"
    party_health: Literal["numbers", "words"] = "numbers"
    foe_health: Literal["words", "nothing"] = "words"
    show_foe_rolls: bool = False
    show_battle_odds: bool = False
    hide_late_foes: bool = False
    """Whether a foe who is added in mid-fight arrives hidden, unless the Judge says `shown`."""
    house: dict[str, str] = {}
    pinned: tuple[str, ...] = ()
    read_from_book: tuple[str, ...] = ()
    """Keys of the tables for which the app gives only the die and the total."""

    def roller(self, who: Combatant[S] | None) -> Roller:
        if who is None or not (who.pc or who.player):
            return self.judge_rolls
        return self.by_player.get(who.player, self.players_roll)


class HouseRule(Struct, frozen=True):
    """A ruling that the Judge can switch for a campaign. The first choice is the default."""

    key: str
    title: str
    explanation: str
    choices: dict[str, str]

    def value(self, settings: Settings) -> str:
        chosen = settings.house.get(self.key, "")
        return chosen if chosen in self.choices else next(iter(self.choices))


class Library(Struct, Generic[S], frozen=True, kw_only=True):
    name: str = "Campaign"
    settings: Settings = Settings()
    scratchpad: str = ""
    bestiary: tuple[Creature[S], ...] = ()
    adventures: tuple[Adventure, ...] = ()
    encounters: tuple[Encounter[S], ...] = ()
    tables: tuple[Table, ...] = ()
    """The Judge's own. One with the key of a shipped table replaces it."""
    traps: tuple[Trap, ...] = ()
    battles: tuple[Battle, ...] = ()
    survivors: tuple[Survivor[S], ...] = ()
    fog: tuple[Stroke, ...] = ()
    """What has been uncovered of the maps, and covered again, in order."""
    treasure: tuple[Find, ...] = ()
    """The party's."""


LineKind = Literal["plain", "heading", "turn", "good", "bad", "secret"]


class Throw(Struct, frozen=True, array_like=True):
    """A loose roll, for the Dice panel's history."""

    expression: str
    total: int
    faces: str
    secret: bool


class LogLine(Struct, frozen=True, array_like=True):
    text: str
    kind: LineKind = "plain"
    clock: int = 0
    throw: Throw | None = None


class Step(Struct, frozen=True, eq=False):
    """The campaign after one action, for undo to return to."""

    label: str
    lines: tuple[LogLine, ...]
    """What the action added to the log."""
    scene: bytes
    """Packed."""
    library: Library
    log_length: int
    notes_changed: tuple[str, ...] = ()
    """The addresses of the notes that the action itself rewrote."""


class History(Struct, frozen=True):
    steps: tuple[Step, ...]
    cursor: int
    """The present step. Those after it have been undone."""


@dataclass(frozen=True)
class Campaign(Generic[S]):
    """All that a campaign file holds."""

    game: str
    scene: Scene[S]
    library: Library[S]
    log: tuple[LogLine, ...] = ()
    read_in_format: int | None = field(default=None, compare=False)
    """The format of the file that it was read from, before any migration."""
    history: History | None = field(default=None, compare=False, repr=False)
    """The steps that led here, which are kept apart from the file."""
