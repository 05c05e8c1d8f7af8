"""What conditions do to rolls, AC and speed. The figures are in `assets/shatterlands/conditions.toml`."""

import msgspec
from msgspec.structs import replace

from judgescreen.core.engine.rolls import Modifier
from judgescreen.core.model.combatant import Condition, ConditionKind
from judgescreen.games.shatterlands.sheet import Fighter
from judgescreen.resources import shipped


class ShatterlandsConditionKind(ConditionKind, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """`steps` move along the dice chain; `against` is for those who attack the bearer."""

    rolls: int = 0
    attack: int = 0
    melee_attack: int = 0
    attack_steps: int = 0
    check_steps: int = 0
    physical_steps: int = 0
    """On Strength, Agility and Stamina checks, and on Fortitude and Reflex saves."""
    ac: int = 0
    defence_loss: int = 0
    """The AC loss that a new one starts with, which the Judge can change."""
    melee_against: int = 0
    missile_against: int = 0
    against_steps: int = 0
    halves_speed: bool = False
    no_move: bool = False
    no_actions: bool = False
    no_agility: bool = False
    ends_at_death: bool = False
    """Any other is still on a body that is recovered."""

    def condition(self) -> Condition:
        condition = super().condition()
        condition.defence_loss = self.defence_loss
        return condition


def _load() -> dict[str, ShatterlandsConditionKind]:
    data = shipped("assets", "shatterlands", "conditions.toml").read_bytes()
    return {
        one.key: one
        for one in msgspec.toml.decode(data, type=dict[str, list[ShatterlandsConditionKind]])["condition"]
    }


CONDITION_KINDS = _load()


_AT_ZERO = {
    ability: replace(CONDITION_KINDS[like], name=f"{ability.title()} 0")
    for ability, like in {
        "strength": "helpless",
        "agility": "helpless",
        "stamina": "unconscious",
        "personality": "recovering",
        "intelligence": "recovering",
    }.items()
}
"""The condition that a score of 0 amounts to."""


def kinds_from_scores(who: Fighter) -> list[ShatterlandsConditionKind]:
    scores = who.sheet.abilities
    for score in scores.values():
        if not score.current:
            return [_AT_ZERO[name] for name, one in scores.items() if not one.current and name in _AT_ZERO]
    return []


def kinds_on(who: Fighter) -> list[ShatterlandsConditionKind]:
    """The game's own conditions on them, each once however many doses they carry, and their scores at 0."""
    kinds = kinds_from_scores(who) if who.sheet.abilities else []
    if who.conditions:
        keys = {one.key: None for one in who.conditions if one.key in CONDITION_KINDS}
        kinds[:0] = map(CONDITION_KINDS.__getitem__, keys)
    if who.state == "down" and not any(kind.against_steps for kind in kinds):
        # The Judge has marked them as down, without saying why.
        kinds.append(CONDITION_KINDS["unconscious"])
    return kinds


def hindrances(who: Fighter) -> list[Modifier]:
    """What conditions, the Judge's own included, take off all their rolls."""
    if not who.conditions:
        return []
    fixed = [
        Modifier(condition_kind.rolls, condition_kind.name)
        for condition_kind in kinds_on(who)
        if condition_kind.rolls
    ]
    return fixed + [Modifier(-one.penalty, one.name) for one in who.conditions if one.penalty]


def can_act(who: Fighter) -> bool:
    return who.state == "up" and not ((kinds := kinds_on(who)) and any(kind.no_actions for kind in kinds))


def is_helpless(who: Fighter) -> bool:
    """Bound, out cold, or with no Strength or Agility. The pinned and the entangled are not."""
    return bool(kinds := kinds_on(who)) and any(kind.against_steps for kind in kinds)
