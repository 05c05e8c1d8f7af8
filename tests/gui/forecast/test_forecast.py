"""The Forecast panel, by keys and clicks, with its real process."""

from copy import deepcopy
from dataclasses import replace

import pytest
from PySide6.QtTest import QTest

from judgescreen.forecast import forecaster
from judgescreen.forecast.tally import Tally
from judgescreen.games import GAMES
from tests.gui.prepping import back, dialog, in_prep, pick

OGRE = "Ogre: Atk club +30 melee (50d6); AC 40; hp 900; SP stench; Morale fearless"
POSTS = "Posts (4): Atk none; AC 1; hp 1"


@pytest.fixture(autouse=True)
def few_fights(monkeypatch):
    monkeypatch.setattr(forecaster, "MOST_FIGHTS", 40)
    monkeypatch.setattr(forecaster, "FOR_EACH_CHANGE", 20)
    monkeypatch.setattr(forecaster, "ADVENTURES", 40)


@pytest.fixture
def played(qtbot):
    def played(judge):
        """The tally, once the last fight is in and drawn."""
        panel = judge.panel("forecast")
        qtbot.waitUntil(lambda: panel.report.finished, timeout=60_000)
        judge.settle()
        assert not panel.report.problem
        return panel.report.tally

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
    assert played(demo).wins == 40
    demo.paste(OGRE)
    assert played(demo).wins == 0
    assert "Overwhelming" in demo.reads("forecast")
    demo.press("Esc", "Ctrl+Z")
    assert played(demo).wins == 40


def test_what_it_assumes_is_in_view_on_a_laptop(demo, played):
    panel = prepare(demo, OGRE)
    played(demo)
    assert "wounded as now" in panel.brief.text() and "Left to you: " in panel.left_out.text()
    assert "Ogre: stench" in panel.left_out.text()
    demo.click("Tactics", panel)
    for part in (panel.brief, panel.form.grid):
        assert part.visibleRegion().boundingRect() == part.rect()
    demo.click("Party healed", panel)
    demo.click("Focuses", panel)
    played(demo)
    assert "unhurt. The party focuses." in panel.brief.text()


def test_it_stops_and_keeps_what_it_has(demo, qtbot, monkeypatch):
    monkeypatch.setattr(forecaster, "MOST_FIGHTS", 10**9)
    monkeypatch.setattr(Tally, "is_settled", lambda tally: False)
    panel = prepare(demo, POSTS)
    qtbot.waitUntil(lambda: "so far" in demo.reads("forecast"), timeout=60_000)
    demo.click("Stop", panel)
    stopped = demo.reads("forecast")
    qtbot.wait(600)
    assert demo.reads("forecast") == stopped
    assert "100%" in stopped and "so far" not in stopped


def test_a_seed_repeats_a_result(demo, played):
    panel = prepare(demo, "Thugs (5): Atk pipe +2 melee (1d6); AC 12; HD 2d8")
    first = played(demo)
    demo.click("Tactics", panel)
    demo.click("Another seed", panel)
    assert played(demo).health_lost != first.health_lost
    demo.fill("Seed", "1", panel)
    again = played(demo)
    assert (again.health_lost, again.rounds, again.risks) == (first.health_lost, first.rounds, first.risks)


def test_how_many_varies_the_largest_group_or_the_chosen_one(demo, played):
    panel = prepare(demo, "Gnat: Atk none; AC 1; hp 1", "Posts (8): Atk none; AC 1; hp 1")
    demo.click("How many?", panel)
    played(demo)
    assert panel.views.vary.currentText() == "Post"
    assert list(panel.views.chart.plot.listDataItems()[0].xData) == [2, 4, 6, 8, 10, 12, 14, 16]
    pick(demo, panel.views.vary, "Gnat")
    played(demo)
    assert list(panel.views.chart.plot.listDataItems()[0].xData) == [1, 2, 3, 4, 5, 6, 7, 8]


def test_everyone_in_a_funnel_has_a_bar(judge, played):
    in_prep(judge).press("Shift+C")
    dialog(judge)
    judge.type("Ann, Bo, Cy, Dee, Eli, Fay\n")
    back(judge)
    panel = prepare(judge, POSTS)
    played(judge)
    assert len(panel.views.chart.plot.items[0].opts["y"]) == 24
    assert len(judge.desk.scene.fight.slots) == 6
    assert "A party of 24, unhurt." in panel.brief.text()


@pytest.mark.parametrize("game", GAMES)
def test_f_forecasts_the_live_fight_and_leaves_it_alone(start, played, game):
    judge = start(game, demo=True)
    before = deepcopy(judge.desk.scene), judge.players_see
    judge.press("F")
    panel = judge.panel("forecast")
    assert played(judge).fights == 40
    assert "victory" in judge.reads("forecast")
    assert "How many?" not in [option.label for option in panel.views.chips.options]
    judge.click("Rounds", panel)
    assert "On average" in judge.reads("forecast")
    assert (judge.desk.scene, judge.players_see) == before


@pytest.mark.parametrize("game", GAMES)
def test_a_prepared_encounter_is_forecast_in_every_game(start, played, game):
    judge = start(game, demo=True)
    prepare(judge)
    judge.type("3 bandits\n")
    assert played(judge).fights == 40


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
    assert "Drone: hovers" in panel.left_out.text()


def test_it_says_when_nobody_can_heal_and_stops_when_someone_can(judge, played):
    judge.type("aAnn 8 @Sam\n3 bandits 6\n")
    judge.press("Esc", "F")
    played(judge)
    panel = judge.panel("forecast")
    assert "Nobody has any healing" in judge.reads("forecast")
    assert panel.views.chart.plot.viewRange()[0][1] >= 1
    judge.click("Tactics", panel)
    judge.click("Always", panel)
    played(judge)
    assert "Nobody has any healing" not in judge.reads("forecast")


def test_dice_that_are_left_out_make_it_at_least(demo, played):
    panel = prepare(demo, "Totem: Atk none; AC 1; hp 1; SP whoever meets its eye twice ages 3d6 years")
    played(demo)
    assert panel.words.text().startswith("At least Easy")
    assert demo.desk.verdicts[demo.desk.encounter_id][0] == "At least Easy"


def test_the_wanted_verdict_is_one_click_away_and_one_undo_back(demo, played):
    panel = prepare(demo, "Thugs (30): Atk pipe +2 melee (1d6); AC 12; hp 6; Morale fearless")
    demo.click("Tune", panel)
    demo.click("Easy", panel)
    played(demo)
    assert panel.words.text().startswith("Overwhelming")
    assert [change.label for change in panel.views.costs.changes] == ["With 15 × Thug"]
    heading = panel.views.costs.note.text()
    panel.views.show_report(replace(panel.report, finished=False))
    assert panel.views.costs.note.text() == heading, "a heading that changes moves the buttons under it"
    assert not panel.views.costs.rows[0].use.isEnabled(), "the rows may still change places"
    demo.click("Use", panel.views.offers)
    played(demo)
    assert panel.words.text().startswith("Easy")
    demo.press("Ctrl+Z")
    assert played(demo).wins == 0


@pytest.mark.parametrize("game", GAMES)
def test_all_the_rooms_are_played_in_order_and_each_gets_a_verdict(start, played, game):
    judge = in_prep(start(game, demo=True))
    panel = judge.panel("forecast")
    judge.click(panel.scope.options[1].label, panel)
    rooms = len(played(judge).stages)
    assert rooms > 1 and "finish" in judge.reads("forecast")
    assert len(panel.views.chart.plot.listDataItems()[0].xData) == rooms + 1
    assert len(judge.desk.verdicts) > 1
    for view in ("Losses", "Runs out", "Risk", "Tune"):
        judge.click(view, panel)
        played(judge)
    judge.click("Tactics", panel)
    (field,) = [one for one in panel.form.grid.fields if one.label == "Rooms"]
    judge.click(next(one.label for one in field.options if one.key in field.default), panel.form)
    assert len(played(judge).stages) == rooms - 1


def test_closing_just_after_opening_does_not_wait(demo):
    demo.type("f")
    panel = demo.panel("forecast")
    panel.close()
    assert not panel.forecaster.crew.workers
