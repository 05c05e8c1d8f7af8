"""What a sitting will be remembered for."""

import re
from collections import Counter
from collections.abc import Sequence

from judgescreen.core.engine.play import Play
from judgescreen.core.model.combatant import Combatant
from judgescreen.core.model.expedition import Expedition, News
from judgescreen.core.model.words import plural

MAX_NEWS = 80
"""Every action copies the scene, so it cannot hold them all."""


def note(play: Play, item: News) -> None:
    if play.narrates:
        trip = play.scene.expedition
        trip.news.append(item)
        if len(trip.news) > MAX_NEWS:
            del trip.news[0]
            trip.told = max(trip.told - 1, 0)


def begin_sitting(trip: Expedition) -> None:
    """A sitting at which nothing happened, such as an evening of prep, leaves the one before as the last."""
    if len(trip.news) > trip.told:
        trip.news = trip.news[trip.told :]
        trip.told = len(trip.news)


def last_sitting(trip: Expedition) -> list[News]:
    return trip.news[: trip.told] or trip.news


def without_asides(text: str) -> str:
    """Brackets and later sentences hold what only the Judge knows of a treasure: its worth, or its curse."""
    bare = re.sub(r"\s*[(\[][^)\]]*[)\]]?", "", text)
    return re.split(r"[.;:](?:\s|$)| [–—] |,? (?:worth|which|that|but) ", bare)[0].strip() or "Something"


def note_fight(play: Play) -> None:
    foes = [who for who in play.scene.fighters if who.side == "foe"]
    seen = [who for who in foes if not who.hidden]
    if foes:
        length, place = plural(play.fight.round, "round"), play.fight.name
        text = f"{place}: " * bool(place) + f"{_fates(foes, [who.name for who in foes])}, in {length}."
        public = f"{_fates(seen, [who.public_name for who in seen])}." if seen else ""
        note(play, News("fight", text, public))


def _fates(foes: Sequence[Combatant], names: Sequence[str]) -> str:
    fates = {
        "dead": "defeated",
        "down": "defeated",
        "fled": "fled",
        "surrendered": "surrendered",
        "up": "left standing",
    }
    counted = Counter((name, fates[who.state]) for who, name in zip(foes, names, strict=True))
    return ", ".join(
        f"{count} × " * (count > 1) + f"{name} {fate}" for (name, fate), count in counted.items()
    )


def note_fates(play: Play) -> None:
    """After any action: the characters whom it killed, or pulled back from death."""
    for moment in play.moments:
        who = play.scene.people.get(moment.who)
        if who and who.pc and (moment.kind == "death" or moment.kind == "rescue"):
            words = "died" if moment.kind == "death" else "was saved from death"
            where = f" ({play.fight.name})" * bool(play.fight.name)
            note(play, News(moment.kind, f"{who.label} {words}{where}.", f"{who.public_label} {words}."))
