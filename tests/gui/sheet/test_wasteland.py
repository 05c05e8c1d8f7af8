from judgescreen.games.wasteland.sheet import Pool


def test_a_fight_with_initiative_every_round(start):
    judge = start("wasteland")
    judge.type("aMarrow 8 @Sam\nReaver 4\n")
    judge.press("Esc")
    judge.app_rolls((5, 12), (2, 4))
    judge.type("n12\n")
    assert (judge.order, judge.acting) == (["Marrow", "Reaver"], "Marrow")

    judge.app_rolls((1, 4))
    judge.type("t\n9 4\n")
    assert judge.who("Reaver").sheet.health == Pool(2, 4)

    judge.type("n")
    judge.app_rolls((12, 12), (4, 4))
    judge.type("n3\n")
    assert (judge.desk.scene.fight.round, judge.order) == (2, ["Reaver", "Marrow"])

    judge.app_rolls((11, 12), (3, 4))
    judge.type("t\n2\n")
    assert judge.who("Marrow").sheet.health == Pool(6, 8)


def test_editing_a_sheet(start):
    judge = start("wasteland")
    judge.type("aMarrow 8 @Sam\n")
    judge.press("Esc", "Down", "E")
    judge.field("Melee").setFocus()
    judge.type("3")
    assert "Survival Rating 11" in judge.reads("sheet")
    track = judge.field("Health lost")
    judge.click_at(track, track.places[1].center())
    judge.field("Health die").setFocus()
    judge.press("Up")
    judge.fill("Defense", "high")
    assert "Defense must be a whole number" in judge.message
    judge.fill("Defense", "14")
    judge.fill("Others", "driving exp")
    judge.field("Add to Weapons").setFocus()
    judge.press("Down", "Down", "Return")
    judge.fill("Wounds", "3")
    sheet = judge.who("Marrow").sheet
    assert (sheet.health, sheet.defense, sheet.weapons[0].wounds) == (Pool(6, 10), 14, 3)
    assert sheet.training == {"Melee": "expert", "Driving": "expert"}


def test_a_new_campaign_is_named_straight_after_ctrl_n(start):
    judge = start("wasteland")
    judge.press("Ctrl+N")
    judge.type("Dry Creek\n")
    assert judge.desk.world.library.name == "Dry Creek"


def test_the_add_box_shows_the_die_that_a_number_becomes(start):
    judge = start("wasteland")
    judge.type("aGrub 7")
    assert judge.field("Add a combatant").suggestions[0].detail == "Foe · Health die: d8"
