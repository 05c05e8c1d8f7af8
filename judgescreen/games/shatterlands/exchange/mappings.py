"""Records from JSON and YAML: Foundry's DCC Actors, Obsidian's statblocks and the Purple Sorcerer generator."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from judgescreen.exchange.findings import Findings
from judgescreen.exchange.markup import FOUNDRY_LINK, words_of_html
from judgescreen.exchange.text import excerpt, plain
from judgescreen.games.shatterlands.exchange.filling import Given, add_record, key_by_shape
from judgescreen.games.shatterlands.exchange.labels import ATTACKS, FIGURES, key_of
from judgescreen.games.shatterlands.exchange.stat_block import StatBlock
from judgescreen.games.shatterlands.sheet import ABILITIES, SAVES

Pair = tuple[str, str]
"""A title as a person might type it, and a value."""

_OF_NO_USE = re.compile(
    r"layout|image|img|columns?|statblock|bestiary|dice|render|css.*|aliases|attackdamage.+|\w+mod\w*"
)
_ACTOR = {
    "AC": "attributes.ac",
    "HP": "attributes.hp",
    "Init": "attributes.init",
    "Speed": "attributes.speed",
    "Action dice": "config.actionDice attributes.actionDice",
    "SP": "attributes.special",
    "Alignment": "details.alignment",
    "Notes": "details.notes",
    **{save: f"saves.{key}" for save, key in zip(SAVES, ("frt", "ref", "wil"), strict=True)},
}
_PLAYER = {
    **{
        name: f"abilities.{key}"
        for name, key in zip(ABILITIES, ("str", "agl", "sta", "per", "int", "lck"), strict=True)
    },
    "Level": "details.level",
    "Class": "class.className details.sheetClass",
    "Occupation": "details.occupation",
    "Fumble": "attributes.fumble.die",
    "Birth augur": "details.birthAugur",
    "Languages": "details.languages",
}
"""Foundry gives every actor all of these, so a monster's are only defaults."""


def read(findings: Findings[StatBlock], entry: Mapping[Any, Any], line: int) -> bool:
    system = entry.get("system", entry.get("data"))
    is_actor = isinstance(system, dict) and "attributes" in system
    pairs = list(_actor(entry, system) if is_actor else _flattened(_with_generated_weapon(entry)))
    given = [Given(key_of(title), title, text, line) for title, text in pairs if text]
    if len({one.key for one in given} & FIGURES) < 2:
        return False
    record = StatBlock(line=line, source="\n".join(f"{one.title}: {one.text}" for one in given))
    add_record(findings, record, [one._replace(title=_in_words(one.title)) for one in given])
    if is_actor and FOUNDRY_LINK.search(str(system)):
        findings.doubt(
            line, f"{excerpt(record.name)} links to other Foundry documents, which are not in this file."
        )
    return True


def _in_words(key: str) -> str:
    return re.sub("(?<=[a-z])(?=[A-Z0-9])|_", " ", key).capitalize()


def _text(value: object) -> str:
    if isinstance(value, dict):
        return ": ".join(
            filter(None, (_text(one) for one in value.values() if not isinstance(one, dict | list)))
        )
    if isinstance(value, list):
        return ", ".join(filter(None, (_text(one) for one in value if not isinstance(one, list))))
    return "" if value is None or isinstance(value, bool) else words_of_html(str(value)[:100_000])


def _signed(bonus: str) -> str:
    return f"+{bonus}" if bonus[:1].isdigit() else bonus


def _with_generated_weapon(entry: Mapping[Any, Any]) -> Mapping[Any, Any]:
    """The generator's level-0 character has one weapon, in three keys."""
    if "occTitle" not in entry:
        return entry
    weapon, bonus, damage = (_text(entry.get(key)) for key in ("weapon", "attackMod", "attackDamage"))
    attack = weapon and f"{weapon.replace(',', '')} {_signed(bonus or '0')} ({damage})"
    return {"level": "0", **entry, "weapon": attack, "attackDamage": ""}


def _flattened(entry: Mapping[Any, Any], depth: int = 0) -> Iterator[Pair]:
    """Groups such as `saves` are opened, and each of a list of `name` and `desc` is an attack or an ability."""
    for key, value in entry.items():
        title = words_of_html(str(key)[:60])
        items = value if isinstance(value, list) else [value]
        if _OF_NO_USE.fullmatch(title.lower()) and not key_of(title) and title != "modifier":
            continue
        if title == "stats" and len(items) == len(ABILITIES) and not isinstance(items[0], dict):
            yield from zip(ABILITIES, map(_text, items), strict=True)
        elif not any(isinstance(item, dict) for item in items) or depth > 2:
            is_attack = title == "actions" and key_by_shape(_text(value)) != "act"
            yield {"modifier": "Init"}.get(title, "Atk" if is_attack else title), _text(value)
        else:
            for item in items:
                yield from _item(title, item, depth)


def _item(title: str, item: object, depth: int) -> Iterator[Pair]:
    if not isinstance(item, dict):
        yield title, _text(item)
    elif not (name := _text(item.get("name")).strip(" .:")):
        yield from [(title, _figure(item))] if {"value", "max"} & item.keys() else _flattened(item, depth + 1)
    else:
        rest = {key: _text(value) for key, value in item.items() if key != "name"}
        words = " ".join(
            _signed(v) if re.search("(?i)bonus|hit", str(k)) else v for k, v in rest.items()
        ).strip(" .")
        if key_of(name) not in ("", "name"):
            yield name, words
        elif key_of(title) in ATTACKS or (title == "actions" and re.search(r"[+-]\d", plain(words)[:30])):
            yield title if key_of(title) in ATTACKS else "Atk", f"{name} {words}"
        else:
            yield title if key_of(title) in ("powers", "kit") else "SP", name + f" ({words})" * bool(words)


def _figure(value: object) -> str:
    """Of `{"value": 3, "max": 8}` the maximum counts, as it does on any sheet that is imported."""
    if not isinstance(value, dict):
        return _text(value)
    most, now = _text(value.get("max")), _text(value.get("value"))
    return (
        most if most.isdecimal() and now.isdecimal() and (len(most), most) > (len(now), now) else now or most
    )


def _at(tree: object, paths: str) -> str:
    """The first of those dotted paths that has a value."""
    for path in paths.split():
        value = tree
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        if text := _figure(value):
            return text
    return ""


def _actor(entry: Mapping[Any, Any], system: object) -> Iterator[Pair]:
    is_player = str(entry.get("type")).strip(" .").lower() in ("player", "character")
    yield "Name", _text(entry.get("name"))
    for title, paths in (_ACTOR | (_PLAYER if is_player else {"HD": "attributes.hitDice"})).items():
        if (text := _at(system, paths)) not in ("Zero", "Generic"):
            yield title, text.upper() if title == "Alignment" else text
    if is_player:
        yield (
            "Crit",
            "/".join(filter(None, (_at(system, f"attributes.critical.{key}") for key in ("die", "table")))),
        )
    else:
        yield (
            "Speed",
            _at(system, "attributes.speed.other")
            and f"{_at(system, 'attributes.speed')} or {_at(system, 'attributes.speed.other')}",
        )
    if (threat := _at(system, "details.critRange")) not in ("", "20"):
        yield "Crit", f"{threat}-20"
    items = (
        [item for item in entry.get("items") or () if isinstance(item, dict)]
        if isinstance(entry.get("items"), list)
        else []
    )
    spells = [_text(item.get("name")) for item in items if item.get("type") == "spell"]
    yield "Spells", ", ".join(spells)
    for item in items:
        name, details = _text(item.get("name")), item.get("system", item.get("data"))
        if item.get("type") == "weapon":
            yield "Atk", _weapon(name, details, _at(system, "details.attackBonus"))
        elif item.get("type") != "spell":
            count = _at(details, "quantity")
            yield (
                {"skill": "SP", "armor": "Armor"}.get(str(item.get("type")), "Equipment"),
                name + f" ({count})" * (count not in ("", "0", "1")),
            )


def _weapon(name: str, details: object, attack_bonus: str) -> str:
    """`@ab` stands for the actor's attack bonus, which for a warrior is the deed die."""
    is_die = "d" in attack_bonus
    bonus = _at(details, "toHit").replace("@ab", attack_bonus.lstrip("+") or "0")
    damage = _at(details, "damage").replace("@ab", "deed" if is_die else attack_bonus.lstrip("+") or "0")
    melee = details.get("melee") if isinstance(details, dict) else None
    reach = "" if melee else _at(details, "range").strip("-")
    inside = [
        damage,
        reach and f"range {reach}",
        "two-handed" * (isinstance(details, dict) and details.get("twoHanded") is True),
    ]
    kind = {True: "melee", False: "ranged"}.get(melee, "") if isinstance(melee, bool) else ""
    bonus = _signed(bonus or "0").replace("+-", "-").replace("++", "+")
    return f"{re.sub('[,;]| or(?= )', ' /', name)} {bonus} {kind} ({', '.join(filter(None, inside))})"
