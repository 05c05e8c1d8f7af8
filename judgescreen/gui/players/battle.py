"""The mass battle, as the players see it."""

from collections.abc import Sequence

from PySide6.QtCore import QRect

from judgescreen.battle.reports import Summary
from judgescreen.core.model.words import plural
from judgescreen.gui.players.asides import paint_heading
from judgescreen.gui.players.poster import Poster, cells
from judgescreen.gui.players.strength_dice import DRAWN_SIZE, Army, StrengthDice, paint_strength_dice
from judgescreen.gui.widgets.painter import CENTRE, RIGHT
from judgescreen.player_view.seen import BattleView, ChampionView, ForceView


def _army(force: ForceView) -> Army:
    return Army(
        force.name, force.die, "" if force.rating is None else f"Rating {force.rating:,}", force.total
    )


def paint_battle(poster: Poster, page: QRect, view: BattleView) -> None:
    body, _ = paint_heading(poster, page, view.name)
    champions = sorted(view.ours.champions + view.theirs.champions, key=lambda one: not one.skill)
    scale = min(body.width() / DRAWN_SIZE.width(), body.height() * 0.6 / DRAWN_SIZE.height())
    size = DRAWN_SIZE * scale
    heading = view.summary.title if view.summary else f"Round {view.round}"
    caption = "" if view.summary else view.last_round
    poster.qt.save()
    drop = 0 if champions or view.summary else (body.height() - size.height()) // 2
    poster.qt.translate(body.left() + (body.width() - size.width()) / 2, body.top() + drop)
    poster.qt.scale(scale, scale)
    paint_strength_dice(
        poster, StrengthDice(_army(view.ours), _army(view.theirs), heading, caption, view.chance)
    )
    poster.qt.restore()
    below = body.adjusted(0, size.height() + 14, 0, 0)
    if view.summary:
        _paint_summary(poster, below, view.summary)
    elif champions:
        _paint_champions(poster, below, champions)


def _paint_summary(poster: Poster, place: QRect, summary: Summary) -> None:
    poster.box(place, "card", radius=12)
    inside = place.adjusted(28, 12, -28, -12)
    text = poster.words(summary.text, 32, True)
    rest = inside.adjusted(0, text.height(inside.width()) + 8, 0, 0)
    lines = poster.wrapped("\n".join(summary.lines[:12]), (28, 24, 20, 16), rest.size())
    spare = max(rest.height() - lines.height(rest.width()), 0) // 2
    for span, area in ((text, inside), (lines, rest)):
        poster.paragraph(
            QRect(area.left(), area.top() + spare, area.width(), span.height(area.width())), span, CENTRE
        )


def _paint_champions(poster: Poster, area: QRect, champions: Sequence[ChampionView]) -> None:
    across, deepest = area.width() // 290, max((area.height() + 10) // 68, 1)
    shown = champions[: across * deepest]
    rows = min(-(-len(shown) // (min(across, 3) if area.width() > area.height() else 1)), deepest)
    for place, champion in zip(cells(area, len(shown), -(-len(shown) // rows), 10), shown, strict=True):
        _paint_champion(poster, place, champion)


def _paint_champion(poster: Poster, place: QRect, champion: ChampionView) -> None:
    idle = plural(champion.health_checks, "Health check") if champion.health_checks else "Holding the line"
    poster.box(place, "card", radius=12)
    face, middle = min(place.height() - 16, place.width() // 4), place.center().y()
    with poster.faded(0.5 if champion.out else 1):
        poster.face(place.left() + 14, middle, face, champion.face)
    size = min(max(place.height() // 4, 24), 36)
    name = QRect(place.left() + face + 28, middle - size - 4, place.width() - face - 44, size + 8)
    skill = name.translated(0, size + 4)
    if champion.passed is not None:
        verdict = poster.words(
            "Success" if champion.passed else "Failed", 22, True, "good" if champion.passed else "bad"
        )
        name.setRight(name.right() - poster.text(name, verdict, RIGHT) - 8)
    token = "muted" if champion.out else "text"
    poster.text(name, poster.fitted(champion.name, (size, 24, 20), name.width(), True, token))
    mark = {1: " · new, +1", -1: " · repeated, −1", 0: ""}[champion.mark]
    words = "Out of the battle" if champion.out else champion.skill + mark or idle
    poster.text(skill, poster.fitted(words, (size * 4 // 5, 20, 17), skill.width(), token="muted"))
