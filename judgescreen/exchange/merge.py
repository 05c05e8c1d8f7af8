"""Bringing what was found in: `plan` it, let the Judge change the items, then `apply` them in one step."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from judgescreen.core.engine.play import Play, World
from judgescreen.core.fight import joining
from judgescreen.core.model.combatant import Combatant
from judgescreen.core.model.encounter import Encounter
from judgescreen.core.model.tables import Table, shipped_tables
from judgescreen.core.model.words import plural
from judgescreen.core.prep import encounters
from judgescreen.core.prep.bestiary import Names
from judgescreen.core.prep.party import recruit
from judgescreen.core.prep.table_drafts import own_key
from judgescreen.errors import Refusal
from judgescreen.exchange.fields import FIELDS, read_field
from judgescreen.exchange.records import Findings, Record
from judgescreen.exchange.sheets import named_singly, to_character, to_creature, to_group
from judgescreen.exchange.text import excerpt
from judgescreen.exchange.writing import field_texts
from judgescreen.games.shatterlands.sheet import Sheet

Action = Literal["add", "replace", "skip"]
"""For a duplicate, `add` keeps both."""


@dataclass
class Item:
    """One row of the preview."""

    thing: Record | Table
    line: int
    action: Action = "add"
    twin: int | str | None = None
    """What `replace` replaces: a creature's or character's id, or any table's key."""

    @property
    def kind(self) -> Literal["creature", "character", "table"]:
        return "table" if isinstance(self.thing, Table) else "character" if self.thing.pc else "creature"


def plan(world: World, findings: Findings) -> list[Item]:
    records = [
        Item(record, record.line) for record in (*map(named_singly, findings.creatures), *findings.characters)
    ]
    items = records + [
        Item(table, line) for table, line in zip(findings.tables, findings.table_lines, strict=True)
    ]
    find_twins(world, items)
    return items


def find_twins(world: World, items: Sequence[Item]) -> None:
    """Set each item's twin and its likeliest action.

    Only a character who has gained a level is replaced, and a house table by one of its own name.
    """
    creatures = {creature.name.casefold(): creature for creature in world.library.bestiary}
    tables = {table.name.casefold(): table for table in world.library.tables}
    house = {table.name.casefold(): table.key for table in house_tables(world)}
    party = world.scene.characters
    for item in items:
        thing, name = item.thing, item.thing.name.casefold()
        item.twin, item.action = None, "add"
        if isinstance(thing, Table):
            if table := tables.get(name):
                item.twin, item.action = table.key, "skip" if table.rows == thing.rows else "add"
            elif name in house and thing.dice:
                item.twin, item.action = house[name], "replace"
        elif thing.pc:
            if who := _same_character(thing, party):
                party.remove(who)
                item.twin, item.action = who.id, _character_action(thing, who)
        elif creature := creatures.get(name):
            same = replace(creature, id=0) == to_creature(thing, world.rules)
            item.twin, item.action = creature.id, "skip" if same else "add"


def _same_scores(record: Record, who: Combatant) -> bool:
    scores = who.sheet.abilities if isinstance(who.sheet, Sheet) else {}
    return len(scores) == 6 and record.abilities == {name: score.maximum for name, score in scores.items()}


def _same_character(record: Record, party: Sequence[Combatant]) -> Combatant | None:
    """The generator gives no names, so one who was named at the table is known by their six scores."""
    theirs = [who for who in party if not (record.player and who.player) or record.player == who.player]
    namesakes = [who for who in theirs if who.name.casefold() == record.name.casefold()]
    return next(
        (who for who in (*namesakes, *theirs) if _same_scores(record, who)), next(iter(namesakes), None)
    )


def _character_action(record: Record, who: Combatant) -> Action:
    if isinstance(who.sheet, Sheet) and who.state != "dead" and (record.level or 0) > (who.sheet.level or 0):
        return "replace"
    return "skip" if _same_scores(record, who) else "add"


def house_tables(world: World) -> list[Table]:
    """Those that an imported table may stand in for: set the item's `twin` to the key, and `replace`."""
    tables = shipped_tables(world.rules.key).values()
    return [table for table in tables if table.origin == "house" and table.dice]


def correct(record: Record, key: str, text: str) -> Record:
    """A copy with one of its `field_texts` retyped, or a `Refusal`."""
    fixed, blank = deepcopy(record), Record()
    for name in _OWNED.get(key, ()):
        setattr(fixed, name, getattr(blank, name))
    fixed.saves.pop(key, None)
    fixed.abilities.pop(key, None)
    if key == "notes":
        fixed.notes = text
    elif rest := read_field(fixed, key, joining.clean_name(text) if key == "name" else text):
        example = field_texts(record).get(key)
        raise Refusal(
            f"{FIELDS[key][0]}: cannot read {excerpt(rest)}."
            + (f" It was {excerpt(example)}." if example else "")
        )
    return fixed


_OWNED = {
    **{key: (key,) for key in ("player", "level", "hd", "hp", "nature", "tags", "luck_die")},
    "count": ("count", "count_dice"),
    "class": ("character_class",),
    "init": ("init", "init_die"),
    "atk": ("attacks",),
    "bonus": ("attack_bonus", "deed_die"),
    "crit": ("crit_table", "crit_die", "threat"),
    "fumble": ("fumble_die",),
    "ac": ("ac", "armor"),
    "mv": ("speed", "speed_note"),
    "act": ("action_dice",),
    "sp": ("special",),
    "al": ("alignment",),
    "morale": ("fearless",),
}
"""What each field sets on a record, and so what retyping it clears."""


def apply(play: Play, items: Sequence[Item]) -> None:
    """The rule. A sheet that the game cannot use refuses the whole import, naming its line."""
    wanted = [item for item in items if item.action != "skip"]
    if not wanted:
        raise Refusal("Every record is skipped, so there is nothing to import.")
    _merge_creatures(play, wanted)
    _merge_characters(play, wanted)
    _merge_tables(play, wanted)
    kinds = [item.kind for item in wanted]
    play.log(f"Imported {', '.join(plural(kinds.count(kind), kind) for kind in dict.fromkeys(kinds))}")


def _check(play: Play, item: Item, sheet: object) -> None:
    try:
        play.rules.check_sheet(sheet)
    except Refusal as refusal:
        raise Refusal(f"Line {item.line}, {item.thing.name}: {refusal}") from None


def _merge_creatures(play: Play, items: Sequence[Item]) -> None:
    bestiary = {creature.id: creature for creature in play.library.bestiary}
    names = Names([creature.name for creature in bestiary.values()])
    for item in items:
        if isinstance(item.thing, Table) or item.thing.pc:
            continue
        new = to_creature(item.thing, play.rules)
        _check(play, item, new.sheet)
        if item.action == "replace" and isinstance(item.twin, int) and (old := bestiary.get(item.twin)):
            tags = new.tags or tuple(tag for tag in old.tags if tag != "house")
            new = replace(new, id=old.id, tags=tags, notes=new.notes or old.notes)
        else:
            new = replace(new, id=play.scene.new_id(), name=names.free(new.name))
        bestiary[new.id] = new
    if any(item.kind == "creature" for item in items):
        play.library = replace(play.library, bestiary=tuple(bestiary.values()))


def _merge_characters(play: Play, items: Sequence[Item]) -> None:
    newcomers = []
    for item in items:
        if isinstance(item.thing, Table) or not item.thing.pc:
            continue
        new = to_character(item.thing, play.rules)
        _check(play, item, new.sheet)
        if item.action == "replace" and isinstance(item.twin, int) and item.twin in play.scene.party:
            _update(play.scene.who(item.twin), new, item.thing)
        else:
            newcomers.append(new)
    recruit(play, newcomers)


def _update(who: Combatant, new: Combatant, record: Record) -> None:
    """Take what the file gave. Scars, wounds, conditions, programs, notes and player are the campaign's."""
    known = set(who.notes.split("\n"))
    who.notes = "\n".join([who.notes, *(line for line in new.notes.split("\n") if line not in known)]).strip()
    who.player = who.player or new.player
    old, sheet, blank = who.sheet, new.sheet, Sheet()
    if not isinstance(old, Sheet):
        return
    if record.hp:
        old.hp, old.max_hp = max(sheet.max_hp - (old.max_hp - old.hp), 1) if old.hp else 0, sheet.max_hp
    for ability, score in sheet.abilities.items():
        if before := old.abilities.get(ability):
            score.current = max(score.maximum - (before.maximum - before.current), 0)
    old.abilities |= sheet.abilities
    old.saves |= sheet.saves
    given = {
        "level": record.level,
        "speed": record.speed,
        "action_dice": record.action_dice,
        "nature": record.nature or None,
    }
    for name in Sheet.__struct_fields__:
        value = getattr(sheet, name)
        is_given = given[name] is not None if name in given else value != getattr(blank, name)
        if is_given and name not in ("hp", "max_hp", "abilities", "saves", "hit_dice"):
            setattr(old, name, value)
    if sheet.weapons:
        old.in_hand = 0


def _merge_tables(play: Play, items: Sequence[Item]) -> None:
    tables = {table.key: table for table in play.library.tables}
    shipped = shipped_tables(play.rules.key)
    names, from_book = Names([table.name for table in tables.values()]), play.settings.read_from_book
    for item in items:
        if not isinstance(new := item.thing, Table):
            continue
        if item.action == "replace" and isinstance(item.twin, str):
            new = replace(new, key=item.twin)
            from_book = tuple(key for key in from_book if key != item.twin)
            if house := shipped.get(item.twin):
                new = replace(new, name=house.name, topic=house.topic, words=house.words)
        else:
            name = names.free(new.name)
            key = own_key(name)
            new = replace(new, name=name, key=f"{key}-{play.scene.new_id()}" if key in tables else key)
        tables[new.key] = replace(new, game=play.rules.key)
    if any(item.kind == "table" for item in items):
        settings = replace(play.settings, read_from_book=from_book)
        play.library = replace(play.library, tables=tuple(tables.values()), settings=settings)


def make_encounter(play: Play, items: Sequence[Item], name: str) -> None:
    """Of the creatures, with their counts. One skipped only because the bestiary has it is still in it."""
    groups = []
    for item in items:
        wanted = item.action != "skip" or item.twin is not None
        if wanted and isinstance(item.thing, Record) and not item.thing.pc:
            groups.append(to_group(item.thing, play.rules))
            _check(play, item, groups[-1].creature.sheet)
    if not groups:
        raise Refusal("Every creature is skipped, so there is nothing to make an encounter of.")
    encounters.add(play, [Encounter(name=name, groups=tuple(groups))])
