"""The allow-list: every field that can reach the players' window."""

from typing import NamedTuple

from judgescreen.battle.reports import Summary
from judgescreen.core.model.adventure import Stroke
from judgescreen.core.model.battle import Phase, Result
from judgescreen.core.model.combatant import Side
from judgescreen.core.model.scene import MomentKind, Tone


class SeenFace(NamedTuple):
    portrait: str
    emblem: str
    side: Side


class Seen(NamedTuple):
    name: str
    health: str
    tone: Tone
    conditions: tuple[tuple[str, bool], ...]
    """Names, and whether each is a danger."""
    face: SeenFace
    share: float | None = None
    """Of their health, for a bar. Only those whose figures are public have one."""
    supplies: str = ""
    out: bool = False


class SeenSlot(NamedTuple):
    title: str
    side: Side
    members: tuple[Seen, ...]
    active: bool
    following: bool = False


class SeenClock(NamedTuple):
    name: str
    text: str
    rounds: int
    face: SeenFace


class SeenRoll(NamedTuple):
    text: str
    total: int
    verdict: str
    tone: Tone


class SeenMoment(NamedTuple):
    kind: MomentKind
    title: str
    tone: Tone
    faces: tuple[SeenFace, ...]
    die: int | None = None
    words: str = ""
    upshot: str = ""


class SeenLight(NamedTuple):
    text: str
    share: float


class SeenMap(NamedTuple):
    """Which map the party is on. Its pixels come by way of `gui/desk/fog.py` alone."""

    id: int
    strokes: tuple[Stroke, ...]


class Fallen(NamedTuple):
    name: str
    epitaph: str
    face: SeenFace


class Handout(NamedTuple):
    title: str = ""
    text: str = ""
    """Only the page that is up."""
    rows: tuple[tuple[str, ...], ...] = ()
    headed: bool = False
    picture: str = ""
    page: int = 0
    pages: int = 1


class ChampionView(NamedTuple):
    name: str
    face: SeenFace
    skill: str
    mark: int
    """+1 for a new skill, −1 for a repeated one, 0 for none."""
    passed: bool | None
    out: bool
    health_checks: int


class ForceView(NamedTuple):
    name: str
    die: int
    rating: int | None
    total: int | None
    """The last battle roll."""
    champions: tuple[ChampionView, ...]


class BattleView(NamedTuple):
    name: str
    round: int
    phase: Phase
    ours: ForceView
    theirs: ForceView
    last_round: str
    chance: float | None
    result: Result
    summary: Summary | None


class PlayerView(NamedTuple):
    curtain: bool = False
    heading: str = ""
    place: str = ""
    """The adventure's name, and never a room's."""
    light: SeenLight | None = None
    map: SeenMap | None = None
    fighting: bool = False
    slots: tuple[SeenSlot, ...] = ()
    """Between fights, the marching order."""
    up_next: str = ""
    clocks: tuple[SeenClock, ...] = ()
    roll: SeenRoll | None = None
    moment: SeenMoment | None = None
    fallen: tuple[Fallen, ...] = ()
    """Of the party: the dead stay on the screen until the next fight."""
    beaten: int = 0
    handout: Handout | None = None
    battle: BattleView | None = None

    @property
    def pictures(self) -> tuple[str, ...]:
        """The names of all the pictures in it, bar portraits."""
        return (self.handout.picture,) if self.handout and self.handout.picture else ()

    @property
    def portraits(self) -> set[str]:
        faces = [who.face for slot in self.slots for who in slot.members]
        faces += [*(one.face for one in self.fallen), *(self.moment.faces if self.moment else ())]
        for force in (self.battle.ours, self.battle.theirs) if self.battle else ():
            faces += [champion.face for champion in force.champions]
        return {face.portrait for face in faces if face.portrait}
