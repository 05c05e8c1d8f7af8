"""Packs and mobs in the Turn panel and the lists."""

import pytest

from judgescreen.games.shatterlands.sheet import Sheet, Weapon
from judgescreen.gui.widgets.painter import Span, differ_in_last_word, fitting_name
from tests.support import ScriptedPlay

HIT_FOR_FIVE = ((15, 20), (5, 6))


@pytest.fixture
def raid(start):
    """So many raiders, who go first, and two sturdy characters."""

    def raid(raiders, grouping):
        play = ScriptedPlay(players_roll="faces", grouping=grouping)
        for name in ("Vex", "Selka"):
            play.add(name, health=90, pc=True)
        for _ in range(raiders):
            pipe = Weapon(name="Pipe", damage="1d6")
            play.add("Raider", Sheet(hp=5, max_hp=5, typed_initiative=30, weapons=[pipe]))
        judge = start(play=play)
        judge.app_rolls(*[(20 - place, 20) for place in range(raiders)])
        judge.type("n2\n1\n")
        return judge

    return raid


def test_attacking_with_the_pack_spends_the_action_of_a_later_turn(raid):
    judge = raid(3, "individual")
    judge.app_rolls(*HIT_FOR_FIVE * 3)
    judge.click("All 3")
    judge.type("vex\nn")
    assert (judge.acting, judge.who("Vex").sheet.hp) == ("Raider 2", 75)
    assert "Raider 2 has no action left" in judge.reads("turn")
    assert not judge.panel("turn").pack.isVisible()
    judge.type("nnnn")
    assert (judge.desk.scene.fight.round, judge.panel("turn").pack.words) == (2, "All 3")
    judge.type("n")
    assert "no action left" not in judge.reads("turn")


def test_the_chips_of_a_large_mob_keep_to_one_line(raid):
    judge = raid(9, "packs")
    chips = judge.panel("turn").mob
    line = chips.height()
    judge.type("9")
    assert (judge.acting, chips.height()) == ("Raider 9", line)
    assert "9  Raider 9" in [one.label for one in chips.shown]


def test_an_attack_at_random_is_repeated_on_the_same_target(raid):
    judge = raid(1, "individual")
    judge.app_rolls((2, 2), *HIT_FOR_FIVE * 2)
    judge.type("t?\nt\n")
    assert (judge.who("Vex").sheet.hp, judge.who("Selka").sheet.hp) == (90, 80)


def test_t_warns_before_dropping_a_pack_attack_that_waits_on_a_fumble(raid):
    judge = raid(2, "packs")
    judge.app_rolls(*HIT_FOR_FIVE, (1, 20), (1, 4))
    judge.type("pvex\nt")
    assert "do that again" in judge.message
    judge.type("\n")
    assert judge.who("Vex").sheet.hp == 85


def test_a_name_with_no_room_gives_way_to_its_noun(qapp):
    crawler = Span("Sump crawler")
    assert fitting_name(crawler, crawler.width) == crawler
    assert fitting_name(crawler, crawler.width - 1).text == "Crawler"
    assert fitting_name(Span("Mother Tariff"), 10).text == "Mother Tariff"
    assert not differ_in_last_word(["Rust hound", "Rust hound", "Glass hound"])


def test_with_no_foe_no_friend_is_marked_as_the_target(judge):
    judge.type("aVex 9 @Sam\nSelka 9 @Kim\n")
    judge.press("Esc")
    judge.type("n5\n4\n")
    assert (judge.acting, list(judge.field("Target").chosen)) == ("Vex", [])
    judge.click("Selka", judge.field("Target").parent())
    assert judge.desk.selection_name == "Selka"
