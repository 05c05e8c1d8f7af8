"""The reader of special abilities: what it understands, and above all what it leaves alone."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judgescreen.core.powers.clauses import LONGEST_CLAUSE
from judgescreen.games.shatterlands.powers import reader
from judgescreen.games.shatterlands.powers.saying import say


def corpus():
    clause_reader, expected = reader.SpecialsReader(), ""
    for line in (Path(__file__).parent / "sentences.txt").read_text("utf-8").splitlines():
        if line == "[rider]":
            clause_reader = reader.RiderReader()
        elif line.startswith("= "):
            expected = line[2:]
        elif line and not line.startswith("#"):
            yield clause_reader, line, expected


SENTENCES = list(corpus())
UNDERSTOOD = [(one, text) for one, text, expected in SENTENCES if "?" not in expected]


def meanings(clause_reader, text):
    return [piece.meaning for piece in clause_reader.split(text)]


def test_each_sentence_is_said_back_as_expected():
    wrong = {}
    for clause_reader, text, expected in SENTENCES:
        said = " | ".join(say(meaning) if meaning else "?" for meaning in meanings(clause_reader, text))
        if re.sub(r"\?( \| \?)+", "?", said) != expected:
            wrong[text] = said
    assert not wrong, "\n".join(f"{text}  ->  {said}" for text, said in wrong.items())


def test_what_is_said_back_reads_the_same():
    wrong = []
    for clause_reader, text in UNDERSTOOD:
        for meaning in filter(None, meanings(clause_reader, text)):
            if meanings(clause_reader, say(meaning)) != [meaning]:
                wrong.append(say(meaning))
    assert not wrong, "\n".join(wrong)


@pytest.mark.parametrize("word", ["not", "unless", "only", "zorp"])
def test_no_word_can_be_slipped_in_without_changing_the_reading(word):
    standing = []
    for clause_reader, text in UNDERSTOOD:
        before = meanings(clause_reader, text)
        for gap in [0, *(match.end() for match in re.finditer(" ", text)), len(text.rstrip("."))]:
            changed = f"{text[:gap]} {word} {text[gap:]}".strip()
            after = meanings(clause_reader, changed)
            if all(meaning in after for meaning in before):
                standing.append(changed)
    assert not standing, "\n".join(standing)


WORDS = sorted({word for _, text, _ in SENTENCES for word in re.findall(r"[\w'/+-]+|[^\w\s]", text)})


@settings(max_examples=400)
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=14), st.sampled_from([" ", ""]))
def test_any_jumble_is_read_or_left_without_a_fault(words, joint):
    for clause_reader in (reader.SpecialsReader(), reader.RiderReader()):
        for meaning in filter(None, meanings(clause_reader, joint.join(words))):
            assert say(meaning)


@pytest.mark.parametrize("unit", ["immune to fire, ", "or ", "(", "1d6 and ", "a, and "])
def test_the_work_grows_with_the_text_and_no_faster(unit, monkeypatch):
    def characters_read(times):
        read = []
        monkeypatch.setattr(reader, "read_clause", lambda words: read.append(len(words)))
        reader.SpecialsReader().split(unit * times)
        assert max(read, default=0) <= LONGEST_CLAUSE
        return sum(read)

    assert characters_read(4000) <= 10 * characters_read(400) + LONGEST_CLAUSE
