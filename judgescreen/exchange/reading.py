"""The one entry point. A file that cannot be read at all is refused; doubts are listed as problems."""

import json
import re
from pathlib import Path

from judgescreen.errors import Refusal
from judgescreen.exchange import foundry, grids, markdown, text_tables, workbooks
from judgescreen.exchange.records import (
    MAX_BYTES,
    MAX_LINES,
    Findings,
    R,
    RecordReader,
    check_count,
    check_size,
)
from judgescreen.exchange.text import decode, excerpt, tidy

_JSON = re.compile(r"\s*+(?:\[\s*+)?\{\s*+[\"“}]")


def read_file(reader: RecordReader[R], path: Path | str) -> Findings[R]:
    path = Path(path)
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror or error}.") from None
    return read_bytes(reader, data)


def read_bytes(reader: RecordReader[R], data: bytes) -> Findings[R]:
    check_size(len(data))
    if data.startswith(b"PK\x03\x04"):
        findings = Findings(reader)
        workbooks.read(findings, data)
        return findings
    if data.startswith(b"%PDF-"):
        raise Refusal("A PDF cannot be read directly. Copy the text from it and paste that.")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refusal("This is an old or password-protected Office file. Save it as xlsx, ods or CSV.")
    return read_text(reader, decode(data))


def read_text(reader: RecordReader[R], text: str) -> Findings[R]:
    """What a text holds. The result is false when nothing was understood."""

    check_size(len(text))
    text, findings = tidy(text), Findings(reader)
    if text.count("\n") > MAX_LINES:
        raise Refusal(f"An import may have {MAX_LINES:,} lines at most. Split the file.")
    text = re.sub(r"(?m)^```\w{0,20} *+$", "", text)
    uncommented = re.sub(r"(?m)^ *+(?://|#).*", "", text)
    if _JSON.match(uncommented):
        _read_json(findings, uncommented)
    elif not reader.read_export(findings, text) and not grids.read_delimited(findings, text):
        _read_notes(findings, text)
    findings.problems.sort(key=lambda problem: problem.line)
    return findings


def _read_notes(findings: Findings, text: str) -> None:
    """Pipe tables first; what is left is stat lines, or else plain tables."""

    if front := re.match(r"---\n(?:[\w -]{1,40}:.*\n| *+- .*\n){1,50}---\n", text):
        text = "\n" * front[0].count("\n") + text[front.end() :]
    rest = markdown.read(findings, text)
    if findings.reader.read_prose(findings, rest):
        return
    previous = -1
    for line, words in sorted(text_tables.read(findings, rest)):
        if line > previous + 1 and not (findings and words.startswith("#")):
            findings.doubt(line, f"Not a stat line, a character or a table: {excerpt(words)}.")
        previous = line


def _read_json(findings: Findings, text: str) -> None:

    for line, value in _json_values(text):
        wrapped = [value[key] for key in ("characters", "tables") if isinstance(value, dict) and key in value]
        inside = wrapped[0] if wrapped else value
        entries = inside if isinstance(inside, list) else [inside]
        check_count(len(findings) + len(entries))
        for number, entry in enumerate(entries, start=1):
            if isinstance(entry, dict) and "results" in entry:
                foundry.read_entry(findings, entry, line)
            elif not (isinstance(entry, dict) and findings.reader.read_json_entry(findings, entry, line)):
                findings.doubt(
                    line, f"Entry {number} of this JSON is neither a character nor a Foundry roll table."
                )


def _json_values(text: str) -> list[tuple[int, object]]:
    """One value, or several in a row as in a Foundry pack, each with its first line."""
    decoder, values = json.JSONDecoder(strict=False), list[tuple[int, object]]()
    line, counted, end = 1, 0, 0
    while match := re.compile(r"\S").search(text, end):
        line, counted = line + text.count("\n", counted, match.start()), match.start()
        try:
            value, end = decoder.raw_decode(text, match.start())
        except json.JSONDecodeError as error:
            raise Refusal(
                f"This JSON is broken at line {error.lineno}, column {error.colno}: {error.msg}."
            ) from None
        except (RecursionError, ValueError):
            raise Refusal("This JSON is nested too deeply, or holds a number that is too long.") from None
        values.append((line, value))
        check_count(len(values))
    return values
