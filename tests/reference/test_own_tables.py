import pytest
from hypothesis import given
from hypothesis import strategies as st

from judgescreen.core.model.shipped_tables import shipped_tables
from judgescreen.core.model.tables import Row, Table
from judgescreen.errors import Refusal
from judgescreen.gui.reference.editor import split_range
from judgescreen.reference.editing import faults, gaps_and_overlaps, keep_table, read_rows, write_rows
from judgescreen.reference.rolling import TableRoll
from tests.support import ScriptedPlay


def own(play, name, lines, dice="1d2"):
    table = Table(key=name.lower(), name=name, dice=dice, rows=read_rows(play, lines, split_range)[0])
    keep_table(play, table)
    return table


def test_rows_roll_their_dice_and_other_tables():
    play = ScriptedPlay()
    own(play, "Junk", "Wire\n1d4×10 nails")
    own(play, "Crate", "Dust\n2d6+1 rats on [junk], by a [sign]")
    roll = TableRoll("crate", secret=False)
    roll(play.given(2, 3, 4, 2, 3))
    assert roll.outcome == (2, 1, "8 (2d6+1) rats on 30 (1d4×10) nails (Junk 2), by a [sign]")
    assert play.text == f"Crate, d2, in public: 2. {roll.outcome.text}"
    assert play.scene.last_roll.total == 2


def test_a_secret_roll_leaves_no_trace_for_the_players():
    play = ScriptedPlay()
    TableRoll("fumbles")(play.given(3))
    assert (play.scene.last_roll, play.lines[0].kind) == (None, "secret")


def test_a_loop_is_named_before_any_roll():
    play = ScriptedPlay()
    own(play, "Egg", "Nothing\n[Hen]")
    hen = own(play, "Hen", "Nothing\n[[Egg]]")
    with pytest.raises(Refusal, match="loop: Egg → Hen → Egg"):
        TableRoll("egg")(play)
    assert "Hen → Egg → Hen" in faults(play, hen)[0]


def test_depth_and_work_are_capped():
    play = ScriptedPlay()
    for level in range(12):
        own(play, f"T{level}", f"[T{level + 1}] " * 5, "1")
    with pytest.raises(Refusal, match="more than 10 tables"):
        TableRoll("t0")(play)
    with pytest.raises(Refusal, match="more than 100 rolls"):
        TableRoll("t3")(play)


def test_gaps_and_overlaps_are_spelled_out():
    table = own(ScriptedPlay(), "Holes", "2–3 a\n3. b\n6 to 7: c", "1d10")
    assert list(gaps_and_overlaps(table)) == [
        "Gap: no row for 1.",
        "Overlap: 3 is in more than one row.",
        "Gap: no row for 4–5.",
        "Gap: no row for 8–10.",
    ]


@given(st.lists(st.tuples(st.integers(1, 6), st.integers(1, 6)).map(sorted), min_size=1, max_size=4))
def test_faults_agree_with_counting_each_total(spans):
    table = Table(key="t", name="T", dice="1d6", rows=tuple(Row(low=a, high=b) for a, b in spans))
    counts = [sum(low <= total <= high for low, high in spans) for total in range(1, 7)]
    said = " ".join(gaps_and_overlaps(table))
    assert ("Gap" in said, "Overlap" in said) == (0 in counts, max(counts) > 1)


def test_every_house_table_survives_the_editor_with_its_effects():
    house = [table for table in shipped_tables("shatterlands").values() if any(r.effects for r in table.rows)]
    assert len(house) == 16
    for table in house:
        assert read_rows(ScriptedPlay(), write_rows(table), split_range) == (table.rows, [])


def test_what_cannot_be_read_is_kept_as_text():
    rows, complaints = read_rows(ScriptedPlay(), "4-2 Ouch {damage lots}", split_range)
    assert rows == (Row(low=2, high=4, text="Ouch {damage lots}"),)
    assert "backwards" in complaints[0]
    assert "“damage lots” is no effect" in complaints[1]
