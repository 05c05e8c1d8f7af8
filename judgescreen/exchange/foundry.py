"""Foundry VTT RollTables, of any version: the fields decide, not the version number."""

import html
import re
from collections.abc import Mapping

from judgescreen.exchange.ranges import Span, TableDraft, dice_in
from judgescreen.exchange.records import Findings
from judgescreen.exchange.text import ascii_dice, excerpt, squeeze, tidy


def _words(markup: object) -> str:
    if not isinstance(markup, str):
        return ""
    text = re.sub(r"</?(?:p|br|div|li|h\d|tr|td)\b[^<>]{0,500}>", " ", markup, flags=re.I)
    text = re.sub(r"</?[a-zA-Z][^<>]{0,500}>", "", text)
    text = re.sub(r"@\w{1,20}\[[^\[\]]{0,200}\]\{([^{}]{0,200})\}", r"\1", text)
    text = re.sub(
        r"\[\[(?:/\w{1,12} )?([^\[\]#]{0,200})(?:#[^\[\]]{0,200})?\]\](?:\{[^{}]{0,200}\})?", r"\1", text
    )
    return squeeze(tidy(html.unescape(re.sub(r"&#\d{9,}", "", text))))


def _span(value: object) -> Span | None:
    ends = [str(end).removesuffix(".0") for end in value] if isinstance(value, list) else []
    if len(ends) == 2 and all(re.fullmatch(r"-?\d{1,9}", end) for end in ends):
        return int(ends[0]), int(ends[1])
    return None


def read_entry(findings: Findings, entry: Mapping[str, object], line: int) -> None:
    formula, name = _words(entry.get("formula")), entry.get("name")
    draft = TableDraft(findings, tidy(name) if isinstance(name, str) else "", line, ascii_dice(formula) or "")
    if formula and not draft.dice:
        draft.dice = dice_in(formula)
        draft.notes.append(f"Formula: {formula}")
        findings.doubt(
            line, f"The formula {excerpt(formula)} is not plain dice; it is kept in the table’s notes."
        )
    if description := _words(entry.get("description")):
        draft.notes.append(description)
    results = entry.get("results")
    for number, result in enumerate(results if isinstance(results, list) else [], start=1):
        fields = result if isinstance(result, dict) else {"text": result}
        parts = [_words(fields.get(key)) for key in ("name", "text", "description")]
        text = ": ".join(dict.fromkeys(filter(None, parts)))
        if span := _span(fields.get("range")):
            draft.add(span, text, line)
        else:
            draft.set_aside(text, line, f"Result {number} has no range of two whole numbers.")
    if not draft.rows:
        findings.doubt(line, f"The table {excerpt(draft.name)} has no results.")
    draft.finish()
