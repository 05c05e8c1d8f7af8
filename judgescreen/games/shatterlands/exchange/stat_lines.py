"""Stat lines: `Name (count): Init +N; Atk …; AC N; HD NdM; hp N; MV 30'; Act 1d20; SP …; SV …; AL C.`

A PDF wraps them anywhere, so line ends mean little. One pass finds the labels outside brackets and decides
of each whether it starts a block, starts a field, or is only a word. Prose makes no block.
"""

import re
from bisect import bisect_left
from dataclasses import dataclass, field

from judgescreen.exchange import text_tables
from judgescreen.exchange.records import Findings, check_count
from judgescreen.exchange.text import excerpt, masked, split_outside, squeeze
from judgescreen.games.shatterlands.exchange.fields import FIELDS, keep, read_field, take
from judgescreen.games.shatterlands.exchange.stat_block import StatBlock

_GAP = r"[.:=]?\s{0,3}"
_LABELS = {
    "init": rf"init(?:iative)?{_GAP}(?=[+-]?\s?\d|[(-]|always|last|none|n/a|special|as\s)",
    "atk": rf"(?:atks?|attacks?)(?![a-z]){_GAP}",
    "dmg": rf"(?:dmg|damage){_GAP}(?=\d|d\d)",
    "crit": rf"crit(?![a-z]){_GAP}(?=\d\d\s?[-+]|(?:table\s)?\w{{1,8}}\s?/"
    rf"|[a-z]{{1,3}}(?:\sd\d|[;.])|\d?d\d)",
    "fumble": rf"fumble(?:\sdie)?{_GAP}(?=1?d\d)",
    "ac": rf"(?:ac|armou?r\sclass){_GAP}(?=-?\d)",
    "hd": rf"(?:hd|hit\sdi[c]?e){_GAP}(?=[\d½¼⅓¾⅛]|d\d|\.\d)",
    "hp": rf"(?:hps?|hit\spoints){_GAP}(?=\d)",
    "mv": rf"(?:mv(?![a-z]){_GAP}|(?:move|speed){_GAP}(?=\d))",
    "act": rf"(?:act|action\sdi[c]?e|actions?){_GAP}(?=\d{{0,2}}\s?d\d|special|none|varies)",
    "sp": rf"(?:sp(?![a-z]){_GAP}|special:\s?)",
    "sv": rf"(?:sv|saves?){_GAP}(?=(?:fort|ref|wil)|[frw]?\s?[+-]\d)|(?=(?:fort|ref|will):?\s?[+-]\s?\d)",
    "al": rf"(?:al|alignment)(?![a-z]){_GAP}(?=[lnc][gne]?\b|law|neut|chao|any|varies|none)",
    "nature": rf"nature{_GAP}(?=humanoid|creature|artificial)",
    "morale": rf"morale{_GAP}(?=fearless)",
    "tags": r"tags:\s?",
    "notes": r"notes?:\s?|(?=(?:equipment|gear|treasure|possessions):)",
}
_LABEL = re.compile(
    r"(?<![a-z'-])(?=[acdefghimnprstw])(?:" + "|".join(f"(?P<{k}>{v})" for k, v in _LABELS.items()) + ")",
    re.I,
)
_FIGURE = re.compile(
    r"[+-]?\s?[\d½¼⅓¾⅛/d]{1,9}+(?:\s?[+-]\s?[\dd]{1,6}+){0,3}'?"
    r"(?:[ ]?(?:[;,.(\n]|$)|\s(?:each|init|atk|ac|hd|hp|mv|act|sp|sv|al|crit)(?![a-z]))",
    re.I,
)
_FIGURES = ("init", "ac", "hd", "hp", "mv", "act")
_WORDY = ("sp", "notes", "tags")
_ABBREVIATIONS = ("[dms][rt]", "mrs", "sgt", "lt", "mk", "no", "vs", "capt", "prof")
_STOP = "[.!?]" + "".join(rf"(?<!\b{word}\.)" for word in _ABBREVIATIONS)
_BREAK = re.compile(rf"{_STOP}[\"']?\s|\n\n", re.I)
_NAME_START = re.compile(rf"{_STOP}(?<![\n.][a-z]\.)[\"']? |[\n;]", re.I | re.M)
_REST_OF_NAME = re.compile(r"[^;.\n]{0,80}:\s{0,3}init", re.I)
_DIE_OVER_ROWS = re.compile(r"(?<![a-z\d])\d?d[\d%]{1,4}[^\n.]{0,40}\n\n?\d", re.I)
"""Among stat lines, numbered text may be a list of rooms. It is a table only under a line that names a die."""
_LOOK_BACK = 300
_LABELS_EACH = 25
"""More than any record has: a text with more labels than that is past the limit, whatever it holds."""


@dataclass
class _Block:
    start: int
    name_end: int
    headed: bool
    """Its name is set off by a colon or a line of its own."""
    labels: list[tuple[str, int, int]] = field(default_factory=list)
    seen: set[str] = field(default_factory=set)
    figures: int = 0
    semicolons: bool = False
    limit: int = 0

    @property
    def is_creature(self) -> bool:
        if self.headed and self.figures:
            return len(self.seen) > 1 or bool(self.seen & {"hp", "hd", "ac"})
        return self.figures >= 3 or (self.figures == 2 and (self.semicolons or "init" in self.seen))


class _Scanner:
    def __init__(self, text: str) -> None:
        text = re.sub(r"[ \t]+", " ", text.replace("**", "").replace("__", ""))
        text = re.sub(r"(?m)^ ?(?:> ?){0,3}(?:#{1,6} |[-*•] (?=\D))?| $", "", text)
        self.text = re.sub(r"(?<![\w*])[*_]([A-Za-z][^*_\n]{0,80})[*_](?![\w*])", r"\1", text)
        self.mask = masked(self.text)
        self.line_ends = [match.start() for match in re.finditer("\n", self.text)]

    def line(self, position: int) -> int:
        return bisect_left(self.line_ends, position) + 1

    def blocks(self) -> list[_Block]:
        found: list[_Block] = []
        block = None
        for count, label in enumerate(_LABEL.finditer(self.mask)):
            check_count(count // _LABELS_EACH)
            key = label.lastgroup or ""
            if block and key == "sv" == block.labels[-1][0] and not label[0]:
                continue
            figure = key in _FIGURES and bool(_FIGURE.match(self.mask, label.end()))
            role = self._role(block, label, key, figure)
            if role == "block":
                previous, block = block, self._open(label.start(), block)
                if previous and previous.is_creature:
                    previous.limit = block.start
                    found.append(previous)
                    check_count(len(found))
            if block and role != "word":
                block.semicolons |= ";" in self.mask[max(label.start() - 2, 0) : label.start()]
                block.labels.append((key, *label.span()))
                block.seen.add(key)
                block.figures += figure
        if block and block.is_creature:
            block.limit = len(self.text)
            found.append(block)
        return found

    def _role(self, block: _Block | None, label: re.Match[str], key: str, figure: bool) -> str:
        floor = block.labels[-1][2] if block else 0
        gap = self.mask[max(floor, label.start() - _LOOK_BACK) : label.start()]
        before = gap.rstrip()[-1:]
        fresh_line = "\n" in gap[len(gap.rstrip()) :]
        may_open = figure or key == "init" or (before == ":" and key not in ("notes", "tags", "dmg"))
        if block is None:
            return "block" if may_open else "word"
        wordy, seen = block.labels[-1][0] in _WORDY, key in block.seen
        in_next_name = key in ("atk", "sp", "mv") and _REST_OF_NAME.match(self.mask, label.end())
        if (before == "." or fresh_line) and before != ";" and in_next_name:
            return "word"
        if key == "notes" and before == "." and fresh_line:
            return "word"
        broken = bool(_BREAK.search(gap))
        if (
            may_open
            and before == ":"
            and not block.is_creature
            and (broken or "\n" in gap or not block.figures)
        ):
            return "block"
        if may_open and before == ":" and (broken or ("\n" in gap and (seen or key == "init"))):
            return "block" if not wordy or key == "init" or ("\n" in gap and figure) else "word"
        if key == "init" and seen and figure and (not wordy or ("\n" in gap and before not in ",;")):
            return "block"
        apart = "\n\n" in gap.rstrip() if wordy else bool(_BREAK.search(gap.rstrip()))
        if (apart and before not in ";,") or (seen and not wordy and fresh_line and before not in ";,"):
            return "block" if may_open else "word"
        if seen and key not in ("notes", "dmg"):
            return "word"
        if block.labels[-1][0] == "notes":
            # "Notes:" runs to the end of the block. "Equipment:", whose label is kept, may come anywhere.
            _, start, end = block.labels[-1]
            anywhere = start == end or block.figures < 3
            return "field" if before == ";" and anywhere and (figure or key in ("sv", "al")) else "word"
        if wordy:
            sure = figure or key not in ("init", "ac", "hd", "hp", "dmg")
            unmistakable = label[0].lower().startswith(("sv", "al ", "al\n")) or (
                figure and key in ("mv", "act")
            )
            set_off = before == ";" or (not block.semicolons and (before in ",." or fresh_line))
            return (
                "field"
                if unmistakable or (sure and set_off) or (key == "notes" and before == ".")
                else "word"
            )
        common_word = label[0].lower().startswith(("attack", "damage", "move", "speed", "save"))
        return "word" if common_word and before not in ";,." and not fresh_line else "field"

    def _open(self, position: int, previous: _Block | None) -> _Block:
        """Find the name by looking back from the first label."""
        floor = max(previous.labels[-1][2] if previous else 0, position - _LOOK_BACK)
        lead = self.mask[floor:position]
        name = lead.rstrip(" \n:;,.-(")
        joint = lead[len(name) :]
        starts = [0, *(match.end() for match in _NAME_START.finditer(name))]
        if not previous and re.match(r"[A-Z]\. ", name):
            starts = [start for start in starts if start != len("J. ")]
        start = starts.pop()
        while starts and name[start - 1] == "\n" and self._wraps(name[starts[-1] : start - 1], name[start:]):
            if previous and floor + starts[-1] == previous.labels[-1][2]:
                break
            start = starts.pop()
        if previous and previous.is_creature and floor + start == previous.labels[-1][2]:
            # Nothing parts it from the block before, whose last value takes the first word.
            start = len(name) if "\n" in joint and ":" not in joint else name.find(" ") + 1 or len(name)
        headed = ":" in joint or "\n" in joint or " -" in joint
        return _Block(floor + start, floor + len(name), headed)

    @staticmethod
    def _wraps(earlier: str, later: str) -> bool:
        if not earlier or earlier[-1] in ".!?:;" or len(earlier) + len(later) > 70:
            return False
        return earlier[-1] in ",-" or later[:1] == "(" or (later[:1].islower() and earlier[0].isupper())

    def end_of(self, block: _Block) -> int:
        key, _, start = block.labels[-1]
        stop = r"\.\n|\n\n" if key in _WORDY else r"\.(?:\s|$)|\n\n|(?<![;,])\n(?=[A-Z][a-z]* [a-z]+ )"
        match = re.compile(stop).search(self.mask, start, max(block.limit, start))
        return match.end() if match else max(block.limit, start)

    def record(self, findings: Findings[StatBlock], block: _Block, end: int) -> StatBlock:
        record = StatBlock(line=self.line(block.start), source=self.text[block.start : end].strip())
        read_field(record, "name", self.text[block.start : block.name_end])
        ends = [start for _, start, _ in block.labels[1:]] + [end]
        for (key, _, start), stop in zip(block.labels, ends, strict=True):
            value = re.sub(r"(?<=/)\n|(?<=[a-z]-)\n(?=[a-z])", "", self.text[start:stop]).strip(" \n;,")
            if stop == end or key not in _WORDY:
                value = value.removesuffix(".")
            self._field(findings, record, key, value, self.line(start))
        return record

    @staticmethod
    def _field(findings: Findings[StatBlock], record: StatBlock, key: str, value: str, line: int) -> None:
        if key == "notes":
            record.note(squeeze(value))
            return
        own, *others = (
            [value] if key in _WORDY or ";" not in value else [p for _, p in split_outside(value, ";")]
        )
        more = {"atk": r"[+-]\d.*(?:\(|melee|ranged|missile)", "sv": r"^\s*(?:fort|ref|will)"}.get(key)
        while more and others and len(own) < 1000 and re.search(more, squeeze(others[0][:200]), re.I):
            own += ";" + others.pop(0)
        if key in FIELDS:
            take(findings, record, key, own, line)
        if unknown := squeeze(";".join(others)):
            keep(findings, record, unknown, line)


def read(findings: Findings[StatBlock], text: str) -> bool:
    """Add the creatures; false if there are none. Prose goes to the notes of the creature before it."""
    check_count(len(re.findall(r":\s{0,3}[Ii]nit [+-]", text)))
    scanner = _Scanner(text)
    blocks = scanner.blocks()
    for index, block in enumerate(blocks):
        end = scanner.end_of(block)
        record = scanner.record(findings, block, end)
        following = blocks[index + 1].start if index + 1 < len(blocks) else len(scanner.text)
        for start, stop in [(0, 0 if index else block.start), (end, following)]:
            prose = scanner.text[start:stop]
            line = scanner.line(stop - len(prose.lstrip()))
            if _DIE_OVER_ROWS.search(prose):
                unused = sorted(text_tables.read(findings, prose, scanner.line(start)))
                line, prose = unused[0][0] if unused else line, " ".join(words for _, words in unused)
            if re.search(r"[^\W_]", prose):
                record.note(squeeze(prose))
                findings.doubt(line, f"Kept in the notes of {excerpt(record.name)}: {excerpt(prose)}.")
        findings.add(record)
    return bool(blocks)
