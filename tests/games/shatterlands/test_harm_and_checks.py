import pytest

from judgescreen.core.fight import fights, turns
from judgescreen.core.fight.conditions import cure, inflict
from judgescreen.errors import Refusal
from judgescreen.games.shatterlands import abilities, stats
from judgescreen.games.shatterlands.sheet import Program, Sheet, Weapon
from tests.games.shatterlands.cast import begin, foe, hero, press
from tests.support import ScriptedPlay


@pytest.mark.parametrize(("setting", "last_round"), [("next-round", 3), ("same-round", 2)])
def test_the_bleed_out_clock_kills(setting, last_round):
    play = ScriptedPlay(house={"bleed-out": setting})
    foe(play)
    vex = hero(play, level=2)
    begin(play)
    play.rules.damage(play, vex, 99)
    while play.fight.round <= last_round:
        play.rules.damage(play, vex, 5)
        assert vex.state == "down"
        turns.next_round(play)
    assert vex.state == "dead"


def test_who_dies_at_once(play):
    people = [hero(play, level=0), foe(play), foe(play, bleeds_out=True)]
    for who in people:
        play.rules.damage(play, who, 20)
    assert [who.state for who in people] == ["dead", "dead", "down"]


def test_overtyping_is_no_rescue(play):
    who = hero(play)
    play.rules.damage(play, who, 20)
    play.rules.overtype_health(who, "4 / 22")
    assert (who.state, who.conditions, who.sheet.scars, who.sheet.max_hp) == ("up", [], [], 22)


def test_a_fight_cannot_end_on_a_running_clock_and_the_body_can_be_recovered(play):
    who, _ = hero(play, luck=12), foe(play)
    begin(play)
    play.rules.damage(play, who, 20)
    fights.end_fight(play.given("Play on"))
    assert play.fight.round == 1
    fights.end_fight(play.given("Dead"))
    press(play.given(12, 2), "Recover the body")
    assert (who.state, who.sheet.hp, who.has("shock")) == ("up", 1, True)
    assert [score.maximum for score in who.sheet.abilities.values()][:3] == [10, 9, 10]
    play.perform("pass-time", unit="hours")
    assert not who.has("shock")


def test_one_luck_check_within_the_hour_and_none_at_level_zero(play):
    unlucky, late, peasant = (hero(play, level=level) for level in (1, 1, 0))
    for who in (unlucky, late, peasant):
        play.rules.damage(play, who, 20)
    play.perform("pass-time")
    play.given(11).perform("recover-body", None, [unlucky])
    play.perform("pass-time", count=7)
    for who, why in ((unlucky, "one Luck check"), (late, "hour is past"), (peasant, "level 0")):
        with pytest.raises(Refusal, match=why):
            play.perform("recover-body", None, [who])


def test_burning_and_putting_it_out(play):
    who = hero(play)
    inflict(play, who, "burning").numbers = {"dc": 12}
    begin(play.given(4))
    play.given(11).perform("stop-drop-roll", who)
    assert (who.sheet.hp, who.has("burning"), play.fight.seats[who.id].spent) == (16, True, ["die0", "move"])
    play.given(12).perform("stop-drop-roll", who)
    assert not who.has("burning")


def test_bleeding_runs_until_any_healing(play):
    who = hero(play)
    inflict(play, who, "bleeding")
    begin(play.given(3))
    play.rules.heal(play, who, 1)
    assert (who.sheet.hp, who.conditions) == (19, [])


def test_stamina_returns_after_drowning_and_zero_is_death(play):
    who = hero(play)
    inflict(play, who, "drowning")
    begin(play.given(6))
    assert stats.save_bonus(who.sheet, "fort") == -2
    cure(play.given(2), who, "drowning")
    fights.end_fight(play)
    assert who.sheet.score("stamina") == 4
    play.perform("pass-time")
    assert who.sheet.score("stamina") == 10
    inflict(play, who, "drowning")
    begin(play.given(6))
    turns.next_round(play.given(4))
    assert who.state == "dead"


def test_a_fall_breaks_a_bone_for_each_six(play):
    who = hero(play)
    play.given(6, 2, 6, "Agility", "Strength").perform("fall", None, [who], feet=39)
    assert (who.sheet.hp, who.sheet.abilities["agility"].maximum, who.sheet.score("strength")) == (6, 9, 9)


def test_written_totals_follow_the_score_whether_the_loss_lasts_or_not(play):
    for permanent in (False, True):
        who = hero(play, agility=13, typed_ac=15, saves={"ref": 3}, typed_initiative=1)
        abilities.lose(play, who, "agility", 5, permanent)
        bonus = sum(one.value for one in stats.initiative(who).modifiers)
        assert (stats.armor_class(who), stats.save_bonus(who.sheet, "ref"), bonus) == (13, 1, -1)


def test_scores_at_zero(play):
    who = hero(play)
    play.perform("ability", None, [who], ability="strength", points="12")
    assert (stats.speed(who), play.rules.remarks(who)) == (0, "Strength 0: helpless, and cannot move")
    play.perform("ability", None, [who], ability="stamina", points="10")
    assert who.state == "down"
    play.perform("ability", None, [who], ability="stamina", change="restore", points="99")
    assert (who.state, who.sheet.score("stamina")) == ("up", 10)


def test_infection_halves_healing_and_only_extraordinary_healing_passes_the_maximum(play):
    who = hero(play)
    play.rules.damage(play, who, 5)
    inflict(play, who, "infected")
    play.perform("rest", days=3)
    assert (who.sheet.hp, play.scene.reminders[0].title) == (16, "Infected wound")
    play.perform("healing", None, [who], dice="9", means=["treats"])
    assert who.sheet.hp == 20
    play.perform("healing", None, [who], dice="3", means=["beyond"])
    play.rules.heal(play, who, 1)
    assert who.sheet.hp == 23


def test_thirst_and_hunger(play):
    who = hero(play)
    play.rules.damage(play, who, 5)
    play.given(13, 16, 20, 2).perform("rest", days=3, without=["water"])
    assert "against DC 21: failure" in play.text
    assert (who.sheet.hp, who.sheet.score("stamina"), who.sheet.score("strength")) == (18, 8, 8)
    play.given(14, 14, 3, 2).perform("rest", days=2, without=["food"])
    assert (who.sheet.hp, who.sheet.score("stamina"), who.sheet.score("strength")) == (18, 8, 5)
    assert [one.key for one in who.conditions] == ["starvation"]


def test_each_morale_trigger_fires_once(play):
    gang = [foe(play) for _ in range(5)]
    counts = []
    for who in gang[:4]:
        play.rules.damage(play, who, 20)
        counts.append(len(play.scene.reminders))
    assert counts == [1, 1, 2, 2]


@pytest.mark.parametrize(("fields", "due"), [({}, 1), ({"nature": "artificial"}, 0), ({"fearless": True}, 0)])
def test_a_lone_foe_wavers_at_half(play, fields, due):
    lone = foe(play, **fields)
    play.rules.damage(play, lone, 9)
    assert not play.scene.reminders
    play.rules.damage(play, lone, 1), play.rules.damage(play, lone, 1)
    assert len(play.scene.reminders) == due


def test_a_minion_checks_at_the_first_danger_and_at_the_end(play):
    hero(play, "Ida", personality=16)
    play.add("Porter", Sheet(hp=3, max_hp=3, master="ida"), side="ally")
    begin(play)
    assert [one.button for one in play.scene.reminders] == ["Roll d20 + 2"]
    fights.end_fight(play), begin(play)
    assert not play.scene.reminders
    fights.end_fight(play)
    play.perform("end-adventure")
    assert len(play.scene.reminders) == 1


def test_a_long_program_with_coilburn_and_a_broken_concentration(play):
    who = hero(play, coilburn=True, programs=[Program(name="Veil", actions=2)])
    play.perform("program", who)
    play.given(10).perform("program", who, agility=3, after="maintained")
    assert ("runs Veil: 10 + 4 = 14" in play.text, who.sheet.score("agility")) == (True, 7)
    play.rules.damage(play, who, 4)
    press(play.given(13), "Concentration")
    press(play, "Veil")
    assert (who.conditions, who.sheet.programs[0].lost) == ([], True)
    play.perform("rest")
    assert not who.sheet.programs[0].lost


def test_bonds_and_caps(play):
    who = hero(play, max_programs=1, max_program_level=1)

    def warning(**picks):
        return play.preview("learn-program", None, [who], name="Surge", **picks).warning

    assert "bond with Oracle" in warning(ai="Oracle")
    assert "up to level 1" in warning(level=2)
    play.perform("learn-program", None, [who], name="Prime AI Bond", ai="Oracle")
    assert "retain only 1" in warning(ai="Oracle")


def test_tech_checks_have_automatic_results_and_skills_do_not(play):
    who = hero(play, intelligence=18)
    assert play.preview("tech", None, [who], device="typed", dc=40).chance == 0.05
    play.given(1).perform("tech", None, [who], device="typed", dc=2)
    assert "unintended" in play.text
    assert play.preview(
        "skill", None, [who], task="track", training="untrained", dc=10
    ).chance == pytest.approx(0.4)
    inflict(play, who, "hallucinating")
    assert play.preview("skill", None, [who], task="listen").chance == 0


def test_salvage_counts_what_the_fight_left(play):
    archer, raider = hero(play, weapon={"name": "Bow", "kind": "missile"}), foe(play, armor="Hide")
    begin(play)
    for _ in range(2):
        play.given(2).perform("attack", archer, [raider])
    play.rules.damage(play, raider, 20)
    fights.end_fight(play)
    play.given(1, 3, 4).perform("salvage")
    assert "0 of 1 fit to wear" in play.text
    assert "1 of 2 recovered" in play.text


def test_initiative_dice(play):
    who = hero(play, weapon={"name": "Maul", "two_handed": True}, initiative_die="d3")
    assert stats.initiative(who).dice.sides == (16, 3)


@pytest.mark.parametrize(
    ("title", "text"),
    [
        ("AC", "17"),
        ("Act", "d20+1, d14"),
        ("Ref", "−2"),
        ("Luck", "4"),
        ("Speed", "25"),
        ("Attack", "Axe +5 (2d4+1)"),
    ],
)
def test_a_column_reads_back_what_was_typed(play, title, text):
    column = next(column for column in play.rules.columns if column.title == title)
    for who in (hero(play, strength=16, agility=16), play.add("Grub")):
        inflict(play, who, "charged")
        column.write(who, text)
        assert column.read(who) == text
        with pytest.raises(Refusal):
            column.write(who, "Axe (lots)")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"hit_dice": "1/0d6"}, "Hit Dice"),
        ({"action_dice": ["2d20"]}, "one die"),
        ({"crit_table": "IX"}, "crit table"),
        ({"weapons": [Weapon(name="Axe", damage="big")]}, "Damage of Axe"),
    ],
)
def test_a_bad_sheet_is_refused_by_name(play, fields, cause):
    with pytest.raises(Refusal, match=cause):
        play.rules.check_sheet(Sheet(**fields))


def test_checks_in_notes(play):
    found = play.rules.checks_in(
        "DC 12 Will or 2d6 damage; Fort save DC 14 or 1d4 Stamina; a DC 9 perch; ScDC 10 Luck"
    )
    assert [(key, picks) for _, key, picks in found] == [
        ("save", {"dc": 12, "save": "will", "damage": "2d6", "saved": "none"}),
        ("save", {"dc": 14, "save": "fort", "also": "loses 1d4 Stamina"}),
        ("skill", {"dc": 10, "ability": "luck", "reading": "scaled"}),
    ]


def test_a_dropped_shield_and_cover_last_until_they_are_undone(play):
    who, raider = hero(play, shield_bonus=2), foe(play)
    begin(play)
    play.perform("other-action", who, activity="shield"), play.perform("other-action", who, activity="dive")
    assert play.preview("attack", raider, [who]).aim == "against AC 10, needs 12+"
    play.perform("other-action", who, activity="shield"), play.perform("move", who)
    assert play.preview("attack", raider, [who]).aim == "against AC 12, needs 12+"


def test_a_morale_reminder_goes_with_the_last_of_them(play):
    for who in [foe(play) for _ in range(3)]:
        play.rules.damage(play, who, 20)
    assert not play.scene.reminders


def test_the_hallucinating_never_spot_a_trap(play):
    who = hero(play)
    inflict(play, who, "hallucinating")
    assert play.preview("hazard-trap", targets=[who], action="spot").chance == 0
    play.perform("hazard-trap", targets=[who], action="spot")
    assert "goes unnoticed" in play.text


def test_being_pinned_calls_for_concentration(play):
    who, raider = hero(play), foe(play)
    inflict(play, who, "concentrating")
    play.given(15, 3).perform("attack", raider, [who], weapon="grapple")
    assert [(one.title, one.button) for one in play.scene.reminders] == [("Concentration", "Roll, DC 10")]


def test_a_minion_who_joins_late_still_meets_its_first_danger(play):
    hero(play, "Vex")
    begin(play)
    foe(play.given(1), "Porter", master="Vex")
    turns.next_round(play)
    assert [one.title for one in play.scene.reminders] == ["Morale due"]
