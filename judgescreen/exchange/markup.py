"""Words without their Markdown or HTML."""

import html
import re
from functools import cache
from typing import TYPE_CHECKING

from judgescreen.exchange.text import squeeze, tidy

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

FOUNDRY_LINK = re.compile(r"@\w{1,20}\[([^\[\]]{0,200})\](?:\{([^{}]{0,200})\})?")
_FOUNDRY_ROLL = re.compile(
    r"\[\[(?:/\w{1,12} )?([^\[\]#]{0,200})(?:#[^\[\]]{0,200})?\]\](?:\{([^{}]{0,200})\})?"
)
_LONGEST_MARKUP = 5000
_MOST_MARKS = 60
"""Past these a text is taken as it stands: the parser is slow on heaps of brackets."""


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"html": False})


def words_of(markup: str) -> str:
    """One line of Markdown. HTML is not markup here, bar `<br>`: a `<b>` stays text."""
    if len(markup) > _LONGEST_MARKUP or not re.search(r"[\\`*_\[&<]", markup):
        return markup
    if len(re.findall(r"(?<!\\)[\[*_`]", markup)) > _MOST_MARKS:
        return markup
    markup = re.sub(r"(?<!\\)\[\[(?:[^\[\]|]{1,200}\|)?([^\[\]]{1,200})\]\]", r"\1", markup)
    markup = re.sub(r"(?<=\d)\*(?=\d)", r"\\*", re.sub(r"(?<!\\)<br ?/?>", "&#10;", markup))
    tokens = _parser().parseInline(markup)[0].children or []
    # Obsidian's dice roller writes `dice: 1d6|flag|flag`.
    return "".join(
        re.sub(r"^dice(?:[-+]|-mod)?: ?([^|]*).*", r"\1", token.content)
        if token.type == "code_inline"
        else token.content
        for token in tokens
    )


def words_of_html(markup: object) -> str:
    """Foundry's HTML. A link gives its label, and one that has none stays as it is."""
    if not isinstance(markup, str):
        return ""
    text = re.sub(r"</?(?:p|br|div|li|h\d|tr|td)\b[^<>]{0,500}>", " ", markup, flags=re.I)
    text = re.sub(r"</?[a-zA-Z][^<>]{0,500}>", "", text)
    text = _FOUNDRY_ROLL.sub(_roll_words, FOUNDRY_LINK.sub(lambda link: link[2] or link[0], text))
    return squeeze(tidy(html.unescape(re.sub(r"&#\d{9,}", "", text))))


def _roll_words(roll: re.Match[str]) -> str:
    """`[[/r 1d4]]{1d4 rounds}` is its label, and `[[/r 1d4]]{rounds}` needs its dice too."""
    dice, label = roll[1].strip(), roll[2] or ""
    return label if re.search(r"\d", label) else f"{dice} {label}".strip()
