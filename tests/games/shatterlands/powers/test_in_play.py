"""Powers at work. Each figure is worked out from the ability's own words."""

import re
import tomllib
from importlib import import_module

import msgspec
import pytest
from msgspec.structs import replace

from judgescreen import procedures
from judgescreen.core.engine.bot import Tactics
from judgescreen.core.engine.questions import Answer
from judgescreen.core.fight import fights, roster, turns
from judgescreen.core.fight.conditions import inflict
from judgescreen.core.model.tables import Row, Table
from judgescreen.core.model.traps import Trap
from judgescreen.core.powers.supplies import what_is_left
from judgescreen.core.prep.encounters import written_trap
from judgescreen.forecast.assumptions import assumptions_of
from judgescreen.forecast.scenario import of_fight
from judgescreen.forecast.simulation import Simulation
from judgescreen.forecast.verdicts import verdict
from judgescreen.games.shatterlands.attack.action import ATTACK
from judgescreen.games.shatterlands.effects import save_against
from judgescreen.games.shatterlands.powers.sentences import read_trap
from judgescreen.games.shatterlands.powers.sheet_powers import powers_of
from judgescreen.games.shatterlands.sheet import Program, Sheet, Weapon
from judgescreen.gui.sheet.shatterlands import POWERS
from judgescreen.resources import shipped
from tests.games.shatterlands.cast import begin, foe, hero
from tests.support import ScriptedPlay, read_json, request, workspace_of

BREATH = "breath 2/day (30' cone, 3d6 fire, DC 14 Ref for half)"


def hit(play, attacker, target, *dice, **picks):
    play.given(15, *dice).perform("attack", attacker, [target], **picks)


def test_one_save_covers_all_of_a_poison(play):
    spider = foe(
        play,
        special="poison (DC 13 Fort or lose 1d4 Strength and paralyzed 1d3 rounds)",
        weapon={"name": "bite", "rider": "plus poison"},
    )
    vex = hero(play)
    hit(play, spider, vex, 2, 13)
    assert (vex.sheet.hp, vex.conditions) == (18, [])
    hit(play, spider, vex, 2, 12, 3, 2)
    assert (vex.sheet.hp, vex.sheet.score("strength"), vex.condition("paralyzed").duration.count) == (
        16,
        7,
        2,
    )
    assert play.rules.badges(vex) == ["Str −3"]


@pytest.mark.parametrize(
    ("rider", "dice", "hp", "keys"),
    [
        ("DC 13 Fort or prone and 2d6 damage", (5, 3, 4), 12, ["prone"]),
        ("DC 13 Fort or 10d6 days of fever", (), 19, []),
        ("plus 1d4 acid", (3,), 16, []),
        ("plus catches fire", (), 19, ["burning"]),
    ],
)
def test_riders(play, rider, dice, hp, keys):
    beast, vex = foe(play, weapon={"name": "bite", "rider": rider}), hero(play)
    hit(play, beast, vex, 1, *dice)
    assert (vex.sheet.hp, [one.key for one in vex.conditions]) == (hp, keys)
    assert [one.button for one in play.scene.reminders] == ["DC 13 Fort"] * ("fever" in rider)


def test_damage_that_goes_on_for_two_rounds(play):
    beast, vex = foe(play, weapon={"name": "spit", "rider": "plus 1d4 acid a round for 2 rounds"}), hero(play)
    begin(play)
    hit(play, beast, vex, 1)
    play.given(2, 3)
    for _ in range(7):
        turns.next_turn(play)
    assert (vex.sheet.hp, vex.conditions) == (20 - 1 - 2 - 3, [])


@pytest.mark.parametrize(
    ("special", "weapon", "more", "taken"),
    [
        ("half damage from edged weapons", "Machete", (), 2),
        ("half damage from edged weapons", "Club", (), 5),
        ("double damage from heat", "Torch", (), 10),
        ("harmed only by fire", "Machete", (), 0),
        ("vulnerable to fire (+1d6)", "Torch", (4,), 9),
        ("immune to fire", "Gizmo", ("Half",), 2),
        ("half damage from non-area attacks", "Gizmo", (), 2),
        ("force field (3 hp)", "Club", (), 2),
    ],
)
def test_defences_against_five_damage(play, special, weapon, more, taken):
    vex, beast = hero(play, weapon={"name": weapon}), foe(play, special=special)
    hit(play, vex, beast, 5, *more)
    assert beast.sheet.hp == 20 - taken


def test_a_crit_on_the_immune_is_a_plain_hit_and_a_switch_lets_it_through(play):
    vex, beast = hero(play), foe(play, ac=30, special="immune to critical hits")
    play.given(20, 4).perform("attack", vex, [beast])
    assert beast.sheet.hp == 16
    beast.sheet.powers.off = ["immune to critical hits"]
    play.given(20, 4, 1, "Skip").perform("attack", vex, [beast])
    assert "Crit table" in play.text


def test_a_breath_is_rolled_once_and_comes_back_after_a_night(play):
    drake, party = foe(play, special=BREATH), [hero(play, name) for name in "AB"]
    party += [hero(play, "C", special="immune to fire"), hero(play, "D")]
    inflict(play, party[3], "asleep")
    for _ in range(2):
        assert not play.preview("power", drake, party).warning
        play.given(1, 2, 4, 14, 13, *[20] * (not party[3].has("asleep"))).perform("power", drake, party)
    assert [who.sheet.hp for who in party] == [20 - 3 - 3, 20 - 7 - 7, 20, 20 - 7 - 3]
    assert "no use left" in play.preview("power", drake, party).warning
    drake.side = "ally"
    play.perform("rest")
    assert not play.preview("power", drake, party).warning


def test_how_many_a_breath_would_drop(play):
    drake, party = (
        foe(play, special="breath (1d6 to all, DC 11 Ref for half)"),
        [hero(play, name, hp=3) for name in "ABC"],
    )
    # Each: half the time 3+ on the die (4/6), and half the time a 6 (1/6).
    assert (
        play.preview("power", drake, party).other_odds == f"{3 * (4 / 6 + 1 / 6) / 2:.1f} go down, on average"
    )


def troll(play, special):
    weapons = [Weapon(name="claw", damage="1d4", totals=True), Weapon(name="bite", damage="1d8", totals=True)]
    return play.add(
        "Troll", Sheet(hp=30, max_hp=30, action_dice=["d20"] * 3, weapons=weapons, special=special)
    )


def test_a_routine_a_grab_and_its_escape(play):
    beast = troll(
        play, "claw/claw/bite, grab (if both claws hit the target is pinned, DC 14 Strength check to escape)"
    )
    vex = hero(play)
    begin(play)
    play.given(15, 1, 2, 15, 8).perform("attack", beast, [vex])
    assert (vex.sheet.hp, vex.conditions) == (11, [])
    turns.next_round(play)
    play.given(15, 1, 15, 1, 2).perform("attack", beast, [vex])
    assert vex.condition("pinned").source == beast.id
    play.given(13).perform("escape", vex)
    assert vex.has("pinned")
    play.given(14).perform("escape", vex)
    assert not vex.conditions


def test_a_routine_keeps_its_dice_when_the_target_falls(play):
    beast, first, second = troll(play, ""), hero(play, "A", hp=2), hero(play, "B")
    begin(play)
    play.given(15, 3).perform("attack", beast, [first])
    play.given(15, 8, 15, 4).perform("attack", beast, [second])
    assert second.sheet.hp == 20 - 8 - 4


def test_fire_is_not_regenerated(play):
    hero(play)
    beast = troll(play, "regenerates 3 hp a round (except fire)")
    begin(play)
    roster.damage(play, [beast.id], 4)
    roster.damage(play, [beast.id], 5, "fire")
    seen = []
    for _ in range(3):
        turns.next_round(play)
        seen.append(beast.sheet.hp)
    assert seen == [24, 25, 25]


def test_a_hold_squeezes_until_its_holder_falls(play):
    snake = foe(
        play,
        special="constriction (1d6 a round, DC 14 Strength to break free)",
        weapon={"name": "bite", "rider": "plus constriction"},
    )
    vex = hero(play)
    begin(play)
    hit(play, snake, vex, 1)
    turns.next_turn(play.given(4))
    assert vex.sheet.hp == 15
    roster.damage(play, [snake.id], 20)
    assert not vex.conditions


def test_being_struck_and_being_slain(play):
    special = "anyone who hits it in melee takes 1d4 electrical; "
    special += "bursts when slain (2d6 to all within 10', DC 12 Ref for half)"
    near, far, mite = hero(play, "Near"), hero(play, "Far"), foe(play, hp=8, special=special)
    hit(play, near, mite, 2, 3)
    hit(play, near, mite, 6, Answer(values=(0,)), 3, 4, 12, 1)
    assert (near.sheet.hp, far.sheet.hp) == (20 - 3 - 3 - 1, 20)
    assert next(asked for asked, _ in play.exchanges if asked.kind == "choices").usual == (0,)


def test_an_ability_without_numbers_is_asked_for_once(play):
    ghouls = [foe(play, "Ghoul", weapon={"name": "claw", "rider": "plus chill"}) for _ in range(2)]
    vex = hero(play)
    hit(play, ghouls[0], vex, 1, "DC 12 Fort or slowed 2 rounds", 12)
    hit(play, ghouls[1], vex, 1, 11)
    assert vex.has("slowed")
    assert ghouls[1].sheet.special == "chill (DC 12 Fort or slowed 2 rounds)"


def test_shots_spares_and_bursts(play):
    vex = hero(
        play, weapon={"name": "SMG", "kind": "firearm", "automatic": True, "rider": "4 shots, 3 spare"}
    )
    raider = foe(play, ac=30)
    play.given(5).perform("attack", vex, [raider], fire="burst")
    assert "only 1 left" in play.preview("attack", vex, [raider], fire="burst").warning
    play.given(5).perform("attack", vex, [raider], fire="single")
    play.perform("reload", vex)
    assert what_is_left(play.rules, vex.sheet) == "SMG ●●●○ + 0"


def test_salvage_brings_arrows_back(play):
    vex, raider = (
        hero(play, weapon={"name": "Bow", "kind": "missile", "rider": "20 arrows"}),
        foe(play, ac=30),
    )
    begin(play)
    for _ in range(3):
        play.given(5).perform("attack", vex, [raider])
    fights.end_fight(play)
    play.given(4, 6, 3).perform("salvage")
    assert what_is_left(play.rules, vex.sheet) == "Bow 19 / 20"


@pytest.mark.parametrize("game", ["wasteland", "scarterra"])
def test_the_other_games_count_uses_and_shots(game):
    play = ScriptedPlay(game)
    vex, raider = play.add("Vex", pc=True), play.add("Raider")
    weapon = import_module(f"judgescreen.games.{game}.sheet").Weapon(name="Gun", rider="2 shots")
    vex.sheet.weapons, vex.sheet.special = [weapon], "roar 2/day (everyone must be afraid)"
    play.perform("power", vex)
    workspace = workspace_of(play)
    workspace.run("", lambda play: procedures.perform(play, request("attack", vex, [raider], weapon="0")))
    assert what_is_left(play.rules, workspace.world.scene.who(vex.id).sheet) == "Roar ●○ · Gun ●○"
    play.perform("rest")
    assert what_is_left(play.rules, vex.sheet) == "Roar ●● · Gun ●●"


@pytest.mark.parametrize("listed", [True, False])
@pytest.mark.parametrize(
    ("face", "dice", "hp", "lost"), [(2, (), 20, True), (8, (), 20, False), (15, (3, 4), 13, False)]
)
def test_a_chart_is_found_by_name_and_its_row_applied(play, listed, face, dice, hp, lost):
    rows = (
        Row(high=5, text="Lost."),
        Row(low=6, high=11, text="Failure, but not lost."),
        Row(low=12, text="It arcs. 2d6 damage."),
    )
    play.library = replace(
        play.library, tables=(Table(key="own-1", name="electric arc", dice="d20", rows=rows),)
    )
    knows = (
        {"programs": [Program(name="Zap", table="Electric Arc")]}
        if listed
        else {"special": "programs: Electric Arc"}
    )
    vex, raider = hero(play, **knows), foe(play)
    play.given(face, "Apply", *dice).perform("program", vex, [raider])
    assert (raider.sheet.hp, "is lost" in play.preview("program", vex).warning, play.scene.reminders) == (
        hp,
        lost,
        [],
    )


def test_a_trap_in_stages(play):
    first, second = hero(play, "A"), hero(play, "B")
    play.fight.traps = [
        Trap(key="t", name="Darts", text="DC 13 Ref or 2d6, then DC 11 Fort or paralyzed 1 turn; find DC 15")
    ]
    assert "DC 15" in play.preview("hazard-trap", first, [first], action="spot").aim
    play.given(2, 3, 13, 12, 10).perform("hazard-trap", first, [first, second])
    assert [(who.sheet.hp, who.has("paralyzed")) for who in (first, second)] == [(20, False), (15, True)]


def test_a_drake_is_no_longer_easy(play):
    foe(play, hp=40, ac=15, special="breath 2/day (4d6 to all, DC 14 Ref for half)")
    for name in "ABCDEF":
        hero(play, name, hp=14)
    scenario = of_fight(play)
    tally = Simulation(scenario, Tactics(morale=False), 1).run(60)
    assert assumptions_of(scenario).left_out == ()
    assert verdict(tally).word != "Easy"
    # Two breaths average 14 each on a failed save, and 7 on a success, so nearly everyone falls.
    assert sum(risk.dropped for risk in tally.risks.values()) > 60 * 4


def test_every_number_in_the_starter_bestiary_runs():
    for creature in tomllib.loads(shipped("assets", "shatterlands", "bestiary.toml").read_text("utf-8"))[
        "creature"
    ]:
        unread = powers_of(msgspec.convert(creature["sheet"], Sheet)).reading.left_to_judge()
        assert not re.search(r"\d", " ".join(unread)), creature["name"]


def test_the_manual_says_how_each_example_is_read():
    powers, traps = shipped("docs", "powers.md").read_text("utf-8").split("## Traps")
    examples = r"`([^`]+)` \| ?(.*?) \|$"
    rows = re.findall(rf"^\|[^|]*\| {examples}", powers, re.MULTILINE)
    assert len(rows) > 20
    for text, reading in rows:
        clauses = powers_of(Sheet(special=text, weapons=[Weapon(name="bite")])).reading.clauses
        assert [(one.text, one.reading) for one in clauses] == [(text, reading)]
    for text, reading in re.findall(rf"^\| {examples}", traps, re.MULTILINE):
        assert read_trap(text).reading == reading


@pytest.mark.parametrize("sentence", POWERS.values())
def test_each_sentence_that_the_sheet_offers_runs(sentence):
    assert not powers_of(Sheet(special=sentence, weapons=[Weapon(name="bite")])).reading.left_to_judge()


def test_first_aid_without_a_kit_on_the_sheet_heals_the_most_hurt(play):
    medic, hurt = hero(play), hero(play, "Vex", hp=10)
    hurt.sheet.hp = 2
    begin(play)
    play.given(3).perform("other-action", medic, activity="medkit")
    assert (hurt.sheet.hp, play.fight.seats[medic.id].spent) == (5, ["die0"])


def test_the_command_line_says_what_runs_and_what_is_left_to_the_judge(tmp_path):
    path = tmp_path / "moth.txt"
    path.write_text(
        "Moth: Init +1; Atk bite +1 (1d4); AC 12; hp 4; SP immune to fire, steals dreams, infravision 60'."
    )
    (moth,) = read_json(path)["creatures"]
    assert moth["powers"] == [{"text": "immune to fire", "reading": "Immune to fire"}]
    assert moth["left_to_judge"] == ["steals dreams"]


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("The floor gives way (DC 14 Reflex save or fall 20 feet).", "DC 14 Reflex save or falls 20 ft"),
        (
            "Anyone who wades takes 2d4 fire damage (DC 13 Fort for half)",
            "2d4 fire damage, DC 13 Fortitude save for half",
        ),
        (
            "A 10' pit opens (DC 12 Ref or 1d6). Anyone who falls in must make a DC 10 Fort save or die.",
            "DC 12 Reflex save or 1d6 damage",
        ),
        ("It is loud, but nobody takes 1d6 damage", ""),
    ],
)
def test_a_trap_that_is_told_as_a_story(text, reading):
    trap = read_trap(text)
    assert trap.reading == reading and text.startswith(trap.left_to_judge[0])


def test_rounds_alone_in_a_guns_brackets_are_its_ammunition():
    for kind, rider, held in (
        ("firearm", "12 rounds", [12]),
        ("melee", "12 rounds", []),
        ("firearm", "plus slime, 3 rounds", []),
    ):
        supplies = powers_of(Sheet(weapons=[Weapon(name="rifle", kind=kind, rider=rider)])).reading.supplies
        assert [one.uses.number for one in supplies] == held


@pytest.mark.parametrize(("save", "dice", "hp", "stamina"), [(15, (3,), 19, 7), (14, (4, 5), 10, 10)])
def test_a_made_save_can_have_effects_of_its_own(play, save, dice, hp, stamina):
    adder = foe(play, special="venom (DC 15 Fort or 2d6 damage; success means 1d4 Stamina loss)")
    vex = hero(play, level=0)
    hit(play, adder, vex, 1, save, *dice)
    assert (vex.sheet.hp, vex.sheet.score("stamina")) == (hp, stamina)


@pytest.mark.parametrize(("penalty", "roll"), [("-2", "d20 − 2"), ("-1d", "d16")])
def test_a_penalty_to_attacks_leaves_saves_alone(play, penalty, roll):
    skunk = foe(play, weapon={"name": "bite", "rider": f"DC 11 Fort or {penalty} to attacks for 2 rounds"})
    vex = hero(play)
    hit(play, skunk, vex, 1, 10)
    assert ATTACK.preview(ATTACK.fill(play, request("attack", vex, [skunk]))).headline == roll
    assert save_against(vex, "will").formula == "d20"
    assert vex.conditions[0].in_full == f"−{penalty[1:]} to attacks"


@pytest.mark.parametrize(
    ("special", "dealt", "hp"),
    [("DR 3", 5, 18), ("DR 3", 2, 20), ("DR 3/silver", 5, 18), ("DR 2; half damage from slashing", 6, 18)],
)
def test_damage_reduction_comes_off_each_blow_before_any_halving(play, special, dealt, hp):
    golem = foe(play, special=special)
    hit(play, hero(play), golem, dealt)
    assert golem.sheet.hp == hp


def test_an_effect_that_names_an_attack_goes_with_that_attack_or_with_none():
    claw, bite = Weapon(name="claw"), Weapon(name="bite")
    for special in (
        "those bitten must make a DC 10 Fort save or be dazed",
        "bite (on a hit, DC 10 Fort or dazed)",
    ):
        both = powers_of(Sheet(hp=1, max_hp=1, special=special, weapons=[claw, bite]))
        assert [len(one.on_hit) for one in both.weapons] == [0, 1]
        neither = powers_of(Sheet(hp=1, max_hp=1, special=special, weapons=[claw, Weapon(name="tail")]))
        assert neither.reading.left_to_judge() == [special]


def test_an_attack_is_not_marked_as_running_an_ability_that_does_not_run():
    special = "shock (1d6 electrical, doubled against targets in metal armor)"
    sheet = Sheet(hp=1, max_hp=1, special=special, weapons=[Weapon(name="bite", rider="plus shock")])
    assert powers_of(sheet).reading.left_to_judge() == [special, "plus shock"]


@pytest.mark.parametrize(
    ("words", "find", "disarm"),
    [
        (
            "The cable can be spotted with a DC 12 Intelligence check and"
            " cut off at the breaker with a DC 14 Agility check.",
            12,
            14,
        ),
        ("A successful DC 15 Intelligence check reveals the wire. It is disarmed on a DC 11 check.", 15, 11),
        ("A DC 13 Agility check disables it.", 0, 13),
    ],
)
def test_finding_and_disarming_told_in_sentences(words, find, disarm):
    trap = read_trap(f"DC 13 Fort or 2d6 damage. {words}")
    assert (trap.find_dc, trap.disarm_dc, trap.left_to_judge, len(trap.stages)) == (find, disarm, (), 1)


def test_a_check_with_more_to_it_is_left_to_the_judge():
    trap = read_trap(
        "DC 13 Fort or 2d6 damage. It can be disarmed with a DC 14 Agility check only from inside."
    )
    assert trap.disarm_dc == 0 and "only from inside" in trap.left_to_judge[0]


def test_a_trap_whose_words_give_no_dc_says_that_it_uses_the_usual_one(play):
    play.fight.traps.append(written_trap("DC 13 Fort or 2d6 damage; find DC 15"))
    spot, disarm = (
        play.preview("hazard-trap", targets=[hero(play)], action=action).warning
        for action in ("spot", "disarm")
    )
    assert not spot and disarm.startswith("No DC to disarm it was read")


@pytest.mark.parametrize(
    ("choice", "given", "hp", "uses"), [("Doc’s medkit", 4, 5, 2), ("Something else", 2, 2, 3)]
)
def test_healed_in_time_at_the_end_of_a_fight_spends_the_kit(play, choice, given, hp, uses):
    doc, vex = hero(play, "Doc"), hero(play, "Vex", hp=9)
    doc.sheet.special = "medkit heals 1d6+1 (3 charges)"
    begin(play)
    play.rules.damage(play, vex, 9)
    play.given("Healed in time", choice, given)
    fights.end_fight(play)
    assert (vex.sheet.hp, powers_of(doc.sheet).reading.supplies[0].left(doc.sheet.powers)) == (hp, uses)
