"""Portraits and emblems, on both screens."""

import pytest
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QApplication

from judgescreen.core.model.combatant import Face
from judgescreen.core.model.emblems import emblems, guess_emblem
from judgescreen.core.prep.sheets import Subject
from judgescreen.gui.widgets.icons import glyph
from judgescreen.storage.pictures import pictures_in
from tests.gui.prepping import drop_on

PINK = "#ff00ff"


def picture(width=900, height=1200):
    image = QImage(width, height, QImage.Format.Format_ARGB32)
    image.fill(QColor(PINK))
    return image


def shows_pink(widget):
    image = widget.grab().toImage().convertToFormat(QImage.Format.Format_RGB32)
    return b"\xff\x00\xff\xff" * 6 in bytes(image.constBits())


def choose(judge, words):
    judge.click("Portrait or emblem", judge.panel("sheet"))
    choices = judge.panel("sheet").face.choices
    action = next(action for action in choices.actions() if action.text().startswith(words))
    judge.click_at(choices, choices.actionGeometry(action).center())


@pytest.mark.parametrize(
    ("name", "emblem"),
    [
        ("Wolf spider", "spider"),
        ("Giant rats", "otter"),
        ("Hellhound", "dog"),
        ("Chest (a dragon)", "box"),
        ("Xq", "diamond"),
    ],
)
def test_an_emblem_is_guessed_from_the_name(name, emblem):
    assert guess_emblem(name, "", False) == emblem


def test_every_emblem_is_in_the_font_and_no_word_has_two(qapp):
    words = [word for listed in emblems().values() for word in listed]
    assert len(words) == len(set(words)) and all(glyph(icon, 12)[1] for icon in emblems())


def test_a_pasted_portrait_is_on_both_screens_for_all_of_that_kind_and_can_be_undone(demo):
    demo.press("F9")
    QApplication.clipboard().setImage(picture())
    demo.press("Ctrl+V")
    name = demo.who("Raider 2").face.portrait
    assert demo.who("Raider 1").face == Face(name) and demo.who("Raider boss").face == Face()
    assert name in pictures_in(demo.desk.workspace.campaign)
    assert QImage(str(demo.desk.portrait(name))).size().toTuple() == (640, 640)
    assert shows_pink(demo.window.display.window) and shows_pink(demo.panel("initiative"))
    demo.press("Ctrl+Z")
    assert not shows_pink(demo.window.display.window)


def test_an_alias_hides_a_dropped_portrait_until_the_judge_says(demo, tmp_path):
    demo.press("F9")
    before, order = demo.players_see, demo.panel("initiative").order
    picture().save(str(tmp_path / "boss.png"))
    drop_on(order.viewport(), order.place_of(demo.who("Raider boss").id).center(), tmp_path / "boss.png")
    assert shows_pink(order) and demo.players_see == before
    demo.select("Raider boss")
    demo.type("e")
    choose(demo, "Let the players see")
    assert shows_pink(demo.window.display.window)


def test_a_file_that_is_no_picture_is_refused_by_name(demo, tmp_path):
    (tmp_path / "selka.png").write_text("no picture")
    face = demo.panel("turn").face
    drop_on(face, face.rect().center(), tmp_path / "selka.png")
    assert "selka.png is not a PNG" in demo.message and demo.who("Selka").face == Face()


def test_a_creatures_chosen_emblem_goes_with_it_into_a_fight(demo):
    demo.press("F9")
    creature = demo.desk.world.library.bestiary[0]
    demo.desk.edit(Subject("creature", creature.id))
    demo.settle()
    demo.click("Portrait or emblem", demo.panel("sheet"))
    demo.click("Snowflake", demo.panel("sheet").face.choices)
    demo.window.activateWindow()
    demo.window.close_panel("sheet")
    demo.settle()
    demo.type(f"a{creature.name}\n")
    assert "snowflake" in [who.face.emblem for slot in demo.players_see.slots for who in slot.members]
