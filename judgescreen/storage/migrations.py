"""The format version, and the steps that bring an older file up to it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from judgescreen.storage import format_1_rules

FORMAT = 2

Tables = dict[str, Any]
MIGRATIONS: dict[int, Sequence[Callable[[Tables], None]]] = {
    1: (
        format_1_rules.keep_rulings,
        format_1_rules.type_conditions,
        format_1_rules.date_deaths,
        format_1_rules.set_reminders_aside,
        format_1_rules.make_mindless_fearless,
        format_1_rules.list_pictures,
    ),
}
"""By the version that they upgrade from: steps that change the decoded JSON in place, to the next version."""


def migrate(tables: Tables, version: int) -> None:
    for older in range(version, FORMAT):
        for step in MIGRATIONS[older]:
            # A step trips only on a damaged file, and the checks that follow say what is wrong with it.
            with suppress(LookupError, TypeError, AttributeError):
                step(tables)
