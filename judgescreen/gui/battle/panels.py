"""The panels of the Battle layout."""

from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.panel import Panel, PanelSpec


def _battle(desk: Desk) -> Panel:
    from judgescreen.gui.battle.field import BattlePanel

    return BattlePanel(desk)


def _battle_chart(desk: Desk) -> Panel:
    from judgescreen.gui.battle.tide import BattleChartPanel

    return BattleChartPanel(desk)


PANELS = [
    PanelSpec("battle", "Mass battle", _battle),
    PanelSpec("battle_chart", "Tide of battle", _battle_chart),
]
