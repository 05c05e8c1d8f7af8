"""Reading a figure that the Judge types over a roster cell."""

import re

from judgescreen.errors import Refusal


def whole_number(text: str, name: str, low: int = 0, high: int = 99) -> int:
    word = text.strip().replace("−", "-")
    if not re.fullmatch(r"[-+]?[0-9]{1,4}", word) or not low <= int(word) <= high:
        raise Refusal(f"{name} is a whole number from {low} to {high}.")
    return int(word)
