"""The format version, and the steps that bring an older file up to it."""

from collections.abc import Callable, Sequence
from typing import Any

FORMAT = 2

Tables = dict[str, Any]
MIGRATIONS: dict[int, Sequence[Callable[[Tables], None]]] = {1: ()}
"""By the version that they upgrade from: steps that change the decoded JSON in place, to the next version."""


def migrate(tables: Tables, version: int) -> None:
    for older in range(version, FORMAT):
        for step in MIGRATIONS[older]:
            step(tables)
