from judgescreen.gui.panels.base import Panel


class BestiaryPanel(Panel):
    pass
