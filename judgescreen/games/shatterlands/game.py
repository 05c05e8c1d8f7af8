"""Shatterlands, as the tracker sees it."""

from collections.abc import Mapping, Sequence
from math import ceil
from random import Random

from judgescreen.core.engine.bot import Bot, Tactics
from judgescreen.core.engine.game import Game
from judgescreen.core.engine.play import Play, World
from judgescreen.core.engine.sheet_facts import Initiative, Pip, Vitals
from judgescreen.core.model.clock import TURN
from judgescreen.core.model.combatant import Condition
from judgescreen.core.model.powers import PowerReading, PowerState
from judgescreen.core.powers.actions import RELOAD
from judgescreen.games.shatterlands import (
    abilities,
    actions,
    admitting,
    called_checks,
    columns,
    funnel,
    harm,
    house,
    morale,
    rule_tables,
    stats,
    triggers,
    validation,
)
from judgescreen.games.shatterlands.aftermath import AFTERMATH
from judgescreen.games.shatterlands.attack.action import ATTACK
from judgescreen.games.shatterlands.attack.grapple import ESCAPE
from judgescreen.games.shatterlands.care import CARE
from judgescreen.games.shatterlands.checks import CHECKS
from judgescreen.games.shatterlands.condition_kinds import (
    CONDITION_KINDS,
    can_act,
    is_helpless,
)
from judgescreen.games.shatterlands.downtime import DOWNTIME
from judgescreen.games.shatterlands.hazard_adapter import ShatterlandsAdapter
from judgescreen.games.shatterlands.maneuvers import MANEUVERS
from judgescreen.games.shatterlands.power_use import USE_POWER
from judgescreen.games.shatterlands.powers import defences
from judgescreen.games.shatterlands.powers.kinds import kind_of
from judgescreen.games.shatterlands.powers.sheet_powers import powers_of
from judgescreen.games.shatterlands.programs import LEARN_PROGRAM, LOSE_PROGRAM, RUN_PROGRAM
from judgescreen.games.shatterlands.rolls import AVERAGE_SCORE
from judgescreen.games.shatterlands.saves import SAVE
from judgescreen.games.shatterlands.sheet import ABILITIES, Fighter, Sheet
from judgescreen.games.shatterlands.upkeep import ONGOING, ShatterlandsUpkeep

DEFAULT_HIT_POINTS = 4


class Shatterlands(ShatterlandsUpkeep, Game[Sheet]):
    key = "shatterlands"
    title = "Shatterlands"
    sheet_type = Sheet
    round_seconds = 10
    health_name = "hit points"
    conditions = CONDITION_KINDS
    procedures = (
        ATTACK,
        ESCAPE,
        USE_POWER,
        RUN_PROGRAM,
        RELOAD,
        *MANEUVERS,
        SAVE,
        morale.MORALE,
        *CHECKS,
        *CARE,
        *DOWNTIME,
        *AFTERMATH,
        LEARN_PROGRAM,
        LOSE_PROGRAM,
        ONGOING,
    )
    other_figures = (columns.LEVEL,)
    columns = columns.COLUMNS
    hazard_adapter = ShatterlandsAdapter()
    house_rules = house.HOUSE_RULES
    damage_kinds = ("subdual",)
    damage_hint = " Or “7 fire”, or “1d4 str”."
    mob_size = 4

    def new_sheet(self, health: int | None, pc: bool, name: str = "") -> Sheet:
        hp = health or DEFAULT_HIT_POINTS
        return Sheet(hp=hp, max_hp=hp, level=1 if pc else None, fearless=not pc and morale.mindless(name))

    def check_sheet(self, sheet: Sheet) -> None:
        validation.check_sheet(sheet)

    def roll_mob(self, play: Play[Sheet], players: Sequence[str], each: int, dice: Random) -> list[Fighter]:
        return funnel.roll_mob(play, players, each, dice)

    def freshen(self, play: Play[Sheet], sheet: Sheet, health: int | None, roll: bool) -> None:
        if not health and sheet.hit_dice and (roll or not sheet.max_hp):
            dice, divisor = validation.hit_point_dice(sheet.hit_dice)
            health = max(ceil(play.roll(dice, "Hit points").total / divisor), 1)
        sheet.hp = sheet.max_hp = health or sheet.max_hp or DEFAULT_HIT_POINTS
        sheet.died_at, sheet.breath_lost = None, 0
        sheet.powers.spent.clear()
        for score in sheet.abilities.values():
            score.current = score.maximum
        for weapon in sheet.weapons:
            weapon.state = "ready"

    def vitals(self, sheet: Sheet) -> Vitals:
        return Vitals(sheet.hp, sheet.max_hp, columns.health_text(sheet))

    def overtype_health(self, who: Fighter, text: str) -> None:
        columns.overtype_health(who, text)

    def follow_health(self, who: Fighter, before: int) -> None:
        harm.follow_hit_points(who, before)

    def restore_health(self, sheet: Sheet, earlier: Sheet) -> None:
        sheet.hp = earlier.hp

    def defence(self, who: Fighter) -> str:
        return f"AC {stats.armor_class(who)}"

    def summary(self, who: Fighter) -> str:
        sheet, luck = who.sheet, self.luck(who)
        rank = (
            f"Level {sheet.level}" if sheet.level is not None else sheet.hit_dice and f"HD {sheet.hit_dice}"
        )
        speed = stats.speed_text(who)
        return " · ".join(
            filter(None, (rank, self.defence(who), "" if luck is None else f"Luck {luck}", speed))
        )

    def badges(self, who: Fighter) -> Sequence[str]:
        return abilities.losses(who) if who.state == "up" else ()

    def calling(self, who: Fighter) -> str:
        return who.sheet.character_class

    def remarks(self, who: Fighter) -> str:
        sheet = who.sheet
        ruins = [
            f"{ability.title()} {sheet.score(ability)}: {meaning}"
            for ability in ABILITIES
            if (meaning := abilities.ruin(sheet, ability))
        ]
        idle = sheet.shield_bonus and sheet.typed_ac is None and sheet.both_hands_full
        shield = "No shield bonus with a two-handed weapon in hand" if idle else ""
        return " · ".join(filter(None, (*ruins, shield)))

    def read_powers(self, sheet: Sheet) -> PowerReading:
        return powers_of(sheet).reading

    def power_state(self, sheet: Sheet) -> PowerState:
        return sheet.powers

    def weapon_in_hand(self, who: Fighter) -> str:
        return who.sheet.weapon.name if who.sheet.weapon else ""

    def powers_at_turn_start(self, play: Play[Sheet], who: Fighter) -> None:
        if who.sheet.special:
            triggers.regenerate(play, who)

    def died(self, play: Play[Sheet], who: Fighter) -> None:
        if who.sheet.special:
            triggers.when_slain(play, who)

    def spend_action(self, play: Play[Sheet], who: Fighter) -> None:
        actions.spend(play, who)

    def initiative(self, world: World[Sheet], who: Fighter) -> Initiative:
        return stats.initiative(who)

    def tie_break(self, who: Fighter) -> tuple[float, ...]:
        agility = who.sheet.score("agility")
        return (AVERAGE_SCORE if agility is None else agility, who.sheet.rank)

    def rerolls_initiative(self, world: World[Sheet]) -> bool:
        return world.house(house.REROLL) == "every-round"

    def pips(self, who: Fighter) -> Sequence[Pip]:
        return actions.pips(who)

    def fight_seconds(self, rounds: int) -> int:
        return max(ceil(rounds * self.round_seconds / TURN), 1) * TURN

    def damage(self, play: Play[Sheet], who: Fighter, amount: int, kind: str = "") -> None:
        if kind in ABILITIES:
            abilities.lose(play, who, kind, amount)
        else:
            harm.wound(
                play,
                who,
                amount,
                kind == "subdual",
                frozenset({kind}) if kind not in ("", "subdual") else None,
            )

    def damage_kind(self, word: str) -> str:
        ability = next((name for name in ABILITIES if len(word) > 2 and name.startswith(word)), "")
        return super().damage_kind(word) or ability or (kind_of(word) if len(word) > 2 else "")

    def defences(self, who: Fighter) -> Mapping[str, Sequence[str]]:
        return defences.in_words(who)

    def immune_to(self, who: Fighter, affliction: str) -> bool:
        return defences.immune_to(who, affliction)

    def heal(self, play: Play[Sheet], who: Fighter, amount: int) -> None:
        harm.heal(play, who, amount)

    def revive(self, who: Fighter) -> None:
        harm.revive(who)

    def admit_condition(self, play: Play[Sheet], who: Fighter, condition: Condition) -> Condition | None:
        return admitting.admit_condition(play, who, condition)

    def can_act(self, who: Fighter) -> bool:
        return can_act(who)

    def helpless(self, who: Fighter) -> bool:
        return is_helpless(who)

    def luck(self, who: Fighter) -> int | None:
        return who.sheet.score("luck")

    def aids_with_luck(self, who: Fighter) -> bool:
        return who.sheet.luck_aids_others

    def bot(self, tactics: Tactics) -> Bot[Sheet]:
        from judgescreen.games.shatterlands.bot import ShatterlandsBot

        return ShatterlandsBot(tactics)

    def burn_luck(self, play: Play[Sheet], who: Fighter, points: int) -> int:
        return abilities.burn_luck(play, who, points)

    def row_of(self, table: str, who: Fighter) -> int | None:
        return rule_tables.row_of(table, who)

    def checks_in(self, text: str) -> Sequence[called_checks.Called]:
        return called_checks.checks_in(text)

    def set_up_demo(self, play: Play[Sheet]) -> None:
        from judgescreen.games.shatterlands.demo import set_up_demo

        set_up_demo(play)


GAME = Shatterlands()
