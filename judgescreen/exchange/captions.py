"""Which runs of rows in a text are really roll tables, and what the lines above say of each."""

import re
from collections.abc import Iterable

from judgescreen.core.prep.table_drafts import fitting_dice
from judgescreen.exchange.document import BOLD_LINE, Document, Line
from judgescreen.exchange.findings import Findings
from judgescreen.exchange.tables import TableDraft, dice_in, finish_all
from judgescreen.exchange.text import excerpt

_NOT_ROLLED = re.compile(
    r"(?:level|lvl|lv|page|rank|score|ability score|contents|index|credits)\b[^.]*", re.I
)
_ROLLED = re.compile(r"\b(?:table|random|^roll|rumou?rs?|encounters?|wandering|names)\b", re.I)
_ANY_COLUMN = re.compile(r"(?:results?|effects?|descriptions?|outcomes?|items?|entry|text)?", re.I)
_REACH = 60
"""Lines above a table within which its heading may be."""
_LONGEST_INTRO = 8


def add_tables(findings: Findings, document: Document, drafts: Iterable[tuple[int, TableDraft]]) -> None:
    """Each draft comes with the index of its first line, in the order of the text."""
    tables: list[TableDraft] = []
    for index, draft in drafts:
        caption = _read_caption(document, index, draft)
        if (tables and tables[-1].goes_on_in(draft)) or _is_roll_table(findings, document, index, draft):
            tables.append(draft)
            for line in (*caption, *draft.lines):
                line.take()
        else:
            for line, text in draft.as_prose:
                line.text, line.taken = text, False
    finish_all(tables)


def _read_caption(document: Document, index: int, draft: TableDraft) -> list[Line]:
    """Name the draft by the nearest title, and keep the prose under that as its notes. Returns those lines."""
    above = list(document.above(index, _REACH))
    heading = next((at for at, line in enumerate(above) if line.heading), None)
    has_name = not _ANY_COLUMN.fullmatch(draft.column)
    titles = [
        at
        for at, line in enumerate(above[: _LONGEST_INTRO if heading is None else heading])
        if line.is_title and not line.text.endswith(":")
    ]
    if heading is not None and (heading <= _LONGEST_INTRO or not document.is_book) and len(titles) < 2:
        title = heading
    elif titles and not (has_name and titles[0]):
        title = titles[0]
    elif above and above[0].is_title and not has_name:
        title = 0
    else:
        title = heading if heading is not None and not document.is_book else -1
    if title >= 0 and above[title].room:
        # The heading and the prose stay the room's.
        draft.column = f"{above[title].text}: {draft.column}".strip(": ")
        title = -1
    if title < 0 or above[title].owner:
        draft.intro = " ".join(line.text for line in reversed(above[:3]))
        return []
    draft.name, draft.line = above[title].text.removesuffix(":"), above[title].number
    draft.notes[:0] = [line.text for line in reversed(above[:title])]
    return above[: title + 1]


def _lists_rooms(document: Document, draft: TableDraft) -> bool:
    """`1-1`, `1-2`, `1-3` are the keys of a module's areas, and no ranges."""
    lows = [row.low for _, row in draft.rows]
    return document.has_rooms and len(set(lows)) < len(lows)


def _is_roll_table(findings: Findings, document: Document, index: int, draft: TableDraft) -> bool:
    """A book is full of lists, contents and class tables, so there it takes more to be one."""
    above = next(document.above(index, 3), Line(0))
    labels = (draft.roll_column, draft.name, above.text if above.heading in (0, BOLD_LINE) else "")
    rows = [row for _, row in draft.rows]
    if draft.dice or not rows:
        return True
    if _lists_rooms(document, draft):
        return False
    if any(
        _NOT_ROLLED.fullmatch(label) and not _ROLLED.search(label) and not dice_in(label) for label in labels
    ):
        return False
    # The steps of a rule are a list too, and the prose above them may well say "roll a d20".
    is_steps = document.is_book and draft.listed and draft.named_dice() != fitting_dice(rows)
    if (
        dice_in(draft.name)
        or (draft.named_dice() and not is_steps)
        or re.fullmatch(r"(?i).*\b(?:roll|die|dice)\b.*", draft.roll_column)
    ):
        return True
    if (
        2 * sum(bool(re.search(r"[^\W\d_]{2}|^\D+$", row.text)) for row in rows) < len(rows)
        and document.is_book
    ):
        return False
    if any(row.low != row.high for row in rows) and all(row.low is None or row.low <= 1 for row in rows[:1]):
        return True
    if not document.is_book:
        return bool(draft.name or draft.roll_column or not findings.records)
    rolled = bool(_ROLLED.search(f"{draft.name} {draft.column}"))
    if not rolled and len(rows) > 3:
        document.skipped.append((draft.line, excerpt(draft.name or rows[0].text)))
    return rolled and len(rows) > 2
