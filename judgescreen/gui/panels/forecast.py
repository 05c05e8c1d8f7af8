from judgescreen.gui.panels.base import Panel


class ForecastPanel(Panel):
    pass
