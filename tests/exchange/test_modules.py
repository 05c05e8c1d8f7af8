"""A whole adventure: its rooms, and the parts of each."""

import re
import textwrap

import pytest

from judgescreen.errors import Refusal
from judgescreen.exchange.adventure_merge import as_adventure, as_rooms
from judgescreen.games.shatterlands.stats import speed_text
from tests.exchange.pdf_pages import MODULE
from tests.support import FORMAT, SAMPLES, read_json, read_text

RAT = "Sump rats (2): Init +1; Atk bite +0 melee (1d3); AC 11; HD 1d4; hp 2 each; Act 1d20; AL N."
SEEN = "Water drips from a cracked vault onto a floor of green tiles, and the air is thick with the smell of rot."
KNOWN = "The tiles are loose. Anyone who runs across them must make a DC 10 Reflex save or fall."


def rooms(text):
    (adventure,) = read_text(text).adventures
    return adventure.rooms


def test_the_sample():
    found = read_json(SAMPLES / "module.txt")
    gate, cloister, scriptorium, cistern, walk, chapel = found["adventures"][0]["rooms"]
    assert (gate["key"], gate["name"], chapel["key"]) == ("1-1", "The Flooded Gatehouse", "1-6")
    assert gate["read_aloud"].startswith("Black water laps at the broken") and gate["read_aloud"].endswith(
        "gloom."
    )
    assert gate["notes"].startswith("The mirefolk") and gate["notes"].endswith("area 1-4 if two are slain.")
    assert gate["treasure"] == "34 sp and a silver censer (25 gp)."
    assert cloister["read_aloud"].endswith("weeds.") and cloister["notes"].endswith("(Handout A).")
    assert "ankle-deep water" in scriptorium["read_aloud"] and cistern["read_aloud"].endswith("surface.")
    assert len(walk["traps"]) == 1 and walk["traps"][0].endswith("2d6 damage.") and walk["notes"] == ""
    assert [(one["name"], one["count"]) for one in chapel["creatures"]] == [
        ("Abbot Morvane, the Drowned", 1),
        ("Drowned acolytes", 2),
    ]
    assert [one["notes"] for one in found["creatures"]] == [None] * 5 and not found["problems"]


HEADS = {
    "Area 1-{n} – {name}: ": "1-{n}",
    "Room {n}: {name}\n": "{n}",
    "AREA {n}a - {name}\n\n": "{n}a",
    "B{n}. {name}. ": "B{n}",
    "1-{n}: {name}\n": "1-{n}",
    "{n}. {name}\n": "{n}",
    "**{n}. {name}.** ": "{n}",
    "**Area {n} – {name}:** ": "{n}",
    "## Area A-{n}: {name}\n\n": "A-{n}",
    "### {n}. {name}\n": "{n}",
    "## {name}\n\n": "",
}


@pytest.mark.parametrize("head", HEADS)
@pytest.mark.parametrize("width", [44, 70, 1000])
def test_each_way_of_starting_a_room(head, width):
    names = ["The Vault", "Hall of the Drowned King", "St. Orr’s Well"]
    body = f"{SEEN}\n\n{KNOWN}\n\n{RAT}\n\nTreasure: 12 gp."
    text = "\n\n".join(head.format(n=n, name=name) + body for n, name in enumerate(names, start=1))
    wrapped = "\n".join(line if line[:1] == "#" else textwrap.fill(line, width) for line in text.split("\n"))
    findings = read_text(wrapped)
    assert [(room.key, room.name) for room in rooms(wrapped)] == [
        (HEADS[head].format(n=n), name) for n, name in enumerate(names, start=1)
    ]
    for room in rooms(wrapped):
        assert (room.read_aloud, room.notes, room.treasure) == (SEEN, KNOWN, "12 gp.")
        assert [(one.name, one.count, one.notes) for one in room.creatures] == [("Sump rats", 2, "")]
    assert not findings.tables and not findings.problems


@pytest.mark.parametrize("marked", ["> {}", "*{}*", "_{}_", "Read aloud: {}"])
def test_marked_text_is_read_aloud_wherever_it_stands(marked):
    (room,) = rooms(f"## Area 1: Vault\n\n{KNOWN}\n\n{marked.format(SEEN)}\n\nIt is cold.")
    assert (room.read_aloud, room.notes) == (SEEN, f"{KNOWN}\n\nIt is cold.")


def test_later_read_aloud_text_and_plain_secrets_stay_with_the_judge():
    first, second = rooms(f"Area 1: Vault\n> {SEEN}\n\n{KNOWN}\n\n> It wakes.\n\nArea 2: Pit\n{KNOWN}")
    assert first.read_aloud == SEEN and first.notes.endswith("Read aloud: It wakes.")
    assert (second.read_aloud, second.notes) == ("", KNOWN)


@pytest.mark.parametrize(
    "mention",
    [
        "They flee to\nArea 2. The door is then barred.",
        "They are cowards.\nArea 2 is where they flee.",
        "They flee (see\nArea 2: The Pit) at once.",
        "They guard the way down into\nRoom 2. Nobody passes.",
    ],
)
def test_a_mention_starts_no_room(mention):
    (room,) = rooms(f"Area 1: Vault\n{SEEN}\n\n{mention}")
    assert room.notes.split() == mention.split()


def test_a_whole_book_loses_no_word_and_invents_no_record():
    book = f"""# The Salt Mine

Contents
Introduction ........ 2
Area 1: Shaft ........ 3

## Introduction

The mine closed in a single night.

## Rumors (d4)

1. The foreman lives.
2. The salt sings.
3. Nobody was paid.
4. It floods.

| Level | Attack | Crit die |
|---|---|---|
| 1 | +1 | d8 |
| 2 | +2 | d10 |

## The mine

### Area 1: Shaft

> {SEEN}

Each turn, roll 1d3:

1. Dust falls.
2. A bell rings.
3. Silence.

**Trap:** The winch gives way. DC 12 Reflex save or 2d6 damage.

#### Treasure

- A lamp
- 3 gp

### Area 2: Gallery

{SEEN}

- A pick leans on the wall.
- A boot lies beside it.

{RAT}

## Appendix A

Salt wight: Init +2; Atk touch +3 melee (1d6); AC 14; HD 3d12; AL C.

It hates bells.
"""
    findings = read_text(book)
    (adventure,) = findings.adventures
    shaft, gallery = adventure.rooms
    assert (
        adventure.name == "The Salt Mine" and "single night" in adventure.notes and "d10" in adventure.notes
    )
    assert [(table.name, table.dice) for table in findings.tables] == [
        ("Rumors (d4)", "1d4"),
        ("Shaft", "1d3"),
    ]
    assert (shaft.read_aloud, shaft.treasure, len(shaft.traps)) == (SEEN, "• A lamp\n• 3 gp", 1)
    assert "A boot" in gallery.notes and [one.name for one in gallery.creatures] == ["Sump rats"]
    assert [(one.name, one.notes) for one in findings.creatures] == [
        ("Sump rats", ""),
        ("Salt wight", "It hates bells."),
    ]


def test_page_numbers_and_running_heads_in_pasted_text_are_dropped():
    lines = MODULE.splitlines()
    pages = ["\n".join(lines[at : at + 11]) for at in range(0, len(lines), 11)]
    paged = "".join(f"{page}\n{number}\nThe Sunken Abbey\n" for number, page in enumerate(pages, start=12))

    def words(text):
        return [
            re.sub(r"\s+", " ", f"{room.key} {room.read_aloud} {room.notes} {room.traps}")
            for room in rooms(text)
        ]

    assert words(paged) == words(MODULE)


@pytest.mark.parametrize(
    "text",
    [
        f"1. {RAT}\n2. {RAT}",
        f"## Ghoul\n\n*It waits.*\n\n{RAT.partition(': ')[2]}\n\n## Wight\n\n*It walks.*\n\n{RAT.partition(': ')[2]}",
        f"Omens (d2)\n1. Red Sky. {SEEN}\n2. Black Sun. {SEEN}",
        "## 1. Weather\n| d2 | Sky |\n|-|-|\n| 1 | Rain |\n| 2 | Sun |\n"
        "## 2. Wind\n| d2 | Air |\n|-|-|\n| 1 | Calm |\n| 2 | Gale |",
    ],
)
def test_bestiaries_and_tables_are_not_modules(text):
    findings = read_text(text)
    assert findings and not findings.adventures


def test_too_many_rooms_are_refused():
    with pytest.raises(Refusal, match="1,000 rooms"):
        read_text("".join(f"Area {n // 100}-{n % 100}: Cell\nIt is bare.\n\n" for n in range(1001)))


def test_a_wrapped_name_and_a_list_of_the_areas():
    findings = read_text(
        "Encounter table\n1-1 C Gull-men\n1-2 T Falling stair\n\nArea 1-1 – Jetty: Waves slap the stones.\n"
        "Area 1-2 – The Long and Winding Stair of\nthe Old Keepers: Steps climb into shadow."
    )
    stair = findings.adventures[0].rooms[1]
    assert stair.name.endswith("Stair of the Old Keepers") and stair.read_aloud == "Steps climb into shadow."
    assert not findings.tables and "Gull-men" in findings.adventures[0].notes


@pytest.mark.parametrize(
    ("words", "counts"),
    [
        ("Three sump rats (see area 1) nest here.", [(3, None)]),
        ("Here are 1d4 hungry rats (as in room 1).", [(None, "1d4")]),
        ("Noise brings the two sump rats (see area 1).", []),
        ("A lever (see area 1) opens it.", []),
    ],
)
def test_creatures_whose_figures_are_in_another_room(words, counts):
    found = read_text(f"Area 1: Sump\n\n{SEEN}\n\n{RAT}\n\nArea 2: Drain\n\n{SEEN}\n\n{words}")
    sump, drain = found.adventures[0].rooms
    assert [(one.count, one.count_dice) for one in drain.creatures] == counts
    assert sump.creatures[0].count == 2 and len(found.problems) == len(counts)


@pytest.mark.parametrize(
    ("words", "arrives"),
    [
        ("rise from the water on the second round.", 2),
        ("arrive in round 3.", 3),
        ("will come after two rounds.", 3),
        ("nest here. Smoke comes in round 3.", 0),
        ("flee after 2 rounds.", 0),
    ],
)
def test_borrowed_creatures_come_in_the_round_that_their_sentence_names(words, arrives):
    found = read_text(
        f"Area 1: Sump\n\n{SEEN}\n\n{RAT}\n\nArea 2: Drain\n\n{SEEN}\n\nTwo rats (see area 1) {words}"
    )
    assert [room.groups[0].arrives for room in as_rooms(FORMAT, found.adventures[0])] == [0, arrives]


@pytest.mark.parametrize(
    ("words", "check"),
    [
        ("Check every two turns; an encounter occurs on a 1-2\non 1d6.", "2 in 6, every 2 turns"),
        ("There is a 2-in-8 chance every\nhour.", "2 in 8, every 6 turns"),
        ("Roll 1d6 every third turn. Something comes on a 1 or 2.", "2 in 6, every 3 turns"),
        ("Every 2nd turn, roll 1d8: on a roll of 6+, use the table.", "3 in 8, every 2 turns"),
        ("Each turn, they come on a 5-6 on a d6.", "2 in 6, every turn"),
        ("Each turn, they come on a 3 or less on 1d10.", "3 in 10, every turn"),
        ("Each turn, they come on a 12 on a d12.", "1 in 12, every turn"),
        ("There is a 25% chance every twenty minutes.", "25 in 100, every 2 turns"),
        ("Roll 1d4 on the table when they are noisy.", "1 in 6, every 3 turns"),
    ],
)
def test_the_wandering_check_as_modules_word_it(words, check):
    table = "1d4 Encounter\n1-2 Rats\n3-4 Bats"
    found = read_text(
        f"# Wandering Monsters\n\n{words}\n\n{table}\n\nArea 1: Sump\n\n{SEEN}\n\nArea 2: Drain\n\n{SEEN}"
    )
    assert as_adventure(found.adventures[0], found.tables).wandering.words == check


@pytest.mark.parametrize(
    ("move", "said"), [("30', swim 30'", "30 ft or swim 30 ft"), ("fly 40'", "fly 40 ft")]
)
def test_a_second_way_of_moving_does_not_hide_the_first(move, said):
    (record,) = read_text(RAT.replace("Act", f"MV {move}; Act")).records
    assert speed_text(FORMAT.creature(record).as_combatant()) == said
