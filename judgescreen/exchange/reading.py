"""The one entry point. A file that cannot be read at all is refused; doubts are listed as problems."""

from bisect import bisect_left
from itertools import accumulate
from pathlib import Path

from judgescreen.errors import Refusal
from judgescreen.exchange import (
    captions,
    grids,
    pdf_files,
    pipe_tables,
    prose,
    room_heads,
    rooms,
    structured,
    text_tables,
    workbooks,
)
from judgescreen.exchange.document import Document
from judgescreen.exchange.findings import Findings, RecordReader
from judgescreen.exchange.pdf_files import Progress
from judgescreen.exchange.records import MAX_BYTES, MAX_LINES, Problem, R, check_size
from judgescreen.exchange.text import decode, tidy


def read_file(reader: RecordReader[R], path: Path | str, progress: Progress | None = None) -> Findings[R]:
    path = Path(path)
    try:
        with path.open("rb") as file:
            if pdf_files.is_pdf(file.peek(64)):
                return _read_pdf(reader, pdf_files.read(file, progress))
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror or error}.") from None
    return read_bytes(reader, data)


def read_bytes(reader: RecordReader[R], data: bytes) -> Findings[R]:
    check_size(len(data))
    if data.startswith(b"PK\x03\x04"):
        findings = Findings(reader)
        workbooks.read(findings, data)
        return findings.finish()
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refusal("This is an old or password-protected Office file. Save it as xlsx, ods or CSV.")
    return read_text(reader, decode(data))


def _read_pdf(reader: RecordReader[R], pages: list[str]) -> Findings[R]:
    """A line's number means little to someone with the book in hand, so each problem names its page."""
    filled = {number: page for number, page in enumerate(pages, start=1) if page}
    findings = read_text(reader, "\n".join(filled.values()))
    numbers, ends = list(filled), list(accumulate(page.count("\n") + 1 for page in filled.values()))
    findings.problems = [
        Problem(one.line, f"Page {numbers[bisect_left(ends[:-1], one.line)]}: {one.message}")
        for one in findings.problems
    ]
    if empty := [str(number) for number in range(1, len(pages) + 1) if number not in filled]:
        listed = ", ".join(empty[:12]) + "…" * (len(empty) > 12)
        findings.problems.insert(
            0, Problem(1, f"No text is on page {listed}. Words in a picture or a scan are not read.")
        )
    return findings


def read_text(reader: RecordReader[R], text: str) -> Findings[R]:
    """What a text holds. The result is false when nothing was understood."""
    check_size(len(text))
    text, findings = tidy(text), Findings(reader, text=text)
    if text.count("\n") > MAX_LINES:
        raise Refusal(f"An import may have {MAX_LINES:,} lines at most. Split the file.")
    if not structured.read_json(findings, text) and not grids.read_delimited(findings, text):
        _read_document(findings, text)
    findings.finish().problems.sort(key=lambda problem: problem.line)
    return findings


def _read_document(findings: Findings, text: str) -> None:
    """The surest forms are found first, and each step takes its lines away from those that follow."""
    text, statblocks = structured.read_yaml(findings, text)
    document = Document(text)
    for line in document.lines:
        if line.number in statblocks:
            line.owner = findings.records[statblocks[line.number]]
    room_heads.mark_keyed(document, findings.reader.is_label)
    drafts = list(pipe_tables.find(findings, document))
    findings.reader.read_blocks(findings, document)
    findings.records.sort(key=lambda record: record.line)
    prose.give_titles_owners(document)
    room_heads.mark_headed(document)
    drafts += text_tables.find(findings, document)
    captions.add_tables(findings, document, sorted(drafts, key=lambda draft: draft[0]))
    rooms.gather(findings, document)
    prose.share_out(findings, document)
