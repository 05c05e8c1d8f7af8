"""The Wasteland, as the tracker sees it."""

from collections.abc import Sequence

from judgescreen.core.engine.bot import Bot, Tactics
from judgescreen.core.engine.game import Game
from judgescreen.core.engine.hazard_adapter import SkillCheck
from judgescreen.core.engine.play import Play, World
from judgescreen.core.engine.sheet_facts import Initiative, Pip, Vitals
from judgescreen.core.fight import simple_turns
from judgescreen.core.fight.simple_turns import ACTION
from judgescreen.core.model.powers import PowerReading, PowerState
from judgescreen.core.model.words import plural
from judgescreen.core.powers.actions import RELOAD, USE_COUNTER
from judgescreen.core.powers.plain_reading import read_plainly
from judgescreen.dice import Dice
from judgescreen.games.wasteland import checks, columns, demo, harm, house, validation
from judgescreen.games.wasteland.attack_form import ATTACK
from judgescreen.games.wasteland.attack_plan import defense
from judgescreen.games.wasteland.bot import WastelandBot
from judgescreen.games.wasteland.condition_kinds import CONDITION_KINDS
from judgescreen.games.wasteland.downtime import DOWNTIME
from judgescreen.games.wasteland.hazard_adapter import WastelandAdapter
from judgescreen.games.wasteland.rule_tables import TRAINING
from judgescreen.games.wasteland.sheet import LADDER, Fighter, Pool, Sheet, die_for
from judgescreen.games.wasteland.upkeep import ONGOING, WastelandUpkeep

_INITIATIVE = SkillCheck("Agility")


class Wasteland(WastelandUpkeep, Game[Sheet]):
    key = "wasteland"
    title = "Wasteland"
    sheet_type = Sheet
    round_seconds = 6
    health_name = "Health die"
    health_prefix = "d"
    conditions = CONDITION_KINDS
    procedures = (ATTACK, USE_COUNTER, RELOAD, checks.CHECK, *DOWNTIME, ONGOING)
    columns = columns.COLUMNS
    hazard_adapter = WastelandAdapter()
    house_rules = house.HOUSE_RULES
    damage_kinds = ("hit", "steps")
    """A plain number is wounds that got through; `hit` meets armor first; `steps` skips the usage checks."""

    def new_sheet(self, health: int | None, pc: bool, name: str = "") -> Sheet:
        faces = die_for(health or (8 if pc else 4))
        return Sheet(health=Pool(faces, faces), grit=6 if pc else 4)

    def check_sheet(self, sheet: Sheet) -> None:
        validation.check_sheet(sheet)

    def freshen(self, play: Play[Sheet], sheet: Sheet, health: int | None, roll: bool) -> None:
        sheet.powers.spent.clear()
        if health:
            sheet.health.maximum = die_for(health)
        for pool in (sheet.health, sheet.cybernetic, sheet.armor):
            pool.current = pool.maximum
        sheet.fatigue = sheet.wound_penalty = 0

    def vitals(self, sheet: Sheet) -> Vitals:
        health = sheet.health
        return Vitals(LADDER.index(health.current), LADDER.index(health.maximum), columns.pool_text(health))

    def overtype_health(self, who: Fighter, text: str) -> None:
        columns.overtype_health(who, text)

    def full_health(self, sheet: Sheet) -> str:
        return f"d{sheet.health.maximum}"

    def restore_health(self, sheet: Sheet, earlier: Sheet) -> None:
        sheet.health.current = min(earlier.health.current, sheet.health.maximum)

    def defence(self, who: Fighter) -> str:
        return f"Def {defense(who)}"

    def summary(self, who: Fighter) -> str:
        sheet = who.sheet
        parts = (
            f"Defense {defense(who)}",
            sheet.protection and f"Armor {sheet.protection}",
            sheet.cybernetic.maximum and f"Cybernetic {sheet.cybernetic}",
            f"Grit d{sheet.grit}",
            sheet.fatigue and f"Fatigue {sheet.fatigue}",
            sheet.wound_penalty and f"Wounds −{sheet.wound_penalty}",
            f"{self.hazard_adapter.speed(who)} ft",
        )
        return " · ".join(str(part) for part in parts if part)

    def badges(self, who: Fighter) -> Sequence[str]:
        sheet = who.sheet
        badges = [f"Cybernetic {sheet.cybernetic}"] if sheet.cybernetic.maximum else []
        return badges + ([f"Fatigue {sheet.fatigue}"] if sheet.fatigue else [])

    def remarks(self, who: Fighter) -> str:
        rating = who.sheet.fear_rating
        return f"Fear Rating: {TRAINING[rating].name}." if rating else ""

    def read_powers(self, sheet: Sheet) -> PowerReading:
        return read_plainly(sheet.special, tuple([(weapon.name, weapon.rider) for weapon in sheet.weapons]))

    def power_state(self, sheet: Sheet) -> PowerState:
        return sheet.powers

    def weapon_in_hand(self, who: Fighter) -> str:
        """The sheet keeps none, so it is the one that they last attacked with."""
        pick, weapons = (
            str(who.last_attack.picks.get("weapon", 0)) if who.last_attack else "0",
            who.sheet.weapons,
        )
        return weapons[int(pick)].name if pick.isdecimal() and int(pick) < len(weapons) else ""

    def spend_action(self, play: Play[Sheet], who: Fighter) -> None:
        simple_turns.spend_action(play, who)

    def initiative(self, world: World[Sheet], who: Fighter) -> Initiative:
        if who.sheet.typed_initiative is not None:
            return Initiative(Dice(bonus=who.sheet.typed_initiative), ())
        return Initiative(*checks.roll_of(who, _INITIATIVE))

    def tie_break(self, who: Fighter) -> tuple[float, ...]:
        return (who.sheet.trained("Agility").level,)

    def rerolls_initiative(self, world: World[Sheet]) -> bool:
        return True

    def pips(self, who: Fighter) -> Sequence[Pip]:
        return (Pip(ACTION, "action"), Pip("move", "move"))

    def damage(self, play: Play[Sheet], who: Fighter, amount: int, kind: str = "") -> None:
        if kind == "hit":
            harm.take_hit(play, who, amount)
        else:
            play.log(f"{who.label} takes {plural(amount, 'wound')}", "bad")
            harm.take_wounds(play, who, amount, checked=kind != "steps")

    def heal(self, play: Play[Sheet], who: Fighter, amount: int) -> None:
        harm.heal(play, who, amount)

    def revive(self, who: Fighter) -> None:
        who.sheet.health.current, who.state = max(who.sheet.health.current, 1), "up"

    def can_act(self, who: Fighter) -> bool:
        return who.state == "up" and not who.has("stunned")

    def row_of(self, table: str, who: Fighter) -> int | None:
        if table == "wasteland-swimming":
            return ("none", "partial", "full").index(who.sheet.armor_cover)
        return None

    def checks_in(self, text: str) -> Sequence[tuple[str, str, dict[str, str | int]]]:
        return checks.checks_in(text)

    def bot(self, tactics: Tactics) -> Bot[Sheet]:
        return WastelandBot(tactics)

    def set_up_demo(self, play: Play[Sheet]) -> None:
        demo.set_up_demo(play)


GAME = Wasteland()
