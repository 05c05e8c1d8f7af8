from judgescreen.gui.panels.base import Panel


class PartyPanel(Panel):
    pass
