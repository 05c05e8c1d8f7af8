"""Pages to print, in the HTML that `QTextDocument` knows, from the templates in `ui/print`."""

from collections.abc import Callable, Sequence
from html import escape
from math import ceil
from random import Random
from string import Template

from judgescreen.core.engine.game import Game
from judgescreen.core.engine.play import Play, Ruleset
from judgescreen.core.engine.table_play import TablePlay
from judgescreen.core.fight import joining
from judgescreen.core.model.adventure import Map
from judgescreen.core.model.combatant import Combatant
from judgescreen.core.model.encounter import Encounter, Group
from judgescreen.core.model.library import Library, Settings
from judgescreen.core.model.scene import Scene
from judgescreen.core.model.tables import Table
from judgescreen.core.model.traps import Trap
from judgescreen.exchange.adventure_file import Pack
from judgescreen.formats import record_format
from judgescreen.hazards.traps import describe, disarming, spotting
from judgescreen.resources import shipped

FONT_SIZES = (12, 11, 10, 9, 8, 7, 6, 5)
"""In points. Whoever prints takes the first at which an encounter fits on one page."""
_MOST_BOXES = 60


def _fill(template: str, **parts: object) -> str:
    return Template(shipped("ui", "print", f"{template}.html").read_text("utf-8")).substitute(parts)


def _text(words: str) -> str:
    return escape(words).replace("\n", "<br>")


def _paragraph(style: str, words: str, label: str = "") -> str:
    return f'<p class="{style}">{label and f"<b>{_text(label)}</b> "}{_text(words)}</p>' if words else ""


def _boxes(points: int) -> str:
    """Boxes to cross off, in fives. For a giant, a box stands for several points."""
    worth = 1 if points <= _MOST_BOXES else 5 * ceil(points / (5 * _MOST_BOXES))
    count = ceil(points / worth)
    boxes = " ".join("□" * min(5, count - done) for done in range(0, count, 5))
    return boxes + (f" ({worth} a box)" if worth > 1 else "")


def _tracks(rules: Ruleset, members: Sequence[Combatant]) -> str:
    points = [rules.vitals(who.sheet).maximum for who in members]
    across = 4 if max(points) <= 10 else 2 if max(points) <= 30 else 1
    cells = [
        f'<td width="{100 // across}%"><span class="quiet">{f"#{number}" if len(points) > 1 else ""}</span> '
        f"<b>{_text(rules.full_health(who.sheet))}</b> {_boxes(most)}</td>"
        for number, (who, most) in enumerate(zip(members, points, strict=True), start=1)
    ]
    cells += [f'<td width="{100 // across}%"></td>'] * (-len(cells) % across)
    return "".join(f"<tr>{''.join(cells[at : at + across])}</tr>" for at in range(0, len(cells), across))


def _powers(rules: Ruleset, who: Combatant) -> str:
    passages = rules.read_powers(who.sheet).passages
    texts = [f"{one.weapon}: {one.text}" if one.weapon else one.text for one in passages]
    return " · ".join(filter(None, (*texts, rules.remarks(who))))


def _supplies(rules: Ruleset, who: Combatant, members: int) -> str:
    """Boxes for uses, shots and pools: a line for each member of the group."""
    boxes = " · ".join(
        f"{one.name} {_boxes(one.uses.number)}" + (f" + {one.spare} spare" if one.spare else "")
        for one in rules.read_powers(who.sheet).supplies
    )
    return (
        "\n".join(f"#{number} {boxes}" for number in range(1, members + 1))
        if boxes and members > 1
        else boxes
    )


def _group(play: Play, group: Group) -> str:
    rules, members = play.rules, joining.spawn(play, group)
    if not members:
        return ""
    who = members[0]
    summary, health = rules.summary(who), rules.vitals(who.sheet).text
    attacks = record_format(rules).attacks_in_full(who)
    figures = {column.title: column.read(who) for column in rules.columns}
    if attacks:
        del figures["Attack"]
    if f"{figures.get('Speed')} ft" in summary:
        del figures["Speed"]
    start = rules.initiative(play, who)
    marks = [
        f"{group.count} rolled" * (not group.count.isdigit()),
        group.side * (group.side != "foe"),
        f"seen as “{group.alias}”" * bool(group.alias),
        "hidden" * group.hidden,
        "surprised" * group.surprised,
        f"arrives in round {group.arrives}" * (group.arrives > 1),
    ]
    return _fill(
        "group",
        name=_text(who.name) + f" × {len(members)}" * (len(members) > 1),
        summary=_text(" · ".join(filter(None, [summary, *marks]))),
        figures=" &nbsp; ".join(
            f"<b>{_text(title)}</b>&nbsp;{_text(value)}"
            for title, value in figures.items()
            if value and value != health and f"{title} {value}" not in summary
        ),
        details=_paragraph("plain", attacks, "Attacks")
        + _paragraph("plain", _powers(rules, who))
        + _paragraph("plain", _supplies(rules, who, len(members)), "To cross off")
        + _paragraph("quiet", who.notes),
        initiative=(start.dice + sum(modifier.value for modifier in start.modifiers)).pretty,
        tracks=_tracks(rules, members),
    )


def _trap_text(trap: Trap, rules: Game) -> str:
    adapter = rules.hazard_adapter
    demand, written = adapter.name_demand, adapter.read_trap(trap)
    finding = f"{demand(spotting(trap, adapter))} to spot, {demand(disarming(trap, adapter))} to disarm"
    said = written is not None and written.find_dc and written.disarm_dc
    return " · ".join(filter(None, (describe(trap, adapter), "" if said else finding, trap.notes)))


def _paper_play(rules: Game, seed: int) -> Play:
    """Rolled counts and hit points come from the seed, so that trying another size prints the same foes."""
    return TablePlay(rules, Scene(), Library(settings=Settings(players_roll="app")), Random(seed))


def _room(play: Play, rules: Game, room: Encounter) -> str:
    traps = [_paragraph("plain", _trap_text(trap, rules), f"Trap: {trap.name}.") for trap in room.traps]
    return _fill(
        "room",
        opening=_paragraph("aloud", room.read_aloud, "Read aloud")
        + _paragraph("plain", "The party is surprised." * room.party_surprised)
        + _paragraph("plain", room.notes, "Notes"),
        groups="".join(_group(play, group) for group in room.groups),
        closing="".join(traps)
        + _paragraph("plain", "   ".join(f"□ {line}" for line in room.finds), "Treasure"),
    )


def encounter_html(encounter: Encounter, rules: Game, font_size: float = FONT_SIZES[0], seed: int = 0) -> str:
    body = _fill(
        "encounter", name=_text(encounter.title), room=_room(_paper_play(rules, seed), rules, encounter)
    )
    return _fill("page", size=font_size, body=body)


def adventure_html(
    pack: Pack, rules: Game, font_size: float, seed: int, picture: Callable[[str | Map], str]
) -> str:
    """`picture` gives the HTML that shows a picture, or a map with its keys."""
    play, adventure = _paper_play(rules, seed), pack.adventure
    check = adventure.wandering
    table = next((f", on {one.name}" for one in pack.tables if check and one.key == check.table), "")
    rooms = (
        _paragraph("room", room.title) + _room(play, rules, room) + "".join(map(picture, room.pictures))
        for room in pack.rooms
    )
    handouts = (
        _paragraph("sheet", one.name) + _paragraph("plain", one.text) + (one.picture and picture(one.picture))
        for one in adventure.handouts
    )
    body = _fill(
        "adventure",
        name=_text(adventure.name),
        notes=_paragraph("plain", adventure.notes),
        maps="".join(map(picture, adventure.maps)),
        wandering=_paragraph("plain", f"{check.words}{table}." if check else "", "Wandering check"),
        tables="".join(map(_table, pack.tables)),
        creatures=_paragraph("room", "Creatures of the tables" * bool(pack.creatures))
        + "".join(_group(play, Group(creature=one)) for one in pack.creatures),
        rooms="".join(rooms),
        handouts="".join(handouts),
    )
    return _fill("page", size=font_size, body=body)


def _table(table: Table) -> str:
    header = table.columns or ((table.dice or "Roll", "Result") if table.rows else ())
    rows = ["".join(f'<th align="left">{_text(title)}</th>' for title in header)] * bool(header)
    for row in table.rows:
        first, *others = row.cells or (row.span, row.text)
        lead = f"<td><b>{_text(first)}</b></td>" if row.cells else f'<td class="range"><b>{first}</b></td>'
        rows.append(lead + "".join(f"<td>{_text(cell)}</td>" for cell in others))
    striped = "".join(f"<tr{' class=stripe' * (at % 2)}>{row}</tr>" for at, row in enumerate(rows))
    return _fill(
        "table",
        name=_text(table.name),
        origin=table.origin,
        text=_paragraph("plain", table.text),
        rows=striped,
    )


def insert_html(tables: Sequence[Table], font_size: float = 8, columns: int = 2) -> str:
    """Tables side by side, each going to the column that is shortest so far."""
    stacks: list[list[str]] = [[] for _ in range(max(min(columns, len(tables)), 1))]
    heights = [0] * len(stacks)
    for table in tables:
        shortest = heights.index(min(heights))
        stacks[shortest].append(_table(table))
        texts = [table.text, *(row.text + "".join(row.cells) for row in table.rows)]
        heights[shortest] += 3 + sum(1 + len(text) // 60 for text in texts)
    cells = "".join(f'<td width="{100 // len(stacks)}%">{"".join(stack)}</td>' for stack in stacks)
    return _fill("page", size=font_size, body=_fill("insert", columns=cells))
