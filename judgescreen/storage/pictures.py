"""A campaign's pictures, which are kept in a folder beside its file."""

import re
from pathlib import Path

from judgescreen.errors import Refusal
from judgescreen.storage.atomic import unused_path, write_atomically


def pictures_folder(campaign_path: Path) -> Path:
    return campaign_path.with_name(f"{campaign_path.stem} pictures")


def picture_path(campaign_path: Path, name: str) -> Path:
    """A picture's path, which is inside the pictures folder whatever a campaign file says."""
    return pictures_folder(campaign_path) / Path(name.replace("\\", "/")).name


def keep_picture(campaign_path: Path, source: Path, suffix: str) -> str:
    """Copy it in, and return its name there. Nothing is overwritten, so undo always finds its picture."""
    try:
        data = source.read_bytes()
        stem = re.sub(r"[^\w -]", "", source.stem).strip()[:60] or "picture"
        target = pictures_folder(campaign_path) / f"{stem}{suffix}"
        if not (target.is_file() and target.read_bytes() == data):
            target.parent.mkdir(exist_ok=True)
            write_atomically(target := unused_path(target), data)
    except OSError as error:
        raise Refusal(f"Cannot copy {source}: {error.strerror or error}.") from None
    return target.name
