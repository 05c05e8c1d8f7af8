"""Where the shipped folders are, and where the Judge's own files go."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent


def shipped(folder: str, *parts: str) -> Path:
    """A path under `assets`, `ui` or `docs`: inside the package once installed, beside it in a checkout."""
    inside = _PACKAGE / folder
    return (inside if inside.is_dir() else _PACKAGE.parent / folder).joinpath(*parts)


def home() -> Path:
    """The folder of settings, campaigns, backups and logs. It may not exist yet."""
    chosen = os.environ.get("JUDGESCREEN_HOME")
    if chosen:
        return Path(chosen).expanduser().absolute()
    return platformdirs.user_data_path("judgescreen", appauthor=False)
