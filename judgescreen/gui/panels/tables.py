from judgescreen.gui.panels.base import Panel


class TablesPanel(Panel):
    pass
