"""Whole numbers as a Judge types or pastes them."""

import re
from collections.abc import Iterable

from judgescreen.errors import Refusal


def plain(text: str) -> str:
    return text.strip().replace("−", "-").replace("–", "-")


def whole_number(text: str) -> int | None:
    word = plain(text).replace(" ", "")
    return int(word) if re.fullmatch(r"[-+]?\d{1,18}", word) else None


def read_number(name: str, text: str, low: int = 0, high: int = 99) -> int:
    word = plain(text)
    if not re.fullmatch(r"[-+]?[0-9]{1,9}", word) or not low <= int(word) <= high:
        raise Refusal(f"{name} must be a whole number from {low} to {high}, not “{text.strip()[:20]}”.")
    return int(word)


Figure = tuple[str, int, int, int]
"""A name, a value, and the least and most that it may be."""


def check_figures(figures: Iterable[Figure]) -> None:
    for name, value, low, high in figures:
        if not low <= value <= high:
            raise Refusal(f"{name} must be from {low} to {high}, not {value}.")
