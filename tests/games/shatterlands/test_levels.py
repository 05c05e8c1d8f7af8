import pytest

from judgescreen.core.model.tables import Row
from judgescreen.games.shatterlands import levels
from judgescreen.games.shatterlands.sheet import Score
from tests.games.shatterlands.cast import hero, own_table
from tests.support import ScriptedPlay


def test_the_thresholds_are_the_parent_games():
    needed = [levels.threshold(ScriptedPlay(), level) for level in range(1, 12)]
    assert needed == [10, 50, 110, 190, 290, 410, 550, 710, 890, 1090, None]


def test_the_judges_own_table_is_followed_and_a_level_is_announced_once():
    play = ScriptedPlay()
    who = hero(play)
    own_table(play, levels.THRESHOLDS, rows=(Row(high=2, text="Level 1"), Row(low=3, text="Level 2")))
    for reminders in (0, 0, 1, 1):
        play.perform("awards", experience=1)
        assert len(play.scene.reminders) == reminders
    assert who.sheet.experience == 4


@pytest.mark.parametrize(
    ("stamina", "answers", "gained"),
    [
        (16, ("d10", "Roll the d10", 3), 5),
        (10, ("d8", "Take 5"), 5),
        (13, ("d4", "Take 4"), 5),
        (3, ("d6", "Roll the d6", 2), 1),
    ],
)
def test_a_level_adds_a_hit_die_and_stamina(stamina, answers, gained):
    play = ScriptedPlay()
    who = hero(play, hp=10)
    who.sheet.abilities["stamina"], who.sheet.hp = Score(2, stamina), 4
    play.given(*answers).perform("level-up")
    assert (who.sheet.level, who.sheet.hp, who.sheet.max_hp) == (2, 4 + gained, 10 + gained)
