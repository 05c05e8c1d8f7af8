"""What the search box offers for some text, and what choosing each does."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import chain

from msgspec.structs import replace

from judgescreen.core.engine.game import Game
from judgescreen.core.engine.procedure import Procedure
from judgescreen.core.fight.arrivals import Arrival, add_arrival
from judgescreen.core.fight.entries import match_people
from judgescreen.core.model.encounter import Creature, Encounter
from judgescreen.core.model.words import plural
from judgescreen.core.prep.sheets import Subject
from judgescreen.errors import Refusal
from judgescreen.gui.desk.command import Command
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.widgets.suggest import Suggestion
from judgescreen.hazards.traps import describe, known_traps
from judgescreen.procedures import procedures
from judgescreen.reference import provenance
from judgescreen.reference.index import ALIAS, EXACT, TITLE, Index, Listing, Match
from judgescreen.reference.lookup import (
    OWN_GAME,
    Hit,
    best,
    search_bestiary,
    search_encounters,
    search_rules,
    without_a_word,
)
from judgescreen.reference.quick import QuickEntry, everyone, quick_entries, table_totals
from judgescreen.reference.rolling import throws
from judgescreen.system import key_names

RESULTS = 20
OF_A_KIND = 5
DETAIL_LETTERS = 160
_EXAMPLES = [
    Suggestion("on fire · run away · tech dc", "Any rule, table, condition, action or name", tag="Search"),
    Suggestion(
        "vex +4 · raider 2 -7 · raider 1 prone 2", "Heal, damage or add a condition", tag="Quick entry"
    ),
    Suggestion("3d6+2 · crit III 14", "Roll dice, or read a table’s row", tag="Quick entry"),
]


def _search(desk: Desk, commands: tuple[Command, ...], text: str) -> list[Match[Suggestion]]:
    sources = (
        _people(desk, text),
        _rules(desk, text),
        _actions(desk, commands, text),
        _traps(desk, text),
        _prep(desk, text),
    )
    return best(chain(*sources), RESULTS)


def suggestions(desk: Desk, commands: tuple[Command, ...], text: str) -> list[Suggestion]:
    if not text.strip():
        return _EXAMPLES
    search = partial(_search, desk, commands)
    found = search(text)
    entries = _entries(desk, text)
    if not entries and not any(match.exact for match in found[:1]):
        entries = [_hit(desk, hit, total) for hit, total in table_totals(desk.world, text)]
    # "crit 3" is a table's name before it is a total, and "battle rage" a rule before it is Battle's rage.
    wordy = not (entries and any(map(str.isdecimal, text)))
    named = [match.thing for match in found[:1] if match.exact and wordy]
    offered = named + entries + [match.thing for match in found[len(named) :]]
    nearest = () if offered else without_a_word(search, text)
    offered += [replace(match.thing, tag=f"Nearest · {match.thing.tag}") for match in nearest]
    return offered or [
        Suggestion(f"Nothing matches “{text.strip()[:40]}”", "Try fewer words, or other ones.")
    ]


def _entries(desk: Desk, text: str) -> list[Suggestion]:
    try:
        entries = quick_entries(desk.world, text, desk.selection)
    except Refusal as refusal:
        return [Suggestion("That cannot be done as it stands", str(refusal))]
    return [Suggestion(one.title, one.preview, partial(_enter, desk, one), "Quick entry") for one in entries]


def _enter(desk: Desk, entry: QuickEntry) -> bool:
    done = desk.run(entry.label, entry.rule)
    last = desk.workspace.last
    if done and last and last.rule is entry.rule and any(throws(last.lines)):
        desk.say(last.lines[-1].text)
    return done


def _hit(desk: Desk, hit: Hit, total: int | None = None) -> Suggestion:
    def show() -> None:
        desk.shell.open_table(hit.table.key, hit.row, total)

    return Suggestion(
        hit.title, hit.text[:DETAIL_LETTERS], show, f"{hit.kind.title()} · {provenance(hit.table)}"
    )


def _rules(desk: Desk, text: str) -> Iterator[Match[Suggestion]]:
    for score, hit, exact in search_rules(text, desk.rules.key, desk.world.library.tables, RESULTS):
        yield Match(score, _hit(desk, hit), exact)


def _other_names(command: Command) -> list[str]:
    """Nobody types the whole of "Not dead after all"."""
    words = command.title.split()
    return command.words.split() + [" ".join(words[:2])] * (len(words) > 3)


@cache
def _action_index(rules: Game, commands: tuple[Command, ...]) -> Index[Command | Procedure]:
    listings: list[Listing[Command | Procedure]] = [
        Listing(one, one.title, _other_names(one), context=one.menu) for one in commands if one.menu
    ]
    offered = [one for one in procedures(rules).values() if one.place != "reminder"]
    listings += [Listing(one, one.title, one.words, one.help) for one in offered]
    return Index(listings)


def _actions(desk: Desk, commands: tuple[Command, ...], text: str) -> Iterator[Match[Suggestion]]:
    for score, one, exact in _action_index(desk.rules, commands).search(text, RESULTS):
        if isinstance(one, Procedure):
            act = partial(desk.attempt, partial(desk.shell.open_procedure, one.key, {}))
            offer = Suggestion(one.title, one.help, act, "  ".join(filter(None, ("Action", one.shortcut))))
        elif one.enabled is None or one.enabled(desk):
            keys = f"  {key_names(one.keys[0])}" if one.keys else ""
            trigger = (
                partial(one.sought, desk) if one.sought else partial(desk.shell.commands.trigger, one.key)
            )
            offer = Suggestion(one.title, f"{one.menu.replace('/', ' › ')} menu", trigger, f"Action{keys}")
        else:
            continue
        # Just behind a rule of the same name: reading changes nothing, and most actions have keys.
        yield Match(score + OWN_GAME - 1, offer, exact)


def _traps(desk: Desk, text: str) -> Iterator[Match[Suggestion]]:
    """The Trap form, already on the one that was named."""
    typed = " ".join(text.casefold().split())
    for trap in known_traps(desk.world) if len(typed) > 2 else ():
        if (name := trap.name.casefold()).startswith(typed):
            act = partial(desk.attempt, partial(desk.shell.open_procedure, "hazard-trap", {"trap": trap.key}))
            score = OWN_GAME + ALIAS + (TITLE + EXACT if name == typed else 0)
            yield Match(
                score,
                Suggestion(trap.name, describe(trap, desk.rules.hazard_adapter), act, "Action"),
                name == typed,
            )


def _people(desk: Desk, text: str) -> Iterator[Match[Suggestion]]:
    typed = " ".join(text.casefold().split())
    if "+" in typed or " -" in typed:
        return
    for who in match_people(everyone(desk.world), text)[:OF_A_KIND]:
        exact, begun = who.label.casefold() == typed, who.label.casefold().startswith(typed)
        score = OWN_GAME + (TITLE + 2 if begun else ALIAS) + (EXACT + 2 if exact else 0)
        facts = f"{desk.rules.vitals(who.sheet).text} · {desk.rules.summary(who)}"
        yield Match(score, Suggestion(who.label, facts, partial(_select, desk, who.id), "Select"), exact)


def _select(desk: Desk, who: int) -> None:
    desk.select([who])
    if who not in desk.scene.fight.seats or desk.shell.layout_key != "run":
        desk.edit(Subject("combatant", who))


def _prep(desk: Desk, text: str) -> Iterator[Match[Suggestion]]:
    for score, creature, exact in search_bestiary(desk.world, text, OF_A_KIND):
        facts = desk.rules.summary(creature.as_combatant())
        edit = partial(desk.edit, Subject("creature", creature.id))
        yield Match(score + 2, Suggestion(creature.name, facts, edit, "Bestiary"), exact)
        if desk.shell.layout_key == "run":
            add = Suggestion(
                f"Add {creature.name} to the fight", facts, partial(_add, desk, creature), "Bestiary"
            )
            yield Match(score + 1, add, False)
    for score, encounter, exact in search_encounters(desk.world, text, OF_A_KIND):
        groups = ", ".join(f"{group.count} × {group.creature.name}" for group in encounter.groups[:6])
        offer = Suggestion(
            encounter.title,
            groups or plural(0, "creature"),
            partial(_open, desk, encounter),
            "Room" if encounter.adventure else "Encounter",
        )
        yield Match(score + 2, offer, exact)


def _add(desk: Desk, creature: Creature) -> bool:
    arrival = Arrival(creature.name)
    return desk.add(f"adding {creature.name}", lambda play: add_arrival(play, arrival, "foe", creature))


def _open(desk: Desk, encounter: Encounter) -> None:
    desk.encounter_id = encounter.id
    desk.shell.reveal("encounter")
    desk.changed.emit()
