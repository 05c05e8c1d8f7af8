"""The limits of a sheet's figures."""

from collections.abc import Iterable

from judgescreen.errors import Refusal

Figure = tuple[str, int, int, int]
"""A name, a value, and the least and most that it may be."""


def check_figures(figures: Iterable[Figure]) -> None:
    for name, value, low, high in figures:
        if not low <= value <= high:
            raise Refusal(f"{name} must be from {low} to {high}, not {value}.")
