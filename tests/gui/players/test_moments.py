"""The cards on the players' display: when they come, what they say, and when they go."""

import pytest
from PySide6.QtCore import QAbstractAnimation

from judgescreen.core.fight import roster
from judgescreen.games import GAMES
from tests.gui.prepping import menu


@pytest.fixture
def watched(demo):
    demo.press("F9")
    return demo


def row_of(judge, name):
    return next((who for slot in judge.players_see.slots for who in slot.members if who.name == name), None)


def skirmish(judge, foe="Ogre 6"):
    judge.press("F9")
    judge.desk.edit_settings("who rolls", players_roll="app")
    judge.type(f"aVex 6 @Sam\nOrrin 6 @Lee\n{foe}\n")
    judge.press("Esc")
    judge.type("n")


def test_a_crit_gets_its_card_only_once_it_is_applied(watched):
    watched.type("t\n20\n9\n3\n")
    assert watched.desk.asking and watched.players_see.moment is None
    watched.type("\n")
    while watched.desk.workspace.question:
        watched.press("Space")
    card = watched.players_see.moment
    assert (card.title, card.die, len(card.faces)) == ("Critical hit", 20, 2)
    assert card.words and card.words in watched.log
    assert card.upshot.endswith("damage · Raider 2 is slain")
    watched.press("Ctrl+Z")
    assert watched.players_see.moment is None


def test_a_foes_crit_gives_away_neither_die_nor_damage(watched):
    boss, selka = watched.who("Raider boss").id, watched.who("Selka").id
    watched.desk.run(
        "a crit",
        lambda play: play.moment(
            "crit", play.scene.who(boss), target=play.scene.who(selka), die=19, damage=7
        ),
    )
    card = watched.players_see.moment
    assert (card.die, card.upshot) == (None, "Masked raider hits Selka")


def test_the_slain_stay_struck_out_until_the_round_ends_and_their_card_goes_with_the_turn(watched):
    watched.type("d30\n")
    assert (watched.players_see.moment.title, watched.players_see.moment.words) == ("Slain", "by Selka")
    watched.type("n")
    assert watched.players_see.moment is None
    while watched.players_see.heading == "Round 3":
        assert (row_of(watched, "Raider 2").out, row_of(watched, "Raider 2").health) == (True, "Slain")
        watched.type("n")
    assert row_of(watched, "Raider 2") is None


def test_a_hidden_foes_death_gets_no_card(watched):
    before = watched.players_see
    watched.select("Synth-hound")
    watched.type("d30\n")
    assert (watched.who("Synth-hound").state, watched.players_see) == ("dead", before)


@pytest.mark.parametrize("game", GAMES)
def test_a_fall_a_rescue_and_a_rout_in_every_game(start, game):
    judge = start(game)
    skirmish(judge)
    judge.select("Vex")
    for _ in range(10):
        if judge.who("Vex").state == "up":
            judge.type("d5\n")
    assert judge.players_see.moment.upshot == "Vex falls"
    judge.type("h9\n")
    assert (judge.players_see.moment.title, judge.players_see.moment.upshot) == ("Rescued", "Vex lives")
    ogre = judge.who("Ogre").id
    judge.desk.run("fleeing", lambda play: roster.set_state(play, [ogre], "fled"))
    assert (judge.players_see.moment.title, judge.players_see.moment.upshot) == ("Routed", "Ogre flees")
    judge.press("Ctrl+Z")
    judge.desk.run("giving up", lambda play: roster.set_state(play, [ogre], "surrendered"))
    assert judge.players_see.moment.title == "Surrender"


def test_a_funnels_dead_are_remembered_with_their_trade_and_their_killer_as_the_players_know_it(judge):
    skirmish(judge, "Wraith as Strange fog 9")
    vex = judge.who("Vex").id

    def humble(play):
        play.scene.who(vex).sheet.level, play.scene.who(vex).sheet.character_class = 0, "Rat catcher"

    judge.desk.run("a trade", humble)
    while judge.acting != "Wraith":
        judge.type("n")
    judge.select("Vex")
    judge.type("d9\n")
    epitaph = "Rat catcher, killed by Strange fog"
    assert (judge.players_see.moment.title, judge.players_see.moment.words) == ("Vex is dead", epitaph)
    assert [(one.name, one.epitaph) for one in judge.players_see.fallen] == [("Vex", epitaph)]
    menu(judge, "revive")
    assert (judge.players_see.moment, judge.players_see.fallen) == (None, ())


def test_the_entrance_ends_by_itself_and_can_be_turned_off(watched, qtbot):
    entrance = watched.window.display.window.entrance
    started = []
    entrance.stateChanged.connect(lambda state: started.append(state == QAbstractAnimation.State.Running))
    watched.type("d30\n")
    qtbot.waitUntil(lambda: started == [True, False])
    watched.press("Ctrl+Z")
    menu(watched, "players-motion")
    watched.select("Raider 2")
    watched.type("d30\n")
    assert watched.players_see.moment and started == [True, False]
