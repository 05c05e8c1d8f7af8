"""The format version, and the steps that bring an older file up to it."""

from collections.abc import Callable
from typing import Any

FORMAT = 1

Tables = dict[str, Any]
MIGRATIONS: dict[int, Callable[[Tables], None]] = {}
"""By the version that each upgrades from. One changes the decoded JSON in place, to the next version."""


def migrate(tables: Tables, version: int) -> None:
    for older in range(version, FORMAT):
        MIGRATIONS[older](tables)
