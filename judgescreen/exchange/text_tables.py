"""Roll tables as plain text from a PDF, and plain lists."""

import re

from judgescreen.exchange.ranges import RANGE, Span, TableDraft, dice_in, span_of
from judgescreen.exchange.records import Findings
from judgescreen.exchange.text import excerpt, plain, squeeze

_BULLET = re.compile(r"[-*+•◦▪] (?:\[[ x]\] )?(?=\S)")
_HEADER = re.compile(
    r"(?:(?:roll )?\(?\d?d[\d%]{1,4}(?:\+\d)?\)?|roll|die|total)(?: roll)?(?: [^\d.]{1,30})?$", re.I
)


def read(findings: Findings, text: str, first_line: int = 1) -> list[tuple[int, str]]:
    """Add the tables of a text, and return the lines that were no part of one."""
    reader = _Reader(findings, _bulleted([squeeze(line) for line in text.split("\n")]), first_line)
    for index, line in enumerate(reader.lines):
        if line:
            reader.take(index, line)
    reader.close()
    return reader.unused + reader.loose


def _bulleted(lines: list[str]) -> list[str]:
    """A title over nothing but short lines is a list that lost its bullets. Sentences are prose."""
    title, *items = [line for line in lines if line] or [""]
    titled = title.startswith("#") or title.endswith(":") or dice_in(title[:100])
    if (
        titled
        and len(items) > 2
        and all(len(i) < 60 and i[0].isalpha() and i[-1] not in ".!?:" for i in items)
    ):
        return [f"- {line}" if line and line != title else line for line in lines]
    return lines


class _Reader:
    def __init__(self, findings: Findings, lines: list[str], first_line: int) -> None:
        self.findings, self.lines, self.first_line = findings, lines, first_line
        self.loose: list[tuple[int, str]] = []
        """Lines since the last row: the next table's title, perhaps."""
        self.unused: list[tuple[int, str]] = []
        self.heading: list[tuple[int, str]] = []
        self.rows: list[tuple[int, Span, list[str]]] = []
        self.listed = False

    def take(self, index: int, line: str) -> None:
        bullet = _BULLET.match(line)
        match = RANGE.match(plain(line))
        if bullet or (match and self.listed and self.rows and self.rows[-1][2] and line.startswith("1. ")):
            if self.rows and (self.loose or (bullet and not self.listed)):
                self.close()
            number = len(self.rows) + 1
            self._row(index, (number, number), line[bullet.end() if bullet else 3 :], listed=True)
        elif match and self._is_row(index, span_of(match)):
            if self.rows and self._restarts(span_of(match)) and (self.loose or not self._all_ones(line)):
                self._reclaim_title()
                self.close()
            span = (2, 2) if self._all_ones(line) else span_of(match)
            self._row(
                index, span, re.sub(r"^[-–—:|] ", "", line[match.end() :].strip()), self._all_ones(line)
            )
        elif (
            self.rows
            and not self.loose
            and (self.lines[index - 1] or not any(self.rows[-1][2]))
            and line[0] != "#"
        ):
            self.rows[-1][2].append(line)
        elif not re.fullmatch(r"\^[\w-]+|[-=_*]{3,}|```\w*", line):
            self.loose.append((index + self.first_line, line))

    def _all_ones(self, line: str) -> bool:
        """Markdown lets every item of a list be numbered 1."""
        return line.startswith("1. ") and len(self.rows) == 1 and self.rows[0][1] == (1, 1)

    def _restarts(self, span: Span) -> bool:
        first, last = self.rows[0][1], self.rows[-1][1]
        return (
            span[0] is None or last[1] is None or span[0] <= min(1 if first[0] is None else first[0], last[1])
        )

    def _is_row(self, index: int, span: Span) -> bool:
        """A wrapped line may start with a number too: "10 feet away"."""
        if not self.rows or self.loose or not self.lines[index - 1]:
            return True
        reached = self.rows[-1][1][1]
        if reached is not None and span[0] == reached + 1:
            return not self._next_starts_at(index, reached + 1)
        if reached is not None and self._next_starts_at(index, reached + 1):
            return False
        words = RANGE.sub("", plain(self.lines[index]), count=1).strip()
        return not words[:1].islower() or "".join(self.rows[-1][2][:1])[:1].islower()

    def _next_starts_at(self, index: int, low: int) -> bool:
        """Whether this line reads as the middle of a sentence, and the row that is due comes soon after."""
        if not RANGE.sub("", plain(self.lines[index]), count=1).strip()[:1].islower():
            return False
        following = (RANGE.match(plain(line)) for line in self.lines[index + 1 : index + 6])
        return any(match and span_of(match)[0] == low for match in following)

    def _reclaim_title(self) -> None:
        """With no blank line between two tables, the second's title looks like the end of a row."""
        line, _, words = self.rows[-1]
        while not self.loose or (len(self.loose) == 1 and _HEADER.match(self.loose[0][1])):
            if (
                len(words) < 2
                or words[-1][-1] in ".!?"
                or not (words[-1][0].isupper() or _HEADER.match(words[-1]))
            ):
                return
            self.loose.insert(0, (line + len(words) - 1, words.pop()))

    def _row(self, index: int, span: Span, text: str, listed: bool) -> None:
        if not self.rows:
            self.heading, self.listed = self.loose, listed
        else:
            self.unused += self.loose
            self.listed |= listed
        self.loose = []
        self.rows.append((index + self.first_line, span, [text]))

    def close(self) -> None:
        rows, heading, self.rows, self.heading = self.rows, self.heading, [], []
        if len(rows) < 2 or not any(any(words) for _, _, words in rows):
            self.unused += heading + [(line, self.lines[line - self.first_line]) for line, _, _ in rows]
            return
        line = heading[-1][0] if heading else rows[0][0]
        header = heading.pop()[1] if heading and _HEADER.match(heading[-1][1]) else ""
        marked = [entry for entry in heading if entry[1].startswith("#")]
        title = (marked or heading or [(line, re.sub(r"^\S+ ?", "", header))])[-1]
        name = title[1].strip("#*: ")
        draft = TableDraft(self.findings, name, title[0], dice_in(header) or dice_in(name))
        for number, words in heading:
            if number != title[0]:
                draft.notes.append(words)
                self.findings.doubt(number, f"Not a row, so kept in the table’s notes: {excerpt(words)}.")
        for number, span, parts in rows:
            draft.add(span, squeeze(" ".join(parts)), number)
        draft.finish()
