"""Foundry VTT RollTables, of any version: the fields decide, not the version number."""

import re
from collections.abc import Mapping

from judgescreen.exchange.findings import Findings
from judgescreen.exchange.markup import FOUNDRY_LINK, words_of_html
from judgescreen.exchange.ranges import Span
from judgescreen.exchange.tables import TableDraft, dice_in
from judgescreen.exchange.text import ascii_dice, excerpt, tidy

_LINK_KEYS = ("documentUuid", "documentId", "resultId")


def _span(value: object) -> Span | None:
    ends = [str(end).removesuffix(".0") for end in value] if isinstance(value, list) else []
    if len(ends) == 2 and all(re.fullmatch(r"-?\d{1,9}", end) for end in ends):
        return int(ends[0]), int(ends[1])
    return None


def read_table(findings: Findings, entry: Mapping[str, object], line: int) -> None:
    formula, name = words_of_html(entry.get("formula")), entry.get("name")
    draft = TableDraft(findings, tidy(name) if isinstance(name, str) else "", line, ascii_dice(formula) or "")
    if formula and not draft.dice:
        draft.dice = dice_in(formula)
        draft.notes.append(f"Formula: {formula}")
        findings.doubt(
            line, f"The formula {excerpt(formula)} is not plain dice; it is kept in the table’s notes."
        )
    if description := words_of_html(entry.get("description")):
        draft.notes.append(description)
    results, linked = entry.get("results"), []
    for number, result in enumerate(results if isinstance(results, list) else [], start=1):
        fields = result if isinstance(result, dict) else {"text": result}
        parts = [words_of_html(fields.get(key)) for key in ("name", "text", "description")]
        text = ": ".join(dict.fromkeys(filter(None, parts)))
        if FOUNDRY_LINK.search(str(fields)) or any(fields.get(key) for key in _LINK_KEYS):
            linked.append(str(number))
        if span := _span(fields.get("range")):
            draft.add(span, text, line)
        else:
            draft.set_aside(text, line, f"Result {number} has no range of two whole numbers.")
    if linked:
        which = ", ".join(linked[:10]) + "…" * (len(linked) > 10)
        findings.doubt(
            line,
            f"{excerpt(draft.name)} links to other Foundry documents, in result {which}. "
            "What they hold is not in this file, so only the links’ words are kept.",
        )
    if not draft.rows:
        findings.doubt(line, f"The table {excerpt(draft.name)} has no results.")
    draft.finish()
