"""Where new campaigns are put, and what files may be called."""

import re
from pathlib import Path

from judgescreen.resources import home
from judgescreen.storage.atomic import unused_path
from judgescreen.system import names_a_device


def campaigns_folder() -> Path:
    return home() / "campaigns"


def legal_stem(name: str, kind: str) -> str:
    """The name as a file's, less its suffix, on any system: a stick goes from one to another."""
    stem = re.sub(r'[<>:"/\\|?*\x00-\x1f\ud800-\udfff]', " ", name)[:50].strip(" .") or kind
    if names_a_device(stem):
        device, _, rest = stem.partition(".")
        return f"{device.strip()} {rest.strip(' .') or kind.lower()}"
    return stem


def path_for(name: str) -> Path:
    """A free path for a campaign of that name."""
    return unused_path(campaigns_folder() / f"{legal_stem(name, 'Campaign')}.json")


def demo_path(game: str) -> Path:
    return campaigns_folder() / f"Demo ({game}).json"
