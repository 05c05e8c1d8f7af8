from judgescreen.gui.panels.base import Panel


class BattlePanel(Panel):
    pass
