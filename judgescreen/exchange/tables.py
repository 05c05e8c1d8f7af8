"""Making a roll table of rows, in whatever form they came: its name, its die, and what is wrong with it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from judgescreen.core.model.tables import Row, Table
from judgescreen.core.prep.table_drafts import fitting_dice, flaws, own_key
from judgescreen.dice import CHAIN, dice_or_none, parse
from judgescreen.exchange.document import Line
from judgescreen.exchange.findings import Findings, FoundTable
from judgescreen.exchange.ranges import Span
from judgescreen.exchange.records import Guess
from judgescreen.exchange.text import ascii_dice, excerpt, plain, squeeze

_DICE = re.compile(
    r"(?<![a-z\d])(?:(?P<fate>\d?)df|\d{0,3}d(?:\d{1,4}|%)(?:k[hl]\d)?(?:\*10)?"
    r"(?: ?[+-] ?(?:\d{0,3}d)?\d{1,4}){0,3})(?![a-z\d])",
    re.I,
)
_TOLD_TO_ROLL = re.compile(
    r"\b(?:roll(?:s|ing)?|throw|table|dice:)(?: (?:an?|one|with|the))?[ :(]{1,2}$", re.I
)
_LONGEST_ITEM = 60
"""Characters, on average. A list of longer ones may well be only notes."""
_OWN_DICE = (2, *CHAIN, 100)


def dice_in(text: str) -> str:
    return next(_all_dice(text), ("", False))[0]


def _all_dice(text: str) -> Iterator[tuple[str, bool]]:
    """The dice that a text names, each with whether the reader is told to roll them. Fate dice become d3s."""
    text = re.sub(r"(?i)percentile(?: dic?e)?", "d100", plain(text[:5000]))
    for match in _DICE.finditer(text):
        fate = int(match["fate"] or 1) if match["fate"] is not None else 0
        if dice := ascii_dice(f"{fate}d3-{2 * fate}" if fate else match[0]):
            told = _TOLD_TO_ROLL.search(text[max(match.start() - 20, 0) : match.start()])
            yield dice, bool(told) and not text.startswith(" time", match.end())


@dataclass
class TableDraft:
    findings: Findings
    name: str
    line: int
    dice: str = ""
    """As its header gives it."""
    notes: list[str] = field(default_factory=list)
    rows: list[tuple[int, Row]] = field(default_factory=list)
    column: str = ""
    """The title of its column of results, which names it if nothing else does."""
    roll_column: str = ""
    """The title of its column of ranges."""
    lines: Sequence[Line] = ()
    """Those of a text that it stands on, to be taken if it proves to be a roll table."""
    as_prose: Sequence[tuple[Line, str]] = ()
    """Lines that it has taken already, each with the text to give back if it proves not to be one."""
    intro: str = ""
    """Prose above it that is not its own, but may name its die."""
    listed: bool = False
    """It is a list, whose items have equal chances."""
    unnumbered: bool = False
    """It has several columns and none for rolls, so it may be only for looking things up."""
    doubts: list[tuple[int, str]] = field(default_factory=list)

    def add(self, span: Span, text: str, line: int) -> None:
        self.findings.count_row()
        low, high = span
        if low is not None and high is not None and low > high:
            self.set_aside(f"{high}, {low}: {text}", line, f"{high} and {low} do not make a range upwards.")
        else:
            self.rows.append((line, Row(low=low, high=high, text=text)))

    def add_next(self, text: str, line: int) -> None:
        self.add((len(self.rows) + 1,) * 2, text, line)

    def set_aside(self, text: str, line: int, why: str) -> None:
        self.notes.append(text)
        self.doubts.append((line, f"{why} The row is kept in the table’s notes."))

    def goes_on_in(self, other: "TableDraft") -> bool:
        """Whether the other is the rest of this table, under a repeated header."""
        if not (self.rows and other.rows) or other.dice not in ("", self.dice):
            return False
        reached, next_low = self.rows[-1][1].high, other.rows[0][1].low
        unnamed = not other.name or other.name.startswith(self.name) or re.search(r"\bcont", other.name, re.I)
        return bool(unnamed) and reached is not None and next_low is not None and next_low > reached

    def named_dice(self) -> str:
        """From its header or name. Or else from the prose above: dice that fit the rows, or are to be rolled."""
        if dice := self.dice or dice_in(self.name):
            # A d66 is two dice read as digits, unless the rows start at 1.
            digits = re.fullmatch(r"1d([2-9])([2-9])([2-9])?", dice)
            if not digits or any(row.low is None or row.low < 11 for _, row in self.rows):
                return dice
            sides = list(filter(None, digits.groups()))
            return str(parse("+".join(f"d{n}*{10 ** (len(sides) - at - 1)}" for at, n in enumerate(sides))))
        fitting = fitting_dice([row for _, row in self.rows])
        named = list(_all_dice(" ".join([self.intro, *self.notes])))[::-1]
        if any(dice == fitting for dice, _ in named):
            return fitting
        return next((dice for dice, told in named if told), "")

    def finish(self) -> None:
        for line, doubt in self.doubts:
            self.findings.doubt(line, doubt)
        if not self.rows:
            return
        name = squeeze(self.name or self.column)[:200] or "Imported table"
        lines, rows = zip(*self.rows, strict=True)
        named = self.named_dice()
        dice = named or fitting_dice(rows)
        guess = None if named else self._guess(dice, rows)
        if guess and guess.doubtful:
            self.findings.doubt(self.line, f"{excerpt(name)} names no die, so {dice} is a guess.")
        for index, what in _faults(rows, dice):
            self.findings.doubt(lines[index], f"{excerpt(name)} has {what}.")
        table = Table(key=own_key(name), name=name, dice=dice, text="\n".join(self.notes), rows=rows)
        self.findings.add_table(FoundTable(table, self.line, guess))

    def _guess(self, dice: str, rows: Sequence[Row]) -> Guess:
        """A list of short items leaves little doubt, as do rows from 1 to the top face of a die that people own."""
        closed = all(row.low is not None and row.high is not None and row.low > 0 for row in rows)
        plain_die = closed and dice in [f"1d{sides}" for sides in _OWN_DICE]
        is_wordy = self.listed and sum(len(row.text) for row in rows) > _LONGEST_ITEM * len(rows)
        is_sure = (self.listed or plain_die) and not (is_wordy or self.unnumbered)
        return Guess(f"No die is named, so it is rolled with {dice}", not is_sure)


def _faults(rows: Sequence[Row], dice: str) -> Iterator[tuple[int, str]]:
    rolled = dice_or_none(dice)
    for overlap, span, index in flaws(rows, rolled):
        yield index, f"an overlap: {span} is also in another row" if overlap else f"a gap: no row for {span}"
    # A table with an open end expects a modifier.
    highs = [row.high for row in rows if row.high is not None and row.low is not None]
    if rolled and len(highs) == len(rows) and max(highs) > rolled.high:
        yield len(rows) - 1, f"rows up to {max(highs)}, which {dice} reaches only with a bonus"


def finish_all(drafts: Iterable[TableDraft]) -> None:
    whole: list[TableDraft] = []
    for draft in drafts:
        if whole and whole[-1].goes_on_in(draft):
            whole[-1].rows += draft.rows
            whole[-1].notes += draft.notes
            whole[-1].doubts += draft.doubts
        else:
            whole.append(draft)
    for draft in whole:
        draft.finish()
