"""What the hazards share: their tables, the difficulty ladder, and who is exposed."""

from typing import Literal

from judgescreen.core.engine.procedure import Field, FilledForm, Option
from judgescreen.core.model.combatant import Combatant
from judgescreen.core.model.tables import Table, table_file
from judgescreen.errors import Refusal

DIFFICULTIES = [row.cells[0] for row in table_file("wasteland", "checks")["wasteland-difficulty"].rows]
TRAININGS = [row.cells[0] for row in table_file("wasteland", "checks")["wasteland-training"].rows]


def table(name: str) -> Table:
    return table_file("wasteland", "hazards")[f"wasteland-{name}"]


def ladder(names: list[str]) -> list[Option]:
    """Options whose keys are the rungs' numbers."""
    return [Option(str(rung), name) for rung, name in enumerate(names)]


def step_field(
    key: str, label: str, step: int, kind: Literal["one", "menu"] = "menu", beside: bool = True
) -> Field:
    return Field(key, label, kind, ladder(DIFFICULTIES), default=str(step), beside=beside)


def exposed(form: FilledForm) -> list[Combatant]:
    living = [who for who in form.targets if who.state != "dead"]
    if not living:
        raise Refusal("Select one or more of the living first.")
    return living
