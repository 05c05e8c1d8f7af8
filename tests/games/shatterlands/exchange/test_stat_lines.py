import textwrap

import pytest
from msgspec.structs import replace

from judgescreen.formats import record_format
from judgescreen.games import load_game
from tests.support import SAMPLES, read_bytes, read_file, read_text

HOUND = (
    "Rust hound (3): Init +2; Atk bite +3 melee (1d6+1) or spit -1 missile fire (range 30', 1d4-1); AC 14; "
    "HD 2d8; hp 9, 7, 12; MV 40'; Act 1d20; SP keen nose, AC 10 when wet; SV Fort +2, Ref +3, Will -1; AL N."
)


def bare(findings):
    return [replace(record, line=0, source="") for record in findings.creatures]


def one(fields):
    (record,) = read_text(f"Grub: Init +0; {fields}; AL N.").creatures
    return record


def test_the_sample():
    findings = read_file(SAMPLES / "stat-lines.txt")
    hound, warden, drone = findings.creatures
    assert (hound.name, hound.count, hound.hp, hound.ac, hound.hd) == ("Rust hound", 3, [9, 7, 12], 14, "2d8")
    assert (warden.name, warden.init, warden.ac, warden.hp) == ("Toll warden (on the gantry)", -1, 16, [19])
    assert (warden.threat, warden.crit_table, warden.crit_die) == (19, "III", "d8")
    assert warden.saves == {"fort": 4, "ref": -1, "will": 2} and "gantry sways" in warden.notes
    assert (drone.hd, drone.hp, drone.action_dice) == ("1/2d6", [2] * 4, ["d16"])
    assert [problem.line for problem in findings.problems] == [8, 10]
    groups = record_format(load_game("shatterlands")).groups(findings)
    assert (groups[0].count, groups[0].health) == ("3", (9, 7, 12))
    assert [group.creature.sheet.nature for group in groups] == ["creature", "humanoid", "artificial"]
    assert [weapon.kind for weapon in groups[1].creature.sheet.weapons] == ["melee", "firearm"]


@pytest.mark.parametrize("joint", ["\n", "\n\n", " "])
def test_wrapped_at_any_width(joint):
    for width in range(8, 120):
        text = "\n".join(
            textwrap.fill(part, width, break_on_hyphens=False) for part in joint.join([HOUND] * 2).split("\n")
        )
        assert bare(read_text(text)) == bare(read_text(HOUND)) * 2, text


@pytest.mark.parametrize(
    "text",
    [
        HOUND.replace(";", ","),
        HOUND.replace("; HD", " HD").replace("; SV", " SV").replace("; AC", " AC").rstrip("."),
        HOUND.replace("AC 14", "AC14").replace("Init ", "Init: ").replace("SV", "SV:"),
        HOUND.replace("-", "−").replace("'", "’").replace(" ", "\xa0").replace("fi", "ﬁ"),
        HOUND.replace("(3): ", "(3)\n").replace("; ", "\n"),
        HOUND.replace("(3):", "(3)"),
        HOUND.replace("; AC", ";\n\nAC"),
        HOUND.replace("Init +2; ", "AC 14; ").replace("AC 14; HD", "Init +2; HD"),
        "> **" + HOUND.replace(":", "**:").replace("HD", "**HD**"),
    ],
)
def test_layouts_read_alike(text):
    assert bare(read_text(text)) == bare(read_text(HOUND))
    twice = text.rstrip(".") + "\n" + text
    assert bare(read_text(twice)) == bare(read_text(HOUND)) * 2


@pytest.mark.parametrize("change", [str.upper, str.lower])
def test_any_letter_case(change):
    (record,) = read_text(change(HOUND)).creatures
    assert (record.ac, record.hd, record.saves["will"], record.attacks[1].damage) == (14, "2d8", -1, "1d4-1")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_encodings(encoding):
    assert bare(read_bytes(f"{HOUND.replace('-', '–')}\r\n".encode(encoding))) == bare(read_text(HOUND))


@pytest.mark.parametrize(
    ("head", "name", "count"),
    [
        ("Vex, the Flayed", "Vex, the Flayed", 1),
        ("Guards (2) (asleep)", "Guards (asleep)", 2),
        ("(Mutant) dog (young) (12)", "(Mutant) dog (young)", 12),
        ("Dr. Sump, Mk. II", "Dr. Sump, Mk. II", 1),
        ("Rats (2d4)", "Rats", None),
        ("Attack dog x3", "Attack dog", 3),
        ("Al the Fixer", "Al the Fixer", 1),
        ("AC-130 drone", "AC-130 drone", 1),
        ("HD 9 unit (damaged)", "HD 9 unit (damaged)", 1),
    ],
)
def test_names(head, name, count):
    records = read_text(f"{head}: Init +1; AC 12; HD 1d8.\n" * 2).creatures
    assert [(record.name, record.count, record.ac, record.hd) for record in records] == [
        (name, count, 12, "1d8")
    ] * 2


@pytest.mark.parametrize(
    ("text", "attacks"),
    [
        ("none", []),
        ("gaze", [("gaze", None, None, None)]),
        ("bite +2 melee; Dmg 1d8", [("bite", 2, "melee", "1d8")]),
        (
            "+4 claw (dmg 1d6+3) and tail -1 ranged (1d4 - 3)",
            [("claw", 4, None, "1d6+3"), ("tail", -1, "ranged", "1d4-3")],
        ),
        ("ball and chain +2 melee (1 point)", [("ball and chain", 2, "melee", "1")]),
        ("spear +1 melee or ranged (1d4 plus poison)", [("spear", 1, "both", "1d4")]),
        ("axe +2+deed die melee (1d8+2+deed die)", [("axe", 2, "melee", "1d8+2")]),
        ("web +4 ranged (1d4 rounds; DC 12 Ref)", [("web", 4, "ranged", None)]),
        ("touch +1 melee (paralysis for 2d6 turns)", [("touch", 1, "melee", None)]),
        ("AK-47 +3 missile fire (120'; 2d6)", [("AK-47", 3, "ranged", "2d6")]),
        ("missile pod +5 ranged 3d6", [("missile pod", 5, "ranged", "3d6")]),
        ("+1 sword +4 melee (d8+1)", [("+1 sword", 4, "melee", "1d8+1")]),
        ("claws (x2) +2 melee (1d4)", [("claws (x2)", 2, "melee", "1d4")]),
    ],
)
def test_attacks(text, attacks):
    assert [(a.name, a.bonus, a.kind, a.damage) for a in one(f"Atk {text}").attacks] == attacks


@pytest.mark.parametrize(
    ("text", "field", "value"),
    [
        ("AC 0", "ac", 0),
        ("AC 18/20", "ac", 18),
        ("HD 2d12 +2", "hd", "2d12+2"),
        ("HD 1/4d4", "hd", "1/4d4"),
        ("HD 12d10 (hp 72)", "hp", [72]),
        ("Act 3d20", "action_dice", ["d20"] * 3),
        ("Act 1d20+5", "action_dice", ["d20+5"]),
        ("Act 1d20 + 1d16", "action_dice", ["d20", "d16"]),
        ("Act special", "action_dice", None),
        ("AC 9; Crit M/d6", "crit_die", ""),
        ("AC 9; SV Fort +1; Crit 19-20 IV/d16", "threat", 19),
        ("Atk bite +1 melee (1d4) Crit III/d8", "crit_table", "III"),
        ("SP drains (1 hp (or 2); AC 3), Fort +2 vs. gas; AC 15", "ac", 15),
        ("SP heals; hp 5 regained at dawn; HD 1d8", "hp", []),
        ("Atk bite +1 melee (1d4; AC 15", "ac", 15),
        ("AC 9; Equipment: rope, hp 5 potion; SV Will +3", "saves", {"will": 3}),
    ],
)
def test_fields(text, field, value):
    assert getattr(one(text), field) == value


@pytest.mark.parametrize(
    "text",
    [
        "The door has AC 15 and hp 20.",
        "Note: AC 12 is needed to hit it.",
        "They act first, and attack at dawn.",
        "",
    ],
)
def test_prose_is_not_a_creature(text):
    assert not read_text(text)
    findings = read_text(f"{HOUND}\n{text}\n{HOUND}")
    assert [record.name for record in findings.creatures] == ["Rust hound"] * 2 and findings.creatures[
        0
    ].notes == text


def test_an_initiative_in_words_still_starts_a_creature():
    _, ooze = read_text(
        f"{HOUND}\nOoze: Init (always last); Atk slap +4 (1d4); AC 10; AL N, AI recog 9."
    ).creatures
    assert (ooze.name, ooze.init, ooze.ac, ooze.notes) == ("Ooze", None, 10, "Init (always last)\nAI recog 9")


def test_characters_jotted_down_in_a_notebook():
    hob, wick = read_text(
        "Hob - Level 3 Sentinel (played by Dana)\nHP: 22   AC: 15\nAttacks:\n"
        "- Fire axe +4 (1d10+1)\n- Pipe pistol +3, 1d6, 1 shot, 8 spare\n\n"
        "Wick, 2nd-level rover. AC 13, 9 hp. Str 9 Agi 16 Sta 10 Per 12 Int 11 Luck 14. "
        "Bow +4 (1d6), 20 arrows, knife +1 (1d4). F+1 R+3 W+0."
    ).characters
    assert (hob.character_class, hob.player) == ("Sentinel", "Dana")
    assert [(one.name, one.rider) for one in (*hob.attacks, *wick.attacks)] == [
        ("Fire axe", ""),
        ("Pipe pistol", "1 shot, 8 spare"),
        ("Bow", "20 arrows"),
        ("knife", ""),
    ]
    assert wick.saves == {"fort": 1, "ref": 3, "will": 0}
