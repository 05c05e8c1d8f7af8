import datetime
import io
import json
import zipfile
from contextlib import suppress

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judgescreen import cli
from judgescreen.errors import Refusal
from judgescreen.exchange.findings import Findings
from judgescreen.formats import record_format
from judgescreen.games import load_game
from judgescreen.games.shatterlands.exchange.record_format import FORMAT
from tests.support import SAMPLES, read_bytes, read_file, read_text

GAME = load_game("shatterlands")


def rows(table):
    return [(row.low, row.high, row.text) for row in table.rows]


def xlsx(lines, **cells):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for line in lines:
        book.active.append(line)
    for place, value in cells.items():
        book.active[place] = value
    book.save(out)
    return out.getvalue()


def zipped(files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def ods(lines, repeat=1):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    row = '<table:table-row table:number-rows-repeated="{}">{}</table:table-row>'
    body = "".join(row.format(repeat, "".join(map(cell.format, line))) for line in lines)
    body += row.format(1048000, '<table:table-cell table:number-columns-repeated="1024"/>')
    content = f'<office:spreadsheet><table:table table:name="Loot">{body}</table:table></office:spreadsheet>'
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<m/>", "content.xml": content})


def test_generated_characters():
    findings = read_file(SAMPLES / "generator-characters.txt")
    digger, guard = (who.sheet for who in record_format(GAME).characters(findings))
    assert not findings.problems and [record.name for record in findings.characters] == [
        "Ditch digger",
        "Gate guard",
    ]
    assert (digger.level, digger.hp, digger.typed_initiative, digger.score("luck")) == (0, 3, 1, 5)
    assert (guard.level, guard.typed_ac, guard.action_dice, guard.crit_table) == (5, 14, ["d20", "d14"], "V")
    mace = guard.weapons[1]
    assert (mace.name, mace.bonus, mace.bonus_die, mace.damage) == ("+1 Mace", 3, "d7", "1d6+3")
    (maker,) = read_file(SAMPLES / "generator-characters.json").characters
    assert (maker.ac, maker.hp, maker.attacks[0].bonus, maker.attacks[0].damage) == (12, [2], -1, "1d4-1")


def test_name_lines_go_to_their_own_characters():
    text = (SAMPLES / "generator-characters.txt").read_text("utf-8")
    text = text.replace("0-level", "Name: Pip\n0-level").replace(
        "Occupation: Gate", "Name: Oss\nOccupation: Gate"
    )
    assert [record.name for record in read_text(text).characters] == ["Pip", "Oss"]


@pytest.mark.parametrize("form", [",", ";", "\t", xlsx, ods])
def test_spreadsheets(form):
    lines = [["My foes"], [], ["HIT POINTS", "name", "Armor Class", "Smell"], [4, "Wasp", 15, "sweet"]]
    data = (
        form(lines) if callable(form) else "\r\n".join(form.join(map(str, line)) for line in lines).encode()
    )
    (wasp,) = read_bytes(data).creatures
    assert (wasp.name, wasp.ac, wasp.hp, wasp.init, wasp.notes) == ("Wasp", 15, [4], None, "Smell: sweet")


@pytest.mark.parametrize(
    "data",
    [
        b"d4,Find\n2-Jan,Wire\n3-4,Tin",
        xlsx([["d4", "Find"], [datetime.date(2024, 1, 2), "Wire"], [3, "Tin"]]),
    ],
    ids=["csv", "xlsx"],
)
def test_a_range_that_became_a_date(data):
    date, gap = read_bytes(data).problems[:2]
    assert date.line == 2 and "into a date" in date.message and "gap" in gap.message


def test_sample_tables():
    salvage, engine = read_file(SAMPLES / "tables.md").tables
    assert (salvage.name, salvage.dice) == ("Glovebox salvage", "1d6")
    assert rows(salvage)[1:] == [(3, 5, "1d4 shotgun shells"), (6, 6, "A map | half burned")]
    assert [row.span for row in engine.rows] == ["0 or less", "1–7", "8+"]
    (night,) = read_file(SAMPLES / "foundry-table.json").tables
    assert rows(night) == [(1, 2, "Wind in the wires"), (3, 3, "1d4 rust hounds"), (4, 4, "A siren, far off")]


def test_plain_tables_with_wrapped_lines():
    findings = read_text(
        "Falls\nd% Result\n01-50 Thrown, landing\n10 feet away.\n"
        "51–90 Winded\n96-00 Dead\nLoot\n1. Tin\n2. Wire"
    )
    falls, loot = findings.tables
    assert (falls.name, falls.dice, loot.name, loot.dice) == ("Falls", "1d100", "Loot", "1d2")
    assert rows(falls) == [(1, 50, "Thrown, landing 10 feet away."), (51, 90, "Winded"), (96, 100, "Dead")]
    assert [(p.line, "gap: no row for 91–95" in p.message) for p in findings.problems] == [(6, True)]


@pytest.mark.parametrize(
    "text",
    [
        "- Tin\n- Wire\n- Rag",
        "1. Tin\n1. Wire\n1. Rag",
        "1\nTin\n2\nWire\n3\nRag",
        "1\tTin\n2\tWire\n3\tRag",
        "Tin\nWire\nRag",
    ],
)
def test_lists(text):
    assert rows(read_text(f"# Junk\n{text}").tables[0]) == [(1, 1, "Tin"), (2, 2, "Wire"), (3, 3, "Rag")]


def test_overlaps_are_reported():
    guess, problem = read_text("-1 or less Bad\n0-3 Fair\n3 or more Good").problems
    assert "is a guess" in guess.message
    assert problem.line == 3 and "overlap" in problem.message


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b" " * (10 * 2**20 + 1), "10 MB"),
        (lambda: b"Rat: Init +1; AC 10.\n" * 10_001, "10,000"),
        (lambda: b"Name,AC\n" + b"Rat,10\n" * 10_001, "10,000"),
        (lambda: zipped({"content.xml": b" " * 60_000_000}), "unpacks"),
        (lambda: xlsx([["Name", "AC"]], XFD1048576="x"), "stray cell"),
        (lambda: ods([["a"] * 3], repeat=10**9), "cells"),
        (lambda: xlsx([["Name"]])[:900], "damaged"),
        (lambda: b'{"results": [', "line 1"),
        (lambda: b'{"a":' * 100_000, "nested"),
    ],
)
def test_refusals_name_the_cause(make, cause):
    with pytest.raises(Refusal, match=cause):
        read_bytes(make())


def test_the_command(capsys, tmp_path):
    assert cli.main(["read", str(SAMPLES / "stat-lines.txt"), "--json"]) == 0
    hound = json.loads(capsys.readouterr().out)["creatures"][0]
    assert {"name": "bite", "bonus": 3, "kind": "melee", "damage": "1d6+1"}.items() <= hound["attacks"][
        0
    ].items()
    assert (hound["action_dice"], hound["saves"]) == (["d20"], {"fort": 2, "ref": 3, "will": -1})
    (tmp_path / "prose.txt").write_text("Nothing lives here.")
    assert cli.main(["read", str(tmp_path / "prose.txt")]) == cli.main(["read", str(tmp_path)]) == 1


JUNK = st.sampled_from(
    [*"();:,|\n\t\"'-+/0dx½İſ٣²{[", "", "9" * 9, " Init ", "; HD 0d0", "d%", "null", "\\ud800"]
)


@settings(max_examples=400)
@given(
    st.sampled_from(sorted(path for path in SAMPLES.rglob("*") if path.is_file())),
    st.lists(st.tuples(st.integers(0, 999), st.integers(0, 5), JUNK | st.text(max_size=4)), max_size=12),
)
def test_a_mangled_file_gives_usable_sheets_or_a_refusal(sample, edits):
    text, findings = sample.read_text("utf-8"), Findings(FORMAT.reader)
    for place, cut, junk in edits:
        place %= len(text)
        text = text[:place] + junk + text[place + cut :]
    with suppress(Refusal):
        findings = read_text(text)
    for owner in [group.creature for group in record_format(GAME).groups(findings)] + record_format(
        GAME
    ).characters(findings):
        GAME.check_sheet(owner.sheet)
    assert all(1 <= problem.line <= len(text.splitlines()) + 1 for problem in findings.problems)


def test_number_formats_fences_and_total_rows():
    findings = read_text("```csv\nName,Init,AC,Ref,Will\nRat,4E+00,1.2E+01,(2),3-\nTotal,4,12,-2,-3\n```")
    (rat,) = findings.creatures
    assert (rat.init, rat.ac, rat.saves) == (4, 12, {"ref": -2, "will": -3})
    assert [problem.line for problem in findings.problems] == [4]
    assert (
        read_text(f"// saved\n{(SAMPLES / 'foundry-table.json').read_text('utf-8')}").tables[0].dice == "1d4"
    )


def test_endless_notes_are_cut_and_reported():
    findings = read_text("Rat: Init +1; AC 12; hp 3.\n\n" + "It squeaks. " * 4000)
    assert len(findings.creatures[0].notes) == 30_000
    assert any("left out" in problem.message for problem in findings.problems)


def test_a_table_among_stat_lines_is_read_and_a_list_of_rooms_is_not():
    findings = read_text(
        "Grub: Init +1; AC 12; hp 7.\n\nLoot (1d6)\n1-2 Wire\n4-6 A tin cup\n\n"
        "Mite: Init +0; AC 9; hp 2.\n\n1. The gate\n2. The cellar\n"
    )
    (loot,) = findings.tables
    assert (loot.name, loot.dice, [row.text for row in loot.rows]) == (
        "Loot (1d6)",
        "1d6",
        ["Wire", "A tin cup"],
    )
    assert [one.notes for one in findings.creatures] == ["", "1. The gate 2. The cellar"]
    assert [problem.line for problem in findings.problems] == [5, 9]
