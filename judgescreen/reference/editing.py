"""The Judge's own tables: rows as lines of text, what is amiss with them, and keeping them in the campaign."""

import re
from collections.abc import Callable, Iterator
from math import inf
from typing import Any, get_args

from msgspec.structs import replace

from judgescreen.core.play import Play, Stage
from judgescreen.core.tables import Effect, EffectKind, Row, Table
from judgescreen.errors import Refusal
from judgescreen.reference.catalogue import original
from judgescreen.reference.rolling import Links, dice_or_none, in_order

MAX_ROWS = 10_000
Splitter = Callable[[str], tuple[tuple[int | None, int | None], str] | None]
"""Parts a line into its range and the rest, if it starts with a range."""
_KINDS = {kind.replace("_", " "): kind for kind in get_args(EffectKind) if kind != "condition"}
_WITH_DICE = ("damage", "ability", "speed", "armor")


def write_rows(table: Table) -> str:
    return "\n".join(f"{row.span.replace('–', '-')}: {row_with_effects(row)}" for row in table.rows)


def write_effect(effect: Effect) -> str:
    """`damage 1d6`, `prone, ref 10`, `ability agility 1d3, healed`."""
    what = effect.condition if effect.kind == "condition" else effect.kind.replace("_", " ")
    parts = (
        " ".join(filter(None, (what, effect.ability, effect.dice))),
        "1 round" if effect.rounds == "1" else effect.rounds and f"{effect.rounds} rounds",
        "" if effect.lasts == "open" else effect.lasts,
        f"{effect.save} {effect.dc}" if effect.save else "",
    )
    return ", ".join(filter(None, parts))


def read_effect(stage: Stage, text: str) -> Effect | None:
    head, *details = (" ".join(part.split()) for part in text.casefold().split(","))
    fields = _read_head(stage, head)
    if fields is None:
        return None
    for detail in details:
        if detail in ("healed", "permanent"):
            fields["lasts"] = detail
        elif save := re.fullmatch(r"(fort|ref|will)[a-z]* (?:dc )?(\d{1,3})", detail):
            fields.update(save=save[1], dc=int(save[2]))
        elif (rounds := re.fullmatch(r"(.+) rounds?", detail)) and dice_or_none(rounds[1]):
            fields["rounds"] = rounds[1]
        else:
            return None
    return Effect(**fields)


def _read_head(stage: Stage, head: str) -> dict[str, Any] | None:
    if head in _KINDS and head != "ability":
        return {"kind": _KINDS[head]}
    kind, _, dice = head.partition(" ")
    if kind in _WITH_DICE:
        ability, _, dice = dice.partition(" ") if kind == "ability" else ("", "", dice)
        return {"kind": kind, "ability": ability, "dice": dice} if dice_or_none(dice) else None
    for known in stage.rules.conditions.values():
        if head in (known.key, known.name.casefold()):
            return {"kind": "condition", "condition": known.key}
    return None


def read_braces(stage: Stage, row: Row) -> tuple[Row, str]:
    """The row with the effects in its closing braces taken out of its text; or else as it was, and why."""
    braces = re.search(r"\{([^{}]+)\}$", row.text)
    if not braces:
        return row, ""
    effects = []
    for part in filter(None, map(str.strip, braces[1].split(";"))):
        if (effect := read_effect(stage, part)) is None:
            return row, f"“{part[:40]}” is no effect, so the braces are only text."
        effects.append(effect)
    return replace(row, text=row.text[: braces.start()].strip(), effects=tuple(effects)), ""


def row_with_effects(row: Row) -> str:
    effects = f" {{{'; '.join(map(write_effect, row.effects))}}}" if row.effects else ""
    return " ".join(row.text.split()) + effects


def read_rows(stage: Stage, text: str, split: Splitter) -> tuple[tuple[Row, ...], list[str]]:
    """Rows and complaints. A line with no range takes the next number, and what cannot be read stays as text."""
    lines = [(number, line.strip()) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
    if len(lines) > MAX_ROWS:
        raise Refusal(f"A table may have {MAX_ROWS:,} rows at most, and this has {len(lines):,}.")
    rows, complaints, following = [], [], 1
    for number, line in lines:
        (low, high), words = split(line) or ((following, following), line)
        if low is not None and high is not None and low > high:
            complaints.append(f"Line {number}: {low}-{high} runs backwards, and is taken as {high}-{low}.")
            low, high = high, low
        row, complaint = read_braces(stage, Row(low=low, high=high, text=words.strip()))
        rows.append(row)
        if complaint:
            complaints.append(f"Line {number}: {complaint}")
        following = (high if high is not None else low or 0) + 1
    return tuple(rows), complaints


def fitting_die(rows: tuple[Row, ...]) -> str:
    top = max((end for row in rows for end in (row.low, row.high) if end is not None), default=1)
    return f"1d{min(max(top, 1), 1000)}" if rows else ""


def _span(low: float, high: float) -> str:
    return Row(low=None if low == -inf else int(low), high=None if high == inf else int(high)).span


def gaps_and_overlaps(table: Table) -> Iterator[str]:
    """Among the rows, and between them and what the dice can roll."""
    rows = [table.rows[index] for index in in_order(table)]
    spans = [(-inf if row.low is None else row.low, inf if row.high is None else row.high) for row in rows]
    if not spans:
        return
    dice = dice_or_none(table.dice)
    lowest, reached = spans[0]
    if dice and dice.low < lowest:
        yield f"Gap: no row for {_span(dice.low, min(lowest - 1, dice.high))}."
    for low, high in spans[1:]:
        if low <= reached:
            yield f"Overlap: {_span(low, min(high, reached))} is in more than one row."
        elif low > reached + 1:
            yield f"Gap: no row for {_span(reached + 1, low - 1)}."
        reached = max(reached, high)
    if dice and reached < dice.high:
        yield f"Gap: no row for {_span(max(reached + 1, dice.low), dice.high)}."


def faults(stage: Stage, table: Table) -> list[str]:
    links = Links(stage, table)
    found = list(gaps_and_overlaps(table))
    found += [f"No roll table is called “{name[:40]}”, so it stays as text." for name in links.unknown(table)]
    try:
        links.check(table)
    except Refusal as loop:
        found.insert(0, str(loop))
    return found


def new_key(stage: Stage, name: str) -> str:
    stem = "own-" + (re.sub(r"[\W_]+", "-", name.casefold()).strip("-") or "table")
    taken = {table.key for table in stage.library.tables}
    return next(
        key for n in range(1, len(taken) + 2) if (key := stem if n == 1 else f"{stem}-{n}") not in taken
    )


def keep_table(play: Play, table: Table) -> None:
    """Add it, or put it in the place of the one with its key. Whoever writes their own wants it read."""
    tables = {one.key: one for one in play.library.tables} | {table.key: table}
    from_book = tuple(key for key in play.settings.read_from_book if key != table.key)
    settings = replace(play.settings, read_from_book=from_book)
    play.library = replace(play.library, tables=tuple(tables.values()), settings=settings)


def drop_table(play: Play, key: str) -> None:
    """If it replaced one that ships, that one is back, and stays pinned."""
    settings = play.settings
    if original(key, play.rules.key) is None:
        settings = replace(settings, pinned=tuple(one for one in settings.pinned if one != key))
    tables = tuple(table for table in play.library.tables if table.key != key)
    play.library = replace(play.library, tables=tables, settings=settings)
