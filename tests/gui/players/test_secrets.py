"""Slips of a hurried hand, none of which may show the players a secret."""

import pytest
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QApplication

from judgescreen.core.explore.rooms import page_in_play
from judgescreen.core.model.scene import Showing
from judgescreen.core.prep.encounters import change
from judgescreen.demos import demo_campaign
from judgescreen.gui.players.display import Display
from judgescreen.player_view import PlayerView
from judgescreen.storage.backups import list_backups
from judgescreen.storage.format import write_new
from judgescreen.storage.pictures import picture_path
from tests.gui.prepping import back, menu

CURTAIN = PlayerView(curtain=True)
GHAST = "Ghast: Init +1; AC 12; hp 9."


@pytest.fixture
def watched(demo):
    demo.press("F9")
    return demo


def names(judge):
    return [who.name for slot in judge.players_see.slots for who in slot.members]


def add(judge, lines):
    judge.type(f"a{lines}\n")
    judge.press("Esc")


# The curtain


def test_undo_takes_back_the_mistake_and_leaves_the_curtain_down(watched):
    watched.select("Synth-hound")
    watched.type("VB")
    watched.press("Ctrl+Z")
    assert (watched.players_see, watched.who("Synth-hound").hidden) == (CURTAIN, True)
    watched.type("B")
    assert "Selka" in names(watched) and "Synth-hound" not in names(watched)


def test_the_curtain_stays_down_through_a_backup_another_campaign_and_a_restart(
    watched, start, tmp_path, qtbot
):
    qtbot.waitUntil(lambda: bool(list_backups(watched.desk.path)))
    watched.type("B")
    menu(watched, "backups")
    watched.click("Go back to this one")
    back(watched)
    assert watched.players_see == CURTAIN
    write_new(tmp_path / "other.json", demo_campaign("wasteland"))
    watched.window.campaigns.open(tmp_path / "other.json")
    assert (watched.desk.rules.key, watched.players_see) == ("wasteland", CURTAIN)
    watched.window.close()
    again = start(bare=True)
    assert (again.window.display.showing, again.players_see) == (True, CURTAIN)


def test_what_came_and_went_behind_the_curtain_leaves_no_gap(watched):
    watched.type("B")
    add(watched, "3 ghouls 9")
    watched.select("Ghoul 2")
    watched.type("VB")
    assert {name for name in names(watched) if "Ghoul" in name} == {"Ghoul 1", "Ghoul 2"}


# Late arrivals


@pytest.mark.parametrize(
    ("line", "seen"),
    [
        ("Wraith 9 hidden", []),
        ("Wraith as Strange fog 9", ["Strange fog"]),
        ("Mimic (posing as a chest) 9", ["Mimic"]),
    ],
)
def test_the_add_box_keeps_a_secret(watched, line, seen):
    before, fighters = names(watched), len(watched.order)
    add(watched, line)
    assert len(watched.order) == fighters + 1
    assert [name for name in names(watched) if name not in before] == seen


@pytest.mark.parametrize("in_the_box", [False, True])
def test_a_paste_can_arrive_hidden(watched, in_the_box):
    before = watched.players_see
    QApplication.clipboard().setText(GHAST)
    watched.type("ahidden" * in_the_box)
    watched.press("Ctrl+V" if in_the_box else "Ctrl+Shift+V")
    assert (watched.who("Ghast").hidden, watched.players_see) == (True, before)


def test_a_setting_hides_every_late_foe(watched):
    watched.press("Ctrl+,")
    watched.click("Arrive hidden")
    watched.window.go_home()
    add(watched, "Wraith 9\nGrub 3 shown\nNewt 4 @Lee\n12")
    watched.paste(GHAST)
    arrivals = {"Wraith", "Grub", "Newt", "Ghast"}
    assert arrivals < set(watched.order) and arrivals & set(names(watched)) == {"Grub", "Newt"}


# Conditions and clocks


@pytest.mark.parametrize("line", ["cursed secret 3", "secret cursed", "cursed (secret)", "cursed secretly"])
def test_a_secret_condition_is_not_shown(watched, line):
    before = watched.players_see
    watched.select("Selka")
    watched.type(f"c{line}\n")
    assert ([one.name for one in watched.who("Selka").conditions][-1], watched.players_see) == (
        "Cursed",
        before,
    )


def test_a_hidden_foe_who_is_last_does_not_turn_the_players_round(judge):
    judge.press("F9")
    add(judge, "Vex 9 level 2 @Sam\nOrrin 9 @Lee\nLurker 9 hidden")
    judge.app_rolls((1, 20))
    judge.type("i18\n12\nn/vex\nd9\nn")
    before = judge.players_see
    assert (judge.acting, before.heading, len(before.clocks)) == ("Orrin", "Round 1", 1)
    judge.type("n")
    assert (judge.acting, judge.players_see) == ("Lurker", before)


# Pictures and screens


def put_up_a_map(judge, colour):
    path = picture_path(judge.desk.path, "map.png")
    path.parent.mkdir()
    image = QImage(16, 9, QImage.Format.Format_RGB32)
    image.fill(QColor(colour))
    image.save(str(path))
    judge.desk.run("a picture", lambda play: change(play, page_in_play(play).id, pictures=("map.png",)))
    judge.click("Notes")
    return path


def colour_seen(judge):
    image = judge.window.display.window.grab().toImage()
    return image.pixelColor(image.rect().center()).name()


def test_another_campaigns_picture_of_the_same_name_is_never_shown(watched, tmp_path):
    put_up_a_map(watched, "#ff0000")
    watched.click("Picture")
    assert colour_seen(watched) == "#ff0000"
    write_new(tmp_path / "other.json", demo_campaign("shatterlands"))
    watched.window.campaigns.open(tmp_path / "other.json")
    watched.settle()
    put_up_a_map(watched, "#0000ff")
    watched.click("Picture")
    assert colour_seen(watched) == "#0000ff"


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.unlink(), "map.png is missing"),
        (lambda path: path.write_text("no picture"), "map.png is not a PNG"),
        (lambda path: path.write_bytes(path.read_bytes()[:70]), "map.png is cut short"),
    ],
)
def test_a_picture_that_cannot_be_shown_says_why(watched, spoil, cause):
    spoil(put_up_a_map(watched, "#ff0000"))
    watched.click("Picture")
    assert cause in watched.message and watched.desk.scene.showing == Showing()


def test_with_one_screen_f9_warns_of_mirroring(demo, monkeypatch):
    monkeypatch.setattr(Display, "_other_screens", lambda self: [])
    demo.press("F9")
    assert "mirrors" in demo.message and "mirrored projector" in demo.reads()
