"""`Play`: where a rule gets its dice and choices, and says what happened.

A rule may be run again from the top any number of times, so it uses no clock, I/O or generator of its own.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Generic, Literal, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from judgescreen.core.combatant import Combatant, S
from judgescreen.core.library import HouseRule, Library, LineKind, LogLine, Settings
from judgescreen.core.scene import Fight, PublicRoll, Reminder, Scene, Tone
from judgescreen.core.tables import Table, shipped_tables
from judgescreen.dice import Dice, signed

if TYPE_CHECKING:
    from judgescreen.core.ruleset import Ruleset, Upkeep

T = TypeVar("T")
Wants = Literal["sum", "natural", "faces", "total", "successes"]
"""What a rule needs to hear of real dice.

sum        the faces or their sum; from a player who calls totals, the total
natural    the first die's face matters; from a player who calls totals, the total or a verdict
faces      every face, from everyone
total      the total, from everyone
successes  every face, or just the number of successes, which comes back as a total with no faces
"""


class Modifier(NamedTuple):
    """A bonus carries its source, so that a total can explain itself."""

    value: int
    source: str

    def __str__(self) -> str:
        return f"{signed(self.value)} {self.source}"


def explain(modifiers: Sequence[Modifier]) -> str:
    return " · ".join(str(modifier) for modifier in modifiers if modifier.value)


class Roll(Struct, frozen=True):
    total: int
    """With the modifiers and any burned Luck."""
    faces: tuple[int, ...] = ()
    """Empty when the table gave only a sum, a total or a verdict."""
    verdict: str = ""
    """One of the verdicts that the rule offered, if the Judge gave that in place of a number."""
    burned: int = 0

    @property
    def natural(self) -> int | None:
        return self.faces[0] if self.faces else None

    def __str__(self) -> str:
        """`17 − 1 = 16`, for the log."""
        if self.verdict:
            return self.verdict
        rest = self.total - sum(self.faces)
        if not self.faces or (len(self.faces) == 1 and not rest):
            return str(self.total)
        modifier = f" {signed(rest)[0]} {abs(rest)}" if rest else ""
        return f"{' + '.join(map(str, self.faces))}{modifier} = {self.total}"


class Stage(Generic[S]):
    """A campaign to look at: what forms, previews and panels are given. They must not change it."""

    def __init__(self, rules: "Ruleset[S]", scene: Scene[S], library: Library[S]) -> None:
        self.rules = rules
        self.scene = scene
        self.library = library

    @property
    def fight(self) -> Fight[S]:
        return self.scene.fight

    @property
    def settings(self) -> Settings:
        return self.library.settings

    def house(self, rule: HouseRule) -> str:
        return rule.value(self.library.settings)

    def table(self, key: str) -> Table | None:
        """The Judge's own table of that key, or else the one that ships with this game."""
        own = next((table for table in self.library.tables if table.key == key), None)
        return own or shipped_tables(self.rules.key).get(key)


class Play(Stage[S], ABC):
    """A draft that a rule may change."""

    narrates = True
    """False in a forecast, so that a rule can skip composing words that nobody will read."""

    def __init__(
        self, rules: "Ruleset[S]", scene: Scene[S], library: Library[S], upkeep: Sequence["Upkeep"] = ()
    ) -> None:
        super().__init__(rules, scene, library)
        self.upkeep: tuple[Upkeep, ...] = (rules, *upkeep)
        self.lines: list[LogLine] = []

    @abstractmethod
    def roll(
        self,
        dice: Dice,
        label: str,
        *,
        by: Combatant[S] | None = None,
        modifiers: Sequence[Modifier] = (),
        wants: Wants = "sum",
        against: str = "",
        verdicts: Sequence[str] = (),
        luck: bool = False,
    ) -> Roll:
        """Dice rolled by `by`, or by the Judge. It writes no log line: the rule says what the roll meant.

        `against` is shown in the prompt ("AC 13"). `verdicts` are answers that may stand in for a number
        ("hit", "miss"), each given by its first letter. With `luck`, Luck may be burned on this roll.
        """

    @abstractmethod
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
        """One of the options; `default` is an index. A single option is taken without asking."""

    @abstractmethod
    def number(
        self, label: str, default: int, *, by: Combatant[S] | None = None, low: int = 0, high: int = 9999
    ) -> int:
        """A number that the Judge gives."""

    def asks_dice_of(self, who: Combatant[S] | None) -> bool:
        """Whether a roll by them would stop to ask."""
        return False

    def log(self, text: str, kind: LineKind = "plain") -> None:
        self.lines.append(LogLine(text, kind, self.scene.clock))

    def announce(
        self,
        actor: Combatant[S] | None,
        deed: str,
        total: int,
        verdict: str = "",
        tone: Tone = "plain",
        target: Combatant[S] | None = None,
    ) -> None:
        """Offer a roll to the players' display. `deed` must name nobody. A secret one leaves no trace."""
        if any(who is not None and who.hidden for who in (actor, target)):
            return
        if actor is None or actor.friendly or self.settings.show_foe_rolls:
            self.scene.last_roll = PublicRoll(
                actor.id if actor else None,
                deed,
                total,
                verdict,
                tone,
                target.id if target else None,
                self.fight.round,
            )

    def remind(self, reminder: Reminder) -> None:
        self.scene.reminders.append(replace(reminder, id=self.scene.new_id()))


Rule = Callable[[Play], object]
