"""Markdown and Obsidian pipe tables."""

import re
from functools import cache
from typing import TYPE_CHECKING

from judgescreen.exchange import grids
from judgescreen.exchange.ranges import TableDraft, dice_in, read_span
from judgescreen.exchange.records import Findings, GridLine

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_RULE = re.compile(r"\|?(?: *+:?[-–—]++:? *+\|)*+(?: *+:?[-–—]++:? *+)?")
_HEADING = re.compile(r"#{1,6} (.*)|\*\*([^*]+)\*\*:?$")
_BLOCK_ID = re.compile(r"(?:^| )\^[\w-]{1,80}$")
_LONGEST_MARKUP = 5000
_MOST_MARKS = 60
"""Past these a cell is taken as it stands: the parser is slow on heaps of brackets."""


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"html": False})


def words_of(markup: str) -> str:
    """The words without their markup. HTML is not markup here, bar `<br>`: a `<b>` stays text."""
    if len(markup) > _LONGEST_MARKUP or not re.search(r"[\\`*_\[&<]", markup):
        return markup
    if len(re.findall(r"(?<!\\)[\[*_`]", markup)) > _MOST_MARKS:
        return markup
    markup = re.sub(r"(?<!\\)\[\[(?:[^\[\]|]{1,200}\|)?([^\[\]]{1,200})\]\]", r"\1", markup)
    markup = re.sub(r"(?<=\d)\*(?=\d)", r"\\*", re.sub(r"(?<!\\)<br ?/?>", "&#10;", markup))
    tokens = _parser().parseInline(markup)[0].children or []
    return "".join(
        re.sub(r"^dice[-+]?: ?", "", token.content) if token.type == "code_inline" else token.content
        for token in tokens
    )


def _cells(line: str) -> list[str]:
    line = _BLOCK_ID.sub("", line).strip().removeprefix("|")
    cells = re.split(r"(?<!\\)\|", line)
    if len(cells) > 1 and not cells[-1]:
        cells.pop()
    return [words_of(cell.strip().replace("\\|", "|")) for cell in cells]


def read(findings: Findings, text: str) -> str:
    """Add the pipe tables, and return the text with their lines emptied."""
    if "|" not in text:
        return text
    kept = text.split("\n")
    lines = [line.lstrip("> \t").rstrip() for line in kept]
    index = done = 0
    while (index := index + 1) < len(lines):
        if not (
            "|" in lines[index] and "-" in lines[index].replace("–", "-") and _RULE.fullmatch(lines[index])
        ):
            continue
        top, end = index - 1, index + 1
        while end < len(lines) and "|" in lines[end]:
            end += 1
        start = next((at for at in range(top - 1, done - 1, -1) if _HEADING.match(lines[at])), top)
        heading = _HEADING.match(lines[start]) if start < top else None
        between = lines[start + 1 : top]
        name = words_of((heading[1] or heading[2] or "").strip()) if heading else ""
        draft = TableDraft(findings, name, start + 1)
        if not re.search(r"\bInit\b|^[-*] ", "\n".join(between), re.M):
            draft.notes = [words_of(line) for line in between if line]
            kept[start:top] = [""] * (top - start)
        _read_table(draft, _cells(lines[top]), [(at + 1, _cells(lines[at])) for at in range(index + 1, end)])
        if following := [at for at in range(end, min(end + 2, len(lines))) if _BLOCK_ID.fullmatch(lines[at])]:
            kept[following[0]] = ""
        kept[top:end] = [""] * (end - top)
        index = done = end
    return "\n".join(kept)


def _read_table(draft: TableDraft, header: list[str], body: list[GridLine]) -> None:
    body = [(line, cells) for line, cells in body if any(cells)]
    kind = grids.header_kind(draft.findings, header)
    if kind == "records":
        draft.findings.reader.read_rows(draft.findings, header, body)
    elif len(header) > 1 and (kind or any(read_span(cells[0]) for _, cells in body)):
        grids.read_table(draft, header, body)
    else:
        draft.name = draft.name or header[0]
        draft.dice = dice_in(header[0])
        for number, (line, cells) in enumerate(body, start=1):
            draft.add((number, number), " | ".join(filter(None, cells)), line)
        draft.finish()
