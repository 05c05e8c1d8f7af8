from judgescreen.games.scarterra.sheet import Sheet, Shield, Weapon
from tests.support import ScriptedPlay


def click_box(judge, name, index):
    track = judge.field(name)
    judge.click_at(track, track.places[index].center())


def test_a_duel_in_which_a_shield_breaks(start):
    play = ScriptedPlay("scarterra", players_roll="faces")
    hammer = Weapon(name="Warhammer", soft=5, hard=6, edge="bludgeoning", shield_breaker=True)
    play.add("Odo", Sheet(traits={"Melee": 4}, weapons=[hammer], typed_initiative=9), pc=True)
    knight = Sheet(traits={"Melee": 2}, shield=Shield(passive=2, parry=2, soak=1), typed_initiative=5)
    play.add("Isa", knight, pc=True, side="foe")
    judge = start(play=play)
    judge.type("n")
    assert "4 dice difficulty 6, against shield parry 6" in judge.reads("turn")

    # Three successes, parried by three; five on the shield, which soaks one.
    judge.type("t\n3\n3\n5\n")
    assert judge.who("Isa").sheet.shield.state == "Damaged"
    assert "5 dice difficulty 6, against shield parry 5" in judge.reads("turn")

    judge.type("nt\nb\n0\n")
    assert "Isa misses" in judge.log

    # A miss, by its faces, and a botched parry: eight dice on the shield, then the hammer's five, and soak.
    judge.type("nt\n2 3 4 5 5\nb\n4\n4\n1\n")
    isa = judge.who("Isa").sheet
    assert (isa.shield.state, isa.bashing) == ("Destroyed", 3)
    assert "6 dice difficulty 6, against dodge 2" in judge.reads("turn")

    judge.press("Ctrl+Z")
    assert judge.who("Isa").sheet.shield.damage == 4


def test_complications_are_chips(start):
    judge = start("scarterra", demo=True)
    judge.click("Sunder")
    assert "+1 sunder" in judge.reads("turn")
    judge.select("Ford bandit 2")
    assert "−1 prone target" in judge.reads("turn")
    judge.click("Target immobile")
    assert "No roll" in judge.reads("turn")


def test_the_sheet_has_boxes_and_dots(start):
    judge = start("scarterra")
    judge.type("aKara @Sam\n")
    judge.press("Esc", "Down", "E")
    click_box(judge, "Health track", 3)
    click_box(judge, "Health track", -2)
    click_box(judge, "Health track", 5)
    sheet = judge.who("Kara").sheet
    assert (sheet.bashing, sheet.lethal) == (4, 2)
    assert "4 / 10 · −2 to pools" in judge.reads("sheet")
    click_box(judge, "Health track", 0)
    assert judge.who("Kara").sheet.lethal == 1

    click_box(judge, "Strength", 3)
    judge.field("Dexterity").setFocus()
    judge.type("7")
    judge.fill("Others", "hearth wisdom 3")
    sheet = judge.who("Kara").sheet
    assert [sheet.dots(name) for name in ("Strength", "Dexterity", "Hearth Wisdom")] == [4, 7, 3]

    judge.field("Carries").setFocus()
    judge.press("Down")
    judge.field("Shield track").setFocus()
    judge.press("Right", "Right", "Right", "Space")
    assert judge.who("Kara").sheet.shield.state == "Damaged"
    judge.press("Backspace")
    assert judge.who("Kara").sheet.shield.state == "OK"
    judge.click("Expendable")
    assert "1 / 6 · −5 to pools" in judge.reads("sheet")


def test_typed_damage_has_a_type_or_goes_to_the_shield(start):
    judge = start("scarterra", demo=True)
    judge.type("d2 s\nd3 b\nd1\nd2 a\n")
    reeve = judge.who("Bandit reeve").sheet
    assert (reeve.shield.state, reeve.bashing, reeve.lethal, reeve.aggravated) == ("Useless", 3, 1, 2)


def test_the_players_see_their_own_defence_and_a_blow_to_a_shield(start):
    judge = start("scarterra")
    judge.type("aAldric 10 @Sam\nbandit reeve\n")
    judge.press("Esc")
    judge.type("n30\n")
    judge.click("Sunder")
    judge.app_rolls(*[(2, 10)] * 8)
    judge.type("t\n1\n3\n")
    shown = judge.desk.scene.last_roll
    assert (shown.deed, shown.total, shown.verdict) == ("struck the shield of", 3, "the shield holds")
    judge.app_rolls(*[(7, 10)] * 2, *[(2, 10)] * 4)
    judge.type("nt\n3\n")
    shown = judge.desk.scene.last_roll
    assert (shown.actor, shown.total, shown.verdict) == (judge.who("Aldric").id, 3, "parried")
