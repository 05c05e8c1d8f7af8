"""Bringing what was found in: `plan` it, let the Judge change the items, then `apply` them in one step."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from judgescreen.core.engine.play import Play, World
from judgescreen.core.model.combatant import Combatant
from judgescreen.core.model.encounter import Encounter
from judgescreen.core.model.shipped_tables import shipped_tables
from judgescreen.core.model.tables import Table
from judgescreen.core.model.words import plural
from judgescreen.core.prep import encounters
from judgescreen.core.prep.bestiary import Names
from judgescreen.core.prep.party import recruit
from judgescreen.core.prep.table_drafts import own_key
from judgescreen.errors import Refusal
from judgescreen.exchange.findings import Findings
from judgescreen.exchange.record_format import RecordFormat, named_singly
from judgescreen.exchange.records import Guess, Record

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
    guess: Guess | None = None
    """About a table's die. A record's guesses follow from its fields, so its format gives them."""

    @property
    def kind(self) -> Literal["creature", "character", "table"]:
        return "table" if isinstance(self.thing, Table) else "character" if self.thing.pc else "creature"


def plan(world: World, formats: RecordFormat, findings: Findings) -> list[Item]:
    items = [Item(named_singly(record), record.line) for record in findings.records]
    items += [Item(table, line, guess=guess) for table, line, guess in findings.found_tables]
    find_twins(world, formats, items)
    return items


def switch(world: World, formats: RecordFormat, items: Sequence[Item], pc: bool) -> None:
    """Make the records among these characters, or creatures."""
    switched = []
    for item in items:
        if isinstance(item.thing, Record) and item.thing.pc != pc:
            item.thing = replace(item.thing, pc=pc)
            switched.append(item)
    find_twins(world, formats, switched)


def guesses(formats: RecordFormat, item: Item) -> list[Guess]:
    """The doubtful ones first."""
    found = (
        formats.guesses(item.thing) if isinstance(item.thing, Record) else [item.guess] if item.guess else []
    )
    return sorted(found, key=lambda guess: not guess.doubtful)


def find_twins(world: World, formats: RecordFormat, items: Sequence[Item]) -> None:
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
            if who := _same_character(formats, thing, party):
                party.remove(who)
                item.twin, item.action = who.id, _character_action(formats, thing, who)
        elif creature := creatures.get(name):
            same = replace(creature, id=0) == formats.creature(thing)
            item.twin, item.action = creature.id, "skip" if same else "add"


def _same_character(formats: RecordFormat, record: Record, party: Sequence[Combatant]) -> Combatant | None:
    theirs = [who for who in party if not (record.player and who.player) or record.player == who.player]
    namesakes = [who for who in theirs if who.name.casefold() == record.name.casefold()]
    return next(
        (who for who in (*namesakes, *theirs) if formats.is_same_character(record, who.sheet)),
        next(iter(namesakes), None),
    )


def _character_action(formats: RecordFormat, record: Record, who: Combatant) -> Action:
    if who.state != "dead" and formats.is_later_version(record, who.sheet):
        return "replace"
    return "skip" if formats.is_same_character(record, who.sheet) else "add"


def house_tables(world: World) -> list[Table]:
    """Those that an imported table may stand in for: set the item's `twin` to the key, and `replace`."""
    tables = shipped_tables(world.rules.key).values()
    return [table for table in tables if table.origin == "house" and table.dice]


def apply(play: Play, formats: RecordFormat, items: Sequence[Item]) -> None:
    """The rule. A sheet that the game cannot use refuses the whole import, naming its line."""
    wanted = [item for item in items if item.action != "skip"]
    if not wanted:
        raise Refusal("Every record is skipped, so there is nothing to import.")
    _merge_creatures(play, formats, wanted)
    _merge_characters(play, formats, wanted)
    _merge_tables(play, wanted)
    kinds = [item.kind for item in wanted]
    play.log(f"Imported {', '.join(plural(kinds.count(kind), kind) for kind in dict.fromkeys(kinds))}")


def _check(play: Play, item: Item, sheet: object) -> None:
    try:
        play.rules.check_sheet(sheet)
    except Refusal as refusal:
        raise Refusal(f"Line {item.line}, {item.thing.name}: {refusal}") from None


def _merge_creatures(play: Play, formats: RecordFormat, items: Sequence[Item]) -> None:
    bestiary = {creature.id: creature for creature in play.library.bestiary}
    names = Names([creature.name for creature in bestiary.values()])
    for item in items:
        if isinstance(item.thing, Table) or item.thing.pc:
            continue
        new = formats.creature(item.thing)
        _check(play, item, new.sheet)
        if item.action == "replace" and isinstance(item.twin, int) and (old := bestiary.get(item.twin)):
            tags = new.tags or tuple(tag for tag in old.tags if tag != "house")
            new = replace(new, id=old.id, tags=tags, notes=new.notes or old.notes)
        else:
            new = replace(new, id=play.scene.new_id(), name=names.free(new.name))
        bestiary[new.id] = new
    if any(item.kind == "creature" for item in items):
        play.library = replace(play.library, bestiary=tuple(bestiary.values()))


def _merge_characters(play: Play, formats: RecordFormat, items: Sequence[Item]) -> None:
    newcomers = []
    for item in items:
        if isinstance(item.thing, Table) or not item.thing.pc:
            continue
        new, *others = formats.as_characters(item.thing)
        _check(play, item, new.sheet)
        newcomers += others
        if item.action == "replace" and isinstance(item.twin, int) and item.twin in play.scene.party:
            _update(play.scene.who(item.twin), new)
            formats.update_sheet(play.scene.who(item.twin).sheet, item.thing)
        else:
            newcomers.insert(len(newcomers) - len(others), new)
    recruit(play, newcomers)


def _update(who: Combatant, new: Combatant) -> None:
    """The campaign's notes and player stay, and the file's are added to them."""
    known = set(who.notes.split("\n"))
    who.notes = "\n".join([who.notes, *(line for line in new.notes.split("\n") if line not in known)]).strip()
    who.player = who.player or new.player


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


def make_encounter(play: Play, formats: RecordFormat, items: Sequence[Item], name: str) -> None:
    """Of the creatures, with their counts. One skipped only because the bestiary has it is still in it."""
    groups = []
    for item in items:
        wanted = item.action != "skip" or item.twin is not None
        if wanted and isinstance(item.thing, Record) and not item.thing.pc:
            groups.append(formats.group(item.thing))
            _check(play, item, groups[-1].creature.sheet)
    if not groups:
        raise Refusal("Every creature is skipped, so there is nothing to make an encounter of.")
    encounters.add(play, [Encounter(name=name, groups=tuple(groups))])
