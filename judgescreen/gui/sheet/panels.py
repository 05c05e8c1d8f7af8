"""The sheet editor's panel."""

from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.panel import Panel, PanelSpec


def _sheet(desk: Desk) -> Panel:
    from judgescreen.gui.sheet.editor import SheetPanel

    return SheetPanel(desk)


PANELS = [PanelSpec("sheet", "Sheet", _sheet)]
