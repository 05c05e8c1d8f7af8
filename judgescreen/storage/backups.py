"""Backups, kept in the home folder so that they outlive a lost stick, and thinned out with age."""

import hashlib
import os
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from judgescreen.core.model.library import Campaign
from judgescreen.resources import home
from judgescreen.storage.database import CampaignDatabase
from judgescreen.storage.format import Unreadable, read_campaign

NEWEST_KEPT = 10
_STAMP = "%Y-%m-%d %H.%M.%S.%f"


class Backup(NamedTuple):
    taken: datetime
    path: Path

    @property
    def lasting(self) -> bool:
        """Whether it holds what going back to another backup replaced."""
        return os.path.lexists(self.path.with_suffix(".lasting"))


def backup_folder(campaign_path: Path) -> Path:
    digest = hashlib.sha256(os.fsencode(campaign_path.resolve())).hexdigest()[:8]
    return home() / "backups" / f"{campaign_path.resolve().stem[:60]}-{digest}"


def list_backups(campaign_path: Path) -> list[Backup]:
    """The campaign's backups, newest first."""
    found = []
    with suppress(OSError):
        for path in backup_folder(campaign_path).glob("*.json"):
            with suppress(ValueError):
                found.append(Backup(datetime.strptime(path.stem, _STAMP), path))
    return sorted(found, reverse=True)


def last_good_backup(campaign_path: Path) -> tuple[Backup, Campaign] | None:
    for backup in list_backups(campaign_path):
        with suppress(Unreadable):
            return backup, read_campaign(backup.path)
    return None


def take_backup(campaign_path: Path, campaign: Campaign) -> Path:
    """Written from a campaign in memory, so never from a damaged file."""
    folder, now = backup_folder(campaign_path), datetime.now()
    folder.mkdir(parents=True, exist_ok=True)
    earlier, path = list_backups(campaign_path), folder / f"{now.strftime(_STAMP)}.json"
    CampaignDatabase(path).save(campaign)
    if earlier and earlier[0].path != path and earlier[0].path.read_bytes() == path.read_bytes():
        _discard(path)
        path = earlier[0].path
    for backup in surplus(list_backups(campaign_path), now):
        # With the clock set back, the one just taken is not the newest.
        if backup.path != path and not backup.lasting:
            _discard(backup.path)
    return path


def _discard(backup: Path) -> None:
    """One that a virus scanner has open is thinned out another time. The new backup is good all the same."""
    with suppress(OSError):
        backup.unlink()


def mark_lasting(backup: Path) -> None:
    with suppress(OSError):
        backup.with_suffix(".lasting").touch()


def mark_unsaved(campaign_path: Path, backup: Path | None) -> None:
    """Note which backup holds play that never reached the campaign's file; or that none does."""
    with suppress(OSError):
        mark = backup.with_suffix(".unsaved") if backup else None
        if mark:
            mark.touch()
        for other in backup_folder(campaign_path).glob("*.unsaved"):
            if other != mark:
                other.unlink()


def unsaved_backup(campaign_path: Path) -> Backup | None:
    marked = (one for one in list_backups(campaign_path) if os.path.lexists(one.path.with_suffix(".unsaved")))
    return next(marked, None)


def surplus(newest_first: Iterable[Backup], now: datetime) -> list[Backup]:
    """All but the newest ten, one an hour for a day, one a day for a month, and one a month for good."""
    periods, spare = set(), []
    for position, backup in enumerate(newest_first):
        age = now - backup.taken
        stamp = "%Y%m%d%H" if age < timedelta(days=1) else "%Y%m%d" if age < timedelta(days=31) else "%Y%m"
        period = backup.taken.strftime(stamp)
        if position >= NEWEST_KEPT and period in periods:
            spare.append(backup)
        periods.add(period)
    return spare
