"""Scarterra, as the tracker sees it."""

from collections.abc import Sequence

from judgescreen.core.engine.bot import Bot, Tactics
from judgescreen.core.engine.game import Game
from judgescreen.core.engine.play import Play, World
from judgescreen.core.engine.rolls import Modifier
from judgescreen.core.engine.sheet_facts import Initiative, Pip, Vitals
from judgescreen.core.fight import simple_turns
from judgescreen.core.fight.simple_turns import ACTION
from judgescreen.core.model.powers import PowerReading, PowerState
from judgescreen.core.powers.actions import RELOAD, USE_COUNTER
from judgescreen.core.powers.plain_reading import read_plainly
from judgescreen.dice import Dice, d
from judgescreen.games.scarterra import checks, columns, defence, demo, harm, shields
from judgescreen.games.scarterra.attack_form import ATTACK
from judgescreen.games.scarterra.bot import ScarterraBot
from judgescreen.games.scarterra.condition_kinds import CONDITION_KINDS, hindrance
from judgescreen.games.scarterra.downtime import DOWNTIME
from judgescreen.games.scarterra.hazard_adapter import ScarterraAdapter
from judgescreen.games.scarterra.house import HOUSE_RULES
from judgescreen.games.scarterra.maneuvers import MANEUVERS
from judgescreen.games.scarterra.rule_tables import ARMOR, HERO_TRACK, SIZES
from judgescreen.games.scarterra.sheet import HARMS, Fighter, Sheet, Weapon
from judgescreen.games.scarterra.upkeep import ONGOING, ScarterraUpkeep
from judgescreen.games.scarterra.validation import check_levels, check_sheet


class Scarterra(ScarterraUpkeep, Game[Sheet]):
    key = "scarterra"
    title = "Scarterra"
    sheet_type = Sheet
    round_seconds = 6
    health_name = "health levels"
    conditions = CONDITION_KINDS
    procedures = (ATTACK, USE_COUNTER, RELOAD, *MANEUVERS, checks.CHECK, checks.DAMAGE, *DOWNTIME, ONGOING)
    columns = columns.COLUMNS
    hazard_adapter = ScarterraAdapter()
    house_rules = HOUSE_RULES
    damage_kinds = ("bashing", "aggravated", "shield")
    """Levels lost, with no soak: lethal unless it says otherwise. `shield` takes them from the shield."""

    def new_sheet(self, health: int | None, pc: bool, name: str = "") -> Sheet:
        sheet = Sheet(
            traits={"Melee": 2, "Brawl": 1, "Dodge": 1},
            expendable=not pc and (health or 0) <= len(HERO_TRACK),
            weapons=[Weapon(name="Hand weapon", soft=2, hard=1, adds_strength=True)],
        )
        if health:
            sheet.resize(check_levels(health))
        return sheet

    def check_sheet(self, sheet: Sheet) -> None:
        check_sheet(sheet)

    def freshen(self, play: Play[Sheet], sheet: Sheet, health: int | None, roll: bool) -> None:
        sheet.powers.spent.clear()
        sheet.bashing = sheet.lethal = sheet.aggravated = sheet.fatigue = 0
        if health:
            sheet.resize(check_levels(health))
        if sheet.shield:
            sheet.shield.damage, sheet.shield.dropped = 0, False
        for weapon in sheet.weapons:
            weapon.state = "ready"

    def vitals(self, sheet: Sheet) -> Vitals:
        return Vitals(sheet.levels_left, sheet.levels, harm.health_text(sheet))

    def overtype_health(self, who: Fighter, text: str) -> None:
        columns.overtype_health(who, text)

    def restore_health(self, sheet: Sheet, earlier: Sheet) -> None:
        sheet.mend(max(earlier.levels_left - sheet.levels_left, 0))

    def defence(self, who: Fighter) -> str:
        return f"Def {0 if defence.helpless(who) else defence.defence_dice(who, defence.best_defence(who))}"

    def summary(self, who: Fighter) -> str:
        sheet = who.sheet
        parts = (
            sheet.wound_penalty and f"Wounds −{sheet.wound_penalty}",
            "No armor" if sheet.armor == "none" else f"Armor {ARMOR[sheet.armor].soak}",
            sheet.shield and f"Shield {shields.shield_text(sheet.shield)}",
            sheet.size != "human" and SIZES[sheet.size],
            sheet.ambidextrous and "Ambidextrous",
            sheet.fatigue and f"Fatigue {sheet.fatigue}",
            f"{self.hazard_adapter.speed(who)} ft",
        )
        return " · ".join(str(part) for part in parts if part)

    def badges(self, who: Fighter) -> Sequence[str]:
        sheet, shield = who.sheet, who.sheet.shield
        badges = [f"Wounds −{sheet.wound_penalty}"] if sheet.wound_penalty and who.state == "up" else []
        return badges + ([f"Shield {shield.state.lower()}"] if shield and shield.state != "OK" else [])

    def read_powers(self, sheet: Sheet) -> PowerReading:
        return read_plainly(sheet.special, tuple([(weapon.name, weapon.rider) for weapon in sheet.weapons]))

    def power_state(self, sheet: Sheet) -> PowerState:
        return sheet.powers

    def weapon_in_hand(self, who: Fighter) -> str:
        return who.sheet.wielded.name

    def spend_action(self, play: Play[Sheet], who: Fighter) -> None:
        simple_turns.spend_action(play, who)

    def initiative(self, world: World[Sheet], who: Fighter) -> Initiative:
        sheet = who.sheet
        if sheet.typed_initiative is not None:
            return Initiative(Dice(bonus=sheet.typed_initiative), ())
        return Initiative(d(10), [Modifier(sheet.dots(trait), trait) for trait in ("Dexterity", "Wits")])

    def tie_break(self, who: Fighter) -> tuple[float, ...]:
        return (who.sheet.dots("Dexterity") + who.sheet.dots("Wits"),)

    def pips(self, who: Fighter) -> Sequence[Pip]:
        return (Pip(ACTION, "action"), Pip("move", "walk"))

    def damage(self, play: Play[Sheet], who: Fighter, amount: int, kind: str = "") -> None:
        if kind == "shield":
            shields.dent(play, who, amount)
        else:
            harm.wound(play, who, amount, next((one for one in HARMS if one == kind), "lethal"))

    def heal(self, play: Play[Sheet], who: Fighter, amount: int) -> None:
        harm.heal(play, who, amount)

    def revive(self, who: Fighter) -> None:
        who.sheet.mend(0 if who.sheet.levels_left else 1)
        who.state = "up"

    def can_act(self, who: Fighter) -> bool:
        return who.state == "up" and not hindrance(who)

    def helpless(self, who: Fighter) -> bool:
        return defence.helpless(who)

    def row_of(self, table: str, who: Fighter) -> int | None:
        sheet = who.sheet
        if table == "scarterra-health" and sheet.damage and not sheet.extra_levels:
            return sheet.damage - 1
        if table == "scarterra-shield-levels" and sheet.shield and sheet.shield.damage:
            return sheet.shield.damage - 1
        if table == "scarterra-armor":
            return list(ARMOR).index(sheet.armor)
        return list(SIZES).index(sheet.size) if table == "scarterra-sizes" else None

    def checks_in(self, text: str) -> Sequence[tuple[str, str, dict[str, str | int]]]:
        return checks.checks_in(text)

    def bot(self, tactics: Tactics) -> Bot[Sheet]:
        return ScarterraBot(tactics)

    def set_up_demo(self, play: Play[Sheet]) -> None:
        demo.set_up_demo(play)


GAME = Scarterra()
