"""Writing CSV, tables that import again, and the log as Markdown."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from judgescreen.core.model.clock import time_of_day
from judgescreen.core.model.library import LogLine
from judgescreen.core.model.tables import Table
from judgescreen.core.prep.effect_notation import braces


def csv_text(rows: Iterable[Sequence[str]]) -> str:
    """A cell that a spreadsheet would take for a formula gets a leading apostrophe, which import drops."""
    out = io.StringIO()
    risky = re.compile(r"(?![+-]\d+\Z)\s*[=+\-@']")
    csv.writer(out).writerows(
        [f"'{cell.lstrip()}" if risky.match(cell) else cell for cell in row] for row in rows
    )
    return out.getvalue()


def _table_rows(table: Table, dash: str) -> list[Sequence[str]]:
    if table.columns:
        return [table.columns, *(row.cells for row in table.rows)]
    return [
        (table.dice or "Roll", "Result"),
        *((row.span.replace("–", dash), row.text + braces(row)) for row in table.rows),
    ]


def table_csv(table: Table) -> str:
    """Ranges are written `1 to 2`, which no spreadsheet takes for a date."""
    return csv_text(
        [[table.name], *([line] for line in table.text.splitlines()), *_table_rows(table, " to ")]
    )


def _escaped(text: str) -> str:
    text = re.sub(r"[\\`*_\[\]<>&|~^#]|^[-+=]", r"\\\g<0>", text.strip())
    return text.replace("\n", "<br>")


def tables_markdown(tables: Iterable[Table]) -> str:
    parts = []
    for table in tables:
        parts.append(f"## {_escaped(table.name)}")
        parts += [_escaped(line) for line in table.text.splitlines() if line.strip()]
        if table.rows:
            header, *rows = [[_escaped(cell) for cell in row] for row in _table_rows(table, "–")]
            parts.append(
                "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])
            )
    return "\n\n".join(parts) + "\n"


def log_markdown(title: str, log: Iterable[LogLine], secrets: bool = True) -> str:
    """Without `secrets`, secret rolls are left out; hidden foes and real names are still in it."""
    lines = [f"# {_escaped(title)}", ""]
    for line in log:
        text = _escaped(line.text)
        if line.kind == "heading":
            lines += [""] * bool(lines[-1]) + [f"## {text} ({time_of_day(line.clock)})", ""]
        elif line.kind == "turn":
            lines.append(f"- **{text}**")
        elif line.kind != "secret" or secrets:
            lines.append(f"- {text}" + " *(secret)*" * (line.kind == "secret"))
    return "\n".join(lines).rstrip() + "\n"


def sections_markdown(title: str, sections: Iterable[tuple[str, Sequence[str]]]) -> str:
    parts = [f"# {_escaped(title)}"]
    for heading, lines in sections:
        parts += [f"## {_escaped(heading)}", "\n".join(f"- {_escaped(line)}" for line in lines)]
    return "\n\n".join(parts) + "\n"
