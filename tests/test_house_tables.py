from itertools import pairwise

import pytest

from judgescreen.core.model.shipped_tables import shipped_tables
from judgescreen.dice import parse
from judgescreen.games import load_game

TOPS = {
    "fumbles": 16,
    "fumbles-firearms": 20,
    "fumbles-grenades": 20,
    "crit-g": 20,
    "crit-a": 12,
    "crit-bc": 30,
}
for numeral, top in {"i": 20, "ii": 24, "iii": 28, "iv": 28, "v": 28}.items():
    TOPS[f"crit-{numeral}"] = TOPS[f"crit-f{numeral}"] = top
TABLES = shipped_tables("shatterlands")


@pytest.mark.parametrize("key", TOPS)
def test_a_table_runs_from_nothing_to_death_without_gaps(key):
    table = TABLES[key]
    assert table.origin == "house" and "not the book" in table.text and parse(table.dice).sides
    assert len(table.rows) >= 8
    assert (table.rows[0].span, table.rows[-1].span) == ("0 or less", f"{TOPS[key]}+")
    assert all(above.high + 1 == below.low for above, below in pairwise(table.rows))
    assert {"dying", "death"} & {effect.kind for effect in table.rows[-1].effects}


@pytest.mark.parametrize("key", TOPS)
def test_a_row_says_what_its_effects_do(key):
    for row in TABLES[key].rows:
        for effect in row.effects:
            for word in (effect.dice, effect.rounds, effect.condition, effect.ability, effect.save):
                assert word in row.text.lower()
            assert not effect.save or f"DC {effect.dc} " in row.text
            assert not effect.condition or effect.condition in load_game("shatterlands").conditions
            assert effect.lasts != "healed" or row.effects[0].kind == "damage"


@pytest.mark.parametrize("key", [key for key in TOPS if key.startswith("crit")])
def test_crits_never_get_milder(key):
    dice = [parse(row.effects[0].dice) for row in TABLES[key].rows]
    means = [(one.low + one.high) / 2 for one in dice]
    assert means == sorted(means)


def test_the_two_results_that_the_chapter_fixes():
    tangle = TABLES["fumbles"].row_for(6)
    assert "tangled" in tangle.text
    assert [(effect.kind, effect.rounds) for effect in tangle.effects] == [("lose_actions", "1")]
    knee = TABLES["crit-i"].row_for(3)
    damage, speed = knee.effects
    assert "knee" in knee.text and damage.kind == "damage"
    assert (speed.kind, speed.dice, speed.lasts) == ("speed", "10", "healed")
