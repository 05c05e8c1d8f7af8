"""Undoing what a printed page does to a text: page numbers, running heads, contents and broken words."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

Numbered = tuple[int, str]

_PAGE_LABEL = re.compile(
    r"(?:page|pg?\.) ?\d{1,3}(?: of \d{1,3})?|[-–—~•] ?\d{1,3} ?[-–—~•]|\d{1,3} of \d{1,3}", re.I
)
_LEADER = re.compile(r"[.…·] ?[.…·] ?[.…·] ?[.…·] ?\d{1,3}$")
_CONTENTS = re.compile(r"[#* ]{0,9}(?:table of )?contents[*: ]{0,3}", re.I)
_SHORTEST_PAGE = 8
"""Lines. What repeats more often than that is part of the text."""

_BROKEN = re.compile(
    r"(?<![^\W_])([^\W\d_]{2,30})[-‐]([*_]{0,3}(?:\n| )[*_]{0,3})(?!(?:and|or|to)\b)([a-z]{2,30})\b"
)
_COMPOUND = re.compile(
    r"(?:half|self|well|ill|non|semi|one|two|three|four|five|six|eight|ten|many|long|ankle|knee|waist)-.{4,}"
    r"|.*-(?:dead|deep|high|wide|long|tall|foot|like|level|sized?|shaped|covered|filled|stained|colou?red|bound"
    r"|eyed|handed|headed|legged|faced|eaten|made|born|proof|black|white|green|blue|like)"
)


def without_furniture(lines: list[Numbered]) -> list[Numbered]:
    """Without page numbers, running heads and contents. A sentence that they had parted is joined again."""
    filled = [at for at, (_, text) in enumerate(lines) if text.strip()]
    texts = [lines[at][1].strip() for at in filled]
    numbers = set(_page_numbers(texts))
    edges = numbers | {place for place, at in enumerate(filled) if "\f" in lines[at][1]}
    heads = set(_running_heads(texts, edges))
    numbers |= {beside for place in heads for beside in _numbers_beside(texts, place)}
    furniture = {filled[place] for place in (*numbers, *heads, *_contents(texts))}
    kept: list[Numbered] = []
    joining = False
    for at, line in enumerate(lines):
        if at in furniture:
            while kept and not kept[-1][1].strip():
                kept.pop()
            joining = True
        elif line[1].strip() or not joining:
            if joining and kept and kept[-1][1].rstrip()[-1] in '.!?”"':
                kept.append((line[0] - 1, ""))
            kept.append(line)
            joining = False
    return kept or [(1, "")]


def _page_numbers(texts: Sequence[str]) -> Iterator[int]:
    """A number alone on its line, unless it is a label's value, or has neighbours as a table's rows do."""
    for place, text in enumerate(texts):
        if len(text) < 20 and _PAGE_LABEL.fullmatch(text):
            yield place
        elif len(text) < 4 and text.isascii() and text.isdecimal() and place:
            around = texts[max(place - _SHORTEST_PAGE, 0) : place + _SHORTEST_PAGE + 1]
            neighbour = re.compile(rf"(?:\d+ ?[-–] ?)?0?(?:{int(text) - 1}|{int(text) + 1})\b(?![-–]\d\W*$)")
            is_value = len(texts[place - 1]) < 16 and texts[place - 1][-1] not in ".;"
            if not is_value and not any(neighbour.match(other) for other in around):
                yield place


def _numbers_beside(texts: Sequence[str], place: int) -> list[int]:
    return [
        at for at in (place - 1, place + 1) if 0 <= at < len(texts) and re.fullmatch(r"\d{1,3}", texts[at])
    ]


def _running_heads(texts: Sequence[str], edges: set[int]) -> Iterator[int]:
    """A short line that comes again and again, a page apart, beside a page's edge or with the page's number."""
    places: dict[str, list[int]] = defaultdict(list)
    for place, text in enumerate(texts):
        if 3 < len(text) < 80 and text[-1] not in ";:,)|" and text[0] not in "#|>`":
            places[re.sub(r"^\d{1,3} | \d{1,3}$", "", text)].append(place)
    for words, found in places.items():
        if (
            len(found) < 2
            or 2 * sum(b - a < _SHORTEST_PAGE for a, b in pairwise(found)) >= len(found) - 1
            or ";" in words
        ):
            continue
        at_edge = sum(bool(edges & {place - 1, place, place + 1}) for place in found)
        numbered = sum(bool(_numbers_beside(texts, place)) for place in found)
        pages = [int(number) for place in found if (number := texts[place].replace(words, "").strip())]
        counts_pages = len(pages) > 2 and all(0 < b - a < 3 for a, b in pairwise(pages)) and " " in words
        if (
            at_edge > 1 and 2 * max(at_edge, numbered) >= len(found) and not re.search(r"[+-]\d|\dd\d", words)
        ) or counts_pages:
            # The first may be the book's own title.
            yield from (place for place in found if place or texts[place] != words)


def _contents(texts: Sequence[str]) -> Iterator[int]:
    listing = False
    for place, text in enumerate(texts):
        is_entry = listing and len(text) < 80 and re.search(r"\s\d{1,3}$|\]\(#", text)
        listing = bool(is_entry or _CONTENTS.fullmatch(text))
        if listing or _LEADER.search(text[-12:]):
            yield place


def mend_broken_words(text: str) -> str:
    """`me- lee` is melee, and `ankle-deep` keeps its hyphen. The number of lines stays.

    With no dictionary, the text's own words decide: is it written whole elsewhere, or with a hyphen?
    """
    if not _BROKEN.search(text):
        return text
    words = Counter(re.findall(r"[a-z]+(?:-[a-z]+)?", _BROKEN.sub(" ", text).lower()))

    def mend(match: re.Match[str]) -> str:
        head, gap, tail = match.groups()
        whole, compound = f"{head}{tail}".lower(), f"{head}-{tail}".lower()
        two_words = min(len(head), len(tail)) > 3 and words[head.lower()] and words[tail]
        keeps = words[compound] or (not words[whole] and (two_words or _COMPOUND.fullmatch(compound)))
        word = head + "-" * bool(keeps) + tail
        if "\n" not in gap:
            return word
        return f"\0{word}" if len(gap) == 1 else f"{word}{gap}"

    # The mended word goes down to the next line, unless that would leave its own line empty.
    text = re.sub(r"(?m)^(\S{0,30})\0(\S*) ?", "\\1\\2\n", _BROKEN.sub(mend, text))
    return re.sub(r" ?(\S{0,30})\0", "\n\\1", text) if "\0" in text else text
