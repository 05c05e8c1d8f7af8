"""A condition as the Judge types it: `prone`, `dazed 1d4`, `blinded until vex`, `marked 10 min secret`."""

import re
from collections.abc import Sequence

from msgspec import Struct

from judgescreen.core.engine.play import Play, World
from judgescreen.core.fight.conditions import add_condition
from judgescreen.core.fight.entries import match_people
from judgescreen.core.fight.joining import clean_name
from judgescreen.core.model.clock import DAY, HOUR, MINUTE, TURN, span
from judgescreen.core.model.combatant import Condition, ConditionKind, Duration, DurationKind, S
from judgescreen.core.model.words import plural
from judgescreen.dice import Dice, parse
from judgescreen.errors import Refusal

DURATION_HELP = "2, 1d4, 10 min, 1 hour, until Vex, end of Vex, or fight"
_UNITS = {
    "rounds": 0,
    "seconds": 1,
    "minutes": MINUTE,
    "turns": TURN,
    "hours": HOUR,
    "days": DAY,
    "hrs": HOUR,
}
_STARTS_DURATION = re.compile(
    r"\s(?=(?:for\s+)?(?:\d|d\d)|until\b|till\b|start\b|end\b|(?:this )?fight$)", re.I
)
_SECRECY = re.compile(
    r"[,(\[]? ?\b(?:in )?(secret(?:ly)?|hidden|private(?:ly)?)\b(?: from (?:the )?players)?[)\],.!]?", re.I
)


class Lasting(Struct, frozen=True):
    """A duration before its dice are rolled."""

    kind: DurationKind = "open"
    dice: Dice | None = None
    unit: int = 0
    anchor: int | None = None
    words: str = "until removed"

    def duration(self, play: Play[S], what: str) -> Duration:
        count = max(play.roll(self.dice, f"How long: {what}").total, 1) if self.dice else 0
        if self.kind == "time":
            count = play.scene.clock + count * self.unit
        return Duration(self.kind, count, self.anchor)


def read_lasting(world: World[S], text: str) -> Lasting:
    text = " ".join(text.casefold().split()).removeprefix("for ")
    if text in ("", "open", "until removed"):
        return Lasting()
    if text in ("fight", "this fight", "end of fight"):
        return Lasting("fight", words="this fight")
    match = re.fullmatch(r"(until|till)? ?(?:the )?(start|end)?(?: of)? ?(\D.*)?", text)
    if match and (match[1] or match[2]):
        return _until(world, match[2] == "end", match[3] or "")
    match = re.fullmatch(r"(.*\d) ?([a-z]*)", text)
    units = [
        seconds
        for unit, seconds in _UNITS.items()
        if match and unit.startswith(match[2].removesuffix("s") or match[2])
    ]
    if not match or not units:
        raise Refusal(f"Cannot read “{text}” as a duration. Try {DURATION_HELP}.")
    dice, unit = parse(match[1]), units[0]
    if dice.high < 1:
        raise Refusal("A duration must be 1 or more.")
    if not unit:
        return Lasting("rounds", dice, words=f"{dice} rounds" if dice.sides else plural(dice.bonus, "round"))
    return Lasting(
        "time", dice, unit, words=f"{dice} × {span(unit)}" if dice.sides else span(dice.bonus * unit)
    )


def _until(world: World[S], ends: bool, name: str) -> Lasting:
    kind: DurationKind = "turn_end" if ends else "turn_start"
    name = re.sub(r"(['’]s)? ?(next )?turn$", "", name).strip()
    ending = "ends" if ends else "starts"
    if name in ("", "their", "its", "his", "her"):
        return Lasting(kind, words=f"until their turn {ending}")
    found = match_people(world.scene.fighters, name)
    if not found:
        raise Refusal(f"Nobody in the fight is called “{name}”.")
    return Lasting(kind, anchor=found[0].id, words=f"until {found[0].label}’s turn {ending}")


class ConditionEntry(Struct, frozen=True):
    name: str
    lasting: Lasting
    hidden: bool


def without_secrecy(text: str) -> tuple[str, bool]:
    """The text less any word that asks for secrecy, wherever that stands, and whether there was one."""
    rest, found = _SECRECY.subn(" ", text)
    return " ".join(rest.split()).strip(" ,;:") if found else text.strip(), bool(found)


def read_condition(world: World[S], text: str) -> ConditionEntry:
    typed, (text, secret) = text, without_secrecy(text)
    if secret and (not text or _STARTS_DURATION.match(f" {text}")):
        # With no other name, “hidden” is the condition, and is as secret as it sounds.
        text = f"{_SECRECY.findall(typed)[0]} {text}"
    name, *rest = _STARTS_DURATION.split(text, maxsplit=1)
    return ConditionEntry(name.strip(" ,"), read_lasting(world, "".join(rest)), secret)


def match_conditions(world: World[S], name: str) -> list[ConditionKind]:
    """The game's conditions that some letters could mean: by name first, then by other words for them."""
    name, kinds = name.casefold(), world.rules.conditions.values()
    by_name = [kind for kind in kinds if kind.name.casefold().startswith(name)]
    by_word = [kind for kind in kinds if f" {name}" in f" {kind.name} {' '.join(kind.words)}".casefold()]
    # The shortest name is the nearest to what was typed: `bl` is Blinded, and `bleed` is Bleeding.
    by_name.sort(key=lambda kind: len(kind.name) if name else 0)
    return by_name + [kind for kind in by_word if kind not in by_name]


def apply_condition(
    play: Play[S], ids: Sequence[int], entry: ConditionEntry, kind: ConditionKind | None
) -> None:
    """Without a kind it is the Judge's own, under the name typed. Dice for the duration are rolled for each."""
    for who in map(play.scene.who, ids):
        if kind:
            condition = kind.condition()
        else:
            name = clean_name(entry.name)
            condition = Condition(key=f"own:{name.casefold()}", name=name[0].upper() + name[1:])
        condition.duration = entry.lasting.duration(play, f"{condition.name} on {who.label}")
        # Renewing a secret condition must not show it.
        condition.hidden = entry.hidden or any(
            one.hidden for one in who.conditions if one.key == condition.key
        )
        add_condition(play, who, condition)
