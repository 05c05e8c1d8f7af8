"""The look-up panels."""

from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.panel import Panel, PanelSpec


def _dice(desk: Desk) -> Panel:
    from judgescreen.gui.reference.dice import DicePanel

    return DicePanel(desk)


def _tables(desk: Desk) -> Panel:
    from judgescreen.gui.reference.tables import TablesPanel

    return TablesPanel(desk)


PANELS = [PanelSpec("dice", "Dice", _dice), PanelSpec("tables", "Tables", _tables, late=True)]
