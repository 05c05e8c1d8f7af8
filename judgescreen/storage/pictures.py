"""A campaign's pictures, which are kept in a folder beside its file, and again with its backups."""

import logging
import os
import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from judgescreen.core.model.library import Campaign
from judgescreen.core.model.words import named
from judgescreen.errors import Refusal
from judgescreen.resources import shipped
from judgescreen.storage.atomic import unused_path, write_atomically
from judgescreen.storage.backups import backup_folder
from judgescreen.storage.places import legal_stem

_SHIPPED = "shipped:"
"""Saved demos name these pictures, so none of them may ever be removed."""


def pictures_folder(campaign_path: Path) -> Path:
    return campaign_path.with_name(f"{campaign_path.stem} pictures")


@lru_cache(maxsize=512)
def picture_path(campaign_path: Path, name: str) -> Path:
    """A picture's path, which is among the campaign's pictures or the demos' whatever a campaign file says."""
    folder = shipped("assets", "pictures") if name.startswith(_SHIPPED) else pictures_folder(campaign_path)
    return folder / Path(name.removeprefix(_SHIPPED).replace("\\", "/")).name


def keep_picture(campaign_path: Path, source: Path, suffix: str) -> str:
    """Copy it in, and return its name there. Nothing is overwritten, so undo always finds its picture."""
    try:
        data = source.read_bytes()
        stem = legal_stem(re.sub(r"[^\w -]", "", source.stem), "picture")
        target = pictures_folder(campaign_path) / f"{stem}{suffix}"
        if not (target.is_file() and target.read_bytes() == data):
            target.parent.mkdir(exist_ok=True)
            write_atomically(target := unused_path(target), data)
    except OSError as error:
        raise Refusal(f"Cannot copy {source}: {error.strerror or error}.") from None
    return target.name


def pictures_in(campaign: Campaign) -> list[str]:
    """The names of the pictures that it uses. A new place for a picture is added here, and needs nothing else."""
    scene = campaign.scene
    names = [name for room in campaign.library.encounters for name in room.pictures]
    names += [name for adventure in campaign.library.adventures for name in adventure.pictures]
    names += [scene.showing.picture, *(fight.picture for fight in (scene.fight, *scene.paused))]
    groups = [group for room in campaign.library.encounters for group in room.groups]
    people = [*scene.people.values(), *(one.who for one in campaign.library.survivors)]
    creatures = [*campaign.library.bestiary, *(group.creature for group in groups)]
    names += [who.face.portrait for who in people] + [one.face.portrait for one in creatures]
    return [name for name in dict.fromkeys(names) if name and not name.startswith(_SHIPPED)]


def _backed_up(campaign_path: Path) -> Path:
    return backup_folder(campaign_path) / "pictures"


def back_up_pictures(campaign_path: Path) -> None:
    """Copy the folder's new files, once for all the backups. What a changed file replaces goes to `earlier`."""
    folder = _backed_up(campaign_path)
    try:
        for source in _files(pictures_folder(campaign_path)):
            copy, status = folder / source.name, source.stat()
            if copy.exists():
                if copy.stat().st_size == status.st_size and copy.stat().st_mtime >= status.st_mtime:
                    continue
                if copy.read_bytes() != source.read_bytes():
                    (folder / "earlier").mkdir(exist_ok=True)
                    copy.replace(unused_path(folder / "earlier" / copy.name))
            _copy(source, copy)
    except OSError:
        logging.exception("The pictures could not be backed up")


def copy_pictures(campaign: Campaign, original: Path, copy: Path) -> str:
    """Give a copy of the campaign the original's pictures. Returns what the Judge must be told, if anything."""
    for source in _files(pictures_folder(original)):
        with suppress(OSError):
            _copy(source, picture_path(copy, source.name))
    return find_pictures(campaign, copy, backups_of=original)


def find_pictures(campaign: Campaign, path: Path, backups_of: Path | None = None) -> str:
    """Put back any lost picture that the backups have. Returns what the Judge must be told, if anything."""
    restored, lost = [], []
    for target in (picture_path(path, name) for name in pictures_in(campaign)):
        if not os.path.lexists(target):
            try:
                _copy(_backed_up(backups_of or path) / target.name, target)
                restored.append(target.name)
            except (OSError, ValueError):
                lost.append(target.name)
    folder = pictures_folder(path).name
    notices = (
        restored and f"Lost pictures have been put back from the backups: {named(restored)}.",
        lost and f"Pictures are missing from the folder “{folder}” beside the campaign: {named(lost)}.",
    )
    return " ".join(notice for notice in notices if notice)


def _files(folder: Path) -> list[Path]:
    try:
        return [path for path in folder.iterdir() if path.is_file() and not path.name.startswith(".")]
    except OSError:
        return []


def _copy(source: Path, target: Path) -> None:
    contents = source.read_bytes()
    target.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(target, contents)
