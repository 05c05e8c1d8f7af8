"""Characters as people type them, other programs' files, whole books, and text that is none of these."""

import io
import json
from contextlib import suppress
from random import Random

import openpyxl
import pytest

from judgescreen.errors import Refusal
from judgescreen.games.shatterlands.exchange.record_format import FORMAT
from tests.support import SAMPLES, read_bytes, read_file, read_json, read_text, within

PROSE = "The road east is long, and those who walk it learn to keep their eyes on the ditches.\n" * 14


def test_the_typed_characters():
    found = read_json(SAMPLES / "characters.txt")
    assert not found["creatures"] and not found["problems"]
    assert [(one["name"], one["level"], one["ac"], one["hp"]) for one in found["characters"]] == [
        ("Vesh", 3, 13, [18]),
        ("Oriel", 3, 11, [10]),
        ("Doc Marrow", 2, 12, [12]),
        ("Skitter", 2, 14, [11]),
        ("Sister Ilse", 2, 15, [13]),
        ("Pip", 2, 14, [9]),
        ("Ozmund", 2, 11, [7]),
    ]
    pip = {
        "abilities": {"agility": 16, "luck": 15},
        "saves": {"fort": 1, "ref": 3, "will": 0},
        "attacks": [{"name": "short sword", "bonus": 1, "damage": "1d6"}],
    }
    assert within(found["characters"][5], pip) == pip


@pytest.mark.parametrize(
    "text",
    [
        "Brakka\nWarrior 3, Lawful\nSTR 16 (+2)  AGI 12 (0)  STA 14 (+1)\nPER 8 (-1)  INT 9  LCK 11\n"
        "HP: 27   AC: 16\nSaves: Fort +3 / Ref +1 / Will +0\nLongsword +d5+2 (1d8+2)",
        "# Brakka\n**Class:** Warrior | **Level:** 3\n\n| Str | Agi | Sta | Per | Int | Luck |\n|-|-|-|-|-|-|\n"
        "| 16 | 12 | 14 | 8 | 9 | 11 |\n\n- **AC:** 16\n- **HP:** 27\n- **Saves:** Fort +3, Ref +1, Will +0\n\n"
        "## Weapons\n- Longsword +2 (1d8+2)",
    ],
)
def test_a_sheet_in_someones_own_layout(text):
    findings = read_text(text)
    (who,) = findings.characters
    assert (who.name, who.character_class, who.level, who.ac, who.hp) == ("Brakka", "Warrior", 3, 16, [27])
    assert list(who.abilities.values()) == [16, 12, 14, 8, 9, 11] and who.saves["fort"] == 3
    assert [(one.name, one.bonus, one.damage) for one in who.attacks] == [("Longsword", 2, "1d8+2")]
    assert not findings.problems


def test_a_stat_line_in_brackets_is_a_creature_and_a_doors_figures_are_not():
    text = "A keeper (AC 14, hp 12, Atk cutlass +2 melee (1d6), Init +1) waits by the door (AC 15, hp 30)."
    assert [(one.ac, one.hp) for one in read_text(text).records] == [(14, [12])]


def test_a_book_gives_only_its_real_tables():
    book = (
        f"The Long Road\n\n{PROSE}\nHow to haggle\nEach side must roll a d20.\n1. Name a price.\n2. Walk away.\n\n"
        "Making the roll\n- Add Personality.\n- Add Luck.\n\n| Outcome | Effect |\n|-|-|\n| Good | Half |\n"
        "| Bad | Double |\n\nRoadside finds\nd3 Find\n1 A boot\n2 A tin\n3 A map\n"
    )
    findings = read_text(book)
    assert [table.name for table in findings.tables] == ["Roadside finds"]
    assert not findings.records and not findings.adventures and len(findings.problems) < 6


def test_a_die_that_the_rows_do_not_cover_is_a_gap():
    findings = read_text("Omens (3d16)\n3-20 Rain\n21-45 Fog")
    assert findings.tables[0].dice == "3d16" and "no row for 46–48" in findings.problems[0].message


def test_a_hidden_sheet_is_noted():
    book = openpyxl.Workbook()
    hidden = book.create_sheet("Old")
    hidden.sheet_state = "hidden"
    hidden.append(["Name", "AC", "HP"])
    hidden.append(["Grub", 12, 7])
    book.save(out := io.BytesIO())
    assert "“Old” is hidden" in read_bytes(out.getvalue()).problems[0].message


def test_a_foundry_link_is_noted():
    results = [{"range": [1, 2], "text": "@UUID[Actor.x7]{A ghoul} attacks"}]
    findings = read_text(json.dumps({"name": "Crypt", "formula": "1d2", "results": results}))
    assert findings.tables[0].rows[0].text == "A ghoul attacks" and "links to" in findings.problems[0].message


def test_a_campaign_is_named_for_what_it_is(tmp_path):
    (tmp_path / "ours.json").write_text('{"campaign": {}, "scene": {}}')
    with pytest.raises(Refusal, match="This is a campaign"):
        read_file(tmp_path / "ours.json")


@pytest.mark.parametrize("seed", range(3))
def test_spliced_samples_are_read_or_refused(seed):
    random = Random(seed)
    texts = [path.read_text("utf-8") for path in sorted(SAMPLES.rglob("*.*"))]
    marks = [
        "\n",
        "\n\n",
        "# ",
        "> ",
        "**",
        "|",
        ":",
        ";",
        "(",
        ")",
        "Area 1: ",
        "1. ",
        "\f",
        "d0",
        "²",
        "```",
    ]
    for _ in range(80):
        text = random.choice(texts)
        for _ in range(random.randint(1, 6)):
            at, other = random.randrange(len(text) + 1), random.choice(texts)
            piece = random.choice([random.choice(marks), other[random.randrange(len(other)) :][:200]])
            text = text[:at] + piece + text[at + random.randrange(20) :]
        with suppress(Refusal):
            findings = read_text(text)
            assert all(record.name and FORMAT.sheet(record) for record in findings.records), text
            assert all(0 < problem.line <= text.count("\n") + 1 for problem in findings.problems), text


@pytest.mark.parametrize("text", ["AC,Beastie,HP\n12,Grub,7", ",Beastie,AC,HP\n,Grub,12,7"])
def test_names_under_a_title_of_their_own_in_any_column(text):
    findings = read_text(text)
    assert [(one.name, one.ac) for one in findings.records] == [("Grub", 12)]
    assert "taken from “Beastie”" in findings.problems[0].message


def test_a_party_with_a_line_each():
    dace, iodine, kilo, tuck = read_text(
        "Dace Harrow (Ann), level 2 warrior. AC 15, hp 19. Fire axe +3 (1d8+2). Fort +2 Ref +1 Will +0\n"
        "Iodine (Cy), level 2 medic. AC 12, hp 13. Pistol +2 (1d8). Medkit (3 uses, heals 1d8)\n"
        "Kilo, 3rd-level shaman. AC 11, hp 9. Pistol +1 (1d8). Programs: Arc Lash, Static Veil\n"
        "Tuck (Dwarf), level 1 mutant. AC 14, hp 10. Sledge +2 (1d10), regenerates 1 hp a round"
    ).characters
    assert [(one.name, one.player, one.hp, len(one.attacks)) for one in (dace, iodine, kilo, tuck)] == [
        ("Dace Harrow", "Ann", [19], 1),
        ("Iodine", "Cy", [13], 1),
        ("Kilo", "", [9], 1),
        ("Tuck (Dwarf)", "", [10], 1),
    ]
    assert [one.special for one in (iodine, kilo, tuck)] == [
        "Medkit (3 uses, heals 1d8)",
        "Programs: Arc Lash, Static Veil",
        "regenerates 1 hp a round",
    ]


def test_men_are_named_singly():
    names = ("Tollmen", "Lizardmen", "Women", "Specimen", "Omen")
    groups = FORMAT.groups(read_text("\n".join(f"{name} (2): Init +0; AC 10; HD 1d4." for name in names)))
    assert [one.creature.name for one in groups] == ["Tollman", "Lizardman", "Woman", "Specimen", "Omen"]


@pytest.mark.parametrize(
    ("attack", "doubtful"), [("rake", True), ("barrier arm", True), ("short sword", False)]
)
def test_only_a_made_weapon_makes_it_plain_that_a_creature_is_humanoid(tmp_path, attack, doubtful):
    (tmp_path / "it.txt").write_text(f"Wailer: Init +1; Atk {attack} +2 melee (1d4); AC 12; hp 5", "utf-8")
    (guess,) = read_json(tmp_path / "it.txt")["creatures"][0]["guesses"]
    assert (guess["text"].startswith("Nature: humanoid"), guess["doubtful"]) == (True, doubtful)
