"""Counts and lists of names, in words."""

import re
from collections.abc import Sequence


def cut_short(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1].rstrip()}…"


def plural(count: int, thing: str) -> str:
    return f"{count} {thing}{'' if count == 1 else 's'}"


def several(name: str) -> str:
    """`wire thieves`, `linemen`, `harpies`. A name that ends as a plural does is left alone."""
    endings = (
        (r"(thie|wol|dwar|\bel)f$", r"\1ves"),
        (r"(?<!hu)(?<!sha)(?<!cai)man$", "men"),
        (r"([^aeiou])y$", r"\1ies"),
        (r"(ss|x|ch|sh)$", r"\1es"),
        (r"(?<!s)(?<!folk)$", "s"),
    )
    return next((re.sub(end, plural, name) for end, plural in endings if re.search(end, name)), name)


def named(names: Sequence[str]) -> str:
    return " and ".join(names) if len(names) <= 2 else f"{names[0]} and {len(names) - 1} others"
