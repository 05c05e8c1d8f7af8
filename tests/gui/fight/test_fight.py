"""A newcomer's first fight, from an empty home folder to the aftermath."""

from tests.support import SAMPLES


def test_a_whole_fight_on_two_screens(start):
    judge = start(bare=True)
    judge.field("Campaign name").setFocus()
    judge.type("First night\n")
    judge.type("aVex 9 @Sam\nSelka 11 ac 13 @Ana\n")
    judge.paste((SAMPLES / "stat-lines.txt").read_text(encoding="utf-8").splitlines()[0])
    judge.press("Esc", "F9")
    assert judge.order == ["Vex", "Selka", "Rust hound 1", "Rust hound 2", "Rust hound 3"]
    assert [judge.who(f"Rust hound {n}").sheet.hp for n in (1, 2, 3)] == [9, 7, 12]
    players = judge.window.display.window
    assert (players.screen().name(), players.isFullScreen()) == ("players", True)
    assert [slot.title for slot in judge.players_see.slots] == ["Vex", "Selka"]

    judge.app_rolls((10, 20), (3, 20), (2, 20))
    judge.type("i8\n19\nn")
    assert judge.order == ["Selka", "Rust hound 1", "Vex", "Rust hound 2", "Rust hound 3"]
    assert (judge.players_see.heading, judge.players_see.up_next) == ("Round 1", "Rust hound 1")

    judge.select("Rust hound 2")
    judge.type("d7\nn")
    assert judge.who("Rust hound 2").state == "dead"
    judge.app_rolls((15, 20), (6, 6))
    judge.type("tv\n")
    assert judge.who("Vex").sheet.hp == 2
    judge.type("d5\n")
    assert judge.players_see.clocks[0].text == "dies after round 2"

    path = judge.desk.path
    judge.window.close()
    judge = start(bare=True)
    assert (judge.desk.path, judge.acting, judge.who("Vex").state) == (path, "Rust hound 1", "down")
    assert judge.window.display.showing

    judge.type("nn")
    assert (judge.acting, judge.desk.scene.fight.round) == ("Selka", 2)
    judge.type("/vex\nh3\n")
    vex = judge.who("Vex")
    assert (vex.state, vex.sheet.hp, len(vex.sheet.scars)) == ("up", 3, 1)
    judge.select("Rust hound 1", "Rust hound 3")
    judge.type("d12\nE")
    assert (judge.order, judge.who("Vex").sheet.hp) == (["Vex", "Selka"], 3)
    assert "took 2 rounds" in judge.reads("turn")
    assert judge.desk.scene.clock == 8 * 3600 + 600
