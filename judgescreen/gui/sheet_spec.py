"""How a game describes its sheet editor: boxes that read and write text, in sections and lists."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from judgescreen.dice import parse
from judgescreen.errors import Refusal


@dataclass(frozen=True)
class Box:
    """One field. `write` raises a `Refusal` for text that it cannot use. Flags are keys with spaces between."""

    label: str
    read: Callable[[Any], str]
    write: Callable[[Any, str], None]
    kind: Literal["text", "menu", "flags", "long"] = "text"
    width: int = 64
    options: Mapping[str, str] = field(default_factory=dict)
    hint: Callable[[Any], str] = lambda owner: ""
    """Shown while it is empty: the value that then applies."""
    tip: str = ""
    shown: Callable[[Any], bool] = lambda owner: True


@dataclass(frozen=True)
class Section:
    title: str
    boxes: Sequence[Box]
    folded: bool = False
    note: Callable[[Any], str] = lambda sheet: ""
    """Beside the title: what the boxes come to."""


@dataclass(frozen=True)
class Listing:
    """A list on the sheet, such as its weapons. The boxes are given one item."""

    title: str
    attribute: str
    boxes: Sequence[Box]
    presets: Callable[[], Mapping[str, Callable[[], Any]]]
    """What "Add" offers, by name. The first is a blank one."""
    folded: bool = False
    note: Callable[[Any], str] = lambda sheet: ""
    removed: Callable[[Any, int], None] = lambda sheet, index: None
    """Told of a removal, to mend anything that points into the list."""


SheetSpec = Sequence[Section | Listing]


def read_number(label: str, text: str, low: int, high: int) -> int:
    text = text.strip().replace("−", "-").replace("–", "-")
    if not re.fullmatch(r"[+-]?[0-9]{1,9}", text) or not low <= int(text) <= high:
        raise Refusal(f"{label} must be a whole number from {low} to {high}, not “{text}”.")
    return int(text)


def number(label: str, name: str, low: int = 0, high: int = 999, empty: int | None = 0, **more: Any) -> Box:
    """`empty` is what a cleared box stands for."""

    def read(owner: Any) -> str:
        value = getattr(owner, name)
        return "" if value is None else f"{value:+d}" if low < 0 else str(value)

    def write(owner: Any, typed: str) -> None:
        setattr(owner, name, read_number(label, typed, low, high) if typed.strip() else empty)

    return Box(label, read, write, **more)


def text(label: str, name: str, width: int = 140, **more: Any) -> Box:
    return Box(
        label,
        lambda owner: getattr(owner, name),
        lambda owner, typed: setattr(owner, name, typed.strip()),
        width=width,
        **more,
    )


def dice(label: str, name: str, width: int = 76, **more: Any) -> Box:
    def write(owner: Any, typed: str) -> None:
        setattr(owner, name, str(parse(typed)) if typed.strip() else "")

    return Box(label, lambda owner: getattr(owner, name), write, width=width, **more)


def words(label: str, name: str, width: int = 220, separator: str = ",", **more: Any) -> Box:
    """A list of strings, typed on one line."""

    def write(owner: Any, typed: str) -> None:
        setattr(owner, name, [part.strip() for part in typed.split(separator) if part.strip()])

    return Box(label, lambda owner: f"{separator} ".join(getattr(owner, name)), write, width=width, **more)


def menu(label: str, name: str, options: Mapping[Any, str], width: int = 110, **more: Any) -> Box:
    values = {str(value): value for value in options}
    return Box(
        label,
        lambda owner: str(getattr(owner, name)),
        lambda owner, key: setattr(owner, name, values[key]),
        "menu",
        width,
        {str(value): words for value, words in options.items()},
        **more,
    )


def flags(label: str, options: Mapping[str, str], **more: Any) -> Box:
    """A chip for each of some true-or-false attributes."""

    def write(owner: Any, keys: str) -> None:
        for name in options:
            setattr(owner, name, name in keys.split())

    return Box(
        label,
        lambda owner: " ".join(name for name in options if getattr(owner, name)),
        write,
        "flags",
        options=options,
        **more,
    )


def long_text(label: str, name: str, **more: Any) -> Box:
    return Box(
        label,
        lambda owner: getattr(owner, name),
        lambda owner, typed: setattr(owner, name, typed),
        "long",
        **more,
    )
