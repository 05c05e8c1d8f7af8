"""The game's conditions, from `assets/scarterra/conditions.toml`."""

import msgspec

from judgescreen.core.model.combatant import ConditionKind
from judgescreen.games.scarterra.sheet import Fighter
from judgescreen.resources import shipped


def _load() -> dict[str, ConditionKind]:
    data = shipped("assets", "scarterra", "conditions.toml").read_bytes()
    return {
        one.key: one for one in msgspec.toml.decode(data, type=dict[str, list[ConditionKind]])["condition"]
    }


CONDITION_KINDS = _load()


def hindrance(who: Fighter) -> str:
    """The condition that keeps them from acting, if one does."""
    return next((one.name.lower() for one in who.conditions if one.key in ("immobilized", "stunned")), "")
