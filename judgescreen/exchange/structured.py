"""Other programs' JSON, and the YAML of Obsidian's statblocks."""

import json
import re

from judgescreen.errors import Refusal
from judgescreen.exchange import foundry
from judgescreen.exchange.findings import Findings
from judgescreen.exchange.records import check_count
from judgescreen.exchange.text import squeeze

_JSON = re.compile(r"\s*+(?:\[\s*+)?\{\s*+[\"“}]")
_LISTS = ("characters", "creatures", "monsters", "actors", "tables")
_YAML = re.compile(
    r"\A---\n(?P<front>(?:(?:[\w -]{1,40}:| |-(?!--)).*+\n){1,200}+)---$"
    r"|^(?P<quote>[> ]{0,8})(?:```|~~~) ?(?:statblock|ya?ml) *+\n"
    r"(?P<fenced>(?:(?![> ]*+(?:```|~~~)).*+\n){0,1000}+).*+",
    re.M,
)
_LONGEST_YAML = 50_000


def read_json(findings: Findings, text: str) -> bool:
    """False if the text is not JSON."""
    text = re.sub(r"(?m)^ *+(?://|#|```).*", "", text)
    if not _JSON.match(text):
        return False
    for line, value in _json_values(text):
        if isinstance(value, dict) and {"campaign", "scene"} <= value.keys():
            raise Refusal(
                "This is a campaign. Open it, or give its file to Import in the window to copy from it."
            )
        wrapped = [
            value[key] for key in _LISTS if isinstance(value, dict) and isinstance(value.get(key), list)
        ]
        entries = [entry for inside in wrapped for entry in inside] or (
            value if isinstance(value, list) else [value]
        )
        check_count(len(findings) + len(entries))
        for number, entry in enumerate(entries, start=1):
            if isinstance(entry, dict) and "results" in entry:
                foundry.read_table(findings, entry, line)
            elif not (isinstance(entry, dict) and findings.reader.read_mapping(findings, entry, line)):
                findings.doubt(line, f"Entry {number} of this JSON is no creature, character or roll table.")
    return True


def _json_values(text: str) -> list[tuple[int, object]]:
    """One value, or several in a row as in a Foundry pack, each with its first line."""
    decoder, values = json.JSONDecoder(strict=False), list[tuple[int, object]]()
    line, counted, end = 1, 0, 0
    while match := re.compile(r"\S").search(text, end):
        line, counted = line + text.count("\n", counted, match.start()), match.start()
        try:
            value, end = decoder.raw_decode(text, match.start())
        except json.JSONDecodeError as error:
            raise Refusal(
                f"This JSON is broken at line {error.lineno}, column {error.colno}: {error.msg}."
            ) from None
        except (RecursionError, ValueError):
            raise Refusal("This JSON is nested too deeply, or holds a number that is too long.") from None
        values.append((line, value))
        check_count(len(values))
    return values


def read_yaml(findings: Findings, text: str) -> tuple[str, dict[int, int]]:
    """Add the statblocks of a note, fenced or in its front matter.

    Returns the text with their lines emptied, and for each one's line the index of its record.
    """
    line, counted = 1, 0
    found: dict[int, int] = {}

    def read(block: re.Match[str]) -> str:
        nonlocal line, counted
        line, counted = line + text.count("\n", counted, block.start()), block.start()
        source = re.sub(rf"(?m)^{block['quote'] or ''}", "", block["front"] or block["fenced"])
        entry = _mapping(source)
        if isinstance(entry, dict) and not any(str(key).lower() == "name" for key in entry):
            headings = re.findall(
                r"(?m)^#{1,6} (.{1,80})", text[max(block.start() - 2000, 0) : block.end() + 200]
            )
            entry["name"] = headings[0 if block["front"] else -1] if headings else ""
        if isinstance(entry, dict) and findings.reader.read_mapping(findings, entry, line):
            found[line] = len(findings.records) - 1
        elif not block["front"]:
            why = entry if isinstance(entry, str) else "it has no statistics of its own"
            findings.doubt(line, f"This statblock was not read: {why}.")
        return "\n" * block[0].count("\n")

    return _YAML.sub(read, text), found


def _mapping(source: str) -> dict[object, object] | str:
    """The block's values, all as text so that `+2` keeps its sign and `1:30` is no number; or what is wrong."""
    import yaml

    if len(source) > _LONGEST_YAML:
        return f"it is longer than {_LONGEST_YAML:,} characters"
    try:
        # An alias can make a few lines unfold to any size.
        if "*" in source and any(isinstance(event, yaml.AliasEvent) for event in yaml.parse(source)):
            return "it uses YAML aliases"
        entry = yaml.load(source.replace("\t", "  "), yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError, ValueError) as error:
        return f"its YAML is broken ({squeeze(str(getattr(error, 'problem', 'it is nested too deeply')))})"
    return entry if isinstance(entry, dict) else "it is not a list of fields"
