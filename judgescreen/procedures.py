"""Everything that a campaign of one game can do from a form, and all that keeps time in it."""

from collections.abc import Mapping, Sequence
from functools import cache

from msgspec import Struct

from judgescreen import battle, hazards
from judgescreen.core.engine.game import Game, game_of
from judgescreen.core.engine.play import Play, Upkeep
from judgescreen.core.engine.procedure import Procedure
from judgescreen.core.explore.upkeep import ExploringUpkeep
from judgescreen.core.fight.common_procedures import EDIT_CONDITION, REVEAL
from judgescreen.core.model.combatant import Request
from judgescreen.core.model.library import HouseRule
from judgescreen.core.powers.supplies import SuppliesUpkeep
from judgescreen.errors import Refusal

UPKEEP: Sequence[Upkeep] = (*hazards.UPKEEP, SuppliesUpkeep(), ExploringUpkeep())


@cache
def procedures(rules: Game) -> Mapping[str, Procedure]:
    return {one.key: one for one in (*rules.procedures, *hazards.procedures(rules), REVEAL, EDIT_CONDITION)}


def house_rules(rules: Game) -> Sequence[HouseRule]:
    return (*rules.house_rules, *battle.HOUSE_RULES)


def perform(play: Play, request: Request) -> None:
    procedure = procedures(game_of(play)).get(request.procedure)
    if procedure is None:
        raise Refusal(f"{play.rules.title} has no “{request.procedure}”.")
    procedure.perform(play, request)


def settle_reminder(play: Play, reminder_id: int, act: bool) -> None:
    """Take a reminder down, doing what it offers or not."""
    reminder = next((one for one in play.scene.reminders if one.id == reminder_id), None)
    if reminder is not None:
        play.scene.reminders.remove(reminder)
        if act and reminder.request:
            perform(play, reminder.request)


class SettleReminder(Struct, frozen=True):
    """A rule that the Turn panel can recognise, so that it does not list a reminder while its question is up."""

    reminder_id: int
    act: bool = True

    def __call__(self, play: Play) -> None:
        settle_reminder(play, self.reminder_id, self.act)
