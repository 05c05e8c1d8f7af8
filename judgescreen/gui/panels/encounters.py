from judgescreen.gui.panels.base import Panel


class EncountersPanel(Panel):
    pass
