"""The game's conditions, from the table that the look-up shows."""

from msgspec.structs import replace

from judgescreen.core.model.combatant import ConditionKind
from judgescreen.core.model.shipped_tables import figures_of

CONDITION_KINDS = {
    key: replace(kind, danger=bool(kind.damage), asks=("damage", "penalty", "defence_loss"))
    for key, kind in figures_of("wasteland", "combat", "wasteland-conditions", ConditionKind).items()
}
