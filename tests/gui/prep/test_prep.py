"""The party, the bestiary and encounters."""

import msgspec
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

from judgescreen.games import GAMES
from judgescreen.storage.format import read_campaign
from judgescreen.storage.pictures import pictures_folder
from tests.gui.prepping import (
    back,
    click_row,
    creature,
    dialog,
    drop,
    encounter,
    in_prep,
    menu,
    pick,
    tab,
    titles,
)


def test_an_encounter_is_typed_and_run_twice_unchanged(judge):
    in_prep(judge).press("N")
    judge.type("Ford\n3 grubs 6 ac 14\n2d4 tin rats\n")
    grubs, rats = (ford := encounter(judge)).groups
    assert (ford.name, grubs.count, grubs.health, rats.count) == ("Ford", "3", (6,), "2d4")
    assert rats.creature == creature(judge, "Tin rat")
    before = msgspec.json.encode(ford)
    for _ in range(2):
        judge.click("Run", judge.panel("encounter"))
        assert judge.window.docks.layout == "run" and judge.order[:3] == ["Grub 1", "Grub 2", "Grub 3"]
        assert 5 <= len(judge.order) <= 11
        grub = judge.desk.scene.fighters[0]
        assert (grub.sheet.hp, judge.desk.rules.defence(grub)) == (6, "AC 14")
        judge.press("F6")
    assert msgspec.json.encode(encounter(judge)) == before and len(judge.desk.scene.paused) == 1


def test_a_group_is_set_up_and_bad_figures_are_refused(judge):
    in_prep(judge).press("B")
    judge.type("road raider\n\n")
    assert [group.count for group in encounter(judge).groups] == ["2"]
    judge.click("Options")
    judge.fill("Hit points", "9, 7")
    judge.fill("Players know them as", "<b>Shapes</b>")
    judge.fill("From round", "3")
    judge.click("Hidden")
    judge.click("Surprised")
    judge.click("Party surprised")
    pick(judge, judge.field("Side"), "Ally")
    for field, wrong, cause in (
        ("How many", "lots", "2d4"),
        ("How many", "900", "500"),
        ("Hit points", "0", "1 to"),
    ):
        judge.fill(field, wrong)
        assert cause in judge.message
    (group,) = encounter(judge).groups
    assert (group.count, group.health, group.alias, group.arrives) == ("2", (9, 7), "<b>Shapes</b>", 3)
    assert group.hidden and group.surprised and group.side == "ally" and encounter(judge).party_surprised


def test_what_is_half_typed_counts_and_stays_with_its_encounter(demo):
    in_prep(demo).field("Private notes").setFocus()
    demo.press("Ctrl+A")
    demo.type("Mine")
    click_row(demo, demo.panel("encounters").long_list, "The pumping station")
    assert [one.notes == "Mine" for one in demo.desk.world.library.encounters] == [True] + [False] * 5
    demo.field("How many").setFocus()
    demo.press("Ctrl+A")
    demo.type("5")
    demo.click("Run", demo.panel("encounter"))
    demo.press("Shift+R")
    assert sum(name.startswith("Pump sentry") for name in demo.order) == 5


def test_a_groups_creature_is_its_own_until_it_is_saved(judge):
    click_row(judge, in_prep(judge).panel("bestiary").long_list, "Tin rat", button=True)
    original = creature(judge, "Tin rat")
    judge.click("Edit this group")
    judge.fill("Name", "Rat king")
    judge.fill("Speed", "55")
    judge.press("Esc")
    assert creature(judge, "Tin rat") == original and "Rat king" in judge.reads("encounter")
    judge.click("Options")
    judge.click("Save the creature")
    assert creature(judge, "Rat king").sheet.speed == 55 != original.sheet.speed
    judge.click("Remove the group")
    assert not encounter(judge).groups and "Rat king" not in judge.reads("encounter")


def test_pasted_stat_lines_and_traps_reach_the_fight(judge):
    in_prep(judge).press("A")
    judge.paste("Grub (2): AC 12; hp 7, 5.\nMoth: AC 15; hp 1.")
    judge.type("trap spear\n")
    judge.fill("What the trap does", "DC 14 Ref or 4d6")
    judge.press("Esc", "Shift+R")
    assert [who.sheet.hp for who in judge.desk.scene.fighters] == [7, 5, 1]
    assert [(trap.name, trap.text) for trap in judge.desk.scene.fight.traps] == [
        ("Spear trap", "DC 14 Ref or 4d6")
    ]


def test_prep_leaves_a_live_fight_and_the_players_display_alone(demo):
    demo.press("F9")
    back(demo)
    fight, seen = demo.desk.scene.fight, demo.players_see
    party = in_prep(demo).panel("party").long_list
    assert encounter(demo).name == "Overpass ambush"
    demo.press("C")
    demo.type("Newt\n")
    click_row(demo, party, "Selka", button=True)
    click_row(demo, party, "Selka")
    demo.press("Del")
    assert "in the fight under way" in demo.message
    click_row(demo, demo.panel("bestiary").long_list, "Tin rat", button=True)
    after = demo.desk.scene.fight
    assert demo.who("Selka").absent and "Newt" in titles(party)
    assert (
        msgspec.structs.replace(after, numbers=fight.numbers, former_numbers={}) == fight
        and demo.players_see == seen
    )


def test_a_paused_fight_is_resumed_or_discarded(demo):
    order, long_list = demo.order, in_prep(demo).panel("encounters").long_list
    click_row(demo, long_list, "Hounds at the culvert")
    demo.press("Shift+R", "Shift+R")
    assert demo.desk.scene.fight.name == "Hounds at the culvert" and not demo.desk.selection
    click_row(in_prep(demo), long_list, "Overpass ambush", button=True)
    assert (demo.order, demo.acting, demo.window.docks.layout) == (order, "Selka", "run")
    click_row(in_prep(demo), long_list, "Hounds at the culvert")
    demo.press("Del")
    assert not demo.desk.scene.paused and len(demo.desk.world.library.encounters) == 6
    assert sorted(who.label for who in demo.desk.scene.people.values()) == sorted(order)


def test_a_mob_is_rolled_for_each_player_in_one_step_and_handed_over(judge):
    in_prep(judge).press("Shift+C")
    dialog(judge)
    judge.type("\n")
    assert "at least one" in dialog(judge).complaint.text()
    judge.type("Ann, Bo Li\n")
    back(judge)
    assert [who.player for who in judge.desk.scene.characters] == ["Ann"] * 4 + ["Bo Li"] * 4
    judge.press("H")
    dialog(judge)
    judge.type("Cy\n")
    back(judge)
    judge.press("P")
    judge.type("bo li")
    assert judge.desk.scene.characters[0].player == "Cy" and len(judge.panel("party").long_list.keys) == 4
    judge.press("Esc", "Ctrl+Z", "Ctrl+Z")
    assert not judge.desk.scene.party


def test_the_bestiary_is_sorted_tagged_duplicated_and_restored(judge):
    panel = tab(in_prep(judge), "bestiary")
    pick(judge, panel.order, "Toughest first")
    assert titles(panel.long_list)[0] == "Last Deterrent"
    click_row(judge, panel.long_list, "Tin rat")
    assert "Tin rat" in judge.reads("sheet")
    click_row(judge, panel.long_list, "Glow moth", modifiers=Qt.KeyboardModifier.ControlModifier)
    judge.press("G")
    dialog(judge)
    judge.type("sewer\n")
    back(judge)
    pick(judge, panel.tags, "sewer")
    click_row(judge, panel.long_list, "Tin rat")
    judge.press("Ctrl+D")
    assert sorted(titles(panel.long_list)) == ["Glow moth", "Tin rat", "Tin rat, copy 2"]
    judge.press("Ctrl+A", "Del")
    assert len(judge.desk.world.library.bestiary) == 28
    menu(judge, "restore-bestiary")
    assert "2 creatures" in judge.message and "sewer" not in creature(judge, "Tin rat").tags


def test_a_picture_is_copied_in_or_refused_by_its_header(demo, tmp_path):
    for name, width in (("map.png", 40), ("wide.png", 8001)):
        QImage(width, 2, QImage.Format.Format_RGB32).save(str(tmp_path / name))
    (tmp_path / "fake.png").write_text("not a picture")
    with (tmp_path / "huge.png").open("wb") as huge:
        huge.truncate(21 * 2**20)
    for name, cause in (("wide.png", "8,000"), ("fake.png", "not a PNG"), ("huge.png", "20 MB")):
        drop(in_prep(demo), "encounter", tmp_path / name)
        assert cause in demo.message
    drop(demo, "encounter", tmp_path / "map.png")
    assert [path.name for path in pictures_folder(demo.desk.path).iterdir()] == ["map.png"]
    assert encounter(demo).pictures == ("map.png",) and demo.desk.scene.showing.kind == "order"


def test_copying_from_another_campaign_only_reads_it(start):
    other = start(demo=True).desk.path
    before = read_campaign(other)
    judge = in_prep(start())
    menu(judge, "copy-from")
    long_list = dialog(judge).long_list
    click_row(judge, long_list, "Selka")
    click_row(judge, long_list, "The pumping station", modifiers=Qt.KeyboardModifier.ControlModifier)
    judge.press("Return")
    back(judge)
    assert judge.who("Selka").sheet == next(
        who.sheet for who in before.scene.characters if who.name == "Selka"
    )
    assert encounter(judge).name == "The pumping station" and read_campaign(other) == before
    menu(wastelander := in_prep(start("wasteland")), "copy-from")
    assert "Shatterlands campaign" in dialog(wastelander).complaint.text()


@pytest.mark.parametrize("game", GAMES)
def test_every_game_prepares_and_runs(start, game):
    judge = in_prep(start(game))
    assert "No encounter yet" in judge.reads("encounter")
    judge.press("C")
    judge.type("Ada\n")
    judge.press("Esc", "M")
    judge.type("Gnasher\n")
    judge.press("Esc")
    pick(judge, tab(judge, "bestiary").order, "Weakest first")
    judge.press("Esc", "A")
    judge.type("2 gnashers\n")
    judge.click("Edit this group")
    judge.fill("Name", "Biter")
    judge.press("Esc", "Shift+R")
    assert judge.order == ["Ada", "Biter 1", "Biter 2"]


def test_tab_goes_down_the_page(judge):
    in_prep(judge).press("A")
    judge.type("grub 6\nmoth 2\n")
    judge.field("Read aloud").setFocus()
    judge.type("Dark.\tWet.\t4\n")
    room = encounter(judge)
    assert (room.read_aloud, room.notes, [group.count for group in room.groups]) == (
        "Dark.",
        "Wet.",
        ["4", "1"],
    )
