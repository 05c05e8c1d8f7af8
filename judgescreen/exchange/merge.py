"""Bringing what was found in: `plan` it, let the Judge change the items, then `apply` them in one step."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from judgescreen.core.engine.play import Play, World
from judgescreen.core.fight.joining import clean_name
from judgescreen.core.model.adventure import Adventure
from judgescreen.core.model.combatant import Combatant
from judgescreen.core.model.encounter import Creature, Encounter
from judgescreen.core.model.shipped_tables import shipped_tables
from judgescreen.core.model.tables import Table
from judgescreen.core.model.words import plural
from judgescreen.core.prep import adventures, encounters
from judgescreen.core.prep.bestiary import Names
from judgescreen.core.prep.party import recruit
from judgescreen.core.prep.table_drafts import own_key
from judgescreen.errors import Refusal
from judgescreen.exchange.adventure_file import Pack
from judgescreen.exchange.adventure_merge import as_adventure, as_room
from judgescreen.exchange.findings import Findings
from judgescreen.exchange.record_format import RecordFormat, named_singly
from judgescreen.exchange.records import Guess, Record

Action = Literal["add", "replace", "skip"]
"""For a duplicate, `add` keeps both. A creature that is skipped is still in its room."""


Kind = Literal["creature", "character", "table", "adventure", "room"]


@dataclass(eq=False)
class Item:
    """One row of the preview. A `Creature` comes from an adventure file, with its sheet ready made."""

    thing: Record | Table | Adventure | Encounter | Creature
    line: int
    action: Action = "add"
    twin: int | str | None = None
    """What `replace` replaces: a creature's or character's id, or any table's key.

    For an adventure it is the one that its rooms would be added to.
    """
    guess: Guess | None = None
    """About a table's die. A record's guesses follow from its fields, so its format gives them."""
    room: "Item | None" = None
    """The room in whose text a creature stood."""

    @property
    def kind(self) -> Kind:
        if isinstance(self.thing, Record):
            return "character" if self.thing.pc else "creature"
        return _KINDS[type(self.thing)]


_KINDS: dict[type, Kind] = {Table: "table", Adventure: "adventure", Encounter: "room", Creature: "creature"}


def plan(world: World, formats: RecordFormat, findings: Findings, name: str = "") -> list[Item]:
    """`name` is for an adventure that has no title."""
    items: list[Item] = []
    homes: dict[int, Item] = {}
    for found in findings.adventures:
        items.append(Item(as_adventure(found, findings.tables, name), 0))
        for room in found.rooms:
            items.append(Item(as_room(room), room.line))
            homes |= {id(record): items[-1] for record in room.creatures}
    items += [Item(named_singly(one), one.line, room=homes.get(id(one))) for one in findings.records]
    items += [Item(table, line, guess=guess) for table, line, guess in findings.found_tables]
    find_twins(world, formats, items)
    _skip_repeats(items)
    return items


def _skip_repeats(items: Sequence[Item]) -> None:
    """A creature that a module has in several rooms goes into each of them, but into the bestiary once."""
    seen = set()
    for item in items:
        if item.room and isinstance(item.thing, Record):
            item.action = "skip" if item.thing.name.casefold() in seen else item.action
            seen.add(item.thing.name.casefold())


def plan_pack(world: World, formats: RecordFormat, pack: Pack) -> list[Item]:
    """Nothing from a stranger stands in for a house table, unless the Judge asks for that."""
    items = [Item(pack.adventure, 0), *(Item(one, 0) for one in pack.rooms)]
    items += [Item(one, 0) for one in pack.creatures] + [Item(one, 0) for one in pack.tables]
    find_twins(world, formats, items)
    for item in items:
        if item.action == "replace":
            item.twin, item.action = None, "add"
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
        elif isinstance(thing, Adventure | Encounter):
            continue
        elif isinstance(thing, Record) and thing.pc:
            if who := _same_character(formats, thing, party):
                party.remove(who)
                item.twin, item.action = who.id, _character_action(formats, thing, who)
        elif creature := creatures.get(name):
            same = replace(creature, id=0) == _as_creature(formats, thing)
            item.twin, item.action = creature.id, "skip" if same else "add"


def _as_creature(formats: RecordFormat, thing: Record | Creature) -> Creature:
    return formats.creature(thing) if isinstance(thing, Record) else replace(thing, id=0)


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
    chosen = wanted(items)
    if not chosen:
        raise Refusal("Every record is skipped, so there is nothing to import.")
    _merge_creatures(play, formats, chosen)
    _merge_characters(play, formats, chosen)
    table_keys = _merge_tables(play, chosen)
    for item in chosen:
        if isinstance(item.thing, Adventure):
            into = item.twin if item.action == "replace" and isinstance(item.twin, int) else None
            _add_adventure(play, formats, item.thing, items, table_keys, into)
    play.log(f"Imported {counted(chosen)}")


def wanted(items: Sequence[Item]) -> list[Item]:
    """Skipping an adventure skips its rooms."""
    rooms = any(item.kind == "adventure" and item.action != "skip" for item in items)
    return [item for item in items if item.action != "skip" and (rooms or item.kind != "room")]


def counted(items: Sequence[Item]) -> str:
    counts = Counter(item.kind for item in items)
    return ", ".join(
        plural(count, kind) for kind, count in counts.items() if kind != "adventure" or len(counts) == 1
    )


def _add_adventure(
    play: Play,
    formats: RecordFormat,
    adventure: Adventure,
    items: Sequence[Item],
    table_keys: dict[str, str],
    into: int | None,
) -> None:
    groups = defaultdict(list)
    for item in items:
        if item.room and isinstance(item.thing, Record) and not item.thing.pc:
            groups[item.room].append(group := formats.group(item.thing))
            _check(play, item, group.creature.sheet)
        elif isinstance(item.thing, Table) and isinstance(item.twin, str):
            table_keys.setdefault(item.thing.key, item.twin)
    rooms = [
        replace(item.thing, groups=(*item.thing.groups, *groups[item]))
        for item in wanted(items)
        if isinstance(item.thing, Encounter)
    ]
    if check := adventure.wandering:
        adventure = replace(
            adventure, wandering=replace(check, table=table_keys.get(check.table, check.table))
        )
    if into is None:
        adventures.add(play, adventure, rooms)
    else:
        adventures.extend(play, into, adventure, rooms)


def _check(play: Play, item: Item, sheet: object) -> None:
    try:
        play.rules.check_sheet(sheet)
    except Refusal as refusal:
        raise Refusal(f"Line {item.line}, {item.thing.name}: {refusal}") from None


def _merge_creatures(play: Play, formats: RecordFormat, items: Sequence[Item]) -> None:
    bestiary = {creature.id: creature for creature in play.library.bestiary}
    names = Names([creature.name for creature in bestiary.values()])
    for item in items:
        if not isinstance(item.thing, Record | Creature) or item.kind != "creature":
            continue
        new = _as_creature(formats, item.thing)
        _check(play, item, new.sheet)
        if item.action == "replace" and isinstance(item.twin, int) and (old := bestiary.get(item.twin)):
            tags = new.tags or tuple(tag for tag in old.tags if tag != "house")
            new = replace(new, id=old.id, tags=tags, notes=new.notes or old.notes)
        else:
            new = replace(new, id=play.scene.new_id(), name=names.free(clean_name(new.name)))
        bestiary[new.id] = new
    if any(item.kind == "creature" for item in items):
        play.library = replace(play.library, bestiary=tuple(bestiary.values()))


def _merge_characters(play: Play, formats: RecordFormat, items: Sequence[Item]) -> None:
    newcomers = []
    for item in items:
        if not isinstance(item.thing, Record) or not item.thing.pc:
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


def _merge_tables(play: Play, items: Sequence[Item]) -> dict[str, str]:
    """Returns the key that each has here, by the one that it came with."""
    keys = {}
    tables = {table.key: table for table in play.library.tables}
    shipped = shipped_tables(play.rules.key)
    names, from_book = Names([table.name for table in tables.values()]), play.settings.read_from_book
    for item in items:
        if not isinstance(new := item.thing, Table):
            continue
        came_as = new.key
        if item.action == "replace" and isinstance(item.twin, str):
            new = replace(new, key=item.twin)
            from_book = tuple(key for key in from_book if key != item.twin)
            if house := shipped.get(item.twin):
                new = replace(new, name=house.name, topic=house.topic, words=house.words)
        else:
            name = names.free(new.name)
            key = own_key(name)
            new = replace(new, name=name, key=f"{key}-{play.scene.new_id()}" if key in tables else key)
        tables[new.key], keys[came_as] = replace(new, game=play.rules.key, origin="own"), new.key
    if any(item.kind == "table" for item in items):
        settings = replace(play.settings, read_from_book=from_book)
        play.library = replace(play.library, tables=tuple(tables.values()), settings=settings)
    return keys


def make_encounter(play: Play, formats: RecordFormat, items: Sequence[Item], name: str) -> None:
    """Of the creatures, with their counts. One skipped only because the bestiary has it is still in it."""
    groups = []
    for item in items:
        kept = item.action != "skip" or item.twin is not None
        if kept and isinstance(item.thing, Record) and not item.thing.pc:
            groups.append(formats.group(item.thing))
            _check(play, item, groups[-1].creature.sheet)
    if not groups:
        raise Refusal("Every creature is skipped, so there is nothing to make an encounter of.")
    encounters.add(play, [Encounter(name=name, groups=tuple(groups))])
