"""Everything that a campaign of one game can do from a form, and all that keeps time in it."""

from collections.abc import Mapping, Sequence
from functools import cache

from judgescreen import battle, hazards
from judgescreen.core.combatant import Request
from judgescreen.core.common_procedures import EDIT_CONDITION, REVEAL
from judgescreen.core.forms import Procedure
from judgescreen.core.library import HouseRule
from judgescreen.core.play import Play
from judgescreen.core.ruleset import Ruleset, Upkeep
from judgescreen.errors import Refusal

UPKEEP: Sequence[Upkeep] = hazards.UPKEEP


@cache
def procedures(rules: Ruleset) -> Mapping[str, Procedure]:
    return {one.key: one for one in (*rules.procedures, *hazards.procedures(rules), REVEAL, EDIT_CONDITION)}


def house_rules(rules: Ruleset) -> Sequence[HouseRule]:
    return (*rules.house_rules, *battle.HOUSE_RULES)


def perform(play: Play, request: Request) -> None:
    procedure = procedures(play.rules).get(request.procedure)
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
