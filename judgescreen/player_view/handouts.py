"""A table, a picture, or words to be read aloud, a page at a time."""

import re
import textwrap
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from judgescreen.core.model.scene import Showing
from judgescreen.core.model.tables import Table
from judgescreen.player_view.seen import Handout

PAGE_LETTERS = 420
"""What can be read from across the table in half of the screen."""
_LINE_LETTERS = 32
_ITEM = re.compile(r"[-•*–—]\s|\d+[.)]\s")
_SENTENCE_END = re.compile(r"(?<=[.!?…])\s+|(?<=[.!?…][”’\"])\s+")


def see_handout(showing: Showing, table: Table | None) -> Handout | None:
    if showing.kind == "note":
        pages = pages_of(showing.content)
        page = min(max(showing.page, 0), len(pages) - 1)
        return Handout(showing.title, pages[page], picture=showing.picture, page=page, pages=len(pages))
    if showing.kind == "picture":
        return Handout(showing.title, picture=showing.content)
    if showing.kind == "table" and table:
        rows = tuple(row.cells or (row.span, row.text) for row in table.rows)
        heads = (table.columns,) if table.columns else ()
        return Handout(table.name, "" if rows else table.text, heads + rows, bool(heads))
    return None


def unbroken(text: str) -> list[str]:
    """Its paragraphs, less the line breaks of the column that it was copied from. Verse and lists keep theirs."""
    return [line for block in re.split(r"\n\s*\n", text.strip()) for line in _rejoined(block)]


def _rejoined(block: str) -> list[str]:
    lines = [" ".join(line.split()) for line in block.splitlines()]
    # A column shows itself by running on in mid-sentence, where verse starts each line with a capital.
    if not any(line[:1].islower() for line in lines[1:]):
        return lines
    full, joined = 0.75 * max(map(len, lines)), lines[:1]
    for before, line in pairwise(lines):
        if _ITEM.match(line) or (len(before) < full and not line[:1].islower()):
            joined.append(line)
        elif re.search(r"[^\W\d][-\u00ad]$", before) and line[:1].islower():
            joined[-1] = joined[-1][:-1] + line
        else:
            joined[-1] += f" {line}"
    return joined


@lru_cache(maxsize=4)
def pages_of(text: str) -> tuple[str, ...]:
    """Pages of about one length, which break between sentences. They are the same on any screen."""
    pieces = list(_pieces(text))
    left = sum(map(_room, pieces))
    pages, used, share = [""], 0, left / max(-(-left // PAGE_LETTERS), 1)
    for piece in pieces:
        if used and (used >= share or used + _room(piece) > PAGE_LETTERS):
            pages.append("")
            used = 0
        pages[-1] += piece
        used += _room(piece)
    return tuple(page.strip() for page in pages)


def _pieces(text: str) -> Iterator[str]:
    """Sentences, each with the space or line break that follows it."""
    for paragraph in unbroken(text):
        parts = [
            part
            for sentence in _SENTENCE_END.split(paragraph)
            for part in textwrap.wrap(sentence, PAGE_LETTERS - _LINE_LETTERS, break_on_hyphens=False)
        ]
        yield from (f"{part} " for part in parts[:-1])
        yield from (f"{part}\n" for part in parts[-1:])


def _room(piece: str) -> int:
    return len(piece) + _LINE_LETTERS // 2 * piece.endswith("\n")
