"""Reading the blocks of a text as records: `Name (count): Init +N; Atk …; AC N; …`, or a sheet as someone typed it."""

import re
from collections.abc import Iterator
from itertools import pairwise

from judgescreen.exchange.document import Document, Line
from judgescreen.exchange.findings import Findings
from judgescreen.exchange.prose import LABELLED
from judgescreen.exchange.ranges import RANGE
from judgescreen.exchange.text import excerpt, masked, plain, split_outside, squeeze
from judgescreen.games.shatterlands.exchange import names
from judgescreen.games.shatterlands.exchange.blocks import Block, Run, Scanner
from judgescreen.games.shatterlands.exchange.filling import Given, add_record, key_by_shape
from judgescreen.games.shatterlands.exchange.labels import ATTACKS, FIGURES, WORDY, key_of
from judgescreen.games.shatterlands.exchange.stat_block import StatBlock

_BANNER = re.compile(r"generator settings$|source:.*\| roll mode:", re.I)
"""The Purple Sorcerer generator's, which says nothing of any character."""
_SENTENCE = re.compile(r"\. ([^.\n]{1,150})(?=\.|\n)")
_BEFORE_NAME = re.compile(r"([^:]{1,24}): (?=\S)")


def read(findings: Findings[StatBlock], document: Document) -> None:
    _prepare(document.lines)
    scanner = Scanner(document)
    blocks = scanner.blocks()
    cuts = []
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        start, last = block.runs[0].start, block.runs[-1]
        if following and following.name_lines:
            last.end = min(last.end, _start_of(scanner, following))
        end = _end_of(scanner, block, _start_of(scanner, following) if following else len(scanner.text))
        name, left = _name(findings, scanner, block)
        record = StatBlock(line=(block.name_lines or [scanner.lines[scanner.index_at(start)]])[0].number)
        record.source = "\n".join([*map(names.name_of, block.name_lines), scanner.text[start:end].strip()])
        add_record(
            findings,
            record,
            [Given("name", "", name, record.line), *_fields(scanner, block, end)],
            typed=True,
        )
        cuts.append((start, end, left, block, record))
    for start, end, left, block, record in reversed(cuts):
        _cut(scanner, start, end, left, record)
        _own_name_lines(block, record)


def _prepare(lines: list[Line]) -> None:
    """Drop the generator's banner, and put `STR AGI STA` over `13 10 12` side by side."""
    for line, below in pairwise(lines):
        if _BANNER.match(line.text):
            line.text = ""
        elif below.text[:1] in "+-0123456789" and 2 < len(titles := line.text.split()) < 14:
            values = re.findall(r"[+-]?\d\S*(?: ?\([+-]?\d\))?", plain(below.text))
            if len(values) == len(titles) and all(key_of(title) in FIGURES for title in titles):
                line.text, below.text = ", ".join(map(" ".join, zip(titles, values, strict=True))), ""


def _start_of(scanner: Scanner, block: Block) -> int:
    at = scanner.index_at(block.runs[0].start)
    if not block.name_lines:
        return block.runs[0].start
    return next(scanner.starts[i] for i in range(at, -1, -1) if scanner.lines[i] is block.name_lines[0]) - 1


def _end_of(scanner: Scanner, block: Block, limit: int) -> int:
    """A typed sheet may end with weapons that have no label."""
    end = block.runs[-1].end
    while not block.runs[-1].semicolons and (sentence := _SENTENCE.match(scanner.mask, end, limit)):
        if not key_by_shape(scanner.text[slice(*sentence.span(1))]):
            break
        end = sentence.end(1)
    for at in range(scanner.index_at(end) + 1, scanner.index_at(limit) + 1):
        text, stop = scanner.lines[at].text, scanner.starts[at + 1] - 1
        if block.runs[-1].semicolons or stop > limit or (text and not key_by_shape(text)) or stop - end > 200:
            break
        end = stop if text else end
    return end + (end < limit and scanner.text[end] in ".)")


def _name(findings: Findings[StatBlock], scanner: Scanner, block: Block) -> tuple[str, str]:
    """The name with its count, and any words before it that are to stay in the text."""
    run = block.runs[0]
    if not run.name:
        return next(
            (names.name_of(line) for line in block.name_lines if not names.is_rank(line.text)), ""
        ), ""
    name, at = squeeze(run.name).removeprefix("• "), scanner.index_at(run.start)
    if label := _BEFORE_NAME.match(name):
        is_a_form = (
            at and LABELLED.match(scanner.lines[at - 1].text) and ";" not in scanner.lines[at - 1].text
        )
        if is_a_form or names.is_section(label[1]) or key_of(label[1].removesuffix("s")) == "name":
            name = name[label.end() :]
    name = re.sub(r"(?i)(?:['’]s)? (?:stats|statistics)$", "", name)
    row = RANGE.match(plain(name))
    if row and name[row.end() :].strip() and not re.fullmatch(r"(?:[2-9]|\d\d+) \D+(?:[^su]s|men)", name):
        # It is a row of a table, which keeps the name as its text.
        return name[row.end() :].strip(" -–"), name
    if run.labels[0].before == "(" or row or len(re.findall(r" [a-z]{3}", masked(name))) > 3:
        short, before = names.in_sentence(name)
        if before or (short == name and not row and run.labels[0].before != "("):
            findings.doubt(
                scanner.lines[at].number, f"The name {excerpt(short)} was picked out of a sentence."
            )
        return short, name if before or run.labels[0].before == "(" else ""
    return name, name if re.search(
        r"(?:^|\n)\d{1,3}[.)] $", scanner.text[max(run.start - 6, 0) : run.start]
    ) else ""


def _fields(scanner: Scanner, block: Block, end: int) -> Iterator[Given]:
    for line in block.name_lines:
        if names.is_rank(line.text):
            yield Given("class", "", line.text.removeprefix("• "), line.number)
    for run, stop in zip(block.runs, [*(run.start for run in block.runs[1:]), end], strict=True):
        yield from _values(scanner, run)
        for at, words in enumerate(scanner.text[run.end : stop].split("\n"), start=scanner.index_at(run.end)):
            if re.search(r"\w", words) and not names.is_section(words):
                sentences = [one.strip(" .;,•") for _, one in split_outside(words, r"\. ") if one.strip(" .")]
                for one in sentences if all(map(key_by_shape, sentences)) else [words.strip(" .;,•")]:
                    yield Given("", "", one, scanner.lines[at].number)


def _values(scanner: Scanner, run: Run) -> Iterator[Given]:
    for label, stop in zip(run.labels, [*(label.start for label in run.labels[1:]), run.end], strict=True):
        title = "" if label.value else scanner.text[label.start : label.end].strip(" \n:=")
        value = (label.value + scanner.text[label.end : stop]).replace("/\n", "/").strip(" \n;,|•/")
        value = re.sub(r" [-–—]$", "", value if label.key in WORDY else value.removesuffix("."))
        line = scanner.lines[scanner.index_at(label.end)].number
        if label.key in WORDY:
            yield Given(
                label.key,
                title,
                _listed(value, label.fresh and "\n" in scanner.text[label.start : label.end]),
                line,
            )
            continue
        if label.key in ATTACKS and not run.semicolons:
            value = "; ".join(
                part
                for _, part in split_outside(
                    value, r"(?<=[\d)])\n(?!or |and |melee|missile|ranged|plus|[\d(+])"
                )
            )
        own, *others = [part.strip("• ") for _, part in split_outside(value, r";|\n• | \| ")]
        yield Given(label.key, title, own, line)
        for other in filter(str.strip, others):
            is_attack = label.key in ATTACKS and ("•" in value or re.search(r"[+-]\d|\dd\d", other))
            yield Given(label.key if is_attack else "", "", squeeze(other), line)


def _listed(value: str, one_to_a_line: bool) -> str:
    """Items on lines of their own get commas between them, or semicolons if they have commas of their own."""
    items = [
        item.strip(" ,")
        for item in re.split(r"\n(?:• |\d\d?[.)] )" + r"|\n(?=[A-Z])" * one_to_a_line, f"\n{value}")
    ]
    items = [item for item in items if item.strip()]
    return squeeze(("; " if any("," in masked(item) for item in items) else ", ").join(items))


def _cut(scanner: Scanner, start: int, end: int, left: str, record: StatBlock) -> None:
    """Take the block out of its lines, leaving the words around it. Later blocks have been cut already."""
    first, last = scanner.index_at(start), scanner.index_at(max(end - 1, start))
    before = scanner.lines[first].text[: start - scanner.starts[first]] + left
    after = scanner.lines[last].text[end - scanner.starts[last] :]
    for line in scanner.lines[first : last + 1]:
        line.take()
        line.heading, line.owner = 0, record
    scanner.lines[first].text = before.strip() if re.search(r"\w", before) else ""
    if re.search(r"\w", after):
        scanner.lines[last].text = squeeze(f"{scanner.lines[last].text} {after}")


def _own_name_lines(block: Block, record: StatBlock) -> None:
    """The prose below its name is its own. A heading stays in the text, since it may be a room's too."""
    for line in block.name_lines:
        line.owner = record
        if not line.heading and len(line.text) < len(names.name_of(line)) + 4:
            line.take()
