"""A form has only the fields that apply just now, so a mistyped key would read as empty. This catches one."""

import ast
from pathlib import Path

import pytest

import judgescreen

PACKAGE = Path(judgescreen.__file__).parent
READERS = {"one": "text", "menu": "text", "text": "text", "number": "number", "many": "many"}
GAMES = [folder for folder in (PACKAGE / "games").iterdir() if (folder / "game.py").exists()]


def literal(node):
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def unknown_reads(sources):
    """Each `form.text("key")` and the like for which no `Field` of that key and kind is made."""
    declared, read = set(), set()
    for call in (
        node for source in sources for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)
    ):
        key = literal(call.args[0]) if call.args else None
        if key and isinstance(call.func, ast.Name) and call.func.id == "Field":
            kind = literal(call.args[2]) if len(call.args) > 2 else "one"
            declared.add((READERS[kind], key))
        elif key and isinstance(call.func, ast.Attribute) and ast.unparse(call.func.value).endswith("form"):
            read.add((call.func.attr, key))
    return {pair for pair in read - declared if pair[0] in READERS.values()}


@pytest.mark.parametrize(
    "folder", [*GAMES, PACKAGE / "hazards", PACKAGE / "core"], ids=lambda path: path.name
)
def test_every_pick_that_is_read_is_a_field(folder):
    assert not unknown_reads(path.read_text(encoding="utf-8") for path in folder.rglob("*.py"))


def test_a_wrong_key_or_kind_is_caught():
    source = 'Field("feet", "Feet", "number"); form.number("feet"); form.number("foot"); form.text("feet")'
    assert unknown_reads([source]) == {("number", "foot"), ("text", "feet")}
