"""The Forecast panel, by keys and clicks, with its real process."""

from copy import deepcopy

import pytest
from PySide6.QtTest import QTest

from judgescreen.games import GAMES
from judgescreen.gui.forecast import estimate
from tests.gui.prepping import back, dialog, in_prep, pick

OGRE = "Ogre: Atk club +30 melee (50d6); AC 40; hp 900; SP stench; Morale fearless"
POSTS = "Posts (4): Atk none; AC 1; hp 1"


@pytest.fixture(autouse=True)
def few_fights(monkeypatch):
    monkeypatch.setattr(estimate, "FIGHTS", 40)
    monkeypatch.setattr(estimate, "FIGHTS_FOR_EACH_NUMBER", 10)


@pytest.fixture
def played(qtbot):
    def played(judge):
        """The tallies, once the last fight is in and drawn."""
        panel = judge.panel("forecast")
        qtbot.waitUntil(lambda: panel.report.finished, timeout=60_000)
        judge.settle()
        assert not panel.report.problem
        return panel.report.tallies

    return played


def prepare(judge, *lines):
    in_prep(judge).type("nTrial\n")
    for line in lines:
        judge.paste(line)
    return judge.panel("forecast")


def test_it_says_what_is_missing(judge):
    assert "make an encounter" in in_prep(judge).reads("forecast")
    prepare(judge, POSTS)
    assert "Add the party first" in judge.reads("forecast")


def test_it_follows_the_encounter_as_it_is_edited(demo, played):
    prepare(demo, POSTS)
    assert played(demo)[0].wins == 40
    demo.paste(OGRE)
    assert played(demo)[0].wins == 0
    assert "Overwhelming" in demo.reads("forecast")
    demo.press("Esc", "Ctrl+Z")
    assert played(demo)[0].wins == 40


def test_what_it_assumes_is_in_view_on_a_laptop(demo, played):
    panel = prepare(demo, OGRE)
    played(demo)
    assert "wounded as now" in panel.brief.text() and "Not simulated: " in panel.brief.text()
    assert "Ogre: stench" in panel.brief.text()
    demo.click("Tactics", panel)
    for part in (panel.brief, panel.grid):
        assert part.visibleRegion().boundingRect() == part.rect()
    demo.click("Party healed", panel)
    demo.click("Focuses", panel)
    played(demo)
    assert "unhurt. They focus their attacks; foes spread." in panel.brief.text()


def test_it_stops_and_keeps_what_it_has(demo, qtbot, monkeypatch):
    monkeypatch.setattr(estimate, "FIGHTS", 10**9)
    panel = prepare(demo, POSTS)
    qtbot.waitUntil(lambda: "so far" in demo.reads("forecast"), timeout=60_000)
    demo.click("Stop", panel)
    stopped = demo.reads("forecast")
    qtbot.wait(600)
    assert demo.reads("forecast") == stopped
    assert "100%" in stopped and "so far" not in stopped


def test_a_seed_repeats_a_result(demo, played):
    panel = prepare(demo, "Thugs (5): Atk pipe +2 melee (1d6); AC 12; HD 2d8")
    first = played(demo)[0]
    demo.click("Another seed", panel)
    assert played(demo)[0].health_lost != first.health_lost
    demo.click("Tactics", panel)
    demo.fill("Seed", "1", panel)
    again = played(demo)[0]
    assert (again.health_lost, again.rounds, again.risks) == (first.health_lost, first.rounds, first.risks)


def test_how_many_varies_the_largest_group_or_the_chosen_one(demo, played):
    panel = prepare(demo, "Gnat: Atk none; AC 1; hp 1", "Posts (8): Atk none; AC 1; hp 1")
    demo.click("How many?", panel)
    played(demo)
    assert panel.vary.currentText() == "Post"
    assert list(panel.chart.plot.listDataItems()[0].xData) == [2, 4, 6, 8, 10, 12, 14, 16]
    pick(demo, panel.vary, "Gnat")
    played(demo)
    assert list(panel.chart.plot.listDataItems()[0].xData) == [1, 2, 3, 4, 5, 6, 7, 8]


def test_everyone_in_a_funnel_has_a_bar(judge, played):
    in_prep(judge).press("Shift+C")
    dialog(judge)
    judge.type("Ann, Bo, Cy, Dee, Eli, Fay\n")
    back(judge)
    panel = prepare(judge, POSTS)
    played(judge)
    assert len(panel.chart.plot.items[0].opts["y"]) == 24
    assert len(judge.desk.scene.fight.slots) == 6
    assert "A party of 24, unhurt." in panel.brief.text()


@pytest.mark.parametrize("game", GAMES)
def test_f_forecasts_the_live_fight_and_leaves_it_alone(start, played, game):
    judge = start(game, demo=True)
    before = deepcopy(judge.desk.scene), judge.players_see
    judge.press("F")
    panel = judge.panel("forecast")
    assert played(judge)[0].fights == 40
    assert "victory" in judge.reads("forecast")
    assert "How many?" not in [option.label for option in panel.views.options]
    judge.click("Rounds", panel)
    assert "On average" in judge.reads("forecast")
    assert (judge.desk.scene, judge.players_see) == before


@pytest.mark.parametrize("game", GAMES)
def test_a_prepared_encounter_is_forecast_in_every_game(start, played, game):
    judge = start(game, demo=True)
    prepare(judge)
    judge.type("3 bandits\n")
    assert played(judge)[0].fights == 40


@pytest.mark.parametrize("game", ["wasteland", "scarterra"])
def test_where_nobody_dies_a_hopeless_fight_does_not_read_as_safe(start, played, game):
    judge = start(game)
    judge.type("aAnn 1 @Sam\n12 bandits 12\n")
    judge.press("Esc", "F")
    played(judge)
    figures = [figure.text().split() for figure in judge.panel("forecast").figures]
    assert figures == [["0%", "victory"], ["100%", "defeat"], ["1.0", "of", "1", "go", "down"]]


def test_it_stops_when_another_tab_covers_it(demo):
    demo.type("f")
    panel = demo.panel("forecast")
    demo.click("Turn")
    covered = panel.report
    QTest.qWait(700)
    assert panel.report is covered


def test_fearlessness_is_simulated_and_so_not_listed_as_left_out(demo, played):
    panel = prepare(demo, "Drone: AC 12; hp 9; Atk saw +1 melee (1d6); SP never checks morale, hovers")
    played(demo)
    assert "Drone: hovers" in panel.brief.text()
