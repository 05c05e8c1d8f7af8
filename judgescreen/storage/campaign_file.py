"""An open campaign file: its lock, and the thread that keeps it and its undo history up to date."""

import errno
import logging
import os
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from judgescreen.core.model.library import Campaign
from judgescreen.errors import Refusal
from judgescreen.storage.atomic import MAX_BYTES, HeldOpen, unused_path, write_atomically
from judgescreen.storage.backups import backup_folder, mark_lasting, mark_unsaved, take_backup, unsaved_backup
from judgescreen.storage.database import CampaignDatabase
from judgescreen.storage.format import read_campaign
from judgescreen.storage.pictures import back_up_pictures, find_pictures
from judgescreen.storage.undo_history import UndoHistory, fingerprint

COALESCE_SECONDS = 0.04
"""Long enough for the repaint to go first, and for a held key's changes to share a write."""
RETRY_SECONDS = 2.0
LAST_TRIES = 4
"""On closing, of a file that another program has open. Each waits about a second."""
BACKUP_SECONDS = 300.0
RESCUE_BACKUP_SECONDS = 10.0
"""While the file cannot be written, backups are the only copy of the evening."""


class InUse(Refusal):
    pass


class SaveStatus(NamedTuple):
    problem: str = ""
    """Why the file is behind; empty when it is up to date."""
    notice: str = ""
    backups_work: bool = True

    @property
    def warning(self) -> str:
        advice = (
            "Play on: it is kept in the backups, and saving is tried again every few seconds."
            if self.backups_work
            else "Backups are failing too, so put that right or save a copy elsewhere before you quit."
        )
        return f"The campaign is not being saved: {self.problem}. {advice}"


class CampaignFile:
    """Call `close` to be sure that the last change is on disk."""

    def __init__(self, path: Path) -> None:
        try:
            self.path = path.resolve()
        except (OSError, RuntimeError) as error:  # The second is for a link that leads to itself.
            raise Refusal(f"Cannot read {path}: {error}.") from None
        self.on_status: Callable[[SaveStatus], None] = lambda status: None
        """Called on the saving thread."""
        self._locks = _lock(self.path)
        try:
            self._seen = self._signature()
            campaign = read_campaign(self.path)
            self.last_written = self.path.stat().st_mtime
            """When it was last changed before this opening."""
            self._on_disk = self._coming = self._fingerprint(if_still=self._seen)
        except BaseException:
            self._unlock()
            raise
        self._history = UndoHistory(backup_folder(self.path) / "undo history.sqlite")
        self.opened = self._history.load(campaign, self._on_disk)
        notices = (self._bring_back_unsaved_play(), find_pictures(campaign, self.path))
        self.status = SaveStatus(notice=" ".join(filter(None, notices)))
        self._database = CampaignDatabase(self.path, self._save_history)
        self._writing = self.opened
        self._backup_lock = threading.Lock()
        self._latest = self._saved = self._backed_up = self.opened
        self._backups_work = True
        self._backing_up: threading.Thread | None = None
        self._backup_time = 0.0
        self._changed = threading.Event()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._keep_saving, name="saver", daemon=True)
        self._thread.start()

    def save(self, campaign: Campaign) -> None:
        self._latest = campaign
        self._changed.set()

    @property
    def up_to_date(self) -> bool:
        return self._saved is self._latest

    @property
    def at_risk(self) -> bool:
        """Closing now would lose play: neither the file nor a backup can be written."""
        return bool(self.status.problem) and not self._backups_work

    def back_up_before_restoring(self, campaign: Campaign) -> bool:
        """Take a backup now that is never thinned out, and say whether that worked."""
        if backup := self._back_up(campaign):
            mark_lasting(backup)
        return backup is not None

    def close(self) -> None:
        self._closing.set()
        self._changed.set()
        self._thread.join()
        self._history.close()
        self._unlock()

    def _keep_saving(self) -> None:
        # The first paint goes before the opening backup, unless a change comes sooner.
        self._changed.wait(1.0)
        self._start_backup(self.opened)
        while not self._closing.is_set():
            if not self._changed.is_set():
                self._changed.wait(None if self.up_to_date else RETRY_SECONDS)
                self._closing.wait(COALESCE_SECONDS)
            self._changed.clear()
            self._write()
            if not self.status.problem and self._backup_due(BACKUP_SECONDS):
                self._start_backup(self._saved)
        self._write(last=True)
        self._finish_backup()
        if self.up_to_date and self._saved is not self._backed_up:
            self._back_up(self._saved)

    def _backup_due(self, seconds: float) -> bool:
        return time.monotonic() - self._backup_time > seconds and self._latest is not self._backed_up

    def _start_backup(self, campaign: Campaign) -> None:
        """Back up on a thread of its own, so that the next save does not wait for it."""
        self._finish_backup()
        self._backup_time = time.monotonic()
        self._backing_up = threading.Thread(target=self._back_up, args=(campaign,), name="backup")
        self._backing_up.start()

    def _finish_backup(self) -> None:
        if self._backing_up:
            self._backing_up.join()

    def _write(self, last: bool = False) -> None:
        campaign = self._writing = self._latest
        if campaign is self._saved:
            return
        notice, problem, was_failing = "", "", bool(self.status.problem)
        try:
            notice = self._keep_foreign_version()
            self._commit(campaign, LAST_TRIES if last else 1)
            self._seen, self._on_disk, self._saved = self._signature(), self._coming, campaign
            if self._seen and self._seen[1] > MAX_BYTES * 0.9:
                notice = f"This campaign is close to {MAX_BYTES // 10**6} MB, past which it cannot be saved."
        except OSError as error:
            problem = _cause(error)
        except Exception as error:  # The thread must outlive anything, or saving would stop in silence.
            logging.exception("Saving failed")
            problem = str(error) or type(error).__name__
        if problem and (last or not was_failing or self._backup_due(RESCUE_BACKUP_SECONDS)):
            self._finish_backup()
            self._back_up(campaign, unsaved=True)
        elif was_failing and not problem:
            mark_unsaved(self.path, None)
        self.status = SaveStatus(problem, notice, self._backups_work)
        self.on_status(self.status)

    def _commit(self, campaign: Campaign, tries: int) -> None:
        for _ in range(tries - 1):
            with suppress(HeldOpen):
                return self._database.save(campaign)
        return self._database.save(campaign)

    def _save_history(self, contents: bytes) -> None:
        self._coming = fingerprint(contents)
        if history := self._writing.history:
            self._history.save(history, self._on_disk, self._coming)

    def _keep_foreign_version(self) -> str:
        """A sync tool may have replaced the file. The table's game wins, but the other version is kept."""
        signature = self._signature()
        if signature in (None, self._seen):
            return ""
        notice = ""
        if not self._on_disk or self._fingerprint(if_still=signature) != self._on_disk:
            kept = self._keep_beside(self.path, "changed elsewhere")
            notice = f"Another program changed the campaign file. Its version is kept as “{kept.name}”."
        self._seen = signature
        return notice

    def _fingerprint(self, if_still: tuple[int, int] | None) -> bytes:
        """That of the file; or none if it cannot be read, or no longer has that signature."""
        with suppress(OSError):
            contents = self.path.read_bytes()
            if self._signature() == if_still:
                return fingerprint(contents)
        return b""

    def _bring_back_unsaved_play(self) -> str:
        """After an evening that ended with the stick pulled, the file is older than the Judge thinks."""
        backup = unsaved_backup(self.path)
        if backup is None:
            return ""
        notice = f"The play up to {backup.taken:%d %b %Y, %H:%M} could not be saved to this file."
        try:
            kept = self._keep_beside(backup.path, "unsaved play")
        except OSError:
            return f"{notice} To carry on from there, choose that backup in Campaign, Backups."
        mark_unsaved(self.path, None)
        return f"{notice} To carry on from there, choose that backup in Campaign, Backups, or open “{kept.name}”."

    def _keep_beside(self, source: Path, why: str) -> Path:
        kept = unused_path(self.path.with_stem(f"{self.path.stem} ({why})"))
        write_atomically(kept, source.read_bytes())
        return kept

    def _back_up(self, campaign: Campaign, unsaved: bool = False) -> Path | None:
        self._backup_time = time.monotonic()
        with self._backup_lock:
            try:
                backup = take_backup(self.path, campaign)
            except Exception:
                self._backups_work = False
                logging.exception("A backup failed")
                return None
            self._backed_up, self._backups_work = campaign, True
            if unsaved:
                mark_unsaved(self.path, backup)
            else:  # While the file cannot be written, the saver waits for this, and the pictures may be gone too.
                back_up_pictures(self.path)
            return backup

    def _signature(self) -> tuple[int, int] | None:
        try:
            status = self.path.stat()
        except OSError:
            return None
        return status.st_mtime_ns, status.st_size

    def _unlock(self) -> None:
        for lock in self._locks:
            with suppress(OSError):
                lock.release()


def _lock(path: Path) -> list[FileLock]:
    """The system's locks, which die with their process, so a lock file left by a crash means nothing.

    One is beside the file, for an instance with another home; one is at home, for a read-only folder.
    """
    held: list[FileLock] = []
    beside = [path.with_name(f".{path.name}.lock")] if os.path.isfile(path) else []  # noqa: PTH113  # It never raises.
    for place in (*beside, Path(f"{backup_folder(path)}.lock")):
        lock = FileLock(place, timeout=0, thread_local=False)
        try:
            lock.acquire()
            held.append(lock)
        except Timeout:
            for other in held:
                other.release()
            raise InUse(f"{path.name} is open in another Judge's Screen. Close it there first.") from None
        except (OSError, NotImplementedError):
            continue
    return held


def _cause(error: OSError) -> str:
    causes = {
        errno.ENOSPC: "the disk is full",
        errno.ENOENT: "its folder is gone",
        errno.EROFS: "the disk is read-only",
        errno.EACCES: "the file or its folder is read-only",
    }
    return causes.get(error.errno or 0, error.strerror or str(error))
