"""Quick entries: `3d6+2`, `vex +4`, `raider 2 -7`, `raider 1 prone 2`, `crit III 14`."""

import re
from collections.abc import Sequence
from copy import deepcopy
from functools import partial
from random import Random
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from judgescreen import procedures
from judgescreen.core.engine.auto_play import AutoPlay
from judgescreen.core.engine.play import Play, Rule, World
from judgescreen.core.engine.rolls import Roll
from judgescreen.core.fight import roster
from judgescreen.core.fight.condition_entry import (
    apply_condition,
    match_conditions,
    read_condition,
    without_secrecy,
)
from judgescreen.core.fight.damage_entry import read_amount
from judgescreen.core.fight.entries import match_people
from judgescreen.core.model.combatant import Combatant
from judgescreen.dice import Dice, parse, signed
from judgescreen.reference.catalogue import has_ranges, row_label
from judgescreen.reference.index import ALIAS, MAX_LETTERS
from judgescreen.reference.lookup import OWN_GAME, Hit, search_rules
from judgescreen.reference.rolling import read_off, roll_dice

OFFERED = 4
_DASHES = str.maketrans("−–—", "---")
_DICE = re.compile(r"[\d\s()+*x×-]*d ?[\d%][\d\s()+*x×dkhl%-]*", re.IGNORECASE)
_HARM = re.compile(
    r"(?P<name>.*?) ?(?P<sign>[+-]) ?(?P<amount>d?\d[\dd+*x× -]*?)(?: ?(?P<kind>[a-ce-z][a-z]*))?",
    re.IGNORECASE,
)


class QuickEntry(Struct, frozen=True):
    title: str
    preview: str
    label: str
    """What follows "Undo"."""
    rule: Rule


def everyone(world: World) -> list[Combatant]:
    scene = world.scene
    return [*scene.fighters, *(who for who in scene.characters if who.id not in scene.fight.seats)]


def quick_entries(world: World, text: str, selection: Sequence[int] = ()) -> list[QuickEntry]:
    """What the text could do, likeliest first. A `Refusal` is for text that is plainly an entry, but a wrong one."""
    text = " ".join(text.translate(_DASHES).split())
    if len(text) > MAX_LETTERS:
        return []
    return _rolls(text) or _harm(world, text, selection) or _conditions(world, text)


def mean(dice: Dice) -> float | None:
    """Left unsaid where dice are dropped, since that takes the whole distribution."""
    return None if any(term.keep for term in dice.terms) else (dice.low + dice.high) / 2


def _rolls(text: str) -> list[QuickEntry]:
    text, secret = without_secrecy(text)
    text = re.sub(r"^roll ", "", text, flags=re.IGNORECASE)
    if not _DICE.fullmatch(text):
        return []
    dice = parse(text)
    average = "" if mean(dice) is None else f", {mean(dice):.10g} on average"
    spread, label = f"{dice.low} to {dice.high}{average}", f"rolling {dice.pretty}"
    public = QuickEntry(
        f"Roll {dice.pretty}",
        f"{spread}; the players see it",
        label,
        partial(roll_dice, dice=dice, secret=False),
    )
    hidden = QuickEntry(
        f"Roll {dice.pretty} in secret", spread, label, partial(roll_dice, dice=dice, secret=True)
    )
    return [hidden] if secret else [public, hidden]


def _named(world: World, names: str) -> list[list[Combatant]]:
    """Each reading of the names: one person or another, or several with commas between."""
    found = [match_people(everyone(world), name) for name in names.split(",") if name.strip()]
    if not found or not all(found):
        return []
    if len(found) > 1:
        return [list({people[0].id: people[0] for people in found}.values())]
    return [[who] for who in found[0][:OFFERED]]


def _labels(people: Sequence[Combatant]) -> str:
    return ", ".join(who.label for who in people)


def _harm(world: World, text: str, selection: Sequence[int]) -> list[QuickEntry]:
    match = _HARM.fullmatch(text)
    if match is None:
        return []
    selected = [[world.scene.who(who) for who in selection]] if selection else []
    readings = _named(world, match["name"]) if match["name"] else selected
    kind = world.rules.damage_kind(match["kind"].lower()) if match["kind"] else ""
    if not readings or (match["kind"] and not kind):
        return []
    dice, heals = read_amount(match["amount"]), match["sign"] == "+"
    entries = []
    for people in readings:
        names = _labels(people)
        rule = partial(_change_health, ids=[who.id for who in people], heals=heals, kind=kind)
        ends = [
            rehearse(world, partial(rule, dice=Dice(bonus=end)), people)
            for end in {dice.low: 0, dice.high: 0}
        ]
        preview = "; ".join(
            f"{who.label}: {world.rules.vitals(who.sheet).text} → "
            + " at least, ".join(after)
            + (" at most" if len(after) > 1 else "")
            for who, *after in zip(people, *ends, strict=True)
        )
        damage = " ".join(filter(None, (dice.pretty, kind, "damage")))
        title = f"Heal {names} by {dice.pretty}" if heals else f"{damage} to {names}"
        label = f"healing {names}" if heals else f"damage to {names}"
        entries.append(QuickEntry(title, preview, label, partial(rule, dice=dice)))
    return entries


def _change_health(play: Play, ids: Sequence[int], dice: Dice, heals: bool, kind: str) -> None:
    amount = max(play.roll(dice, "Healing" if heals else "Damage").total, 0)
    if heals:
        roster.heal(play, ids, amount)
    else:
        roster.damage(play, ids, amount, kind)


class _Undecided(Exception):
    """The rest depends on dice."""


class _Rehearsal(AutoPlay):
    """Goes as far as is certain: a preview must not promise a roll that Enter would make differently."""

    def roll(self, dice: Dice, label: str, **details: Any) -> Roll:
        if dice.sides:
            raise _Undecided(label)
        return super().roll(dice, label, **details)


def rehearse(world: World, rule: Rule, people: Sequence[Combatant]) -> list[str]:
    """How each would stand after the real rule has run on a copy: `0 / 7, dead`."""
    play = _Rehearsal(world.rules, deepcopy(world.scene), world.library, Random(0), procedures.UPKEEP)
    then = []
    try:
        rule(play)
    except _Undecided as roll:
        then = [f"then a roll ({roll})"]
    standings = []
    for before in people:
        who = play.scene.people.get(before.id, before)
        gained = [one.name.lower() for one in who.conditions if not before.has(one.key)]
        state = [who.state] if who.state != before.state and not (gained and who.state == "down") else []
        standings.append(", ".join((world.rules.vitals(who.sheet).text, *state, *gained, *then)))
    return standings


def _conditions(world: World, text: str) -> list[QuickEntry]:
    text, secret = without_secrecy(text)
    words = text.split()
    if match_people(everyone(world), text):
        return []
    for split in range(min(len(words) - 1, 8), 0, -1):
        name, rest = " ".join(words[:split]), " ".join(words[split:])
        # Two letters of each, or "c a" on the way to a table would offer a condition.
        if len(name) < 2 or len(words[split]) < 2 or not match_conditions(world, words[split]):
            continue
        readings = _named(world, name)
        if not readings:
            continue
        entry = replace(read_condition(world, rest), hidden=secret)
        lasting = entry.lasting.words + (", hidden from the players" if entry.hidden else "")
        return [
            QuickEntry(
                f"{kind.name} on {_labels(people)}, {lasting}",
                kind.in_full,
                f"{kind.name} on {_labels(people)}",
                partial(apply_condition, ids=[who.id for who in people], entry=entry, kind=kind),
            )
            for people in readings
            for kind in match_conditions(world, entry.name)[:2]
        ][:OFFERED]
    return []


def table_totals(world: World, text: str) -> list[tuple[Hit, int]]:
    """`crit III 14`: the rows that a table's name and a total could mean."""
    match = re.fullmatch(r"(.*\S) +([+-]?\d{1,6})", text[:MAX_LETTERS].translate(_DASHES).strip())
    if match is None:
        return []
    total, found = int(match[2]), []
    for score, hit, _ in search_rules(match[1], world.rules.key, world.library.tables, 10):
        by_name = score >= ALIAS / 2 + (OWN_GAME if hit.table.game == world.rules.key else 0)
        if hit.kind == "table" and has_ranges(hit.table) and by_name:
            outcome = read_off(world, hit.table, total)
            span = "" if outcome.row is None else row_label(hit.table.rows[outcome.row])
            number = signed(total).removeprefix("+")
            title = f"{hit.title}: {number}" + (f" (row {span})" if span not in ("", number) else "")
            found.append((Hit("row", hit.table, outcome.row, title, outcome.text), total))
    return found[:OFFERED]
