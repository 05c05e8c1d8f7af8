"""Creatures and characters as the rows of a spreadsheet."""

import re
from collections.abc import Sequence

from judgescreen.exchange.findings import Findings
from judgescreen.exchange.ranges import DATE_ADVICE, is_date
from judgescreen.exchange.records import GridLine, check_count
from judgescreen.exchange.text import excerpt
from judgescreen.games.shatterlands.exchange.filling import Given, add_record
from judgescreen.games.shatterlands.exchange.labels import key_of
from judgescreen.games.shatterlands.exchange.stat_block import StatBlock

_STATISTICS = {"ac", "hp", "hd", "init", "level", "strength", "atk"}


def _keys(header: Sequence[str], body: Sequence[GridLine] = ()) -> list[str]:
    """Over enough statistics, the first column that has words in it and is no known field holds the names."""
    keys = [key_of(cell) for cell in header]
    is_plain = all(len(cell) < 24 and not re.search(r"\d", cell) for cell in header)
    if "name" not in keys and is_plain and len({"ac", "hp", "hd", "init"} & set(keys)) > 1:
        for at, key in enumerate(keys):
            if not key and (
                not body or any("".join(cells[at : at + 1])[:1].isalpha() for _, cells in body[:20])
            ):
                keys[at] = "name"
                break
    return keys


def is_header(cells: Sequence[str]) -> bool:
    """Cells with figures in them, such as `AC 12`, are no titles."""
    keys = {
        key
        for key, cell in zip(_keys(cells), cells, strict=True)
        if not re.search(r"[\s:][+-]?\d\d|[+:]", cell.rstrip(":"))
    }
    return bool(keys & {"name", "occupation"} and keys & _STATISTICS)


def read_records(findings: Findings[StatBlock], header: list[str], body: Sequence[GridLine]) -> None:
    check_count(len(findings) + len(body))
    keys = _keys(header, body)
    if body and "name" in keys[1:] and not key_of(title := header[keys.index("name")]):
        findings.doubt(body[0][0], f"No column is called Name, so the names are taken from {excerpt(title)}.")
    for line, cells in body:
        given = [Given(*column, line) for column in zip(keys, header, cells, strict=False) if column[2]]
        named = {one.key: one.text for one in given}
        if not named.keys() - {"name", "notes", ""} or not named.keys() & {"name", "occupation"}:
            why = "no statistics" if "name" in named else "no name"
            findings.doubt(line, f"This row has {why}, so it was not read: {excerpt(' '.join(cells))}.")
            continue
        if not named.keys() & {"atk", "hd"} and re.fullmatch(
            r"(?i)(?:grand )?totals?:?", named.get("name", "")
        ):
            findings.doubt(line, "This row looks like a total, so it was not read.")
            continue
        record = StatBlock(line=line, source="; ".join(f"{one.title} {one.text}" for one in given))
        add_record(findings, record, [_as_typed(findings, one, named.get("count") == "3") for one in given])
        if extra := ", ".join(filter(None, cells[len(header) :])):
            record.note(extra)
            findings.doubt(
                line, f"This row has more cells than the header; {excerpt(extra)} is kept in the notes."
            )


def _as_typed(findings: Findings[StatBlock], one: Given, of_three: bool) -> Given:
    """Undo a spreadsheet's formats: `(2)` and `2-` are −2, and `1.2E+01` is 12. A date goes to the notes."""
    key, cell = one.key, one.text
    if key in ("hd", "hp", "ac", "count", "crit") and is_date(cell) and not (key == "hp" and of_three):
        findings.doubt(one.line, f"{one.title} is {excerpt(cell)}. {DATE_ADVICE}")
        return one._replace(key="")
    is_signed = key in ("init", "fort", "ref", "will", "bonus")
    if is_signed and (negative := re.fullmatch(r"\((\d{1,3})\)|(\d{1,3})-", cell)):
        return one._replace(text=f"-{negative[1] or negative[2]}")
    if (is_signed or key in ("ac", "hp")) and re.fullmatch(r"[+-]?\d(?:\.\d{1,15})?[eE][+-]?\d\d?", cell):
        return one._replace(text=f"{float(cell):g}")
    return one
