"""The Initiative panel: the order, and the box that adds to it."""

from judgescreen.core.fight.initiative import marching
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.desk.panel import Panel
from judgescreen.gui.fight.add_box import AddBox
from judgescreen.gui.fight.order_list import OrderList
from judgescreen.gui.widgets.basics import Text, column, row
from judgescreen.gui.widgets.flow import Flow
from judgescreen.gui.widgets.painter import Span, muted
from judgescreen.gui.widgets.theme import BODY

GROUPINGS = {
    "individual": "Individual",
    "packs": "Packs share a slot",
    "players": "Group, by player",
    "sides": "Group, by side",
}


GROUPING_MENU = "Fight/Who shares a turn"


class InitiativePanel(Panel):
    caption_menu = GROUPING_MENU

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.order = OrderList(desk)
        self.empty = Text()
        self.add_box = AddBox(desk)
        button = desk.shell.commands.button
        self.buttons = Flow(
            button("damage", "− Damage"), button("heal", "+ Heal"), button("condition", "Condition"), gap=4
        )
        top, bottom = row(self.empty), column(self.buttons, self.add_box, spacing=5)
        top.setContentsMargins(12, 0, 12, 0)
        bottom.setContentsMargins(10, 4, 10, 10)
        self.setLayout(column(top, self.order, bottom, spacing=0))
        self.setFocusProxy(self.order)

    def refresh(self) -> None:
        self.order.refresh()
        self.buttons.setVisible(bool(self.desk.scene.fight.slots))
        how = f"Press A and type a name and {self.desk.rules.health_name}, or paste stat lines."
        advice = (Span("Nobody here yet", 15, True), muted(how, BODY))
        self.empty.set(*(() if self.desk.scene.fight.slots else advice))

    def caption(self) -> str:
        world = self.desk.world
        return "Marching order" if marching(world) else GROUPINGS[world.settings.grouping]
