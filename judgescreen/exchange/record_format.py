"""`RecordFormat`: what a game supplies so that its creatures and characters can be imported and exported."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from copy import copy
from pathlib import Path
from typing import Generic, cast

from msgspec import Struct
from msgspec.structs import fields

from judgescreen.core.engine.play import Ruleset
from judgescreen.core.fight.entries import singular
from judgescreen.core.model.combatant import Combatant, S
from judgescreen.core.model.encounter import Creature, Group
from judgescreen.errors import Refusal
from judgescreen.exchange import reading, sheet_columns
from judgescreen.exchange.findings import Findings, RecordReader
from judgescreen.exchange.pdf_files import Progress
from judgescreen.exchange.records import Guess, R

Exportable = Creature[S] | Group[S] | Combatant[S]


def named_singly(record: R) -> R:
    """`Raiders (8)` are to be Raider 1 to 8, and `Sons of Rust (2)` each a Son of Rust."""
    head, of, rest = record.name.partition(" of ")
    if record.count == 1 or head.lower().endswith(("is", "ops", "aos")):
        return record
    one = copy(record)
    one.name = singular(head) + of + rest
    return one


class RecordFormat(ABC, Generic[S, R]):
    reader: RecordReader[R]
    fills_sheets = True
    """False where a record's figures do not fit the game, and only go to the notes."""

    def read_text(self, text: str) -> Findings[R]:
        return reading.read_text(self.reader, text)

    def read_file(self, path: Path | str, progress: Progress | None = None) -> Findings[R]:
        return reading.read_file(self.reader, path, progress)

    # From records

    @abstractmethod
    def sheet(self, record: R) -> S: ...

    def notes(self, record: R) -> str:
        return record.notes

    def creature(self, record: R) -> Creature[S]:
        return Creature(
            name=record.name, sheet=self.sheet(record), tags=record.tags, notes=self.notes(record)
        )

    def group(self, record: R) -> Group[S]:
        health = record.hp[:1] if len(set(record.hp)) == 1 else record.hp
        count = record.count_dice or str(record.count)
        return Group(
            creature=self.creature(record),
            count=count,
            health=tuple(health) if self.fills_sheets else (),
            arrives=record.arrives,
        )

    def as_characters(self, record: R) -> list[Combatant[S]]:
        """As many as its count. They have no ids yet: `joining` gives those."""
        people = []
        for index in range(record.count or 1):
            one = copy(record)
            one.hp = record.hp[index : index + 1] or record.hp[-1:]
            sheet, notes = self.sheet(one), self.notes(one)
            people.append(
                Combatant(name=one.name, sheet=sheet, side="party", pc=True, player=one.player, notes=notes)
            )
        return people

    def guesses(self, record: R) -> list[Guess]:
        """What its sheet will hold that the file did not say."""
        return []

    def groups(self, findings: Findings[R]) -> list[Group[S]]:
        return [self.group(named_singly(record)) for record in findings.creatures]

    def characters(self, findings: Findings[R]) -> list[Combatant[S]]:
        return [who for record in findings.characters for who in self.as_characters(named_singly(record))]

    # A character who is imported again

    def is_same_character(self, record: R, sheet: S) -> bool:
        """Whether the figures alone show it, whatever the names."""
        return False

    def is_later_version(self, record: R, sheet: S) -> bool:
        return False

    def update_sheet(self, sheet: S, record: R) -> None:
        """Take what the file gave, and keep what has happened in play."""

    # Writing

    def stat_lines(self, things: Sequence[Exportable[S]]) -> str:
        raise Refusal("Stat lines are for Shatterlands sheets. Export CSV, or print the encounter.")

    @abstractmethod
    def csv(self, things: Sequence[Creature[S] | Combatant[S]]) -> str:
        """A row each. Save it as `utf-8-sig`, as Excel expects."""

    def attacks_in_full(self, who: Combatant[S]) -> str:
        """All their attacks, for paper, where the roster's one weapon is not enough."""
        return ""


class NamesAndNotes(RecordFormat[S, R]):
    """For a game with no format of its own.

    Its own spreadsheets come in whole. Another game's records come in as a name and notes, with a blank sheet.
    """

    fills_sheets = False

    def __init__(self, rules: Ruleset[S], reader: RecordReader[R]) -> None:
        self.rules, self.reader = rules, sheet_columns.OwnColumns(rules, reader)

    def sheet(self, record: R) -> S:
        return cast(S, sheet_columns.sheet_of(self.rules, record)[0])

    def notes(self, record: R) -> str:
        if not record.source:
            return record.notes
        extra = [line for line in record.notes.split("\n") if line not in record.source]
        return "\n".join([record.source, *extra])

    def is_same_character(self, record: R, sheet: S) -> bool:
        return bool(record.cells) and self.sheet(record) == sheet

    def update_sheet(self, sheet: S, record: R) -> None:
        new = self.sheet(record)
        for field in fields(cast(Struct, new)) if record.cells else ():
            setattr(sheet, field.name, getattr(new, field.name))

    def csv(self, things: Sequence[Creature[S] | Combatant[S]]) -> str:
        people = [one.as_combatant() if isinstance(one, Creature) else one for one in things]
        tags = [one.tags if isinstance(one, Creature) else () for one in things]
        return sheet_columns.as_csv(self.rules, people, tags)
