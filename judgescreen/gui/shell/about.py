"""What this program is, and where it keeps its files."""

from judgescreen import __version__
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.dialogs import Dialog
from judgescreen.gui.widgets.basics import STRETCH, Button, Line, Text, column, row
from judgescreen.gui.widgets.painter import Span, muted
from judgescreen.gui.widgets.theme import BODY
from judgescreen.resources import home


class About(Dialog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "About Judge's Screen")
        parts = column(
            Line(Span("Judge's Screen", 18, True), muted(f"  Version {__version__}", BODY)),
            Text(
                Span(
                    "An unofficial aid, not endorsed by the makers of the games. It never touches the network."
                )
            ),
            Text(muted(f"Campaigns, backups and settings are in {home()}", BODY)),
            Text(
                muted(
                    "Made with Qt, under the LGPL. The typeface is Inter, and the icons are Font Awesome's.",
                    BODY,
                )
            ),
            STRETCH,
            row(STRETCH, Button("Close", self.close, key="Esc")),
            spacing=8,
        )
        self.fill(parts, 460, 220)
