"""The demo campaign, "The Rust Road": an ambush under an overpass, in its third round."""

from msgspec.structs import replace

from judgescreen.core.engine.play import Play
from judgescreen.core.fight import initiative, joining, turns
from judgescreen.core.fight.conditions import inflict
from judgescreen.core.model.clock import DAY, HOUR, MINUTE
from judgescreen.core.model.combatant import Combatant, Duration, Request
from judgescreen.core.model.encounter import Creature, Encounter, Group
from judgescreen.core.model.tables import Row, Table
from judgescreen.games.shatterlands import actions, demo_adventure, harm
from judgescreen.games.shatterlands.sheet import ABILITIES, SAVES, Fighter, Program, Score, Sheet, Weapon

NOTES = (
    "The raiders want the party’s water, not their lives. The boss calls it off for two days of it.\n"
    "The synth-hound waits under the truck until someone comes within 20 ft.\n"
    "Loose concrete hangs over the east lane: DC 12 Reflex or 1d6 damage if it is shot down."
)


CHART = Table(
    key="own-stray-current",
    name="Stray Current",
    dice="1d20",
    text="A level 1 program that calls up whatever charge is left in the ground.",
    rows=(
        Row(high=5, text="The glyph gutters out. Lost for the day."),
        Row(low=6, high=11, text="Failure, but the program is not lost."),
        Row(low=12, high=15, text="A spark jumps the gap. 1d6 electrical damage."),
        Row(low=16, high=19, text="Old cables wake. 2d6 electrical damage, DC 12 Ref for half."),
        Row(
            low=20, text="The whole road lights up. 3d6 electrical damage, and DC 14 Fort or stunned 1 round."
        ),
    ),
)


def _character(
    name: str, player: str, scores: tuple[int, ...], saves: tuple[int, ...], sheet: Sheet
) -> Fighter:
    sheet.abilities = {ability: Score(n, n) for ability, n in zip(ABILITIES, scores, strict=True)}
    sheet.saves, sheet.hp = dict(zip(SAVES, saves, strict=True)), sheet.max_hp
    sheet.experience = 40 * (sheet.level or 0) - 18
    return Combatant(name=name, player=player, sheet=sheet, side="party", pc=True)


def _party() -> list[Fighter]:
    rifle = Weapon(
        name="Bolt-action rifle",
        kind="firearm",
        damage="1d10",
        two_handed=True,
        normal_range=120,
        max_range=360,
        rider="5 shots, 12 spare",
    )
    revolver = Weapon(
        name="Revolver", kind="firearm", damage="1d8", normal_range=40, max_range=120, rider="6 shots"
    )
    selka = Sheet(
        max_hp=11,
        level=2,
        character_class="Scout",
        attack_bonus=2,
        crit_table="II",
        crit_die="d8",
        armor="Road leathers",
        armor_bonus=2,
        armor_category="light",
        weapons=[rifle, Weapon(name="Machete")],
    )
    garrick = Sheet(
        max_hp=15,
        level=2,
        character_class="Scavenger",
        attack_bonus=1,
        crit_table="II",
        crit_die="d10",
        armor="Scavenger leathers",
        armor_bonus=2,
        armor_category="light",
        weapons=[
            Weapon(name="Spear", damage="1d8", subdual=True),
            Weapon(name="Pipe bomb", kind="grenade", damage="2d6", rider="2 bombs"),
        ],
    )
    vex = Sheet(
        max_hp=9,
        level=2,
        character_class="Glyph runner",
        attack_bonus=1,
        crit_table="I",
        crit_die="d6",
        armor="Padded coat",
        armor_bonus=1,
        armor_category="light",
        weapons=[revolver],
        coilburn=True,
        bonds=["Lamplighter"],
        max_programs=3,
        max_program_level=1,
        programs=[
            Program(name="Stray Current"),
            Program(name="Invoke Prime AI", prime_ai="Lamplighter", actions=2),
        ],
    )
    brenna = Sheet(
        max_hp=18,
        level=3,
        character_class="Sentinel",
        attack_bonus=1,
        crit_table="III",
        crit_die="d12",
        armor="Scrap plate",
        armor_bonus=5,
        armor_category="medium",
        initiative_bonus=3,
        encumbrance=5,
        special="Medkit heals 1d6 (3 charges)",
        weapons=[
            Weapon(name="Shotgun", kind="shotgun", damage="1d8", two_handed=True, rider="2 shells, 6 spare"),
            Weapon(name="Crowbar", subdual=True),
        ],
    )
    return [
        _character("Garrick", "Tom", (13, 16, 13, 8, 10, 8), (2, 3, -1), garrick),
        _character("Selka", "Ana", (10, 14, 12, 9, 12, 11), (1, 2, 0), selka),
        _character("Vex", "Kit", (8, 13, 10, 12, 16, 14), (0, 2, 1), vex),
        _character("Brenna", "Jo", (16, 10, 15, 11, 9, 10), (3, 0, 1), brenna),
    ]


def _foe(
    name: str, hit_dice: str, hp: int, ac: int, saves: tuple[int, ...], weapon: Weapon
) -> Creature[Sheet]:
    weapon.totals = True
    sheet = Sheet(
        hp=hp,
        max_hp=hp,
        hit_dice=hit_dice,
        typed_ac=ac,
        saves=dict(zip(SAVES, saves, strict=True)),
        weapons=[weapon],
    )
    return Creature(name=name, sheet=sheet)


def _encounters() -> tuple[Encounter[Sheet], ...]:
    raider = _foe("Raider", "1d8", 6, 13, (1, 1, 1), Weapon(name="Pipe", bonus=1))
    raider.sheet.armor, raider.sheet.armor_category = "Tire-tread vest", "light"
    boss = _foe("Raider boss", "4d8", 22, 15, (3, 1, 1), Weapon(name="Cleaver", bonus=4, damage="1d8+2"))
    boss.sheet.action_dice, boss.sheet.armor = ["d20", "d16"], "Road-sign plate"
    boss.sheet.armor_category = "medium"
    boss.sheet.special = "War cry, once a fight (to all within 30', DC 12 Will or fear for 1d4 rounds)"
    hound = _foe(
        "Synth-hound",
        "2d8+2",
        12,
        14,
        (2, 3, 0),
        Weapon(name="Bite", bonus=3, damage="1d6+1", rider="DC 11 Reflex or prone"),
    )
    hound.sheet.nature, hound.sheet.speed = "creature", 40
    sentry = _foe(
        "Pump sentry",
        "3d8",
        14,
        16,
        (3, 0, 0),
        Weapon(name="Rivet gun", kind="firearm", bonus=3, normal_range=30, max_range=90),
    )
    sentry.sheet.nature, sentry.sheet.special = (
        "artificial",
        "A DC 15 Tech check at its back panel shuts it down",
    )
    ambush = (
        Group(creature=boss, alias="Masked raider"),
        Group(creature=raider, count="3", health=(6, 7, 5)),
        Group(creature=hound, hidden=True),
    )
    pack = (Group(creature=hound, count="1d3+1", roll_health=True),)
    station = (
        Group(creature=sentry, count="2"),
        Group(creature=raider, count="1d4", roll_health=True, arrives=3),
    )
    return (
        Encounter(
            name="Overpass ambush",
            groups=ambush,
            notes=NOTES,
            treasure="Two days of dried goat\nThe boss’s cleaver (it was a paper guillotine)",
            read_aloud="A truck lies on its side across both lanes. Somebody has swept up the glass.",
        ),
        Encounter(
            name="Hounds at the culvert",
            groups=pack,
            party_surprised=True,
            notes="They come from downwind. Whoever is in front may hear them: ScDC 10 Luck.",
            read_aloud="The water in the culvert is still rippling, and nothing has fallen in.",
        ),
        Encounter(
            name="The pumping station",
            groups=station,
            notes="The noise brings raiders in round 3. The pump restarts on a DC 13 Tech check.",
            read_aloud="Two lamps swing toward you, and a cracked voice asks for your work permit.",
        ),
    )


def set_up_demo(play: Play[Sheet]) -> None:
    play.library = replace(play.library, name="The Rust Road", tables=(CHART,))
    play.scene.clock = 3 * DAY + 14 * HOUR + 20 * MINUTE
    ambush, culvert, station = _encounters()
    room = demo_adventure.set_up(play, ambush, culvert, station)
    fight = play.fight
    fight.name, fight.room, play.scene.expedition.visits[room].fought = ambush.name, room, True
    joining.add(play, _party())
    for group in ambush.groups:
        joining.add_group(play, group)
    cast = {who.label: who for who in play.scene.fighters}
    rolled = {
        "Raider boss": 21,
        "Garrick": 19,
        "Selka": 16,
        "Synth-hound": 15,
        "Raider 1": 12,
        "Raider 2": 12,
        "Vex": 9,
        "Raider 3": 7,
        "Brenna": 4,
    }
    for name, total in rolled.items():
        slot = fight.slot_of(cast[name].id)
        assert slot is not None
        initiative.type_initiative(play, slot.id, total)
    _first_rounds(play, cast)


def _first_rounds(play: Play[Sheet], cast: dict[str, Fighter]) -> None:
    """Told rather than rolled, so that the fight always opens at the same moment."""

    def turn_of(name: str, in_round: int) -> None:
        while (play.fight.round, play.fight.actor) != (in_round, cast[name].id):
            turns.next_turn(play)

    def blow(name: str, in_round: int, victim: str, damage: int) -> None:
        turn_of(name, in_round)
        play.log(f"{name} hits {victim}")
        harm.wound(play, cast[victim], damage)
        cast[name].last_attack = Request("attack", cast[name].id, (cast[victim].id,))

    blow("Raider boss", 1, "Brenna", 4)
    blow("Selka", 1, "Raider boss", 5)
    blow("Raider 2", 1, "Vex", 4)
    blow("Raider boss", 2, "Garrick", 3)
    blow("Raider 2", 2, "Vex", 5)
    turn_of("Raider 3", 2)
    play.log("Raider 3 trips Brenna")
    inflict(play, cast["Brenna"], "prone")
    blow("Brenna", 2, "Raider 3", 6)
    blow("Raider boss", 3, "Garrick", 5)
    inflict(play, cast["Raider boss"], "charged", Duration("turn_start"))
    inflict(play, cast["Garrick"], "dazed", Duration("rounds", 3))
    blow("Garrick", 3, "Raider 1", 4)
    inflict(play, cast["Raider 1"], "burning")
    turn_of("Selka", 3)
    selka = cast["Selka"]
    actions.spend_move(play, selka)
    selka.last_attack = Request(
        "attack", selka.id, (cast["Raider 2"].id,), {"weapon": "0", "range": "medium", "situation": ["cover"]}
    )
