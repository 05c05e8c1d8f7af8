import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judgescreen.cli import main
from judgescreen.core.fight.arrivals import Arrival, add_arrival
from judgescreen.core.model.tables import Row, Table
from judgescreen.errors import Refusal
from judgescreen.games import GAMES
from judgescreen.reference import all_tables, find_table
from judgescreen.reference.editing import keep_table
from judgescreen.reference.lookup import search_rules
from judgescreen.reference.quick import quick_entries, table_totals
from tests.support import ScriptedPlay


def titles(text, game="shatterlands", own=()):
    return [match.thing.title for match in search_rules(text, game, own)]


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("on fire", "Catching fire"),
        ("run away", "Morale"),
        ("knock out", "Subdual and unarmed"),
        ("knocked out", "Unconscious"),
        ("how does grappling work", "Grappling"),
        ("grapple", "Grappling"),
        ("grappeling", "Grappling"),
        ("knock ot", "Subdual and unarmed"),
        ("runaway", "Morale"),
        ("moarle", "Morale"),
        ("shotgnu", "Shotguns"),
        ("stuned", "Stunned"),
        ("monster crit", "Monster critical hits"),
        ("crit 3", "Crit Table III"),
        ("CRIT  iii", "Crit Table III"),
        ("spellburn", "Coilburn"),
        ("wasteland traps", "Traps"),
        ("higher ground", "Attack modifiers"),
        ("crit breastbone", "Crit Table III: 24–27"),
    ],
)
def test_a_judges_words_come_first(text, title):
    assert titles(text)[0] == title


@pytest.mark.parametrize("game", ["shatterlands", "wasteland"])
@pytest.mark.parametrize("text", ["falling", "initiative", "prone", "drowning", "fear"])
def test_the_campaigns_game_ranks_first(game, text):
    assert search_rules(text, game)[0].thing.table.game == game


@pytest.mark.parametrize("game", GAMES)
def test_every_condition_is_found_with_its_row(game):
    for kind in ScriptedPlay(game).rules.conditions.values():
        hit = next(m.thing for m in search_rules(kind.name, game) if m.thing.kind == "condition")
        assert hit.table.rows[hit.row].key == kind.key


def test_an_own_table_replaces_the_shipped_one_everywhere():
    play = ScriptedPlay("wasteland")
    count = len(all_tables(play))
    assert find_table(play, "crit-iii").origin == "house"
    mine = Table(key="crit-iii", name="Crit Table III", dice="d8", rows=(Row(text="Décolletage ruined"),))
    keep_table(play, mine)
    assert find_table(play, "crit-iii") is all_tables(play)["crit-iii"] is mine
    assert len(all_tables(play)) == count
    assert titles("decolletage", own=play.library.tables) == ["Crit Table III: any"]
    assert not [t for t in titles("breastbone", own=play.library.tables) if t.startswith("Crit Table III")]
    assert find_table(play, "no-such") is None


@pytest.fixture
def play():
    play = ScriptedPlay()
    play.add("Vex", health=9, pc=True).sheet.hp = 2
    play.add("Synth-hound", health=12)
    add_arrival(play, Arrival("Raider", 2, 7), "foe")
    return play


@pytest.mark.parametrize(
    ("text", "preview"),
    [
        ("raider 2 -7", "Raider 2: 7 / 7 → 0 / 7, dead"),
        ("r2−3", "Raider 2: 7 / 7 → 4 / 7"),
        ("VEX + 4", "Vex: 2 / 9 → 6 / 9"),
        ("vex +40", "Vex: 2 / 9 → 9 / 9"),
        ("synth-hound -2d4", "Synth-hound: 12 / 12 → 10 / 12 at least, 4 / 12 at most"),
        ("r1, r2 -1", "Raider 1: 7 / 7 → 6 / 7; Raider 2: 7 / 7 → 6 / 7"),
        ("3d6+2", "5 to 20, 12.5 on average; the players see it"),
    ],
)
def test_a_preview_shows_the_effect_and_changes_nothing(play, text, preview):
    assert quick_entries(play, text)[0].preview == preview
    assert [who.sheet.hp for who in play.scene.people.values()] == [2, 12, 7, 7]


def test_a_condition_entry(play):
    entry = quick_entries(play, "raider 1 prone 2")[0]
    assert entry.title == "Prone on Raider 1, 2 rounds"
    entry.rule(play)
    assert [(w.label, c.key, c.duration.count) for w in play.scene.fighters for c in w.conditions] == [
        ("Raider 1", "prone", 2)
    ]
    assert quick_entries(play, "vex on fire")[0].title.startswith("Burning on Vex")


@pytest.mark.parametrize("text", ["on fire", "raider 2", "nobody -7", "14", "dazed", "dc 12"])
def test_a_search_is_no_entry(play, text):
    assert quick_entries(play, text) == []


@pytest.mark.parametrize("text", ["2000d6", "vex -99999", "vex prone 2 weeks"])
def test_a_wrong_entry_is_refused(play, text):
    with pytest.raises(Refusal):
        quick_entries(play, text)


@given(st.text(max_size=30) | st.text("vex r12d+-,%prone", max_size=16))
def test_no_text_breaks_the_search(text):
    play = ScriptedPlay()
    play.add("Vex", pc=True)
    assert len(search_rules(text, "shatterlands", limit=5)) <= 5
    assert len(table_totals(play, text)) <= 4
    try:
        assert all(entry.title for entry in quick_entries(play, text))
    except Refusal as refusal:
        assert str(refusal)


def run(capsys, *words):
    assert main([*words, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_the_table_command(capsys):
    table = run(capsys, "table", "crit-iii")
    assert (table["name"], table["dice"]) == ("Crit Table III", "1d8")
    assert (table["rows"][0]["low"], table["rows"][-1]["high"]) == (None, None)
    row = run(capsys, "table", "Crit III", "14")
    assert row in table["rows"]
    assert row["low"] <= 14 <= row["high"]
    assert run(capsys, "table", "crit-iii", "-2") == run(capsys, "table", "crit-iii", "0") == table["rows"][0]


@pytest.mark.parametrize(
    ("words", "cause"),
    [(["fumbels"], "nearest: fumble"), (["fumbles", "x"], "whole number"), (["charge", "3"], "not read by")],
)
def test_the_table_command_refuses_in_one_line(capsys, words, cause):
    assert main(["table", *words]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line


def test_the_lookup_command(capsys):
    first = run(capsys, "lookup", "on", "fire")["results"][0]
    assert (first["title"], first["game"], first["origin"]) == ("Catching fire", "shatterlands", "book")
    assert "1d6" in first["text"]
    assert run(capsys, "lookup", "crit", "III", "14")["results"][0]["title"].startswith("Crit Table III: 14")
    assert run(capsys, "lookup", "qqqqzzzz") == {"results": []}


def test_the_commands_load_no_qt():
    script = (
        "import sys; from judgescreen.cli import main; main(['lookup', 'fire']); main(['table', 'fumbles']);"
        "sys.exit('PySide6' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, check=False).returncode == 0


@pytest.mark.parametrize(
    ("phrase", "title"),
    [
        ("grappling a zorblat", "Grappling"),
        ("bribe the doorman", "Skill checks"),
        ("how far can they carry a body", "Movement"),
        ("pushed off a gantry", "Falling"),
    ],
)
def test_a_rule_is_found_by_its_use_and_despite_an_unknown_word(phrase, title, capsys):
    assert main(["lookup", phrase, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["results"][0]["title"] == title
