"""What the engine's tests share."""

import io
import json
from contextlib import redirect_stdout
from pathlib import Path
from random import Random

from judgescreen import cli, procedures
from judgescreen.core.engine.questions import Answer, read_answer
from judgescreen.core.engine.table_play import TablePlay
from judgescreen.core.fight import joining
from judgescreen.core.model.combatant import Combatant, Request
from judgescreen.core.model.library import Campaign, Library, Settings
from judgescreen.core.model.scene import Scene
from judgescreen.exchange import reading
from judgescreen.games import load_game
from judgescreen.games.shatterlands.exchange.record_format import FORMAT
from judgescreen.workspace import Workspace

SAMPLES = Path(__file__).parent / "samples"


class ScriptedPlay(TablePlay):
    """Answers from a list: a number per die, an option's opening words for a choice, text as if typed."""

    def __init__(self, game="shatterlands", **settings):
        library = Library(settings=Settings(**{"players_roll": "app", **settings}))
        super().__init__(load_game(game), Scene(), library, Random(0), upkeep=procedures.UPKEEP)
        self.script = []

    def given(self, *script):
        assert not self.script, f"never asked for: {self.script}"
        self.script = list(script)
        return self

    def add(self, name, sheet=None, health=10, pc=False, **fields):
        fields.setdefault("side", "party" if pc else "foe")
        who = Combatant(name=name, sheet=sheet or self.rules.new_sheet(health, pc), pc=pc, **fields)
        joining.add(self, [who])
        return who

    def perform(self, key, actor=None, targets=(), **picks):
        procedures.perform(self, request(key, actor, targets, **picks))
        assert not self.script, f"never asked for: {self.script}"

    def preview(self, key, actor=None, targets=(), **picks):
        procedure = procedures.procedures(self.rules)[key]
        return procedure.preview(procedure.fill(self, request(key, actor, targets, **picks)))

    @property
    def text(self):
        return "\n".join(line.text for line in self.lines)

    def _answer(self, question, roll=False):
        assert self.script, f"no answer left for {question}"
        if question.kind == "choice":
            words = self.script.pop(0)
            matches = [i for i, option in enumerate(question.options) if option.startswith(str(words))]
            assert matches, f"{words!r} is not among {question.options}"
            answer = Answer(value=matches[0])
        elif isinstance(self.script[0], Answer):
            answer = self.script.pop(0)
        elif question.kind in ("number", "words") or isinstance(self.script[0], str):
            answer = read_answer(question, str(self.script.pop(0)))
        else:
            faces = tuple(self.script.pop(0) for _ in question.dice.sides)
            assert all(1 <= f <= s for f, s in zip(faces, question.dice.sides, strict=True)), (
                question,
                faces,
            )
            answer = Answer(faces=faces)
        self.exchanges.append((question, answer))
        return answer


def request(key, actor=None, targets=(), **picks):
    return Request(key, actor.id if actor else None, tuple(who.id for who in targets), picks)


def workspace_of(play, seed=1):
    """Carry a scene that a test has set up over to a workspace."""
    return Workspace(Campaign(play.rules.key, play.scene, play.library), Random(seed))


read_text, read_file = FORMAT.read_text, FORMAT.read_file


def read_bytes(data):
    return reading.read_bytes(FORMAT.reader, data)


def read_json(path, *options):
    """What `judgescreen read --json` prints."""
    with redirect_stdout(io.StringIO()) as out:
        assert cli.main(["read", str(path), "--json", *options]) == 0
    return json.loads(out.getvalue())


def within(found, expected):
    """What was found, cut down to the keys that are expected, so that a failure shows the difference."""
    if isinstance(found, dict) and isinstance(expected, dict):
        return {key: within(found.get(key), value) for key, value in expected.items()}
    if isinstance(found, list) and isinstance(expected, list) and len(found) == len(expected):
        return [within(*pair) for pair in zip(found, expected, strict=True)]
    return found
