"""The game's conditions, from the table that the look-up shows."""

from judgescreen.core.model.combatant import ConditionKind
from judgescreen.core.model.tables import table_file

CONDITION_KINDS = {
    row.key: ConditionKind(
        key=row.key,
        name=row.cells[0],
        effect=row.cells[1],
        damage=row.cells[2],
        danger=bool(row.cells[2]),
        asks=("damage", "penalty", "defence_loss"),
    )
    for row in table_file("wasteland", "combat")["wasteland-conditions"].rows
}
