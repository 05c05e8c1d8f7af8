from PySide6.QtWidgets import QApplication


def test_tab_goes_through_the_usual_things_to_add_a_weapon(judge):
    judge.type("aKara 8 @Sam\n")
    judge.press("Esc", "E")
    judge.field("Hit points").setFocus()
    stops = []
    while len(stops) < 30 and "Add to Weapons" not in stops:
        judge.press("Tab")
        stops.append(QApplication.focusWidget().accessibleName())
    assert stops[:6] == ["Maximum", "AC", "Fortitude", "Reflex", "Willpower", "Strength"]
    assert stops[-3:] == ["Action dice", "Speed", "Add to Weapons"]


def test_the_sheet_has_its_column_only_while_it_is_open(demo):
    turn = demo.window.docks.all["turn"]
    before = turn.height()
    demo.press("E")
    assert demo.window.docks.all["sheet"].height() > before + 80
    demo.press("Esc")
    assert abs(turn.height() - before) <= 2


def test_hit_points_past_the_maximum_raise_it(judge):
    judge.type("aKara 8 @Sam\n")
    judge.press("Esc", "E")
    for typed, figures in (("19", (19, 19)), ("5", (5, 19))):
        judge.field("Hit points").setFocus()
        judge.press("Ctrl+A")
        judge.type(f"{typed}\n")
        (kara,) = judge.desk.scene.characters
        assert (kara.sheet.hp, kara.sheet.max_hp) == figures
