"""Import, export and print, from the window."""

import csv
import io
import shutil
import subprocess

import pytest
from PySide6.QtWidgets import QApplication, QFileDialog

from judgescreen.exchange import merge
from tests.gui.prepping import back, click_row, creature, dialog, drop, encounter, in_prep, menu, pick, titles
from tests.support import SAMPLES, read_file


@pytest.fixture
def saved(monkeypatch, tmp_path):
    """The file that the save dialog answers with."""
    path = tmp_path / "export.out"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
    return path


def test_a_paste_is_corrected_made_an_encounter_and_undone_in_one_step(judge):
    before = judge.desk.world.library
    in_prep(judge).paste((SAMPLES / "stat-lines.txt").read_text("utf-8"))
    preview = dialog(judge)
    assert not preview.isModal() and titles(preview.doubtful) == ["Line 8", "Line 10"]
    judge.fill("AC", "thick", preview)
    assert "cannot read" in preview.complaint.text()
    judge.fill("AC", "17", preview)
    click_row(judge, preview.doubtful, "Line 10")
    judge.click("Skip", preview.detail)
    judge.click("Also make", preview)
    judge.type("Gantry\n")
    back(judge)
    assert creature(judge, "Rust hound").sheet.typed_ac == 17
    assert len(judge.desk.world.library.bestiary) == len(before.bestiary) + 2
    assert encounter(judge).name == "Gantry"
    assert [(group.count, group.health) for group in encounter(judge).groups] == [
        ("3", (9, 7, 12)),
        ("1", (19,)),
    ]
    judge.press("Ctrl+Z")
    assert judge.desk.world.library == before


def test_duplicates_are_skipped_unless_the_judge_says_otherwise(judge):
    for again in (False, True):
        drop(in_prep(judge), "bestiary", SAMPLES / "bestiary.csv")
        preview = dialog(judge)
        judge.press("Ctrl+Return")
        if again:
            assert "skipped" in preview.complaint.text()
            judge.click("Keep both", preview.duplicates)
            judge.press("Ctrl+Return")
        back(judge)
    assert creature(judge, "Glass wasp, copy 2").sheet == creature(judge, "Glass wasp").sheet


def test_a_table_takes_the_place_of_a_house_table(judge):
    house = merge.house_tables(judge.desk.world)[0]
    in_prep(judge).paste("| d4 | Result |\n|---|---|\n| 1-3 | Ouch |\n| 4 | Worse |")
    preview = dialog(judge)
    pick(judge, judge.field("Use it in place of", preview), house.name)
    judge.click_at(preview.go, preview.go.rect().center())
    assert judge.desk.world.table(house.key).row_for(4).text == "Worse"


def test_text_that_was_not_understood_is_mended_in_place(judge):
    in_prep(judge).paste("Grub")
    preview = dialog(judge)
    assert titles(preview.doubtful) == ["Line 1"] and not preview.go.isEnabled()
    judge.press("End")
    judge.type(": AC 12; hp 7")
    judge.press("Ctrl+Return", "Ctrl+Return")
    assert creature(judge, "Grub").sheet.hp == 7


def test_a_big_file_is_read_in_the_background_and_one_too_big_is_refused(judge, tmp_path, qtbot):
    big = tmp_path / "big.txt"
    big.write_text("".join(f"Rat no{number}: Init +1; AC 12; hp 3.\n" for number in range(1500)))
    drop(in_prep(judge), "party", big)
    preview = dialog(judge)
    qtbot.waitUntil(preview.go.isEnabled, timeout=30_000)
    assert "1500 creatures" in preview.heading.text().replace(",", "")
    big.write_bytes(b"x" * 11 * 2**20)
    drop(judge, "party", big)
    qtbot.waitUntil(lambda: "10 MB" in dialog(judge).status.text())


@pytest.mark.parametrize("command", ["export-stat-lines", "export-creatures"])
def test_the_listed_creatures_export_and_read_again(judge, saved, command):
    in_prep(judge).press("B")
    judge.type("tin rat")
    menu(judge, command)
    assert [record.name for record in read_file(saved).creatures] == ["Tin rat"]


def test_stat_lines_are_copied_and_the_log_and_tables_saved(demo, saved):
    click_row(demo, in_prep(demo).panel("encounters").long_list, "The pumping station")
    demo.press("Ctrl+C")
    assert QApplication.clipboard().text().startswith("Pump sentry (2): Init")
    menu(demo, "export-log")
    assert saved.read_text("utf-8").startswith("# The Rust Road\n")
    drop(demo, "party", SAMPLES / "tables.md")
    dialog(demo)
    demo.press("Return")
    back(demo)
    menu(demo, "export-tables")
    assert [table.name for table in read_file(saved).tables][2:4] == [
        "Glovebox salvage",
        "Engine trouble",
    ]
    menu(demo, "export-table")
    demo.click("Save", dialog(demo))
    assert read_file(saved).tables[0].row_for(2).text == "The glyph gutters out. Lost for the day."


def test_an_export_never_replaces_the_campaign(demo, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(demo.desk.path), ""))
    menu(demo, "export-log")
    assert "campaign's own file" in demo.message and demo.desk.path.read_bytes().startswith(b"{")


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler")
def test_a_crowded_encounter_prints_on_one_page_and_pinned_tables_print(judge, saved):
    def printed():
        return subprocess.run(
            ["pdftotext", saved, "-"], capture_output=True, check=True, encoding="utf-8"
        ).stdout

    in_prep(judge).press("N")
    judge.type("<b>=1+1\n")
    judge.paste("\n".join(f"Beast no{number} (4): AC 12; hp 25; SP bites." for number in range(12)))
    judge.press("Ctrl+P")
    assert printed().count("\f") == 1 and "<b>=1+1" in printed() and printed().count("□") == 12 * 4 * 25
    judge.desk.edit_settings("unpinning", pinned=())
    menu(judge, "print-insert")
    assert "No table is pinned" in judge.message
    table = merge.house_tables(judge.desk.world)[0]
    judge.desk.edit_settings("pinning", pinned=(table.key,))
    menu(judge, "print-insert")
    assert table.name in printed()


def test_ctrl_enter_in_the_encounters_name_imports_once(judge):
    in_prep(judge).paste("Sump raiders (8): Atk pipe +1 melee (1d6); AC 12; HD 1d8; hp 5 each")
    judge.click("Also make", dialog(judge))
    judge.press("Ctrl+Return")
    back(judge)
    (made,) = judge.desk.world.library.encounters
    assert [(one.creature.name, one.count, one.health) for one in made.groups] == [("Sump raider", "8", (5,))]


@pytest.mark.parametrize(
    ("written", "name"),
    [("Sons of Bones (2)", "Son of Bones"), ("Cyclops (2)", "Cyclops"), ("Old Bones", "Old Bones")],
)
def test_only_a_plural_is_made_singular(judge, written, name):
    in_prep(judge).type("nTrial\n")
    judge.paste(f"{written}: AC 12; hp 5")
    assert encounter(judge).groups[0].creature.name == name


@pytest.mark.parametrize("game", ["wasteland", "scarterra"])
def test_other_games_export_their_roster_as_csv(start, saved, game):
    judge = in_prep(start(game, demo=True))
    menu(judge, "export-party")
    header, *rows = csv.reader(io.StringIO(saved.read_text("utf-8-sig")))
    assert header[2 : header.index("Notes")] == [column.title for column in judge.desk.rules.columns]
    assert [row[0] for row in rows] == [who.label for who in judge.desk.scene.characters]


@pytest.mark.parametrize(
    ("special", "fearless"), [("steam, never checks morale", True), ("fearless near fire", False)]
)
def test_a_special_ability_can_say_that_morale_is_never_checked(judge, special, fearless):
    in_prep(judge).type("nTrial\n")
    judge.paste(f"Warden: AC 12; hp 5; SP {special}")
    assert encounter(judge).groups[0].creature.sheet.fearless == fearless


def test_an_exported_table_brings_its_effects_back(judge, saved):
    in_prep(judge).paste("Mishaps\n1 A graze. {damage 1d4; prone, ref 12}\n2 Ouch. {speed 10, healed}")
    judge.press("Ctrl+Return")
    back(judge)
    (table,) = judge.desk.world.library.tables
    assert [len(row.effects) for row in table.rows] == [2, 1]
    menu(judge, "export-tables")
    judge.press("Ctrl+Z")
    judge.paste(saved.read_text("utf-8"))
    judge.press("Ctrl+Return")
    assert judge.desk.world.library.tables == (table,)


def test_a_pasted_crit_table_takes_its_namesakes_place_with_its_effects(judge):
    in_prep(judge).paste("Crit Table II\n1-2 A graze. {damage 1d4; prone}\n3 Odd. {sparkles}\n4 Ouch.")
    preview = dialog(judge)
    assert titles(preview.doubtful) == ["Line 1"]
    judge.click_at(preview.go, preview.go.rect().center())
    graze, odd, _ = judge.desk.world.table("crit-ii").rows
    assert (graze.text, [effect.kind for effect in graze.effects]) == ("A graze.", ["damage", "condition"])
    assert (odd.text, odd.effects) == ("Odd. {sparkles}", ())


def test_clicking_one_of_those_just_imported_shows_their_sheet(judge):
    in_prep(judge).paste("Name,Player,Level,HP\nRook,Ann,2,9\nSable,Bo,3,12\n")
    judge.press("Ctrl+Return")
    back(judge)
    click_row(judge, judge.panel("party").long_list, "Sable")
    assert judge.window.docks.all["sheet"].in_view and judge.reads("sheet").startswith("Sable")
