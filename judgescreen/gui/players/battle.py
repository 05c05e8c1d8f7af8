"""The mass battle, as the players see it."""

from PySide6.QtCore import QRect

from judgescreen.battle.public import BattleView, ChampionView, ForceView
from judgescreen.core.model.words import plural
from judgescreen.gui.players.poster import Poster
from judgescreen.gui.players.strength_dice import DRAWN_SIZE, Army, StrengthDice, paint_strength_dice
from judgescreen.gui.widgets.painter import RIGHT

COLUMNS, ROWS = 3, 3


def _army(force: ForceView) -> Army:
    return Army(
        force.name, force.die, "" if force.rating is None else f"Rating {force.rating:,}", force.total
    )


def paint_battle(poster: Poster, page: QRect, view: BattleView) -> None:
    page = page.adjusted(
        (page.width() - DRAWN_SIZE.width()) // 2,
        0,
        -(page.width() - DRAWN_SIZE.width()) // 2,
        0,
    )
    poster.text(QRect(page.left(), page.top(), page.width(), 60), poster.words(view.name, 44, True))
    heading = view.summary.title if view.summary else f"Round {view.round}"
    caption = "" if view.summary else view.last_round
    poster.qt.save()
    poster.qt.translate(page.left(), page.top() + 72)
    paint_strength_dice(
        poster, StrengthDice(_army(view.ours), _army(view.theirs), heading, caption, view.chance)
    )
    poster.qt.restore()
    below = page.adjusted(0, 72 + DRAWN_SIZE.height() + 18, 0, 0)
    if view.summary:
        poster.paragraph(below, poster.words(view.summary.text, 30, True))
        top = below.top() + poster.words(view.summary.text, 30, True).height(below.width()) + 10
        poster.paragraph(
            QRect(below.left(), top, below.width(), below.bottom() - top),
            poster.words("\n".join(view.summary.lines[:6]), 24),
        )
        return
    champions = sorted(view.ours.champions + view.theirs.champions, key=lambda one: not one.skill)
    width = (below.width() + 12) // COLUMNS
    for index, champion in enumerate(champions[: COLUMNS * ROWS]):
        _paint_champion(
            poster,
            QRect(
                below.left() + index % COLUMNS * width, below.top() + index // COLUMNS * 90, width - 12, 80
            ),
            champion,
        )


def _paint_champion(poster: Poster, place: QRect, champion: ChampionView) -> None:
    idle = plural(champion.health_checks, "Health check") if champion.health_checks else "Holding the line"
    poster.box(place, "card", radius=8)
    name, skill = place.adjusted(18, 6, -16, -38), place.adjusted(18, 42, -16, -6)
    if champion.passed is not None:
        verdict = poster.words(
            "Success" if champion.passed else "Failed", 24, True, "good" if champion.passed else "bad"
        )
        name.setRight(name.right() - poster.text(name, verdict, RIGHT) - 8)
    poster.text(name, poster.words(champion.name, 28, True, "muted" if champion.out else "text"))
    mark = {1: " · new, +1", -1: " · repeated, −1", 0: ""}[champion.mark]
    poster.text(
        skill,
        poster.words(
            "Out of the battle" if champion.out else champion.skill + mark or idle, 23, token="muted"
        ),
    )
