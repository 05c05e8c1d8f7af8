"""The order's arrangement, the screen between fights, the live view, the theme and keeping awake."""

from itertools import combinations
from threading import Event

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QImage, QPainter

from judgescreen.core.explore import lights
from judgescreen.core.model.adventure import Adventure, Map, Shape, Stroke
from judgescreen.core.model.scene import Showing
from judgescreen.gui.players import awake
from judgescreen.gui.players.arranging import arrange
from judgescreen.player_view.seen import Seen, SeenFace, SeenSlot
from judgescreen.storage.pictures import picture_path
from tests.gui.prepping import menu

WIDE, UPRIGHT = QRect(0, 0, 1196, 592), QRect(0, 0, 716, 1294)


def slots(sizes, active=0):
    someone = Seen("Rat", "", "plain", (), SeenFace("", "paw", "foe"))
    return [SeenSlot(str(at), "foe", (someone,) * size, at == active) for at, size in enumerate(sizes)]


@pytest.mark.parametrize("area", [WIDE, UPRIGHT])
@pytest.mark.parametrize("sizes", [[1] * 3, [1] * 10, [1] * 40, [4] * 6 + [16]])
def test_everyone_is_shown_and_the_screen_is_used(area, sizes):
    places = [place for _, place in arrange(slots(sizes), area).places]
    assert len(places) == len(sizes) and all(area.contains(place) for place in places)
    assert not any(one.intersects(other) for one, other in combinations(places, 2))
    if area is WIDE:
        assert sum(one.width() * one.height() for one in places) > 0.7 * area.width() * area.height()


@pytest.mark.parametrize("sizes", [[1] * 200, [1, 300, 1, 1, 90]])
def test_of_too_many_the_turn_is_always_shown(sizes):
    for active in range(len(sizes)):
        order = arrange(slots(sizes, active), WIDE)
        assert any(slot.active for slot, _ in order.places)
        assert order.above + len(order.places) + order.below == len(sizes)


def test_the_live_view_comes_with_the_display_and_follows_it(demo, qtbot):
    dock = demo.window.docks.all["players"]
    assert not dock.in_view
    demo.press("F9")
    miniature = dock.panel.miniature
    qtbot.waitUntil(lambda: not miniature.image.isNull())
    before = miniature.image
    demo.click("Curtain", dock)
    qtbot.waitUntil(lambda: miniature.image != before)
    assert demo.players_see.curtain and dock.height() < 150
    demo.press("F6", "F5")
    assert dock.in_view
    demo.press("F9")
    assert not dock.in_view


def test_between_fights_long_text_is_paged_above_the_party_and_their_light(judge):
    judge.press("F9")
    judge.type("aVex 6 @Sam\nOrrin 6 @Lee\nOgre 9\n")
    judge.press("Esc")
    judge.desk.run("a torch", lambda play: lights.kindle(play, "Torch", 1800))
    text = " ".join(f"Step {number} leads further down into the cold and the dark." for number in range(12))
    judge.desk.write_note(lambda play: setattr(play.fight, "read_aloud", text))
    judge.click("Show…")
    choices = judge.panel("players").menu
    judge.click_at(choices, choices.actionGeometry(choices.actions()[1]).center())
    seen = judge.players_see
    assert ([slot.title for slot in seen.slots], seen.light.text) == (["Vex", "Orrin"], "Torch, 30 min")
    assert "Step 0 " in seen.handout.text and "Step 11" not in repr(seen)
    judge.click("Next page")
    assert judge.players_see.handout.text.endswith(text[-58:])
    judge.window.activateWindow()
    judge.settle()
    judge.press("Shift+Left")
    assert judge.players_see == seen


def test_behind_a_handout_a_fight_is_not_handed_over(demo):
    demo.press("F9")
    demo.desk.show_players(Showing("note", "", "A door"))
    assert (demo.players_see.handout.text, demo.players_see.slots) == ("A door", ())


def test_it_stays_dark_under_the_judges_light_theme_unless_told(demo):
    def lightness(widget):
        return widget.grab().toImage().pixelColor(2, 2).lightness()

    demo.press("F9")
    menu(demo, "theme")
    assert lightness(demo.window.display.window) < 50 and lightness(demo.window) > 150
    menu(demo, "players-light")
    assert lightness(demo.window.display.window) > 150


def test_the_screens_are_kept_awake_just_while_it_is_on(demo, monkeypatch):
    began, ended = Event(), Event()
    monkeypatch.setattr(awake, "has_screens", lambda: True)
    monkeypatch.setattr(awake, "_watch", lambda over: (began.set(), over.wait(), ended.set()))
    demo.press("F9")
    assert began.wait(5) and not ended.is_set()
    demo.press("F9")
    assert ended.wait(5)


def test_a_crowd_that_is_redrawn_tile_by_tile_looks_as_it_would_afresh(demo):
    demo.press("F9")
    demo.type("a30 ghouls 9\n")
    demo.press("Esc")
    window = demo.window.display.window
    for keys in ("n", "n", "d1\n", "n", "d20\n", "n", "n"):
        demo.type(keys)
        window.entrance.setCurrentTime(window.entrance.duration())
        demo.settle()
        on_screen = window.screen().grabWindow(window.winId()).toImage()
        assert on_screen == window.grab().toImage().convertToFormat(on_screen.format())


def test_only_what_is_uncovered_of_the_map_is_drawn_and_only_between_fights(judge):
    judge.press("F9")
    image = QImage(200, 100, QImage.Format.Format_RGB32)
    image.fill(QColor("#ff00ff"))
    with QPainter(image) as painter:
        painter.fillRect(0, 0, 100, 100, QColor("#00ff00"))
    path = picture_path(judge.desk.path, "map.png")
    path.parent.mkdir()
    image.save(str(path))

    def explore(play):
        works = Adventure(id=900, name="The Works", maps=(Map(id=901, name="Level 1", picture="map.png"),))
        stroke = Stroke(901, Shape(((0, 0), (100, 100))), True)
        play.library = replace(play.library, adventures=(works,), fog=(stroke,))
        play.scene.expedition.map = 901

    def colours():
        image = judge.window.display.window.grab().toImage()  # Its bits are freed with it.
        pixels = bytes(image.constBits())
        return [pixel * 4 in pixels for pixel in (b"\x00\xff\x00\xff", b"\xff\x00\xff\xff")]

    judge.desk.run("a map", explore)
    assert colours() == [True, False]
    judge.type("aRat 3\n")
    judge.press("Esc")
    judge.type("n")
    assert colours() == [False, False]
