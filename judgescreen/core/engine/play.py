"""`Play`, where a rule gets its dice and choices, and `Ruleset`, where it gets the game's part.

The two share a file because each calls the other.
A rule may be run again from the top any number of times, so it uses no clock, I/O or generator of its own.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from random import Random
from typing import Generic, TypeVar

import msgspec
from msgspec.structs import replace

from judgescreen.core.engine.rolls import GroupRow, Modifier, Needed, Roll, Wants
from judgescreen.core.engine.sheet_facts import Column, Initiative, Pip, Vitals
from judgescreen.core.model.combatant import Combatant, Condition, ConditionKind, S, follow_health
from judgescreen.core.model.library import HouseRule, Library, LineKind, LogLine, Settings
from judgescreen.core.model.powers import PowerReading, PowerState
from judgescreen.core.model.scene import Fight, Moment, MomentKind, PublicRoll, Reminder, Scene, Tone
from judgescreen.core.model.shipped_tables import shipped_tables
from judgescreen.core.model.tables import Table
from judgescreen.dice import Dice
from judgescreen.errors import Refusal

T = TypeVar("T")


class Upkeep(Generic[S]):
    """What the tracker tells a game, and the hazards, as time goes by. Each is told exactly once."""

    def fight_starts(self, play: "Play[S]") -> None:
        """Called just before round 1 begins."""

    def turn_starts(self, play: "Play[S]", who: Combatant[S]) -> None:
        """Called for anyone with a condition, even if they are down or surprised, but never if they are out."""

    def round_ends(self, play: "Play[S]") -> None:
        """Called as a round ends, before the clocks tick."""

    def condition_added(self, play: "Play[S]", who: Combatant[S], condition: Condition) -> None:
        """Called after the condition has been added."""

    def condition_ends(self, play: "Play[S]", who: Combatant[S], condition: Condition, expired: bool) -> None:
        """Called after the condition has been removed: `expired` if it ran out, and was not taken off."""

    def state_changed(self, play: "Play[S]", who: Combatant[S]) -> None:
        """Called after `change_state` has put someone down, out or back up."""

    def people_appear(self, play: "Play[S]", people: Sequence[Combatant[S]]) -> None:
        """Called when they join a fight that is under way, or stop hiding in it."""

    def may_leave(self, play: "Play[S]", people: Sequence[Combatant[S]]) -> bool:
        """Settle their running clocks with the Judge, as they leave a fight or it ends. False is "play on"."""
        return True

    def fight_ends(self, play: "Play[S]") -> None:
        """Called while the foes are still there, and before the clock is rounded up."""

    def time_runs(self, play: "Play[S]", who: Combatant[S], left: int) -> bool:
        """Called for anyone with a condition who takes no turns, with `left` seconds still to pass.

        If something befalls them round by round, play one round of it and return True.
        """
        return False

    def day_ends(self, play: "Play[S]") -> None:
        """Called as the clock reaches midnight."""

    def time_passed(self, play: "Play[S]") -> None:
        """Called when time has passed outside the rounds of a fight, after timed conditions have expired."""


class Ruleset(Upkeep[S], ABC):
    """The part of a game that any rule may consult: its sheets, its turn order and its harm."""

    key: str
    title: str
    sheet_type: type[S]
    round_seconds: int
    health_name: str
    """What the number in "Grub 7" means: "hit points"."""
    health_prefix = ""
    """What is written before that number, as in "d8"."""
    conditions: Mapping[str, ConditionKind]
    columns: Sequence[Column[S]]
    other_figures: Sequence[Column[S]] = ()
    """What the Add box takes that has no column in the roster."""
    damage_kinds: Sequence[str] = ()
    """Words that may follow the number after D, such as "subdual". Without one, damage is ordinary."""

    damage_hint = ""
    """What else may follow it, as examples."""
    mob_size = 0
    """How many level-0 characters a player starts with, in a game that has `roll_mob`."""

    # The sheet

    @abstractmethod
    def new_sheet(self, health: int | None, pc: bool, name: str = "") -> S:
        """A sheet from one number, or from none, and whatever the name makes plain."""

    @abstractmethod
    def check_sheet(self, sheet: S) -> None:
        """Raise a `Refusal` that names any field that the rules could not work with."""

    def roll_mob(
        self, play: "Play[S]", players: Sequence[str], each: int, dice: Random
    ) -> list[Combatant[S]]:
        """So many level-0 characters for each player, who are not in the campaign yet."""
        raise Refusal(f"{self.title} has no level-0 characters to roll up.")

    def copy_sheet(self, sheet: S) -> S:
        copy: S = msgspec.msgpack.decode(msgspec.msgpack.encode(sheet), type=self.sheet_type)
        return copy

    @abstractmethod
    def freshen(self, play: "Play[S]", sheet: S, health: int | None, roll: bool) -> None:
        """Make a copied sheet unhurt: with that health, or rolled if asked or if the sheet gives none."""

    @abstractmethod
    def vitals(self, sheet: S) -> Vitals: ...

    def full_health(self, sheet: S) -> str:
        """The maximum as the game writes it: `9`, `d8`."""
        return str(self.vitals(sheet).maximum)

    @abstractmethod
    def overtype_health(self, who: Combatant[S], text: str) -> None:
        """A correction, with no rescue, scar or death. It ends with `follow_health`."""

    def follow_health(self, who: Combatant[S], before: int) -> None:
        """After any correction of a sheet: reaching no health puts them down, and leaving it puts them up."""
        follow_health(who, before, self.vitals(who.sheet).current)

    @abstractmethod
    def restore_health(self, sheet: S, earlier: S) -> None:
        """Give the sheet the health that an earlier copy of it had."""

    @abstractmethod
    def defence(self, who: Combatant[S]) -> str:
        """`AC 13`, as things stand."""

    @abstractmethod
    def summary(self, who: Combatant[S]) -> str:
        """`Level 2 · AC 13 · Luck 11 · 30 ft`."""

    def badges(self, who: Combatant[S]) -> Sequence[str]:
        """A word or two each on what is amiss with their sheet. The players see their own characters'."""
        return ()

    def calling(self, who: Combatant[S]) -> str:
        """A character's class or trade."""
        return ""

    def remarks(self, who: Combatant[S]) -> str:
        """What else to keep in view beside their powers, on their turn and when they are the target."""
        return ""

    # Powers

    @abstractmethod
    def read_powers(self, sheet: S) -> PowerReading: ...

    @abstractmethod
    def power_state(self, sheet: S) -> PowerState: ...

    @abstractmethod
    def weapon_in_hand(self, who: Combatant[S]) -> str:
        """Its name; empty if they have none."""

    def powers_at_turn_start(self, play: "Play[S]", who: Combatant[S]) -> None:
        """Called for everyone who is in the fight, and before `turn_starts`."""

    def died(self, play: "Play[S]", who: Combatant[S]) -> None:
        """Called when the rules have killed someone, for whatever their death sets off."""

    @abstractmethod
    def spend_action(self, play: "Play[S]", who: Combatant[S]) -> None: ...

    # The order

    @abstractmethod
    def initiative(self, world: "World[S]", who: Combatant[S]) -> Initiative: ...

    def tie_break(self, who: Combatant[S]) -> tuple[float, ...]:
        """What decides between equal initiatives. Higher goes first."""
        return ()

    def rerolls_initiative(self, world: "World[S]") -> bool:
        return False

    def pips(self, who: Combatant[S]) -> Sequence[Pip]:
        """Their actions, and last their move."""
        return ()

    def has_acted(self, world: "World[S]", who: Combatant[S]) -> bool:
        """Whether they have used up this turn's actions, moving aside."""
        spent, pips = world.fight.seats[who.id].spent, self.pips(who)
        return bool(spent) and all(pip.key in spent for pip in pips[:-1] or pips)

    def fight_seconds(self, rounds: int) -> int:
        """What a whole fight of that many rounds takes off the clock."""
        return rounds * self.round_seconds

    # Harm

    @abstractmethod
    def damage(self, play: "Play[S]", who: Combatant[S], amount: int, kind: str = "") -> None: ...

    def damage_kind(self, word: str) -> str:
        """The kind that a word after the number means; empty if it means none."""
        return next((kind for kind in self.damage_kinds if kind.startswith(word)), "")

    def defences(self, who: Combatant[S]) -> Mapping[str, Sequence[str]]:
        """What changes the damage that they take, in words, with the kinds of damage that each names."""
        return {}

    def immune_to(self, who: Combatant[S], affliction: str) -> bool:
        return False

    @abstractmethod
    def heal(self, play: "Play[S]", who: Combatant[S], amount: int) -> None: ...

    @abstractmethod
    def revive(self, who: Combatant[S]) -> None:
        """ "Not dead after all": back up with the least health, and no price paid."""

    # Conditions

    def admit_condition(self, play: "Play[S]", who: Combatant[S], condition: Condition) -> Condition | None:
        """What a condition comes to on this combatant, before it is added: itself, another, or nothing."""
        return condition

    def can_act(self, who: Combatant[S]) -> bool:
        return who.state == "up"

    def helpless(self, who: Combatant[S]) -> bool:
        """Whether they can neither dodge, brace for a fall nor swim."""
        return who.state == "down"

    # Luck, for a game that has it

    def luck(self, who: Combatant[S]) -> int | None:
        """The points that they could burn."""
        return None

    def aids_with_luck(self, who: Combatant[S]) -> bool:
        return False

    def burn_luck(self, play: "Play[S]", who: Combatant[S], points: int) -> int:
        """Spend the points, and return what they add to the roll."""
        raise Refusal(f"{self.title} has no Luck to burn.")

    # Looking things up

    def row_of(self, table: str, who: Combatant[S]) -> int | None:
        """The row of a reference table that applies to them, if one does."""
        return None


class World(Generic[S]):
    """A scene and a library under a game's rules. Forms, previews and panels get one, and must not change it."""

    def __init__(self, rules: Ruleset[S], scene: Scene[S], library: Library[S]) -> None:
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
        for table in self.library.tables:
            if table.key == key:
                return table
        return shipped_tables(self.rules.key).get(key)


class Play(World[S], ABC):
    """A draft of the world that a rule may change, and the source of its dice and choices."""

    narrates = True
    """False in a forecast, so that a rule can skip composing words that nobody will read."""

    def __init__(
        self, rules: Ruleset[S], scene: Scene[S], library: Library[S], upkeep: Sequence[Upkeep[S]] = ()
    ) -> None:
        super().__init__(rules, scene, library)
        self.upkeep: tuple[Upkeep[S], ...] = (rules, *upkeep)
        self.lines: list[LogLine] = []
        self.moments: list[Moment] = []
        self.cause: Combatant[S] | str | None = None
        """The attacker or the hazard that is being played out, for the memorial of anyone whom it kills."""

    @abstractmethod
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
        """Dice rolled by `by`, or by the Judge. It writes no log line: the rule says what the roll meant.

        `against` is shown in the prompt, and is what burned Luck must reach.
        `verdicts` are answers that may stand in for a number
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

    def roll_together(
        self, label: str, rows: Sequence[GroupRow], wants: Wants = "sum", luck: bool = True
    ) -> list[Roll]:
        """A roll each. At the table they are asked in one grid, in any order."""
        people = self.scene.people
        return [
            self.roll(
                row.dice, label, by=people[row.by], modifiers=row.modifiers, against=row.against, luck=luck
            )
            for row in rows
        ]

    @contextmanager
    def gathering(self) -> Iterator[None]:
        """Within this, whatever is offered is taken as it stands, and the Judge is shown it all at the end."""
        yield

    def offer(self, title: str, label: str, options: Sequence[str], detail: str) -> str:
        """A result that the Judge usually takes, which is the first option. `title` names it among others."""
        return self.choose(label, options, detail=detail)

    def choose_many(
        self, label: str, options: Sequence[T], usual: Sequence[T], name: Callable[[T], str] = str
    ) -> list[T]:
        """Any number of the options, starting from the `usual` ones."""
        return list(usual)

    def words(self, label: str, hint: str = "") -> str:
        """A sentence that the Judge types. It is empty if they would rather not."""
        return ""

    def recall(self, work: Callable[..., T], reads: object, *arguments: object) -> T:
        """`work(*arguments)`, which must roll nothing and change nothing, and whose result must not be changed.

        `reads` is all that it reads but the settings: a forecast does it only once for the same values.
        """
        return work(*arguments)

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

    def moment(
        self,
        kind: MomentKind,
        who: Combatant[S],
        words: str = "",
        *,
        title: str = "",
        target: Combatant[S] | None = None,
        die: int | None = None,
        damage: int = 0,
    ) -> None:
        """Offer a card to the players' display. `words` must name nobody. A hidden one's leaves no trace."""
        if self.narrates and not who.hidden and not (target and target.hidden):
            self.moments.append(
                Moment(kind, who.id, words, title, target.id if target else None, die, damage)
            )

    def remind(self, reminder: Reminder) -> None:
        self.scene.reminders.append(replace(reminder, id=self.scene.new_id()))


Rule = Callable[[Play], object]
