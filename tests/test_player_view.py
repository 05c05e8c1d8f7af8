"""Nothing secret reaches the players: not as text, and not as a gap."""

from hypothesis import given
from hypothesis import strategies as st

from judgescreen.core.fight import initiative, joining, roster, turns
from judgescreen.core.fight.conditions import add_condition
from judgescreen.core.model.combatant import Combatant, Condition
from judgescreen.games.shatterlands.sheet import Sheet
from judgescreen.player_view import player_view
from tests.support import ScriptedPlay

FOES = st.lists(
    st.tuples(st.sampled_from(["Raider", "Hound"]), st.booleans(), st.booleans(), st.integers(1, 20)),
    min_size=1,
    max_size=6,
)
GROUPINGS = st.sampled_from(["individual", "packs", "players", "sides"])


def fight(foes, grouping, with_hidden=True):
    """Foes are (kind, hidden, aliased, initiative). Every secret holds the word SECRET, or a figure in 7000s."""
    play = ScriptedPlay(grouping=grouping)
    play.add("Vex", pc=True, player="Sam", notes="SECRET debt")
    play.add("Selka", pc=True, player="Ana")
    play.fight.name = play.fight.notes = "SECRET ambush"
    rolls, newcomers = {"Vex": 12, "Selka": 6}, []
    for kind, hidden, aliased, roll in foes:
        rolls.setdefault(kind, roll)
        if with_hidden or not hidden:
            sheet = Sheet(hp=7001, max_hp=7002, typed_ac=7003, special="SECRET breath")
            name, alias = (f"SECRET {kind}", f"Strange {kind}") if aliased else (kind, "")
            newcomers.append(Combatant(name=name, alias=alias, hidden=hidden, sheet=sheet, notes=str(roll)))
    joining.add(play, newcomers)
    for who in play.scene.fighters:
        add_condition(
            play, who, Condition(key="curse", name="SECRET curse", hidden=True, clock="SECRET doom")
        )
    joining.introduce(play)
    assert [seen.name for slot in player_view(play).slots for seen in slot.members] == ["Vex", "Selka"]
    for slot in play.fight.slots:
        first = play.scene.people[slot.members[0]]
        shared = {"individual": first.notes, "packs": len(first.name)}.get(grouping, 9)
        slot.initiative = rolls[first.name] if first.pc else int(shared)
    play.fight.slots.sort(key=lambda slot: (-slot.initiative, slot.title))
    return play


def views(play, rounds):
    """What the players see, turn by turn, with repeats dropped."""
    seen = []
    while True:
        turns.next_turn(play)
        joining.introduce(play)
        view = player_view(play)
        if view.heading == f"Round {rounds + 1}":
            return seen
        if view not in seen[-1:]:
            seen.append(view)


@given(FOES, GROUPINGS)
def test_no_secret_is_ever_in_the_view(foes, grouping):
    play = fight(foes, grouping)
    for who in play.scene.fighters:
        play.announce(who, "attacked", 5 if who.pc else 7004, target=play.scene.fighters[-1])
    for view in views(play, 2):
        assert "SECRET" not in repr(view)
        assert "700" not in repr(view)


@given(FOES, GROUPINGS)
def test_the_players_see_just_what_they_would_if_the_hidden_were_not_there(foes, grouping):
    assert views(fight(foes, grouping), 2) == views(fight(foes, grouping, with_hidden=False), 2)


def test_a_hidden_namesake_leaves_no_gap_and_takes_the_next_number_when_shown():
    play = fight(
        [("Raider", False, False, 20), ("Raider", True, False, 19), ("Raider", False, False, 18)],
        "individual",
    )
    assert [slot.title for slot in views(play, 1)[0].slots[:2]] == ["Raider 1", "Raider 2"]
    roster.set_hidden(play, [play.scene.fighters[1].id], False)
    joining.introduce(play)
    assert [slot.title for slot in player_view(play).slots[:3]] == ["Raider 1", "Raider 3", "Raider 2"]


def test_foes_health_is_in_words_and_the_curtain_hides_everything():
    play = fight([("Raider", False, False, 20)], "individual")
    initiative.regroup(play, "individual")
    turns.next_turn(play)
    words = [player_view(play).slots[0].members[0].health]
    roster.damage(play, [play.scene.fighters[0].id], 3500)
    words.append(player_view(play).slots[0].members[0].health)
    assert words == ["Hurt", "Bloodied"]
    play.scene.curtain = True
    assert (player_view(play).slots, player_view(play).heading) == ((), "")
