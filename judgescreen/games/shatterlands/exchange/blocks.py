"""Finding the stat blocks of a text, whether stat lines or typed sheets.

A PDF wraps them anywhere, so line ends mean little. Labels that adjoin make a run. A run joins the one before
it unless it has a name of its own, or repeats that one's fields. A block with enough figures is a record.
"""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from itertools import accumulate

from judgescreen.exchange.document import Document, Line
from judgescreen.exchange.prose import LABELLED
from judgescreen.exchange.records import check_count
from judgescreen.exchange.text import masked
from judgescreen.games.shatterlands.exchange import names
from judgescreen.games.shatterlands.exchange.filling import key_by_shape
from judgescreen.games.shatterlands.exchange.labels import (
    ATTACKS,
    FIGURES,
    IDENTITY,
    REPEATABLE,
    WORDY,
    Label,
    labels_in,
)
from judgescreen.games.shatterlands.sheet import ABILITIES

_ABBREVIATIONS = ("[dms][rt]", "mrs", "sgt", "lt", "mk", "no", "vs", "ft", "capt", "prof")
_FULL_STOP = "[.!?]" + "".join(rf"(?<!\b{word}\.)" for word in _ABBREVIATIONS)
_UNFINISHED = r"(?<![,;+/(:&-])(?<!\bor)(?<!\band)"
_RANKED_NAME = r"(?:• )?[A-Z][^\n\d;:,.]{1,40}(?:,| [-–—]) (?i:(?:level|lvl) \d\d?|\d\w\w[ -]level) [A-Za-z]"
"""`Moth, level 2 scavenger` starts a character, even where the line above has just ended another."""
_STOPS = {
    "paragraph": rf"(?<![;,])\n(?:\n|(?={_RANKED_NAME}))",
    "passage": r"\.\n(?!• |\d\d?[.)] )|(?<![~(])(?<!\n\d)(?<!\n\d\d)\)|\n(?<![,;:]\n)(?=[A-Z][^:;~\n]{1,50}:\s)",
    "sentence": rf"(?i){_FULL_STOP}(?<!\n\d\.)[\"']?(?: |$)",
    "line": rf"{_UNFINISHED}\n(?=[A-Z•]|\d+[.)] )",
    "words": rf"{_UNFINISHED}\n(?=[A-Z][^\d\n~]*\n)",
    "newline": r"\n",
}
"""What may end a value. The wordier a field is, the fewer of them end it."""
_NAME_START = re.compile(rf"{_FULL_STOP}(?<![\n. ][a-z]\.)(?<!^[a-z]\.)[\"']? |[\n;]", re.I)
_REST_OF_NAME = re.compile(r"[^;.\n]{0,80}:\s{0,3}init", re.I)
_LOOK_BACK = 300
_LABELS_EACH = 25
"""More than any record has: a text with more labels than that is past the limit, whatever it holds."""


@dataclass
class Run:
    labels: list[Label]
    keys: set[str] = field(default_factory=set)
    semicolons: bool = False
    start: int = 0
    """Of its name, if that is on the same line or before a colon; or else of its first label."""
    name: str = ""
    end: int = 0


@dataclass
class Block:
    runs: list[Run]
    labels: list[Label]
    keys: set[str]
    name_lines: list[Line] = field(default_factory=list)
    """The lines above it that give its name, and perhaps its class and level."""

    @property
    def figures(self) -> int:
        return sum(label.figure for label in self.labels)


class Scanner:
    def __init__(self, document: Document) -> None:
        self.document, self.lines = document, document.lines
        self.text = "\n".join(line.text for line in self.lines) + "\n"
        check_count(len(re.findall(r":\s{0,3}[Ii]nit [+-]", self.text)))
        self.mask = masked(self.text)
        self.starts = [0, *accumulate(len(line.text) + 1 for line in self.lines)]
        self._stops = {
            kind: [m.start() for m in re.finditer(stop, self.mask)] for kind, stop in _STOPS.items()
        }
        headings = (
            at - 1 for at, line in zip(self.starts, self.lines, strict=False) if line.heading or line.taken
        )
        self._stops["paragraph"] = sorted([*self._stops["paragraph"], *headings])

    def index_at(self, position: int) -> int:
        return min(bisect_right(self.starts, position), len(self.lines)) - 1

    def blocks(self) -> list[Block]:
        found: list[Block] = []
        for run in self._runs():
            if found and self._joins(found[-1], run):
                found[-1].runs.append(run)
                found[-1].labels += run.labels
                found[-1].keys |= run.keys
            else:
                found.append(Block([run], list(run.labels), set(run.keys)))
        records: list[Block] = []
        for block in found:
            if block.figures and self._is_record(block, records[-1] if records else None):
                records.append(block)
                check_count(len(records))
        return records

    # Runs

    def _runs(self) -> list[Run]:
        runs: list[Run] = []
        fields = 0
        for label in labels_in(self.mask):
            role = self._role(runs[-1] if runs else None, label)
            if role == "start":
                runs.append(self._open(label, runs[-1] if runs else None))
            elif role == "field":
                runs[-1].labels.append(label)
                runs[-1].semicolons |= label.before == ";"
            if role != "word":
                runs[-1].keys.add(label.key)
                check_count((fields := fields + 1) // _LABELS_EACH)
        for run, following in zip(runs, [*runs[1:], None], strict=False):
            limit = following.start if following else len(self.text)
            run.end = max(min(self._value_end(run), limit), run.labels[-1].end)
        return runs

    def _stop(self, position: int, *kinds: str) -> int:
        found = (
            self._stops[kind][at]
            for kind in kinds
            for at in [bisect_left(self._stops[kind], position)]
            if at < len(self._stops[kind])
        )
        return min(found, default=len(self.text))

    def _value_end(self, run: Run, by_line: bool = True) -> int:
        last, kinds = run.labels[-1], ["paragraph", "passage"]
        if last.key not in WORDY:
            kinds.append("sentence")
        if last.key in IDENTITY:
            kinds.append("newline")
        elif by_line and last.key in ATTACKS and not run.semicolons:
            kinds.append("words")
        elif by_line and last.key not in WORDY | ATTACKS:
            kinds.append("line")
        is_empty = (
            self.mask[last.end - 2 : last.end] == "\n\n"
            and last.titled
            and not self.mask.startswith("•", last.end)
        )
        return (
            last.end
            if is_empty and not self.lines[self.index_at(last.start)].heading
            else self._stop(last.end, *kinds)
        )

    def _is_parted(self, run: Run, label: Label) -> bool:
        """Whether the last value ends before this label, with other words or an empty line between them."""
        if label.before == ";":
            end = self._stop(run.labels[-1].end, "paragraph")
        else:
            end = self._value_end(run, by_line=label.before != ",")
        between = self.mask[end : min(label.start, end + _LOOK_BACK)]
        is_closed = run.semicolons and between.startswith(".\n")
        return is_closed or bool(re.search(r"\w|\n\n", between))

    def _role(self, run: Run | None, label: Label) -> str:
        """Whether it is the `start` of a run, a `field` of this one, or only a `word`."""
        key = label.key
        if (
            (label.fresh or label.before == ".")
            and label.before != ";"
            and _REST_OF_NAME.match(self.mask, label.end)
        ):
            return "word"
        may_start = (
            (label.figure and (label.terse or label.set_off or key in ABILITIES))
            or (label.titled and key in ("powers", "kit") and label.before == ".")
            or (label.titled and (label.fresh or key in IDENTITY) and (key != "level" or label.before != ":"))
            or (label.terse and (key == "init" or label.before == ":" or (label.fresh and key != "sp")))
        )
        if run is None or self._is_parted(run, label):
            return "start" if may_start else "word"
        if may_start and self._starts_another(run, label):
            return "start"
        last = run.labels[-1]
        if key in run.keys - REPEATABLE:
            return "word"
        if last.key in WORDY:
            return "field" if _ends_free_text(run, label) else "word"
        return (
            "field"
            if label.terse or label.set_off or label.titled or last.key in FIGURES | {"sv", "level"}
            else "word"
        )

    def _starts_another(self, run: Run, label: Label) -> bool:
        """Two blocks with nothing between them: the second has a name and a colon, or repeats a field."""
        first, last = run.labels[0], run.labels[-1]
        gap = self.mask[max(last.end, label.start - _LOOK_BACK) : label.start]
        repeats, is_wordy = label.key in run.keys - REPEATABLE, last.key in WORDY
        if label.key == "name":
            return repeats or bool(run.name)
        if (
            label.before == ":"
            and gap.strip()
            and not names.is_section(gap.rstrip(": \n").rpartition("\n")[2])
        ):
            is_slight = not any(one.figure for one in run.labels[:5])
            return (
                label.key == "init"
                or (is_slight and not is_wordy)
                or ("\n" in gap and repeats and label.figure)
            )
        if not repeats or not (label.figure or label.key in IDENTITY) or label.before == ";":
            return False
        if label.fresh:
            return label.before != ","
        return (label.key == "init" and not is_wordy) or ("\n" in gap and label.key == first.key)

    def _open(self, label: Label, previous: Run | None) -> Run:
        """Look back from the first label for a name on the same line, or before a colon."""
        last = previous.labels[-1] if previous else None
        floor = max(last.end if last else 0, label.start - _LOOK_BACK)
        lead = self.mask[floor : label.start]
        name = lead.rstrip(" \n:;,.-(|•")
        joint = lead[len(name) :]
        if ("\n" in joint and (":" not in joint or "\n\n" in joint)) or label.key == "name":
            return Run([label], start=label.start)
        starts = [0, *(match.end() for match in _NAME_START.finditer(name))]
        has_value = bool(last and floor == last.end and not last.value)
        if has_value and (letter := re.match(r"\w\. ", name)):
            starts.insert(1, letter.end())  # The N of `AL N.` is no initial.
        start = starts.pop()
        while (
            len(starts) > has_value
            and name[start - 1] == "\n"
            and self._wraps(floor + starts[-1], floor + start, floor + len(name))
        ):
            start = starts.pop()
        if has_value and not start and previous and len(previous.labels) > 1:
            # Nothing parts it from the run before, whose last value takes the first word.
            start = name.find(" ") + 1 or len(name)
        elif has_value and not start and last:
            # A lone label before the name is part of the name: "Level 2 guard", "Attack dog".
            floor, name = last.start, self.mask[last.start : floor + len(name)]
        words = self.text[floor + start : floor + len(name)]
        if key_by_shape(words) in ("atk", "act") and label.key != "init":
            return Run([label], start=label.start)
        if names.is_section(words):
            return Run([label], start=floor + start if len(words) < 20 else label.start)
        return Run([label], start=floor + start, name=words)

    def _wraps(self, above: int, start: int, end: int) -> bool:
        """Whether the name from `start` began on the line above."""
        earlier, later = self.mask[above : start - 1], self.mask[start:end]
        if (
            not earlier
            or earlier[-1] in ".!?:;"
            or end - above > 70
            or self.lines[self.index_at(above)].heading
        ):
            return False
        is_unfinished = earlier[-1] == "-" or self.lines[self.index_at(above)].breaks_off
        return (is_unfinished or later[:1] == "(" or later[:1].islower()) and (
            earlier[0].isupper() or later[:1] == "("
        )

    # Blocks

    def lines_between(self, end: int, start: int) -> list[Line]:
        """The whole lines with words between two places."""
        return [
            line
            for line in self.lines[self.index_at(end) + 1 : self.index_at(start)]
            if line.text or line.taken
        ]

    def _joins(self, block: Block, run: Run) -> bool:
        last = block.runs[-1]
        if run.name or "name" in run.keys or run.start - last.end > 5 * _LOOK_BACK:
            return False
        repeats = (run.keys & block.keys) - REPEATABLE
        if (
            2 * len(repeats) > len(run.keys)
            or block.labels[0].key in repeats
            or len(block.runs) > _LABELS_EACH
        ):
            return False
        others = [
            line
            for line in self.lines_between(last.end, run.start)
            if not (LABELLED.match(line.text) or names.is_section(line.text) or names.is_rank(line.text))
        ]
        if any(
            line.taken or line.heading or (line.is_title and not re.search(r"\d", line.text))
            for line in others
        ):
            return False
        if block.runs[0].name and last.semicolons:
            # A stat line is whole in itself. What follows is prose, unless it plainly adds to the line.
            return not others and (
                any(one.figure for one in run.labels)
                or run.labels[0].key in ("sp", "powers", "kit", "sv", "al")
            )
        return len(others) < 6 and (bool(block.figures) or bool(block.keys & IDENTITY))

    def _is_record(self, block: Block, previous: Block | None) -> bool:
        first, keys, figures = block.runs[0], block.keys, block.figures
        if not first.name:
            floor = self.index_at(previous.labels[-1].end) + 1 if previous else 0
            at = self.index_at(first.start)
            block.name_lines = names.lines_above(self.lines[max(floor, at - 60) : at], keys)
        is_named = bool(first.name or block.name_lines or "name" in keys)
        if previous and self._echoes(block, previous):
            return False
        if not keys & {"ac", "hp", "hd", "init"}:
            return len(keys & set(ABILITIES)) > 4
        if (
            figures > 3
            or (figures > 1 and ("init" in keys or re.match(_RANKED_NAME, first.name)))
            or (figures > 1 and first.semicolons and len(keys) > 2)
        ):
            return True
        # So few figures might be a door's, or a suit of armor's.
        if names.is_thing(first.name) or (
            self.document.is_book and not re.search(r"\(\d+\)", first.name) and len(keys) < 4
        ):
            return False
        if is_named and (block.labels[0].fresh or block.labels[0].before in ":-|"):
            return len(keys) > 1 or (bool(first.name) and "init" not in keys)
        return figures > 2 or (figures == 2 and first.semicolons)

    def _echoes(self, block: Block, previous: Block) -> bool:
        """Some sheets give the same figures again, one to a line, below the stat line."""
        if (
            block.runs[0].name
            or "name" in block.keys
            or any(not LABELLED.match(one.text) for one in block.name_lines)
        ):
            return False
        ours, theirs = (
            {
                label.key: re.findall(r"\d+", self.mask[label.end : label.end + 4])[:1]
                for label in one.labels
                if label.figure
            }
            for one in (block, previous)
        )
        return bool(previous.runs[0].name) and all(
            theirs.get(key, value) == value for key, value in ours.items()
        )


def _ends_free_text(run: Run, label: Label) -> bool:
    """SP and notes hold words such as AC, hp and Fort, which are no fields there."""
    last, key = run.labels[-1], label.key
    by_lines = last.fresh and last.titled and label.fresh and label.before not in ",;"
    if by_lines and (label.titled or label.figure):
        return True
    if last.key == "notes":
        # "Notes:" runs to the end of a stat line, unless it comes first.
        return (
            label.before == ";"
            and sum(one.figure for one in run.labels) < 3
            and (label.figure or key in ("sv", "al"))
        )
    if label.terse and (key in ("sv", "al") or (label.figure and key in ("mv", "act"))):
        return True
    if key in ("powers", "sp") and last.key == "sp":
        return False
    is_sure = label.figure or key not in FIGURES - {"mv", "act"} | {"dmg", "level", "bonus"}
    parted = label.before == ";" or (not run.semicolons and (label.before in ",.|" or label.fresh))
    return (
        is_sure
        and parted
        and (label.terse or label.titled or label.figure or key == "sv" or label.before == ";")
    ) or (key in ("notes", "kit") and label.before == ".")
