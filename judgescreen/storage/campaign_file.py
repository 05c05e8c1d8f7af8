"""An open campaign file: its lock, and the thread that keeps it up to date."""

import errno
import logging
import shutil
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from judgescreen.core.library import Campaign
from judgescreen.errors import Refusal
from judgescreen.storage.atomic import unused_path
from judgescreen.storage.backups import backup_folder, take_backup
from judgescreen.storage.format import MAX_BYTES, CampaignWriter, read_campaign

COALESCE_SECONDS = 0.04
"""Long enough for the repaint to go first, and for a held key's changes to share a write."""
RETRY_SECONDS = 2.0
BACKUP_SECONDS = 300.0
RESCUE_BACKUP_SECONDS = 10.0
"""While the file cannot be written, backups are the only copy of the evening."""


class InUse(Refusal):
    pass


class SaveStatus(NamedTuple):
    problem: str = ""
    """Why the file is behind; empty when it is up to date."""
    notice: str = ""


class CampaignFile:
    """Call `close` to be sure that the last change is on disk."""

    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self.on_status: Callable[[SaveStatus], None] = lambda status: None
        """Called on the saving thread."""
        self.status = SaveStatus()
        self._locks = _lock(self.path)
        try:
            self._seen = self._signature()
            self.opened = read_campaign(self.path)
        except BaseException:
            self._unlock()
            raise
        self._writer = CampaignWriter()
        self._latest = self._saved = self._backed_up = self.opened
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

    def close(self) -> None:
        self._closing.set()
        self._changed.set()
        self._thread.join()
        self._unlock()

    def _keep_saving(self) -> None:
        # The first paint goes before the opening backup, unless a change comes sooner.
        self._changed.wait(1.0)
        self._back_up(self.opened)
        while not self._closing.is_set():
            self._changed.wait(None if self.up_to_date else RETRY_SECONDS)
            self._closing.wait(COALESCE_SECONDS)
            self._changed.clear()
            self._write()
            due = RESCUE_BACKUP_SECONDS if self.status.problem else BACKUP_SECONDS
            if time.monotonic() - self._backup_time > due and self._latest is not self._backed_up:
                self._back_up(self._latest)
        self._write()
        if self._latest is not self._backed_up:
            self._back_up(self._latest)

    def _write(self) -> None:
        campaign = self._latest
        if campaign is self._saved:
            return
        notice, was_failing = "", bool(self.status.problem)
        try:
            notice = self._keep_foreign_version()
            self._writer.write(self.path, campaign)
            self._seen, self._saved = self._signature(), campaign
            if self._seen and self._seen[1] > MAX_BYTES * 0.9:
                notice = f"This campaign is close to {MAX_BYTES // 10**6} MB, past which it will not open."
            self.status = SaveStatus(notice=notice)
        except OSError as error:
            self.status = SaveStatus(_cause(error), notice)
        except Exception as error:  # The thread must outlive anything, or saving would stop in silence.
            logging.exception("Saving failed")
            self.status = SaveStatus(str(error), notice)
        if self.status.problem and not was_failing:
            self._back_up(campaign)
        self.on_status(self.status)

    def _keep_foreign_version(self) -> str:
        """A sync tool may have replaced the file. The table's game wins, but the other version is kept."""
        signature = self._signature()
        if signature in (None, self._seen):
            return ""
        kept = unused_path(self.path.with_stem(f"{self.path.stem} (changed elsewhere)"))
        try:
            shutil.copyfile(self.path, kept)
        except OSError:
            kept.unlink(missing_ok=True)
            raise
        self._seen = signature
        return f"Another program changed the campaign file. Its version is kept as “{kept.name}”."

    def _back_up(self, campaign: Campaign) -> None:
        self._backup_time = time.monotonic()
        try:
            take_backup(self.path, campaign, self._writer)
            self._backed_up = campaign
        except Exception:
            logging.exception("A backup failed")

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
    beside = [path.with_name(f".{path.name}.lock")] if path.is_file() else []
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
