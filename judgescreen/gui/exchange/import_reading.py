"""Reading an import without holding up the window."""

import logging
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from threading import Thread

from msgspec.structs import replace

from judgescreen.core.engine.play import World
from judgescreen.core.prep.effect_notation import read_braces
from judgescreen.errors import Refusal
from judgescreen.exchange import adventure_file, merge
from judgescreen.exchange.findings import Findings, FoundTable
from judgescreen.exchange.records import Problem
from judgescreen.exchange.text import decode
from judgescreen.formats import record_format

_EDITABLE_BYTES = 200_000


QUICK_BYTES = 30_000
"""So little is read at once. More is read in the background."""


@dataclass(eq=False)
class Reading:
    """`items`, `problems` and `refusal` may be looked at once it is `done`."""

    world: World
    source: str | Path
    as_characters: bool = False
    items: list[merge.Item] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    refusal: str = ""
    text: str | None = None
    """What was read, if it is text and short enough to mend by hand."""
    source_text: str = ""
    """What the items' line numbers refer to."""
    is_pack: bool = False
    pictures: list[str] = field(default_factory=list)
    """Of an adventure file. They stay in it until it is imported."""
    done: bool = False
    pages: tuple[int, int] | None = None
    """Of a PDF: the one that is being read, and how many there are."""
    cancelled: bool = False

    def start(self) -> None:
        # A workbook or a PDF may unpack to far more than its size.
        packed = isinstance(self.source, Path) and self.source.suffix.lower() in (".xlsx", ".ods", ".pdf")
        if self.size <= QUICK_BYTES and not packed:
            self._read()
        else:
            Thread(target=self._read, name="import", daemon=True).start()

    def cancel(self) -> None:
        self.cancelled = True

    def _turn_page(self, page: int, pages: int) -> None:
        if self.cancelled:
            raise Refusal("Cancelled.")
        self.pages = page, pages

    @property
    def size(self) -> int:
        with suppress(OSError):
            return len(self.source) if isinstance(self.source, str) else self.source.stat().st_size
        return 0

    def _read(self) -> None:
        source = self.source
        try:
            if isinstance(source, Path) and source.exists() and not source.is_file():
                raise Refusal(f"{source.name} is a folder or a device, not a file.")
            if isinstance(source, Path) and adventure_file.is_one(source):
                self._read_pack(source)
                self.done = True
                return
            self.text = self._editable_text()
            formats = record_format(self.world.rules)
            findings = (
                formats.read_text(source)
                if isinstance(source, str)
                else formats.read_file(source, self._turn_page)
            )
            if self.pages and len(findings.text or "") <= _EDITABLE_BYTES:
                self.text = findings.text
            self._read_effects(findings)
            name = source.stem if isinstance(source, Path) else ""
            self.items, self.problems = merge.plan(self.world, formats, findings, name), findings.problems
            self.source_text = findings.text or ""
            if self.as_characters:
                merge.switch(self.world, formats, self.items, pc=True)
        except Refusal as refusal:
            self.refusal = str(refusal)
        except Exception:
            # In a thread it would otherwise pass unseen, and the preview would wait for ever.
            logging.exception("Reading an import failed")
            self.refusal = "The program failed on this text. Nothing was changed."
        self.done = True

    def _read_pack(self, path: Path) -> None:
        rules, self.is_pack = self.world.rules, True
        pack = adventure_file.read(path, rules)
        self.items = merge.plan_pack(self.world, record_format(rules), pack)
        lost = adventure_file.missing_pictures(path, pack)
        self.pictures = [name for name in pack.pictures if name not in lost]
        self.problems = [
            Problem(0, f"The picture “{name[:80]}” is not in it, and is left out.") for name in lost
        ]
        if pack.game != rules.key:
            words = (
                f"It is for another game. Its creatures get plain {rules.title} sheets, for you to fill in."
            )
            self.problems.insert(0, Problem(0, words))

    def _read_effects(self, findings: Findings) -> None:
        """Braces mean in an imported table what they mean in the table editor."""
        for index, (table, line, guess) in enumerate(findings.found_tables):
            read = [read_braces(self.world, row) for row in table.rows]
            findings.found_tables[index] = FoundTable(
                replace(table, rows=tuple(row for row, _ in read)), line, guess
            )
            findings.problems += [Problem(line, f"Row {row.span}: {why}") for row, why in read if why]

    def _editable_text(self) -> str | None:
        if self.size > _EDITABLE_BYTES:
            return None
        if isinstance(self.source, str):
            return self.source
        with suppress(OSError, Refusal):
            data = self.source.read_bytes()
            return None if data.startswith((b"PK\x03\x04", b"%PDF-")) else decode(data)
        return None
