"""How a game describes its sheet editor: boxes that read and write text, in sections and lists."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeVar

from judgescreen.core.engine.play import World
from judgescreen.core.model.numbers import read_number
from judgescreen.dice import parse
from judgescreen.errors import Refusal

T = TypeVar("T")


@dataclass(frozen=True)
class Box:
    """One field. `write` raises a `Refusal` for text that it cannot use. Flags are keys with spaces between."""

    label: str
    read: Callable[[Any], str]
    write: Callable[[Any, str], None]
    kind: Literal["text", "figure", "menu", "flags", "long", "track", "dots"] = "text"
    width: int = 64
    options: Mapping[str, str] = field(default_factory=dict)
    options_from: Callable[[World], Mapping[str, str]] | None = None
    """For a menu of things in the campaign."""
    hint: Callable[[Any], str] = lambda owner: ""
    """Shown while it is empty: the value that then applies."""
    tip: str = ""
    shown: Callable[[Any], bool] = lambda owner: True
    rare: bool = False
    """Kept behind the button for more fields."""
    beside: Callable[[Any], str] = lambda owner: ""
    """After the label: what a figure comes to, such as a score's modifier."""
    captions: Callable[[Any], Sequence[str]] = lambda owner: ()
    """One for each box of a track or each dot. Their text has a key of `options` for each that is marked."""


@dataclass(frozen=True)
class Section:
    title: str
    """Empty for the figures at the head of a sheet, which never fold."""
    boxes: Sequence[Box]
    folded: bool = False
    note: Callable[[Any], str] = lambda sheet: ""
    """Beside the title: what the boxes come to."""
    powers: Mapping[str, str] = field(default_factory=dict)
    """For the special abilities: a sentence of each form, which "Add a power" offers to fill in."""


@dataclass(frozen=True)
class SheetList:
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


SheetSpec = Sequence[Section | SheetList]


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
        setattr(owner, name, [word.strip() for word in typed.split(separator) if word.strip()])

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


def track(label: str, marks: Mapping[str, str], captions: Callable[[Any], Sequence[str]], **more: Any) -> Box:
    """Boxes to mark. `marks` names up to three counters, lightest first; the worst marks are drawn first."""
    keys = dict(zip("123", marks, strict=False))

    def write(owner: Any, marked: str) -> None:
        for key, name in keys.items():
            setattr(owner, name, marked.count(key))

    return Box(
        label,
        lambda owner: "".join(key * getattr(owner, keys[key]) for key in reversed(keys)),
        write,
        "track",
        options={key: marks[name] for key, name in keys.items()},
        captions=captions,
        **more,
    )


def dots(
    label: str,
    read: Callable[[Any], int],
    write: Callable[[Any, int], None],
    usual: int = 5,
    most: int = 10,
    **more: Any,
) -> Box:
    """A rating. Once the usual dots are filled, one more is offered each time, up to `most`."""
    return Box(
        label,
        lambda owner: "1" * read(owner),
        lambda owner, marked: write(owner, min(len(marked), most)),
        "dots",
        options={"1": "dots"},
        captions=lambda owner: [""] * min(max(usual, read(owner) + 1), most),
        **more,
    )


def others(attribute: str, listed: Sequence[str], read_level: Callable[[str], Any], example: str) -> Box:
    """The skills of a mapping that have no box of their own, typed on one line: "Ride 2, Lore 3"."""

    def read(sheet: Any) -> str:
        return ", ".join(
            f"{name} {level}" for name, level in getattr(sheet, attribute).items() if name not in listed
        )

    def write(sheet: Any, typed: str) -> None:
        levels = {name: level for name, level in getattr(sheet, attribute).items() if name in listed}
        for entry in filter(None, map(str.strip, re.split("[,;]", typed))):
            name, _, word = entry.rpartition(" ")
            if not name or (level := read_level(word)) is None:
                raise Refusal(f"Give “{entry[:40]}” its level, as in “{example}”.")
            levels[name.strip().title()] = level
        setattr(sheet, attribute, levels)

    return Box("Others", read, write, width=160, hint=lambda sheet: f"Such as: {example}")


def figures(*boxes: Box) -> list[Box]:
    """Set large, as on a paper sheet."""
    return [replace(box, kind="figure", width=76) for box in boxes]


def rare(*boxes: Box) -> list[Box]:
    return [replace(box, rare=True) for box in boxes]


def part(name: str, box: Box) -> Box:
    """A box for something that the owner may have, such as a shield. It is hidden while they have none."""

    def through(use: Callable[[Any], T], without: T) -> Callable[[Any], T]:
        return lambda owner: without if getattr(owner, name) is None else use(getattr(owner, name))

    return replace(
        box,
        read=through(box.read, ""),
        write=lambda owner, typed: box.write(getattr(owner, name), typed),
        hint=through(box.hint, ""),
        shown=through(box.shown, False),
        captions=through(box.captions, ()),
    )


def long_text(label: str, name: str, **more: Any) -> Box:
    return Box(
        label,
        lambda owner: getattr(owner, name),
        lambda owner, typed: setattr(owner, name, typed),
        "long",
        **more,
    )


COUNTED_POWERS = {"Uses a day": "roar 2/day", "Uses a fight": "war cry (once a fight)", "Kit": "flares (5)"}


def special_abilities(label: str, powers: Mapping[str, str] = COUNTED_POWERS) -> Section:
    return Section("Special abilities", (long_text(label, "special"),), powers=powers)
