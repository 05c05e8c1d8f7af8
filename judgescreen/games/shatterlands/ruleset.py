"""Shatterlands, as the tracker sees it."""

from judgescreen.core.forms import Procedure
from judgescreen.core.play import Modifier, Play, Stage
from judgescreen.core.ruleset import Initiative, Ruleset, Vitals
from judgescreen.dice import d
from judgescreen.games.shatterlands.hooks import ShatterlandsHooks
from judgescreen.games.shatterlands.sheet import Fighter, Sheet


class Shatterlands(Ruleset[Sheet]):
    key = "shatterlands"
    title = "Shatterlands"
    sheet_type = Sheet
    round_seconds = 10
    health_name = "hit points"
    conditions = {}  # noqa: RUF012
    procedures = (Procedure(key="attack", title="Attack", place="attack", run=lambda play, setup: None),)
    columns = ()
    hooks = ShatterlandsHooks()

    def new_sheet(self, health: int | None, pc: bool) -> Sheet:
        return Sheet(hp=health or 4, max_hp=health or 4, level=1 if pc else None)

    def check_sheet(self, sheet: Sheet) -> None:
        pass

    def freshen(self, play: Play[Sheet], sheet: Sheet, health: int | None, roll: bool) -> None:
        sheet.hp = sheet.max_hp = health or sheet.max_hp

    def vitals(self, sheet: Sheet) -> Vitals:
        return Vitals(sheet.hp, sheet.max_hp, f"{sheet.hp} / {sheet.max_hp}")

    def overtype_health(self, who: Fighter, text: str) -> None:
        who.sheet.hp = int(text)

    def defence(self, who: Fighter) -> str:
        return f"AC {who.sheet.typed_ac or 10}"

    def summary(self, who: Fighter) -> str:
        return self.defence(who)

    def initiative(self, stage: Stage[Sheet], who: Fighter) -> Initiative:
        return Initiative(d(20), [Modifier(who.sheet.modifier("agility"), "Agility")])

    def damage(self, play: Play[Sheet], who: Fighter, amount: int, kind: str = "") -> None:
        who.sheet.hp = max(who.sheet.hp - amount, 0)
        if not who.sheet.hp:
            who.state = "dead"

    def heal(self, play: Play[Sheet], who: Fighter, amount: int) -> None:
        who.sheet.hp = min(who.sheet.hp + amount, who.sheet.max_hp)

    def revive(self, who: Fighter) -> None:
        who.sheet.hp, who.state = max(who.sheet.hp, 1), "up"


RULES = Shatterlands()
