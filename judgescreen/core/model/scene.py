"""What is in play. A rule changes a draft copy of this and nothing else, bar replacing the library."""

from typing import Generic, Literal

from msgspec import Struct, field

from judgescreen.core.model.battle import Battle
from judgescreen.core.model.combatant import Combatant, Request, S
from judgescreen.core.model.encounter import Reinforcement
from judgescreen.core.model.expedition import Expedition
from judgescreen.core.model.traps import Trap
from judgescreen.errors import Refusal

START_OF_PLAY = 8 * 3600

Tone = Literal["plain", "good", "bad", "warn"]
Grouping = Literal["individual", "packs", "players", "sides"]
"""One slot each; identical monsters share; one per player and one for all foes; one per side."""


class Slot(Struct):
    """A place in the order, for one combatant or a mob. The order is kept apart from the roll."""

    id: int
    members: list[int]
    initiative: int | None = None
    title: str = ""


class Seat(Struct):
    """One combatant's part in one fight. Stepping back lowers `acted` alone, so nothing ticks twice."""

    acted: int = 0
    """The last round in which their turn came."""
    started: int = 0
    ended: int = 0
    surprised: bool = False
    spent: list[str] = field(default_factory=list)
    """Keys of the actions used since they were last refreshed."""
    refreshed: int = 0
    """The last round whose actions they were given: as their turn started, or earlier to attack with a pack."""

    waiting: str | None = None
    """While they keep their turn for later: what for, in the Judge's words, which may be none."""
    went_out: int = 0
    """The round in which they died, fled or surrendered. The players see them struck out until it ends."""

    def refresh(self, now: int) -> None:
        if self.refreshed < now:
            self.refreshed, self.spent = now, []


class Reminder(Struct, frozen=True, kw_only=True):
    """Waits in the Turn panel without blocking. Its button performs the request."""

    id: int = 0
    title: str
    text: str = ""
    button: str = ""
    request: Request | None = None
    last_round: int = 0
    """It lapses when that round ends; 0 for never."""
    asks: bool = False
    """Put its question to the Judge at once; left unanswered, it waits like any other."""


class Fight(Struct, Generic[S], kw_only=True):
    """There is always one. In round 0 it has not begun, and its order is the marching order."""

    name: str = ""
    room: int | None = None
    """The room whose creatures these are."""
    notes: str = ""
    read_aloud: str = ""
    picture: str = ""
    round: int = 0
    rounds_ended: int = 0
    slots: list[Slot] = field(default_factory=list)
    seats: dict[int, Seat] = field(default_factory=dict)
    active: int | None = None
    """The id of the slot whose turn it is."""
    actor: int | None = None
    """Whoever acts: a member of that slot, unless they have been interrupted."""
    interrupted: int | None = None
    """While someone acts out of order: the member whose turn it is, and who goes on afterwards."""
    trail: list[tuple[int, int]] = field(default_factory=list)
    """Earlier turns as (round, slot id), for stepping back."""
    numbers: dict[str, int] = field(default_factory=dict)
    public_numbers: dict[str, int] = field(default_factory=dict)
    former_numbers: dict[str, int] = field(default_factory=dict)
    former_public_numbers: dict[str, int] = field(default_factory=dict)
    """Both by an id and a name, as in `12 ghoul`: whoever is renamed and renamed back has their number again."""
    fired: list[str] = field(default_factory=list)
    """Triggers that fire once a fight, such as a morale check's."""
    tallies: dict[str, int] = field(default_factory=dict)
    reinforcements: list[Reinforcement[S]] = field(default_factory=list)
    traps: list[Trap] = field(default_factory=list)
    reminders: list[Reminder] = field(default_factory=list)
    """Those that were waiting when it was paused."""
    lingering: list[int] = field(default_factory=list)
    """While it is paused, the ids of the conditions that last until it ends."""

    @property
    def active_slot(self) -> Slot | None:
        for slot in self.slots:
            if slot.id == self.active:
                return slot
        return None

    def slot_of(self, who: int) -> Slot | None:
        return next((slot for slot in self.slots if who in slot.members), None)


class PublicRoll(Struct, frozen=True):
    """The last roll, for the players' display. People are ids, so that aliases and hiding apply."""

    actor: int | None
    deed: str
    """Words that name nobody: "attacked", "Reflex save"."""
    total: int
    verdict: str = ""
    tone: Tone = "plain"
    target: int | None = None
    round: int = 0
    """It is taken down when the next begins."""


MomentKind = Literal["crit", "fumble", "death", "rescue", "level", "rout", "fall"]
"""In order of weight: of several that come together, the first gets the card."""


class Moment(Struct, frozen=True):
    """Something that gets a card on the players' display. People are ids, so that aliases and hiding apply."""

    kind: MomentKind
    who: int
    words: str = ""
    """They must name nobody: a crit's row, or "Level 2"."""
    title: str = ""
    """In place of the kind's usual one: "Botch"."""
    target: int | None = None
    die: int | None = None
    damage: int = 0
    """As rolled, before any defence."""


class Showing(Struct, frozen=True):
    """What the players' display has up in place of the order."""

    kind: Literal["order", "table", "note", "picture", "battle"] = "order"
    title: str = ""
    content: str = ""
    """A table's key, a note's text, or the name of a picture beside the campaign file."""
    beside: str = ""
    """The name of a picture that goes with a note."""
    page: int = 0
    """Of a long note."""

    @property
    def picture(self) -> str:
        return self.content if self.kind == "picture" else self.beside


class Aftermath(Struct, frozen=True, kw_only=True):
    """The fight just ended, until the next begins or the party moves on."""

    name: str
    rounds: int
    defeated: str
    fled: str
    prisoners: str = ""
    tallies: dict[str, int]
    ended: int = 0
    """The game clock at its end."""


class Scene(Struct, Generic[S], kw_only=True):
    people: dict[int, Combatant[S]] = field(default_factory=dict)
    party: list[int] = field(default_factory=list)
    """The player characters, in marching order."""
    fight: Fight[S] = field(default_factory=Fight)
    paused: list[Fight[S]] = field(default_factory=list)
    battle: Battle | None = None
    aftermath: Aftermath | None = None
    expedition: Expedition = field(default_factory=Expedition)
    clock: int = START_OF_PLAY
    """Seconds since the first day's midnight."""
    reminders: list[Reminder] = field(default_factory=list)
    last_roll: PublicRoll | None = None
    moments: tuple[Moment, ...] = ()
    """Those of the latest action that had any, until play moves on."""
    showing: Showing = Showing()
    curtain: bool = False
    """Undo leaves this and `showing` as they are. No action can change the curtain."""
    next_id: int = 1

    @property
    def order_in_view(self) -> bool:
        """Whether the players' display has the turn order up."""
        return not self.curtain and self.showing.kind == "order"

    def new_id(self) -> int:
        self.next_id += 1
        return self.next_id - 1

    def drop_reminders(self, procedure: str, who: int) -> None:
        """Take down those that offer this procedure for this one combatant."""
        self.reminders = [
            one
            for one in self.reminders
            if not (one.request and (one.request.procedure, one.request.targets) == (procedure, (who,)))
        ]

    def who(self, who: int) -> Combatant[S]:
        try:
            return self.people[who]
        except KeyError:
            raise Refusal("That combatant is no longer here.") from None

    @property
    def fighters(self) -> list[Combatant[S]]:
        """Everyone in the present fight, in its order, the fallen too."""
        people = self.people
        return [people[member] for slot in self.fight.slots for member in slot.members]

    @property
    def characters(self) -> list[Combatant[S]]:
        """The party in marching order, the absent and the dead too."""
        return [self.people[member] for member in self.party]

    @property
    def actor(self) -> Combatant[S] | None:
        return None if self.fight.actor is None else self.people[self.fight.actor]
