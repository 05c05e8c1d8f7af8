from judgescreen.gui.panels.base import Panel


class EncounterPanel(Panel):
    pass
