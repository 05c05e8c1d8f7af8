"""The import preview: guesses, characters, PDFs, campaign files and the other games' spreadsheets."""

import csv
import io

import pytest
from PySide6.QtWidgets import QFileDialog

from tests.exchange.pdf_pages import MODULE, in_columns, pdf
from tests.gui.prepping import back, click_row, creature, dialog, drop, in_prep, menu, titles
from tests.support import SAMPLES

DRONE = "Hive drone: Init +1; Atk zapper +2 missile fire (1d6); AC 13; HD 1d8; hp 5."


def test_guesses_are_shown_and_flagged_until_they_are_settled(judge):
    in_prep(judge).paste(DRONE)
    preview = dialog(judge)
    assert (
        "Check these guesses.  Nature: artificial, from “drone” · zapper: missile"
        in preview.detail.guesses.text()
    )
    assert preview.long_list.describe(0).note.text == "Check"
    judge.fill("Nature", "creature", preview)
    judge.fill("Atk", "zapper +2 missile fire (1d6, firearm)", preview)
    assert preview.detail.guesses.text() == "" and preview.long_list.describe(0).note.text == "New"
    judge.press("Ctrl+Return")
    sheet = creature(judge, "Hive drone").sheet
    assert (sheet.nature, sheet.weapons[0].kind) == ("creature", "firearm")


def test_a_guessed_die_is_shown(judge):
    in_prep(judge).paste("Omens\n3-20 Rain\n21-48 Fog")
    assert "rolled with 3d16" in dialog(judge).detail.guesses.text()


def test_a_record_is_switched_either_way(judge):
    in_prep(judge).paste(f"{DRONE}\n\nName: Pip\nClass: Thief, Level 2\nAC 14, HP 9")
    preview = dialog(judge)
    judge.click("Character", preview.detail)
    click_row(judge, preview.long_list, "Pip")
    judge.click("Creature", preview.detail)
    judge.press("Esc")
    assert "drop your corrections" in preview.complaint.text()
    judge.press("Ctrl+Return")
    assert judge.who("Hive drone").pc and creature(judge, "Pip").sheet.typed_ac == 14


def test_what_is_pasted_on_the_party_is_a_character(demo):
    click_row(demo, in_prep(demo).panel("party").long_list, "Selka")
    demo.paste(DRONE)
    dialog(demo)
    demo.press("Ctrl+Return")
    assert demo.who("Hive drone").pc


def test_a_pdf_is_dropped_and_a_long_one_shows_progress_and_is_cancelled(judge, tmp_path, qtbot):
    path = tmp_path / "abbey.pdf"
    path.write_bytes(pdf(in_columns(MODULE)))
    drop(in_prep(judge), "bestiary", path)
    preview = dialog(judge)
    qtbot.waitUntil(preview.go.isEnabled, timeout=30_000)
    assert (
        titles(preview.long_list)[:3] == ["abbey", "1-1 · The Flooded Gatehouse", "Mirefolk"]
        and "Area 1-1" in preview.text.toPlainText()
    )
    path.write_bytes(pdf(in_columns(MODULE * 40, 30) * 18))
    drop(judge, "bestiary", path)
    preview = dialog(judge)
    qtbot.waitUntil(lambda: "Page " in preview.status.text(), timeout=30_000)
    reading = preview.reading
    judge.press("Esc")
    qtbot.waitUntil(lambda: reading.done, timeout=30_000)
    assert not reading.items and reading.pages[0] < reading.pages[1]


def test_a_campaign_file_opens_copying_with_what_is_new_first(start):
    other = start(demo=True)
    drop(in_prep(other), "party", SAMPLES / "tables.md")
    dialog(other)
    other.press("Ctrl+Return")
    path = other.desk.path
    other.window.close()
    judge = in_prep(start())
    drop(judge, "bestiary", path)
    long_list = dialog(judge).long_list
    is_new = [long_list.describe(key).note.text.startswith("New") for key in long_list.keys]
    assert is_new == sorted(is_new, reverse=True) and is_new[0] and not is_new[-1]
    click_row(judge, long_list, "Glovebox salvage")
    judge.press("Return")
    (table,) = judge.desk.world.library.tables
    assert table.row_for(2).text == "A tangle of wire"


@pytest.fixture
def exported(monkeypatch, tmp_path):
    path = tmp_path / "export.csv"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
    return path


@pytest.mark.parametrize("game", ["wasteland", "scarterra"])
def test_the_other_games_csv_imports_again_with_whole_sheets(start, exported, game):
    first = in_prep(start(game, demo=True))
    party, bestiary = first.desk.scene.characters, first.desk.world.library.bestiary
    menu(first, "export-creatures")
    creatures = exported.rename(exported.with_name("creatures.csv"))
    menu(first, "export-party")
    judge = in_prep(start(game))
    judge.desk.edit_library("clearing", bestiary=())
    for path in (exported, creatures):
        drop(judge, "bestiary", path)
        assert not dialog(judge).problems
        judge.press("Ctrl+Return")
        back(judge)
    assert [(who.name, who.player, who.sheet) for who in judge.desk.scene.characters] == [
        (who.name, who.player, who.sheet) for who in party
    ]
    assert {one.name: (one.sheet, one.tags, one.notes) for one in judge.desk.world.library.bestiary} == {
        one.name: (one.sheet, one.tags, one.notes) for one in bestiary
    }


def test_a_roster_typed_by_hand_imports_and_says_what_it_could_not_use(start):
    out = io.StringIO()
    csv.writer(out).writerows(
        [["Name", "Player", "Def", "Health", "AR"], ["Ash", "Bo", "14", "d10", "thick"]]
    )
    judge = in_prep(start("wasteland"))
    judge.paste(out.getvalue())
    (problem,) = dialog(judge).problems
    judge.press("Ctrl+Return")
    sheet = judge.who("Ash").sheet
    assert "AR “thick” was not used" in problem.message and (sheet.defense, sheet.health.maximum) == (14, 10)
