"""The steps to undo and redo, kept in the home folder so that they outlast a restart or a crash.

Each step is a row of an SQLite database, written once. A version is a list of those rows, under the fingerprint of
the campaign file that it belongs to. It is written before that file, and the version before is kept, so a kill at any
moment leaves one that fits. Nothing is synced to the disk: a history that a power cut has spoiled is only dropped.
"""

import hashlib
import logging
import sqlite3
import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any, Generic, NamedTuple

import msgspec
from msgspec import Struct

from judgescreen import __version__
from judgescreen.core.model.combatant import S
from judgescreen.core.model.library import Campaign, History, Library, LogLine, Step
from judgescreen.games import load_game
from judgescreen.storage import migrations
from judgescreen.storage.atomic import encode

_SET_UP = """
PRAGMA locking_mode = EXCLUSIVE;
PRAGMA synchronous = OFF;
PRAGMA journal_mode = WAL;
CREATE TABLE IF NOT EXISTS steps (id INTEGER PRIMARY KEY AUTOINCREMENT, scene BLOB, record BLOB, checksum INTEGER);
CREATE TABLE IF NOT EXISTS versions (fingerprint BLOB PRIMARY KEY, version BLOB, checksum INTEGER);
"""
Runs = list[tuple[int, int]]
"""Slices of a list's old items followed by its new ones, which together make the changed list."""


def fingerprint(contents: bytes) -> bytes:
    """Of a campaign file. Another release of the program may pack its steps differently, so that counts too."""
    digest = hashlib.sha256(contents)
    digest.update(f"{__version__} {migrations.FORMAT}".encode())
    return digest.digest()


class _Record(Struct, Generic[S]):
    """A step, less its scene. Its library is given as changes to that of its neighbour on the way to the present."""

    label: str
    lines: tuple[LogLine, ...]
    log_length: int
    notes_changed: tuple[str, ...]
    changed: dict[str, Runs | None]
    """The fields that differ, with `None` for one that is not a list."""
    new: Library[S] | None
    """Their new values, or their new items."""


class _Version(Struct):
    rows: list[int]
    cursor: int


class _Row(NamedTuple):
    id: int
    base: Library | None
    """The library that it gives changes to, if it gives any."""


class UndoHistory:
    """No fault in it ever reaches the caller, since the campaign matters and its history does not."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._database: sqlite3.Connection | None = None
        self._rows: dict[Step, _Row] = {}
        self._versions: dict[bytes, list[int]] = {}
        self._failing = False

    def load(self, campaign: Campaign, on_disk: bytes) -> Campaign:
        """The campaign with its history, if there is one for the file with that fingerprint."""
        try:
            return (
                replace(campaign, history=self._read(campaign, on_disk)) if self.path.exists() else campaign
            )
        except Exception as error:
            logging.warning("The undo history was dropped: %r", error)
            self._drop()
            return campaign

    def save(self, history: History, on_disk: bytes, coming: bytes) -> None:
        """Call it before the file with the fingerprint `coming` replaces the one `on_disk`."""
        try:
            try:
                self._write(history, on_disk, coming)
            except sqlite3.DatabaseError:  # Damage that reading did not reach. Every step is still in memory.
                self._drop()
                self._write(history, on_disk, coming)
            self._failing = False
        except Exception:
            if not self._failing:
                logging.exception("The undo history could not be saved")
            self._failing = True
            self._drop()

    def close(self) -> None:
        if self._database:
            with suppress(sqlite3.Error):
                self._database.close()
        self._database = None

    def _drop(self) -> None:
        self.close()
        self._rows, self._versions = {}, {}
        for suffix in ("", "-wal", "-journal"):
            with suppress(OSError):
                Path(f"{self.path}{suffix}").unlink()

    def _open(self) -> sqlite3.Connection:
        if self._database is None:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            # It is read on the window's thread, and from then on used only by the saver's.
            self._database = sqlite3.connect(self.path, timeout=0, check_same_thread=False)
            self._database.executescript(_SET_UP)
        return self._database

    def _read(self, campaign: Campaign, on_disk: bytes) -> History | None:
        database = self._open()
        found = database.execute("SELECT version, checksum FROM versions WHERE fingerprint = ?", (on_disk,))
        if (row := found.fetchone()) is None:
            return None
        version = msgspec.json.decode(_checked(*row)[0], type=_Version)
        stored = {key: rest for key, *rest in database.execute("SELECT * FROM steps")}
        decoder = msgspec.json.Decoder(_Record[load_game(campaign.game).sheet_type])  # type: ignore[misc]
        steps: dict[int, Step] = {}
        for index in sorted(range(len(version.rows)), key=lambda index: abs(index - version.cursor)):
            scene, encoded = _checked(*stored[version.rows[index]])
            record, neighbour = decoder.decode(encoded), _towards(index, version.cursor)
            base = campaign.library if neighbour == index else steps[neighbour].library
            library = _apply_changes(base, record)
            steps[index] = Step(
                record.label, record.lines, scene, library, record.log_length, record.notes_changed
            )
            self._rows[steps[index]] = _Row(version.rows[index], None if library is base else base)
        self._versions = {on_disk: version.rows}
        return History(tuple(steps[index] for index in range(len(steps))), version.cursor)

    def _write(self, history: History, on_disk: bytes, coming: bytes) -> None:
        with self._open() as database:
            self._rows = {
                step: self._row(database, step, history.steps[_towards(index, history.cursor)].library)
                for index, step in enumerate(history.steps)
            }
            rows = [row.id for row in self._rows.values()]
            self._versions = {on_disk: self._versions.get(on_disk, []), coming: rows}
            version = encode(_Version(rows, history.cursor))
            database.execute("REPLACE INTO versions VALUES (?, ?, ?)", (coming, version, _checksum(version)))
            database.execute("DELETE FROM versions WHERE fingerprint NOT IN (?, ?)", (on_disk, coming))
            wanted = ",".join(map(str, {row for kept in self._versions.values() for row in kept}))
            database.execute(f"DELETE FROM steps WHERE id NOT IN ({wanted})")

    def _row(self, database: sqlite3.Connection, step: Step, neighbour: Library) -> _Row:
        base = None if neighbour is step.library else neighbour
        if (row := self._rows.get(step)) and row.base is base:
            return row
        changed, new = _changes(base, step.library) if base else ({}, None)
        record = encode(_Record(step.label, step.lines, step.log_length, step.notes_changed, changed, new))
        values = (step.scene, record, _checksum(step.scene, record))
        return _Row(database.execute("INSERT INTO steps VALUES (NULL, ?, ?, ?)", values).lastrowid or 0, base)


def _towards(index: int, cursor: int) -> int:
    return index + (index < cursor) - (index > cursor)


def _checksum(*parts: bytes) -> int:
    return zlib.crc32(b"".join(parts))


def _checked(*columns: Any) -> Sequence[bytes]:
    *parts, checksum = columns
    if _checksum(*parts) != checksum:
        raise ValueError("a row is damaged")
    return parts


def _changes(base: Library, library: Library) -> tuple[dict[str, Runs | None], Library]:
    """Nothing in a library is ever mutated, so identity tells which items two of them share."""
    changed: dict[str, Runs | None] = {}
    new: dict[str, Any] = {}
    for name in library.__struct_fields__:
        old, value = getattr(base, name), getattr(library, name)
        if value is old:
            continue
        changed[name], new[name] = _runs(old, value) if isinstance(value, tuple) else (None, value)
    return changed, Library(**new)


def _runs(old: Sequence[object], items: Sequence[object]) -> tuple[Runs, tuple[object, ...]]:
    shared = set(map(id, old))
    new = tuple(item for item in items if id(item) not in shared)
    places = {id(item): place for place, item in enumerate((*old, *new))}
    runs: Runs = []
    for place in (places[id(item)] for item in items):
        start = runs.pop()[0] if runs and runs[-1][1] == place else place
        runs.append((start, place + 1))
    return runs, new


def _apply_changes(base: Library, record: _Record) -> Library:
    values = {}
    for name, runs in record.changed.items():
        values[name] = getattr(record.new, name)
        if runs is not None:
            pool = getattr(base, name) + values[name]
            values[name] = tuple(chain.from_iterable(pool[start:stop] for start, stop in runs))
    return msgspec.structs.replace(base, **values) if values else base
