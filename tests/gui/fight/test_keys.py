"""The keys, and the number of presses that each everyday task may take."""

from contextlib import contextmanager

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from judgescreen.games.shatterlands.sheet import Sheet, Weapon
from judgescreen.gui.fight import order_rows
from tests.support import ScriptedPlay


@contextmanager
def within(judge, presses):
    before = judge.presses
    yield
    assert judge.presses - before <= presses


def test_next_turn_and_undo_are_one_press_each(demo):
    with within(demo, 1):
        demo.type("n")
    assert demo.acting == "Synth-hound"
    with within(demo, 1):
        demo.press("Ctrl+Z")
    assert demo.acting == "Selka"
    demo.press("Ctrl+Shift+Z")
    assert demo.acting == "Synth-hound"
    demo.type("N")
    assert demo.acting == "Selka"


def test_seven_damage_in_three(demo):
    demo.select("Raider boss")
    with within(demo, 3):
        demo.type("d7\n")
    assert demo.who("Raider boss").sheet.hp == 10
    assert demo.window.top_bar.undo.words == "Undo damage to Raider boss"


def test_a_character_repeats_an_attack_with_real_dice_in_seven(demo):
    with within(demo, 7):
        demo.type("t\n17\n")
        assert "Selka rolled 17 − 1 = 16: hit" in demo.reads("turn")
        assert demo.players_see.roll is None
        demo.type("6\n")
    assert demo.who("Raider 2").sheet.hp == 1


def test_a_new_target_costs_three_more(demo):
    with within(demo, 10):
        demo.type("trb\n17\n6\n")
    assert demo.who("Raider boss").sheet.hp == 11


@pytest.fixture
def pack(start):
    """Eight raiders in one slot, whose turn it is, and two sturdy characters."""
    play = ScriptedPlay(players_roll="faces", grouping="packs")
    for name in ("Vex", "Selka"):
        play.add(name, health=90, pc=True)
    for _ in range(8):
        play.add("Raider", Sheet(hp=5, max_hp=5, weapons=[Weapon(name="Pipe", damage="1d6")]))
    judge = start(play=play)
    judge.app_rolls((20, 20))
    judge.type("n2\n1\n")
    return judge


def test_a_monster_repeats_its_attack_in_two(pack):
    pack.app_rolls((15, 20), (4, 6), (15, 20), (3, 6))
    pack.type("tse\nnnn")
    with within(pack, 2):
        pack.type("t\n")
    assert (pack.desk.scene.fight.round, pack.who("Selka").sheet.hp) == (2, 83)


def test_a_pack_of_eight_attacks_random_targets_in_three(pack):
    pack.app_rolls(*[die for target in (1, 2, 2, 2, 1, 2, 2, 2) for die in ((target, 2), (15, 20), (5, 6))])
    with within(pack, 3):
        pack.type("p\n")
    assert (pack.who("Vex").sheet.hp, pack.who("Selka").sheet.hp) == (80, 60)


def test_digits_pick_who_acts_in_a_mob_and_n_leaves_the_whole_slot(pack):
    pack.type("3")
    assert pack.acting == "Raider 3"
    pack.type("n")
    assert pack.acting == "Vex"


def test_prone_in_five(demo):
    with within(demo, 5):
        demo.type("cpr\n")
    assert demo.who("Raider 2").has("prone")
    demo.type("n")
    assert demo.acting == "Synth-hound"


def test_initiative_for_five_is_their_digits_and_enter(judge):
    judge.type("a" + "".join(f"{name} 5 @{name}\n" for name in ("Al", "Bo", "Cy", "Di", "Ed")))
    judge.press("Esc", "I")
    with within(judge, 8 + 5):
        judge.type("4\n17\n9\n22\n11\n")
    assert judge.order == ["Di", "Bo", "Ed", "Cy", "Al"]


def test_escape_leaves_the_field_and_then_cancels(demo):
    demo.type("t\n")
    demo.press("Esc")
    assert demo.desk.workspace.pending
    demo.type("17\n")
    assert "Damage" in demo.desk.workspace.question.label
    demo.press("Esc", "Esc")
    assert (demo.desk.workspace.pending, demo.who("Raider 2").sheet.hp) == (None, 7)


def test_space_rolls_the_die_asked_for_and_otherwise_does_nothing(demo):
    before = demo.desk.workspace.campaign
    demo.press("Space")
    assert demo.desk.workspace.campaign == before
    demo.app_rolls((18, 20), (3, 10))
    demo.type("t\n  ")
    assert demo.who("Raider 2").sheet.hp == 4


def test_an_impossible_die_is_refused_beside_the_field(demo):
    demo.type("t\n25\n")
    assert "A d20 cannot show 25" in demo.reads("turn")
    demo.type("17\n2\n")
    assert demo.who("Raider 2").sheet.hp == 5


def test_luck_turns_a_miss_into_a_hit(demo):
    demo.type("t\n12\nl2\n4\n")
    assert (demo.who("Selka").sheet.score("luck"), demo.who("Raider 2").sheet.hp) == (9, 3)


def test_a_player_who_calls_totals_has_keys_for_the_verdicts(demo):
    demo.press("Ctrl+,")
    demo.click("Calls the total", demo.field(demo.who("Selka").player).parent())
    demo.press("Esc")
    demo.type("t\n")
    assert "Type the total" in demo.reads("turn")
    demo.type("h5\n")
    assert demo.who("Raider 2").sheet.hp == 2


def test_a_chip_picked_in_mid_attack_applies_to_it(demo):
    demo.type("t\n")
    demo.click("Cover")
    demo.type("12\n3\n")
    assert demo.who("Raider 2").sheet.hp == 4


def test_the_apps_roll_can_be_overtyped_afterwards(pack):
    pack.app_rolls((15, 20), (6, 6))
    pack.type("tv\n")
    pack.press("Backspace")
    pack.type("2\n")
    assert pack.who("Vex").sheet.hp == 88
    pack.click("Attack: 15")
    pack.type("3\n")
    assert pack.who("Vex").sheet.hp == 90


def test_arrows_select_shift_extends_and_damage_goes_to_all(demo):
    demo.select("Raider boss")
    demo.press("Down", "J", "K", "Shift+Down")
    demo.type("d2\n")
    assert (demo.who("Garrick").sheet.hp, demo.who("Selka").sheet.hp, demo.who("Raider boss").sheet.hp) == (
        5,
        9,
        17,
    )


def test_alt_arrows_and_the_mouse_reorder(demo):
    demo.select("Brenna")
    demo.press("Alt+Up", "Alt+Up", "Alt+Down")
    assert [name for name in demo.order if name != "Raider 3"][-2:] == ["Brenna", "Vex"]
    order = demo.panel("initiative").order
    start, end = order.place_of(demo.who("Vex").id).center(), QPoint(100, 4)
    QTest.mousePress(order.viewport(), Qt.MouseButton.LeftButton, pos=start)
    QTest.mouseMove(order.viewport(), end)
    QTest.mouseRelease(order.viewport(), Qt.MouseButton.LeftButton, pos=end)
    assert (demo.order[0], demo.acting) == ("Vex", "Selka")


def test_overtyping_hit_points_is_no_rescue(demo):
    order, stamina = demo.panel("initiative").order, demo.who("Vex").sheet.score("stamina")
    QTest.mouseDClick(
        order.viewport(),
        Qt.MouseButton.LeftButton,
        pos=order_rows.health_place(order.place_of(demo.who("Vex").id)).center(),
    )
    demo.type("4\n")
    vex = demo.who("Vex")
    assert (vex.state, vex.sheet.hp, vex.sheet.scars, vex.sheet.score("stamina")) == ("up", 4, [], stamina)


def test_revealing_needs_shift(demo):
    demo.press("F9")
    demo.select("Synth-hound")
    demo.type("vb")
    assert "Synth-hound" not in repr(demo.players_see)
    demo.type("V")
    assert "Synth-hound" in repr(demo.players_see)
    demo.type("B")
    assert demo.players_see.curtain


def test_fight_keys_do_nothing_in_prep(demo):
    demo.press("F6", "Esc", "N", "F5")
    assert demo.acting == "Selka"


def test_shift_space_leaves_the_rest_of_an_action_to_the_app(demo):
    demo.app_rolls((18, 20), (5, 10))
    demo.type("t\n")
    demo.press("Shift+Space")
    assert (demo.desk.asking, demo.who("Raider 2").sheet.hp) == (False, 2)
    demo.type("t\n")
    assert demo.desk.asking


def test_in_a_mob_the_next_member_is_up_after_an_attack_and_keys_stay_put(pack):
    pack.app_rolls((2, 20))
    pack.type("t\n")
    assert pack.acting == "Raider 2"
    pack.type("/r3\nd9\n4")
    assert pack.acting == "Raider 4"


def test_a_volley_is_summed_up_in_view(pack):
    pack.app_rolls(*[die for _ in range(8) for die in ((1, 2), (15, 20), (1, 6))])
    pack.type("p\n")
    last = pack.panel("turn").last
    assert last.words.text().endswith("8 attacks. Hurt: Vex.")
    assert last.visibleRegion().boundingRect().height() == last.height()


def test_someone_just_healed_is_not_the_next_target(demo):
    demo.type("/gar\nh1\nt\n17\n2\n")
    assert (demo.who("Garrick").sheet.hp, demo.who("Raider 2").sheet.hp) == (8, 5)


def test_not_dead_after_all_gives_back_what_they_had_without_undoing_the_turns_since(pack):
    pack.press("F9")
    pack.type("/vex\nd4\nd99\nnnnnn")
    assert [one.name for one in pack.players_see.fallen] == ["Vex"]
    round_now = pack.desk.scene.fight.round
    pack.type("/vex\n")
    pack.click("Not dead after all")
    vex = pack.who("Vex")
    assert (vex.state, vex.sheet.hp, vex.sheet.scars, pack.desk.scene.fight.round) == (
        "up",
        86,
        [],
        round_now,
    )
