from judgescreen.gui.panels.base import Panel


class DicePanel(Panel):
    pass
