import pytest

from judgescreen.games.shatterlands.sheet import Sheet
from tests.support import ScriptedPlay


@pytest.mark.parametrize(("die", "fled"), [(8, 3), (9, 2), (11, 2), (12, 0)])
def test_one_die_serves_the_group_but_each_adds_their_own_willpower(die, fled):
    play = ScriptedPlay()
    wills = (("Raider", -1), ("Raider", -1), ("Boss", 2))
    group = [play.add(name, Sheet(hp=5, max_hp=5, saves={"will": will})) for name, will in wills]
    play.given(die, *["Flee"] * bool(fled)).perform("morale", None, group)
    assert [who.state for who in group] == ["fled"] * fled + ["up"] * (3 - fled)
