"""The ranges of a roll table's rows."""

import re

from judgescreen.exchange.text import plain, squeeze

Span = tuple[int | None, int | None]
_N = r"[+-]?\d{1,6}"
RANGE = re.compile(
    rf"(?:(?P<most>{_N}) ?(?:or|and|&) (?:less|lower|below|under|fewer)|(?:<=|≤|up to) ?(?P<most2>{_N})"
    rf"|(?P<least>{_N}) ?(?:\+|(?:or|and|&) (?:more|higher|above|over|up|greater|better))"
    rf"|(?:>=|≥) ?(?P<least2>{_N})"
    rf"|(?:<|less than) ?(?P<under>{_N})|(?:>|more than) ?(?P<over>{_N})"
    rf"|(?P<low>{_N})(?:\.0+)?(?: ?(?:--?|to|\.\.) ?(?P<high>{_N})|(?P<list>(?:(?:, ?| or | & |/)\d\d?){{1,9}}))?)%?"
    r"(?=[.:)]?(?:\s|$))[.:)]?",
    re.I,
)
_MONTH = r"(?:jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}\.?"
_DATE = re.compile(
    rf"\d\d?[-. /]{{1,2}}{_MONTH}(?:[- /]\d{{2,4}})?|{_MONTH}[- /]\d{{1,4}}(?:, \d{{4}})?"
    r"|\d{1,4}[-/.]\d\d?[-/.]\d{2,4}(?:[ T][\d:]{4,8})?",
    re.I,
)
DATE_ADVICE = "The spreadsheet turned it into a date. Format the column as text and type it again."


def span_of(match: re.Match[str]) -> Span:
    """A list that skips numbers, such as `1, 6`, is no range, and comes out backwards."""

    def number(text: str) -> int:
        return 10 ** len(text) if text in ("00", "000") else int(text)

    if most := match["most"] or match["most2"]:
        return None, int(most)
    if least := match["least"] or match["least2"]:
        return int(least), None
    if match["under"]:
        return None, int(match["under"]) - 1
    if match["over"]:
        return int(match["over"]) + 1, None
    if match["list"]:
        low, *others = map(int, re.findall(r"-?\d+", match[0]))
        runs_on = others == list(range(low + 1, low + 1 + len(others)))
        return (low, others[-1]) if runs_on else (max(low, *others), min(low, *others))
    if not match["high"]:
        return number(match["low"]), number(match["low"])
    return int(match["low"]), number(match["high"])


def read_span(text: str) -> Span | None:
    text = plain(squeeze(text)).strip("()[]")
    match = RANGE.fullmatch(text)
    return span_of(match) if match else (None, None) if text == "any" else None


def is_date(text: str) -> bool:
    return bool(_DATE.fullmatch(text))
