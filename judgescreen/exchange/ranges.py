"""The ranges of a roll table, and building a table from them in whatever form they came."""

import re
from dataclasses import dataclass, field

from judgescreen.core.model.tables import Row, Table
from judgescreen.core.prep.table_drafts import fitting_dice, flaws, own_key
from judgescreen.exchange.records import Findings
from judgescreen.exchange.text import ascii_dice, excerpt, plain, squeeze

Span = tuple[int | None, int | None]
_N = r"[+-]?\d{1,6}"
RANGE = re.compile(
    rf"(?:(?P<most>{_N}) ?(?:or|and|&) (?:less|lower|below|under|fewer)|(?:<=|≤|up to) ?(?P<most2>{_N})"
    rf"|(?P<least>{_N}) ?(?:\+|(?:or|and|&) (?:more|higher|above|over|up|greater|better))"
    rf"|(?:>=|≥) ?(?P<least2>{_N})"
    rf"|(?:<|less than) ?(?P<under>{_N})|(?:>|more than) ?(?P<over>{_N})"
    rf"|(?P<low>{_N})(?:\.0+)?(?: ?(?:-|to|\.\.) ?(?P<high>{_N}))?)(?=[.:)]?(?:\s|$))[.:)]?",
    re.I,
)
_MONTH = r"(?:jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}\.?"
_DATE = re.compile(
    rf"\d\d?[-. /]{{1,2}}{_MONTH}(?:[- /]\d{{2,4}})?|{_MONTH}[- /]\d{{1,4}}(?:, \d{{4}})?"
    r"|\d{1,4}[-/.]\d\d?[-/.]\d{2,4}(?:[ T][\d:]{4,8})?",
    re.I,
)
_DICE = re.compile(r"(?<![a-z\d])\d{0,3}d(?:\d{1,4}|%)(?: ?[+-] ?(?:\d{0,3}d)?\d{1,4}){0,3}(?![a-z\d])", re.I)
DATE_ADVICE = "The spreadsheet turned it into a date. Format the column as text and type it again."


def span_of(match: re.Match[str]) -> Span:
    def number(text: str) -> int:
        return 10 ** len(text) if text in ("00", "000") else int(text)

    if most := match["most"] or match["most2"]:
        return None, int(most)
    if least := match["least"] or match["least2"]:
        return int(least), None
    if match["under"]:
        return None, int(match["under"]) - 1
    if match["over"]:
        return int(match["over"]) + 1, None
    if not match["high"]:
        return number(match["low"]), number(match["low"])
    return int(match["low"]), number(match["high"])


def read_span(text: str) -> Span | None:
    text = plain(squeeze(text))
    match = RANGE.fullmatch(text)
    return span_of(match) if match else (None, None) if text == "any" else None


def is_date(text: str) -> bool:
    return bool(_DATE.fullmatch(text))


def dice_in(text: str) -> str:
    match = _DICE.search(plain(text))
    return (ascii_dice(match[0]) or "") if match else ""


@dataclass
class TableDraft:
    findings: Findings
    name: str
    line: int
    dice: str = ""
    notes: list[str] = field(default_factory=list)
    rows: list[tuple[int, Row]] = field(default_factory=list)

    def add(self, span: Span, text: str, line: int) -> None:
        self.findings.count_row()
        low, high = span
        if low is not None and high is not None and low > high:
            self.set_aside(f"{low}-{high} {text}", line, f"The range {low}-{high} runs backwards.")
        else:
            self.rows.append((line, Row(low=low, high=high, text=text)))

    def set_aside(self, text: str, line: int, why: str) -> None:
        self.notes.append(text)
        self.findings.doubt(line, f"{why} The row is kept in the table’s notes.")

    def finish(self) -> None:
        if not self.rows:
            return
        name = squeeze(self.name)[:200] or "Imported table"
        lines, rows = zip(*self.rows, strict=True)
        for overlap, span, index in flaws(rows):
            what = f"an overlap: {span} is also in another row" if overlap else f"a gap: no row for {span}"
            self.findings.doubt(lines[index], f"{excerpt(name)} has {what}.")
        dice = self.dice or fitting_dice(rows)
        table = Table(key=own_key(name), name=name, dice=dice, text="\n".join(self.notes), rows=rows)
        self.findings.add_table(table, self.line)
