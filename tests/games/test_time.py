"""What falls due while time passes, and between one fight and another."""

import pytest

from judgescreen.core.fight import fights, roster, turns
from judgescreen.core.fight.conditions import add_condition, inflict
from judgescreen.core.fight.passing_time import pass_time
from judgescreen.core.model.clock import DAY, HOUR, MINUTE
from judgescreen.core.model.combatant import Condition, Duration
from judgescreen.core.prep.encounters import discard_paused
from judgescreen.errors import Refusal
from judgescreen.games import GAMES
from judgescreen.games.shatterlands.sheet import Program
from judgescreen.hazards import breath
from tests.games.shatterlands.cast import begin, foe, hero, press
from tests.support import ScriptedPlay

every_game = pytest.mark.parametrize("game", GAMES)
PASSES = {"shatterlands": "=20", "wasteland": "=20", "scarterra": "1"}
FAILS = {"shatterlands": "=1", "wasteland": "=1", "scarterra": "0"}


@pytest.fixture
def play():
    return ScriptedPlay()


def mark(play, who, key, duration, **figures):
    return add_condition(play, who, Condition(key=key, name=key.title(), duration=duration, **figures))


def titles(play):
    return [one.title for one in play.scene.reminders]


def test_someone_left_bleeding_dies_at_their_own_moment(play):
    who, start = hero(play, level=2), play.scene.clock
    play.rules.damage(play, who, 20)
    play.perform("pass-time", unit="hours", count=8)
    assert (who.state, who.sheet.died_at - start) == ("dead", 20)
    with pytest.raises(Refusal, match="hour is past"):
        play.perform("recover-body", None, [who])


@every_game
def test_conditions_end_in_the_order_of_their_moments(game):
    play = ScriptedPlay(game)
    who, start = play.add("Ann", pc=True), play.scene.clock
    mark(play, who, "late", Duration("time", start + HOUR))
    mark(play, who, "soon", Duration("rounds", 3))
    pass_time(play, DAY)
    ends = [(line.text, line.clock - start) for line in play.lines if line.text.endswith("ends")]
    assert ends == [("Ann: Soon ends", 3 * play.rules.round_seconds), ("Ann: Late ends", HOUR)]


def test_a_body_can_be_recovered_after_a_second_fight(play):
    who, _, _ = hero(play), hero(play, "Ida"), foe(play)
    begin(play)
    play.rules.damage(play, who, 20)
    fights.end_fight(play.given("Dead"))
    foe(play), begin(play), fights.end_fight(play)
    press(play.given(10, 1), "Recover the body")
    assert (who.state, who in play.scene.fighters) == ("up", True)


@pytest.mark.parametrize("leave", [roster.remove, lambda play, ids: roster.set_absent(play, ids, True)])
def test_the_judge_is_asked_before_the_bleeding_leave(play, leave):
    who, _ = hero(play), foe(play)
    begin(play)
    play.rules.damage(play, who, 20)
    leave(play.given("Play on"), [who.id])
    assert who in play.scene.fighters and not who.absent
    leave(play.given("Healed", 3), [who.id])
    for _ in range(3):
        turns.next_round(play)
    assert (who.state, who.sheet.hp, who.id in play.fight.seats) == ("up", 3, False)


@pytest.mark.parametrize(("answer", "hp"), [("Runs", 10), ("Treated", 19)])
def test_ten_rounds_of_poison_are_ten_doses_though_the_fight_ends(play, answer, hp):
    who, _ = hero(play), foe(play)
    mark(play, who, "poisoned", Duration("rounds", 10), damage="1")
    begin(play)
    fights.end_fight(play.given(answer))
    assert (who.sheet.hp, who.conditions) == (hp, [])


@pytest.mark.parametrize(("script", "state"), [(["Healed", 2], "up"), (["Nobody"], "dead")])
def test_the_judge_is_asked_about_someone_whom_poison_drops_later(play, script, state):
    who = hero(play, hp=3)
    mark(play, who, "poisoned", Duration("rounds", 10), damage="1")
    play.given(*script).perform("pass-time")
    assert who.state == state


@pytest.mark.parametrize(("game", "script", "lost"), [("wasteland", [1, 1, 1], 3), ("scarterra", [], 3)])
def test_timed_harm_runs_its_course_in_the_other_games(game, script, lost):
    play = ScriptedPlay(game)
    who = play.add("Ann", pc=True)
    mark(play, who, "venom", Duration("rounds", 3), damage="1")
    mark(play, who, "embers", Duration(), damage="1")
    play.given(*script).perform("pass-time")
    vitals = play.rules.vitals(who.sheet)
    assert vitals.maximum - vitals.current == lost


def test_endless_harmless_rounds_are_refused(play):
    mark(play, hero(play), "itch", Duration("time", 99 * DAY), damage="0")
    with pytest.raises(Refusal, match="See first to Hero"):
        pass_time(play, DAY)


@every_game
def test_terror_ends_with_its_own_fight(game):
    play = ScriptedPlay(game)
    ann, _ = play.add("Ann", pc=True), play.add("Horror")
    begin(play)
    mark(play, ann, "afraid", Duration("fight"))
    fights.pause_fight(play)
    play.add("Rat"), begin(play)
    mark(play, ann, "second", Duration("fight"))
    fights.resume_fight(play, 0)
    fights.end_fight(play)
    assert [one.key for one in ann.conditions] == ["second"]
    discard_paused(play, 0)
    assert not ann.conditions


def test_thirst_is_counted_by_the_clock(play):
    who = hero(play)
    play.scene.clock = 0
    for script in ([], [], [13]):
        play.given(*script).perform("rest", waking="hours", without=["water"])
    play.given(16, 20, 1, 20, 1).perform("pass-time", unit="hours", count=72)
    assert [f"against DC {dc}:" in play.text for dc in (13, 16, 21, 28, 37)] == [True] * 4 + [False]
    assert (who.sheet.days_thirsty, who.sheet.score("strength")) == (4, 8)


def test_a_lost_program_is_back_the_next_day(play):
    who = hero(play, programs=[Program(name="Veil", lost=True)])
    play.perform("pass-time", unit="hours", count=15)
    assert who.sheet.programs[0].lost
    play.perform("pass-time", unit="hours")
    assert not who.sheet.programs[0].lost


@every_game
@pytest.mark.parametrize(
    ("begun", "picks", "until"),
    [(500, {}, "day 2, 06:00"), (1380, {}, "day 2, 07:00"), (500, {"waking": "hours"}, "day 1, 16:20")],
)
def test_a_night_lasts_until_morning_and_at_least_eight_hours(game, begun, picks, until):
    play = ScriptedPlay(game)
    play.scene.clock = begun * MINUTE
    assert play.preview("rest", **picks).aim == f"until {until}"
    play.perform("rest", **picks)
    assert until in play.text


@every_game
def test_a_round_passes_for_a_swimmer_in_the_rapids(game):
    play = ScriptedPlay(game)
    ann, bo = play.add("Ann", pc=True), play.add("Bo", pc=True)
    play.given(PASSES[game], FAILS[game]).perform("hazard-water", None, [ann, bo], current="3")
    play.given(PASSES[game], PASSES[game]).perform("hazard-breath", None, [bo], event="round")
    assert [[one.key for one in who.conditions] for who in (ann, bo)] == [["swimming"]] * 2


@pytest.mark.parametrize(
    ("game", "script", "rounds"),
    [("shatterlands", [6, 6], 8), ("wasteland", ["=20", "=1"], 9), ("scarterra", ["1", "0"], 9)],
)
def test_someone_left_without_air_drowns_in_their_own_time(game, script, rounds):
    play = ScriptedPlay(game)
    ann, start = play.add("Ann", pc=True), play.scene.clock
    breath.go_under(play, ann)
    ann.condition(breath.HOLDING).duration = Duration("round_ends", 6)
    assert play.preview("pass-time").warning == "See first to Ann (Holding breath)."
    play.given(*script).perform("pass-time")
    death = next(line for line in play.lines if "drowned" in line.text or " dies" in line.text)
    assert ann.state == "dead"
    assert rounds - 1 <= (death.clock - start) / play.rules.round_seconds <= rounds


def test_unanswered_swim_checks_neither_pile_up_nor_outlive_the_swimmer():
    play = ScriptedPlay("wasteland", players_roll="faces")
    ann, _ = play.add("Ann", pc=True), play.add("Rat")
    play.given("=1").perform("hazard-water", None, [ann])
    for who in play.scene.fighters:
        who.sheet.typed_initiative = 20 - who.id
    begin(play)
    while "Out of air" not in titles(play):
        assert titles(play) == ["Swimming"]
        turns.next_round(play)
    assert titles(play) == ["Out of air", "Swimming"]
    press(play.given("=1"), "Out of air")
    assert not titles(play)
    turns.next_round(play)
    assert (ann.state, ann.conditions, titles(play)) == ("dead", [], [])


def test_a_paused_fight_takes_its_reminders_with_it(play):
    _, gang = hero(play), [foe(play) for _ in range(3)]
    begin(play)
    play.rules.damage(play, gang[0], 20)
    fights.pause_fight(play)
    assert not titles(play)
    foe(play, "Rat"), begin(play), fights.end_fight(play)
    fights.resume_fight(play, 0)
    assert titles(play) == ["Morale due"]


def test_a_turn_in_another_fight_ends_nothing_on_a_paused_foe(play):
    who, raider = hero(play), foe(play)
    begin(play)
    inflict(play, raider, "dazed", Duration("turn_start", anchor=who.id))
    fights.pause_fight(play)
    foe(play, "Rat"), begin(play), roster.remove(play, [who.id])
    assert raider.condition("dazed").duration == Duration("turn_start", anchor=who.id)
