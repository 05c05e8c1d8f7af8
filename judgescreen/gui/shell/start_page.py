"""What the window shows when no campaign is open, or another is wanted."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from judgescreen.core.engine.procedure import Option
from judgescreen.games import ABOUT, DEFAULT_GAME, GAMES
from judgescreen.gui.desk.desk import Desk
from judgescreen.gui.shell.campaigns import Campaigns, Offer
from judgescreen.gui.widgets.basics import STRETCH, Button, Card, Line, Text, column, holder, row, scrolling
from judgescreen.gui.widgets.chips import Chips
from judgescreen.gui.widgets.entry import Entry
from judgescreen.gui.widgets.flow import Flow
from judgescreen.gui.widgets.painter import Span, muted
from judgescreen.gui.widgets.theme import BODY, px
from judgescreen.system import key_names


class StartPage(QWidget):
    def __init__(
        self, desk: Desk, campaigns: Campaigns, problem: str = "", offer: Offer | None = None
    ) -> None:
        """`problem` is why a campaign did not open, and `offer` a button that does something about it."""
        super().__init__()
        self.desk, self.campaigns, self.game = desk, campaigns, DEFAULT_GAME
        self.problem, self.offer = problem, offer
        self.name = Entry("Campaign name", "Name it, such as “The Rust Road”")
        self.name.returnPressed.connect(self._create)
        self.games = Chips("Game", large=True)
        self.games.picked.connect(self._pick)
        self.games.submitted.connect(self._create)
        self._pick(self.game)
        demos = [
            Button(
                f"{title} demo",
                self._attempt(partial(campaigns.open_demo, game)),
                look="primary" if game == DEFAULT_GAME and not offer else "plain",
            )
            for game, title in GAMES.items()
        ]
        # Someone who has a campaign open has come to name another, and Enter must not open a demo.
        self.setFocusProxy(self.name if desk.file else demos[0])
        page = column(
            Line(Span("Judge's Screen", 30, True)),
            Text(
                muted(
                    "Run the fight here; your players follow it on the other monitor. It saves as you go.",
                    14,
                )
            ),
            *self._problem(problem, offer),
            _card("Three games", *(_about(game) for game in GAMES)),
            _card(
                "Look around first",
                Text(
                    muted(
                        key_names(
                            "A campaign in mid-fight, to try things on. N passes the turn, and F1 lists the keys."
                        ),
                        BODY,
                    )
                ),
                Flow(*demos),
            ),
            _card(
                "Start a campaign",
                self.games,
                holder(row(self.name, Button("Create", self._create, key="Enter"))),
            ),
            _card("Carry on", Flow(*self._known())),
            spacing=14,
        )
        middle = holder(page)
        middle.setFixedWidth(px(640))
        self.setLayout(column(scrolling(column(STRETCH, row(STRETCH, middle, STRETCH), STRETCH))))

    def _problem(self, problem: str, offer: Offer | None) -> list[QWidget]:
        if not problem:
            return []
        inside = column(Text(Span(problem, 14, False, "danger_text")), spacing=8)
        if offer:
            button = Button(offer[0], self._attempt(offer[1]), look="primary")
            inside.addLayout(row(button, STRETCH))
            self.setFocusProxy(button)
        return [Card(inside, "danger_wash", "danger_line")]

    def _known(self) -> list[Button]:
        desk, campaigns = self.desk, self.campaigns
        buttons = (
            [Button(f"Back to {desk.world.library.name}", desk.shell.escape, key="Esc")] if desk.file else []
        )
        for path in desk.preferences.recent_paths:
            if not desk.file or path.resolve() != desk.path:
                buttons.append(Button(path.stem, partial(campaigns.open, path), icon="file", tip=str(path)))
        return [*buttons, desk.shell.commands.button("open", "Open a file…")]

    def _attempt(self, action: Callable[[], object]) -> Callable[[], object]:
        return partial(self.desk.attempt, action)

    def _pick(self, game: str) -> None:
        self.game = game
        self.games.set([Option(*one) for one in GAMES.items()], [game])

    def _create(self) -> None:
        self.desk.attempt(lambda: self.campaigns.create(self.game, self.name.text().strip() or "My campaign"))


def _card(title: str, *parts: QWidget) -> Card:
    inside = column(Line(Span(title, 16, True)), *parts, spacing=8)
    card = Card(inside)
    inside.setContentsMargins(16, 12, 16, 14)
    return card


def _about(game: str) -> QWidget:
    title = Line(Span(GAMES[game], BODY, True))
    title.setFixedWidth(px(92))
    return holder(row(column(title, STRETCH), Text(muted(ABOUT[game], BODY))))
