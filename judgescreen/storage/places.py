"""Where new campaigns are put."""

import re
from pathlib import Path

from judgescreen.resources import home
from judgescreen.storage.atomic import unused_path


def campaigns_folder() -> Path:
    return home() / "campaigns"


def path_for(name: str) -> Path:
    """A free path for a campaign of that name, legal on every system."""
    stem = re.sub(r'[<>:"/\\|?*\x00-\x1f\ud800-\udfff]', " ", name)[:50].strip(" .") or "Campaign"
    if re.fullmatch(r"(?i)con|prn|aux|nul|(com|lpt)\d", stem):
        stem += " campaign"
    return unused_path(campaigns_folder() / f"{stem}.json")


def demo_path(game: str) -> Path:
    return campaigns_folder() / f"Demo ({game}).json"
