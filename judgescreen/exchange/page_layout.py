"""From pieces of text placed on pages to Markdown: columns in order, and no running heads or page numbers."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

_LETTER_WIDTH = 0.38
"""Of the type's size. It is on the narrow side, so that a line is seldom thought to reach further than it does."""
_MARGIN = 0.12
"""The share of a page's height, at its head and at its foot, where running heads may be."""
_INDENT = 25


class Piece(NamedTuple):
    """Some words in one typeface on one line. Lengths are in points, from the page's bottom left."""

    text: str
    x: float
    y: float
    size: float
    italic: bool = False

    @property
    def end(self) -> float:
        return self.x + len(self.text.strip()) * self.size * _LETTER_WIDTH


class Page(NamedTuple):
    pieces: list[Piece]
    width: float
    height: float


class _Row(NamedTuple):
    pieces: list[Piece]
    text: str
    x: float
    y: float
    size: float


def as_markdown(pages: Sequence[Page]) -> list[str]:
    laid_out = _without_margins(pages, [_in_reading_order(page) for page in pages])
    sizes = Counter[int]()
    for row in (row for rows in laid_out for row in rows):
        sizes[round(row.size)] += len(row.text)
    body = max(sizes, key=lambda size: sizes[size], default=0)
    headings = sorted((size for size in sizes if size > 1.18 * body), reverse=True)
    steps = sorted(
        above.y - below.y
        for rows in laid_out
        for above, below in pairwise(rows)
        if above.y - below.y > 0.8 * body and round(above.size) == round(below.size) == body
    )
    leading = steps[len(steps) // 4] if steps else 1.2 * body
    return ["\n".join(_lines(rows, leading, headings)) for rows in laid_out]


def _rows(pieces: Sequence[Piece], gutter: float | None = None) -> list[_Row]:
    """Pieces that follow one another along a line, short of the start of the second column."""
    groups: list[list[Piece]] = []
    for piece in pieces:
        last = groups[-1][-1] if groups else None
        if not piece.text.strip():
            if last:
                groups[-1][-1] = last._replace(text=last.text + " ")
        elif (
            last
            and abs(piece.y - last.y) < 0.6 * max(piece.size, last.size)
            and piece.x >= last.x - 1
            and not (gutter and last.end < gutter <= piece.x < gutter + _INDENT)
        ):
            # The cells of a table have no spaces between them, only room.
            apart = piece.x - last.x > (len(last.text) * 0.75 + 0.5) * last.size
            groups[-1].append(piece._replace(text=" " * apart + piece.text))
        else:
            groups.append([piece])
    return [
        _Row(
            row,
            " ".join("".join(one.text for one in row).split()),
            row[0].x,
            row[-1].y,
            min(one.size for one in row),
        )
        for row in groups
    ]


def _gutter(page: Page) -> float | None:
    """Where the second column starts: many lines start there, beside lines that are not the rows of a table."""
    starts = Counter(
        round(one.x) for one in page.pieces if 0.44 < one.x / (page.width or 1) < 0.6 and len(one.text) > 15
    )
    if not starts or max(starts.values()) < 3:
        return None
    gutter = min(x for x, count in starts.items() if 2 * count >= max(starts.values())) - 2
    beside = [
        left
        for left, right in pairwise(_rows(page.pieces, gutter))
        if left.x < gutter <= right.x and abs(left.y - right.y) < left.size / 2
    ]
    cells = sum(row.text[0].isdigit() or len(row.text) < 20 for row in beside)
    return None if 2 * cells > len(beside) > 1 else gutter


def _in_reading_order(page: Page) -> list[_Row]:
    """A line across both columns parts the page into bands. Within a column the file's own order stands."""
    if (gutter := _gutter(page)) is None:
        return _rows(page.pieces)
    rows = _rows(page.pieces, gutter)
    across = sorted(-row.y for row in rows if row.x < gutter < row.pieces[-1].end)

    def place(row: _Row) -> tuple[int, int]:
        column = 2 if row.x < gutter < row.pieces[-1].end else int(row.x >= gutter)
        return bisect_left(across, -row.y), column

    return sorted(rows, key=place)


def _without_margins(pages: Sequence[Page], laid_out: Sequence[list[_Row]]) -> list[list[_Row]]:
    """Without the top and bottom lines that are a page's number, or stand at the same height on other pages."""

    def mark(row: _Row) -> tuple[str, int]:
        return re.sub(r"(?i)\bpage\b|\bof \d|[\d\W]", "", row.text), round(row.y / 4)

    outer = []
    for page, rows in zip(pages, laid_out, strict=True):
        body = [row.y for row in rows] or [0]
        edges = [y for y in (min(body), max(body)) if not _MARGIN < y / (page.height or 1) < 1 - _MARGIN]
        ends = [row for row in rows if any(abs(row.y - y) < 2 for y in edges)]
        # A line of the text has another close to it, and a running head does not.
        outer.append([row for row in ends if not any(2 < abs(row.y - y) < 1.5 * row.size for y in body)])
    seen = Counter(one for rows in outer for one in set(map(mark, rows)))
    kept = []
    for rows, ends in zip(laid_out, outer, strict=True):
        furniture = {id(row) for row in ends if _is_furniture(row, mark(row)[0], seen[mark(row)], len(pages))}
        kept.append([row for row in rows if id(row) not in furniture])
    return kept


def _is_furniture(row: _Row, words: str, times: int, pages: int) -> bool:
    if not words:
        return len(row.text) < 16
    # The header of a table that goes on, or the end of a stat line, may come twice by chance.
    return times >= (2 if pages < 6 else 3) and not re.search(r"[+;]|\b\d?d\d", row.text)


def _lines(rows: Sequence[_Row], leading: float, headings: list[int]) -> Iterator[str]:
    rows = _mended(rows, headings)
    for above, row in zip([None, *rows], rows, strict=False):
        if above and above.y > row.y:
            is_indented = 0.7 * row.size < row.x - above.x < _INDENT and above.text[-1] in ".!?”"
            if above.y - row.y > 1.3 * leading or is_indented:
                yield ""
        if round(row.size) in headings and 2 < len(row.text) < 90:
            yield f"{'#' * min(headings.index(round(row.size)) + 1, 6)} {row.text}"
        else:
            yield _with_italics(row)


def _mended(rows: Sequence[_Row], headings: list[int]) -> list[_Row]:
    """A heading that wraps is one row, and so is a line that is drawn twice: for a shadow, or over a column's end."""
    kept: list[_Row] = []
    for above, row in zip([None, *rows], rows, strict=False):
        if above and above.text == row.text and len(row.text) > 20 and above.y - row.y < row.size / 2:
            continue
        if above and round(row.size) in headings and _goes_on(above, row):
            kept[-1] = row._replace(text=f"{kept[-1].text} {row.text}", pieces=kept[-1].pieces + row.pieces)
        else:
            kept.append(row)
    return kept


def _goes_on(above: _Row, row: _Row) -> bool:
    is_next = round(above.size) == round(row.size) and 0 < above.y - row.y < 1.35 * row.size
    return is_next and not re.match(r"(?:\S+ )?[A-Z]?-?\d", row.text)


def _with_italics(row: _Row) -> str:
    """Only those that reach an end of the line are marked, since they may be text to read aloud."""
    runs = [
        (italic, "".join(one.text for one in run))
        for italic, run in groupby(row.pieces, lambda one: one.italic)
    ]
    if len(runs) > 2 or re.search(r"[*_]", row.text):
        return row.text
    if len(runs) == 2 and not (runs[0][1].endswith(" ") or runs[1][1].startswith(" ")):
        return row.text
    return " ".join(
        f"*{' '.join(text.split())}*" if italic else " ".join(text.split()) for italic, text in runs
    )
