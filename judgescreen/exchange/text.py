"""Text as people save it, made fit to read. Line numbers survive all of this."""

import re
import unicodedata
from collections.abc import Iterator

import chardet

from judgescreen.dice import dice_or_none
from judgescreen.errors import Refusal

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_LIGATURES = dict(zip("ﬀﬁﬂﬃﬄﬅﬆ", ("ff", "fi", "fl", "ffi", "ffl", "st", "st"), strict=True))
_ODD_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u205f\u3000\x0b\x1c-\x1f]")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u2060\ufeff\ud800-\udfff]")
_PLAIN = str.maketrans("−–—‑‒‐－＋’‘′“”″⁄×", "-------+'''\"\"\"/*")
_BRACKETS = re.compile(r"[()\[\]]|\n ?\n|:\s{0,3}init\b", re.I)
_STAT_LINE = re.compile(r"init [+-]|(?:ac|hd|hp) \d[^()]{0,60}\b(?:atk|init)\b", re.I)
"""Brackets that hold a whole stat line hide nothing."""
_LONGEST_BRACKET = 1500


def decode(data: bytes) -> str:
    encoding = chardet.detect(data, max_bytes=max(len(data), 1), include_encodings=_ENCODINGS)["encoding"]
    if encoding is None:
        raise Refusal("This is not text, JSON, a PDF or a spreadsheet (CSV, TSV, xlsx or ods).")
    return data.decode(encoding, "replace")


def tidy(text: str) -> str:
    """One kind of line end and of space, no ligatures, and nothing invisible but the form feed."""
    text = re.sub("\r\r?\n|[\r\x85\u2028\u2029]", "\n", text)
    text = re.sub("[ﬀ-ﬆ]", lambda match: _LIGATURES[match[0]], text.replace("\xad\n", "-\n"))
    text = re.sub(r"\x1b\[[\d;]{0,20}m", "", unicodedata.normalize("NFC", text))
    return _INVISIBLE.sub("", _ODD_SPACE.sub(" ", text))


def plain(text: str) -> str:
    """ASCII dashes and quotes. The length stays, so a position in one serves for the other."""
    return text if text.isascii() else text.translate(_PLAIN)


def squeeze(text: str) -> str:
    return " ".join(text.split())


def excerpt(text: str) -> str:
    words = squeeze(text[:200])
    return f"“{words}”" if len(words) <= 50 else f"“{words[:48].rstrip()}…”"


def brackets(text: str) -> list[tuple[int, int]]:
    """The outermost pairs, brackets included. One left open hides nothing."""
    opened: list[int] = []
    spans: list[tuple[int, int]] = []
    for match in _BRACKETS.finditer(text):
        if match[0] in "([":
            opened.append(match.start())
        elif match[0] not in ")]":
            opened.clear()
        elif opened and match.end() - (start := opened.pop()) < _LONGEST_BRACKET:
            while spans and spans[-1][0] > start:
                spans.pop()
            spans.append((start, match.end()))
    return spans


def masked(text: str) -> str:
    """The plain text with the inside of brackets turned to `~`, so that a search sees only the outside."""
    text = plain(text)
    parts, done = [], 0
    for start, end in brackets(text):
        if not _STAT_LINE.match(text, start + 1, end):
            parts += [text[done:start], "(", "~" * (end - start - 2), ")"]
            done = end
    return "".join(parts) + text[done:]


def split_outside(text: str, separator: str) -> Iterator[tuple[str, str]]:
    """Each piece with the separator before it, leaving brackets whole."""
    done, joint = 0, ""
    for match in re.finditer(separator, masked(text), re.I):
        yield joint, text[done : match.start()]
        done, joint = match.end(), match[0]
    yield joint, text[done:]


def ascii_dice(text: str) -> str | None:
    """Plain ASCII dice with the flat numbers added up."""
    dice = dice_or_none(text)
    return None if dice is None else str(dice)
