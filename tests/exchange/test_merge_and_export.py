import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from judgescreen import printing
from judgescreen.core.model.encounter import Encounter, Group
from judgescreen.core.model.library import LogLine
from judgescreen.core.model.tables import Row, Table
from judgescreen.core.model.traps import Trap
from judgescreen.demos import starter_bestiary
from judgescreen.errors import Refusal
from judgescreen.exchange import merge, writing
from judgescreen.formats import record_format
from judgescreen.games import load_game
from judgescreen.games.shatterlands.exchange import sheets
from judgescreen.games.shatterlands.exchange.record_format import FORMAT
from tests.support import SAMPLES, ScriptedPlay, read_file, read_text

GAME = load_game("shatterlands")
BESTIARY = starter_bestiary(GAME)
WORDS = (
    st.text("ab1 =+-@'\"<>|\\*_`[]&#^,;é–()", min_size=1, max_size=20)
    .map(lambda s: " ".join(s.split()))
    .filter(bool)
)
NAMES = [
    "=1+1",
    "<b>",
    "Rat (3)",
    "Vex, the Flayed",
    "@home",
    "Old Tom’s dog",
    "Unit 7: Reborn",
    "-x",
    "St. Elmo",
]


def bring(play, text, **changes):
    items = merge.plan(play, record_format(play.rules), read_text(text))
    for item in items:
        vars(item).update(changes)
    merge.apply(play, record_format(play.rules), items)


def test_duplicates_are_skipped_kept_or_replaced():
    play = ScriptedPlay()
    bring(play, "Rat: AC 10; hp 2.")
    with pytest.raises(Refusal, match="skipped"):
        bring(play, "Rat: AC 10; hp 2.")
    bring(play, "Rat: AC 11; hp 2.")
    bring(play, "RAT: AC 12; hp 2.", action="replace")
    assert [(c.name, c.sheet.typed_ac) for c in play.library.bestiary] == [("RAT", 12), ("Rat, copy 2", 11)]


def test_a_levelled_up_character_keeps_their_history():
    play, text = ScriptedPlay(), (SAMPLES / "generator-characters.txt").read_text("utf-8")
    bring(play, text)
    guard = play.scene.characters[1]
    guard.name, guard.player, guard.notes, guard.sheet.hp = "Oss", "Ann", "Owes Pip", 30
    guard.sheet.scars.append("Split lip")
    bring(play, text.replace("5th", "6th").replace("HP: 38", "HP: 45"))
    assert len(play.scene.characters) == 2 and guard.notes.startswith("Owes Pip")
    assert (guard.name, guard.player, guard.sheet.scars) == ("Oss", "Ann", ["Split lip"])
    assert (guard.sheet.level, guard.sheet.hp, guard.sheet.max_hp) == (6, 37, 45)


def test_a_table_can_stand_in_for_a_house_table():
    play = ScriptedPlay(read_from_book=("crit-i",))
    assert "crit-i" in [table.key for table in merge.house_tables(play)]
    bring(play, "1 Ouch\n2+ Worse", action="replace", twin="crit-i")
    assert play.table("crit-i").row_for(9).text == "Worse" and not play.settings.read_from_book


def test_corrections():
    (rat,) = read_text("Rat: Atk bite +1; AC 10; hp 2.").creatures
    assert [attack.name for attack in FORMAT.reader.correct(rat, "atk", "claw +2 (1d4)").attacks] == ["claw"]
    assert FORMAT.reader.correct(rat, "ac", "").ac is None and rat.ac == 10
    with pytest.raises(Refusal, match="AC"):
        FORMAT.reader.correct(rat, "ac", "lots")


@pytest.mark.parametrize("write", [FORMAT.stat_lines, FORMAT.csv])
def test_creatures_import_again_unchanged(write):
    creatures = [*BESTIARY, *(replace(BESTIARY[0], name=name) for name in NAMES)]
    findings = read_text(write(creatures))
    for group, creature in zip(record_format(GAME).groups(findings), creatures, strict=True):
        assert group.creature == creature
    assert not findings.problems


def test_characters_import_again_unchanged():
    party = record_format(GAME).characters(read_file(SAMPLES / "generator-characters.txt"))
    assert record_format(GAME).characters(read_text(FORMAT.csv(party))) == party


@given(WORDS, WORDS)
def test_any_name_survives_csv_and_is_no_formula(name, notes):
    creature = replace(BESTIARY[0], name=name, notes=notes)
    text = FORMAT.csv([creature])
    assert record_format(GAME).groups(read_text(text))[0].creature == creature
    assert not any(cell.startswith(("=", "@")) for row in csv.reader(io.StringIO(text)) for cell in row)


@given(WORDS, st.lists(WORDS, min_size=2, max_size=6))
def test_tables_import_again_unchanged(name, texts):
    rows = [Row(low=2 * at or None, high=2 * at + 1, text=text) for at, text in enumerate(texts)]
    table = Table(key="t", name=name, dice="2d6+1", rows=(*rows, Row(low=2 * len(rows), text="End")))
    for text in (writing.tables_markdown([table]), writing.table_csv(table)):
        assert [replace(found, key="t") for found in read_text(text).tables] == [table]


def test_the_log():
    log = [LogLine("Round 1", "heading", 3600), LogLine("<b> hits"), LogLine("Rolled 3", "secret")]
    assert (
        writing.log_markdown("Ash", log, secrets=False)
        == "# Ash\n\n## Round 1 (day 1, 01:00)\n\n- \\<b\\> hits\n"
    )


def test_printed_pages_keep_text_as_text(qapp):
    from PySide6.QtGui import QTextDocument

    group = Group(creature=replace(BESTIARY[0], name="<b>$x"), count="2", health=(7, 12))
    page = QTextDocument()
    page.setHtml(
        printing.encounter_html(
            Encounter(name="A & <i>", groups=(group,), traps=(Trap(key="p", name="Pit", depth=20),)), GAME
        )
    )
    assert "<b>$x × 2" in page.toPlainText() and "A & <i>" in page.toPlainText()
    assert "falls 20 ft" in page.toPlainText()
    assert page.toPlainText().count("□") == 19
    page.setHtml(printing.insert_html([Table(key="t", name="T", dice="d2", rows=(Row(low=1, text="<hr>"),))]))
    assert "<hr>" in page.toPlainText()


def test_a_printed_creature_gives_its_speed_and_each_attack_once():
    findings = read_text("Hound: Atk bite +3 melee (1d6) or claw +1 melee (1d4); AC 14; hp 9; MV 45'")
    page = printing.encounter_html(
        Encounter(name="Den", groups=tuple(record_format(GAME).groups(findings))), GAME
    )
    assert [page.count(words) for words in ("bite", "claw", "45 ft", "Speed")] == [1, 1, 1, 0]


def test_a_veterans_attack_bonus_is_worked_out_from_their_weapon():
    findings = read_text("Name,Level,HP,Str,Agi,Attack\nGarrick,6,41,17,10,axe +6 melee (1d10+2)")
    assert sheets.to_sheet(findings.characters[0]).attack_bonus == 4
