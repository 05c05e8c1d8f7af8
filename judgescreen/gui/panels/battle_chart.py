from judgescreen.gui.panels.base import Panel


class BattleChartPanel(Panel):
    pass
