"""A campaign file as a TinyDB database that is kept up to date, document by document."""

import errno
import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import asdict
from tinydb import TinyDB
from tinydb.middlewares import Middleware
from tinydb.storages import Storage

from judgescreen.core.model.library import Campaign, LogLine
from judgescreen.storage import migrations
from judgescreen.storage.atomic import MAX_BYTES, encode, write_atomically

APPLICATION = "judgescreen"
LATER_LISTS = ("survivors", "adventures", "fog", "treasure")
"""Format 1 had no such tables."""
LIBRARY_LISTS = ("bestiary", "encounters", "tables", "traps", "battles", *LATER_LISTS)
"""A TinyDB table each. The library's other fields are in the `campaign` table."""
PAGE_LINES = 500


class AtomicStorage(Storage):
    """TinyDB's own storage overwrites in place, and a kill in mid-write leaves half a file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.before_write: Callable[[bytes], None] = lambda contents: None

    def read(self) -> Any:
        return json.loads(self.path.read_bytes())

    def write(self, data: dict[str, Any]) -> None:
        encoded = msgspec.json.encode(data)
        if len(encoded) > MAX_BYTES:
            raise OSError(
                errno.EFBIG, f"it has grown past {MAX_BYTES // 10**6} MB, the most that a campaign may be"
            )
        self.before_write(encoded)
        write_atomically(self.path, encoded)


class OneWrite(Middleware):
    """Holds the tables in memory, so that all of an action's changes reach the file in one `commit`."""

    def __init__(self) -> None:
        super().__init__(AtomicStorage)
        self.tables: Any = {}

    def load(self) -> None:
        self.tables = self.storage.read()

    def read(self) -> Any:
        return self.tables

    def write(self, data: dict[str, Any]) -> None:
        self.tables = data

    def commit(self) -> None:
        self.storage.write(self.tables)


def _document(thing: Struct | dict[str, Any]) -> dict[str, Raw]:
    """Encoding holds the GIL, so a document's fields are encoded once, when it changes."""
    fields = thing if isinstance(thing, dict) else asdict(thing)
    return {name: Raw(encode(value)) for name, value in fields.items()}


class CampaignDatabase:
    """The first `save` inserts every document, since the file may be older in format or edited by hand."""

    def __init__(self, path: Path, before_write: Callable[[bytes], None] = lambda contents: None) -> None:
        self._file = OneWrite()
        self._database = TinyDB(path, storage=self._file)
        self._file.storage.before_write = before_write  # type: ignore[attr-defined]
        self._held: dict[str, Sequence[Any]] = {}
        """What each table's documents were made from, in their order."""
        self._pages: list[dict[str, Any]] = []
        self._page_ends: list[LogLine] = []

    def save(self, campaign: Campaign) -> None:
        library = asdict(campaign.library)
        lists = {name: library.pop(name) for name in LIBRARY_LISTS}
        header = {"application": APPLICATION, "format": migrations.FORMAT, "game": campaign.game, **library}
        tables = {
            "campaign": [header],
            "scene": [campaign.scene],
            **lists,
            "log": self._log_pages(campaign.log),
        }
        try:
            for name, things in tables.items():
                self._follow(name, things)
        except BaseException:
            # A table may be half changed, so the next save starts again from nothing.
            self._held.clear()
            raise
        self._file.commit()

    def _follow(self, name: str, things: Sequence[Any]) -> None:
        """Update, remove and insert what differs. Nothing saved is ever mutated, so identity tells."""
        table, old = self._database.table(name), self._held.get(name)
        if old is things:
            return
        if old is None:
            table.truncate()
        old, self._held[name] = old or (), things
        ids = [int(key) for key in self._file.tables[name]]
        kept = set(map(id, things))
        if len(things) < len(old):
            gone = [at for at, thing in enumerate(old) if id(thing) not in kept][: len(old) - len(things)]
            table.remove(doc_ids=[ids[at] for at in gone])
            left = sorted(set(range(len(old))).difference(gone))
            ids, old = [ids[at] for at in left], [old[at] for at in left]
        changed = {ids[at]: things[at] for at in range(len(old)) if things[at] is not old[at]}
        documents = map(_document, changed.values())
        table.update(lambda document: document.update(next(documents)), doc_ids=list(changed))
        table.insert_multiple(map(_document, things[len(old) :]))

    def _log_pages(self, log: Sequence[LogLine]) -> list[dict[str, Any]]:
        """The log changes only at its end, so a page with the same last line is the same page."""
        pages, ends = [], []
        for number, start in enumerate(range(0, len(log), PAGE_LINES)):
            lines = log[start : start + PAGE_LINES]
            same = number < len(self._pages) and self._page_ends[number] is lines[-1]
            pages.append(self._pages[number] if same else {"lines": list(map(_written, lines))})
            ends.append(lines[-1])
        self._pages, self._page_ends = pages, ends
        return pages


def _written(line: LogLine) -> object:
    return line if line.throw else (line.text, line.kind, line.clock)
