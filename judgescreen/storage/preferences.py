"""What belongs to this computer and not to a campaign. Losing it costs nothing, so it never stops a start."""

import logging
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct, field

from judgescreen.resources import home
from judgescreen.storage.atomic import encode, write_atomically

RECENT_KEPT = 8


class Preferences(Struct, dict=True):
    theme: Literal["dark", "light"] = "dark"
    text_percent: int = 100
    recent: list[str] = field(default_factory=list)
    layout: str = "run"
    layouts: dict[str, bytes] = field(default_factory=dict)
    locked: bool = False
    geometry: bytes = b""
    players_screen: str = ""
    players_open: bool = False
    players_light: bool = False
    motion: bool = True
    curtain: bool = False

    def __post_init__(self) -> None:
        self.text_percent = min(max(self.text_percent, 50), 300)
        self.recent = [entry for entry in self.recent if "\0" not in entry]
        self.read_only = False
        """A screenshot's theme and layout are not the Judge's choice, and are not kept."""

    @staticmethod
    def load() -> "Preferences":
        try:
            return msgspec.json.decode((home() / "settings.json").read_bytes(), type=Preferences)
        except (OSError, ValueError, msgspec.DecodeError):
            return Preferences()

    def save(self) -> None:
        if self.read_only:
            return
        try:
            home().mkdir(parents=True, exist_ok=True)
            write_atomically(home() / "settings.json", msgspec.json.format(encode(self)))
        except OSError:
            logging.exception("The settings could not be saved")

    def remember(self, path: Path) -> None:
        """A campaign under the home folder is kept relative to it: a stick's letter may change."""
        inside = path.is_relative_to(home().resolve())
        entry = str(path.relative_to(home().resolve()) if inside else path)
        self.recent = [entry, *(other for other in self.recent if other != entry)][:RECENT_KEPT]
        self.save()

    @property
    def recent_paths(self) -> list[Path]:
        return [home() / entry for entry in self.recent]
