"""What the hazards share: their tables, the difficulty ladder, and who is exposed."""

from typing import Literal

from judgescreen.core.engine.procedure import Field, FilledForm, Option
from judgescreen.core.model.combatant import Combatant
from judgescreen.core.model.shipped_tables import F, NamedRow, figures_of
from judgescreen.errors import Refusal

DIFFICULTIES = [
    row.name for row in figures_of("wasteland", "checks", "wasteland-difficulty", NamedRow).values()
]
TRAININGS = [row.name for row in figures_of("wasteland", "checks", "wasteland-training", NamedRow).values()]


def hazard_table(name: str, row_type: type[F]) -> dict[str, F]:
    return figures_of("wasteland", "hazards", f"wasteland-{name}", row_type)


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
