"""`RecordFormat`: what a game supplies so that its creatures and characters can be imported and exported."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from copy import copy
from pathlib import Path
from typing import Generic

from judgescreen.core.engine.play import Ruleset
from judgescreen.core.fight.entries import singular
from judgescreen.core.model.combatant import Combatant, S
from judgescreen.core.model.encounter import Creature, Group
from judgescreen.errors import Refusal
from judgescreen.exchange import reading
from judgescreen.exchange.records import Findings, R, RecordReader
from judgescreen.exchange.writing import csv_text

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

    def read_file(self, path: Path | str) -> Findings[R]:
        return reading.read_file(self.reader, path)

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
            creature=self.creature(record), count=count, health=tuple(health) if self.fills_sheets else ()
        )

    def character(self, record: R) -> Combatant[S]:
        """The record as a character, who has no id yet: `joining` gives one."""
        sheet, notes = self.sheet(record), self.notes(record)
        return Combatant(
            name=record.name, sheet=sheet, side="party", pc=True, player=record.player, notes=notes
        )

    def groups(self, findings: Findings[R]) -> list[Group[S]]:
        return [self.group(named_singly(record)) for record in findings.creatures]

    def characters(self, findings: Findings[R]) -> list[Combatant[S]]:
        return list(map(self.character, findings.characters))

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
    """For a game with no format of its own: another's records come in as a name and notes, with a blank sheet."""

    fills_sheets = False

    def __init__(self, rules: Ruleset[S], reader: RecordReader[R]) -> None:
        self.rules, self.reader = rules, reader

    def sheet(self, record: R) -> S:
        return self.rules.new_sheet(None, record.pc)

    def notes(self, record: R) -> str:
        extra = [line for line in record.notes.split("\n") if line not in record.source]
        return "\n".join([record.source, *extra])

    def csv(self, things: Sequence[Creature[S] | Combatant[S]]) -> str:
        columns = self.rules.columns
        people = [one.as_combatant() if isinstance(one, Creature) else one for one in things]
        header = ["Name", "Player", *(column.title for column in columns), "Notes"]
        rows = ([who.label, who.player, *(one.read(who) for one in columns), who.notes] for who in people)
        return csv_text([header, *rows])
