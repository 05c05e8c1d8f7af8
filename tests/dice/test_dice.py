import json
from contextlib import suppress
from random import Random

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from judgescreen.cli import main
from judgescreen.dice import Dice, DiceError, Term, distribution, odds, parse, step, step_dice


@st.composite
def terms(draw):
    number = draw(st.integers(1, 5))
    keep = draw(st.integers(1 - number, number - 1))
    return Term(number, draw(st.integers(1, 12)), keep, draw(st.sampled_from([1, 1, -1, 2, -3, 5])))


expressions = st.builds(Dice, st.lists(terms(), max_size=3).map(tuple), st.integers(-20, 20))


@given(expressions, st.randoms(use_true_random=False))
def test_any_case_and_spacing_reads_back_the_same(dice, chance):
    untidy = "".join(
        f"{' ' * chance.randrange(3)}{sign}{' ' * chance.randrange(3)}"
        if sign in "+-*d"
        else chance.choice([sign, sign.upper()])
        for sign in str(dice)
    )
    assert parse(untidy) == parse(dice.pretty) == parse(str(dice).upper()) == dice


@given(st.text("0123456789dDkhl%+-*x() ×–.²٣", max_size=14) | st.text(max_size=10))
def test_text_is_dice_or_is_refused(text):
    with suppress(DiceError):
        dice = parse(text)
        assert dice.low <= dice.total(dice.throw(Random(1))) <= dice.high


@given(expressions)
def test_the_odds_agree_with_icepool(dice):
    expected = icepool.Die([dice.bonus])
    for term in dice.terms:
        die = icepool.d(term.sides)
        kept = die.lowest(term.number, term.kept) if term.keep < 0 else die.highest(term.number, term.kept)
        expected += kept * term.factor
    chances = {total: ways / expected.denominator() for total, ways in expected.items() if ways}
    assert distribution(dice) == pytest.approx(chances)
    assert (dice.low, dice.high) == (min(chances), max(chances))


@pytest.mark.parametrize(
    ("text", "low", "high"),
    [
        ("d20", 1, 20),
        ("2D7 + 1", 3, 15),
        ("1d3–1", 0, 2),
        ("d%", 1, 100),
        ("1d6×5", 5, 30),
        ("1d6*5", 5, 30),
        ("4d6kh3", 3, 18),
        ("2d20kl1", 1, 20),
        ("(1d4+1)x10", 20, 50),
        ("1000d1000", 1000, 1_000_000),
    ],
)
def test_dice_as_people_write_them(text, low, high):
    assert (parse(text).low, parse(text).high) == (low, high)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1001d6", "1,000 dice"),
        ("600d6+600d6", "1,000 dice"),
        ("99999999999999d6", "1,000 dice"),
        ("d1001", "1,000 sides"),
        ("0d6", "at least one"),
        ("2d6kh3", "keeps 3 of 2"),
        ("d6*d6", "dice by dice"),
        ("3d", "Cannot read"),
        ("(" * 200, "Cannot read"),
        ("1+" * 200, "200 characters"),
        ("", "Type some dice"),
    ],
)
def test_refusals_name_their_cause(text, cause):
    with pytest.raises(DiceError, match=cause):
        parse(text)


@pytest.mark.parametrize("text", ["1000d1000", "500d100kh250", "d1000*1000000+d1000*1000+d1000"])
def test_slow_odds_are_refused_before_any_counting(text, monkeypatch):
    monkeypatch.setattr(odds, "_combine", None)
    with pytest.raises(DiceError):
        distribution(parse(text))


def test_the_chain_stops_at_its_ends():
    assert [step(20, n) for n in (-2, -1, 1, 2, 3)] == [14, 16, 24, 30, 30]
    assert (step(3, -1), step(100, -1), step(100, 1)) == (3, 30, 100)
    assert str(step_dice(parse("2d6+1"), 1)) == "2d7+1"


def test_the_roll_command(capsys):
    def roll(*words):
        assert main(["roll", *words, "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    first = roll("4d6kh3", "--seed", "7")
    assert first == roll("4d6kh3", "--seed", "7")
    assert first["total"] == sum(sorted(first["faces"])[1:])
    assert roll("3d6", "--odds")["odds"]["3"] == pytest.approx(1 / 216)
    assert main(["roll", "3d"]) == 1
