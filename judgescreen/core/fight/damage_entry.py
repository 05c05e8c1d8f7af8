"""Damage as the Judge types it: `7`, `2d6`, `7 fire`, `6/2`, `6x2`, `1d4 str`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from judgescreen.core.engine.play import Play, Ruleset
from judgescreen.core.fight import roster
from judgescreen.core.fight.entries import MAX_HEALTH
from judgescreen.core.model.combatant import S
from judgescreen.dice import Dice, parse
from judgescreen.errors import Refusal


def split_kind(text: str) -> tuple[str, str]:
    """The amount, and the word after it."""
    text = text.strip().lower()
    amount = text.rstrip("abcdefghijklmnopqrstuvwxyz")
    return (amount.strip(), text[len(amount) :]) if amount and not amount.endswith("%") else (text, "")


def read_amount(text: str) -> Dice:
    if not text.strip():
        raise Refusal("Type a number, or dice such as 2d6.")
    dice = parse(text)
    if dice.high < 0 or dice.high > MAX_HEALTH:
        raise Refusal(f"Type an amount from 0 to {MAX_HEALTH}.")
    return dice


class TypedDamage(NamedTuple):
    dice: Dice
    factor: float
    kind: str

    def deal(self, play: Play[S], ids: Sequence[int]) -> None:
        rolled = max(play.roll(self.dice, "Damage").total, 0)
        roster.damage(play, ids, max(int(rolled * self.factor), min(rolled, 1)), self.kind)


def read_damage(rules: Ruleset[S], text: str, usual_kind: str = "") -> TypedDamage:
    amount, word = split_kind(text)
    scaled = re.fullmatch(r"(.*?) ?([/x×*]) ?2", amount)
    dice = read_amount(scaled[1] if scaled else amount)
    kind = rules.damage_kind(word) if word else usual_kind
    if word and not kind:
        raise Refusal(f"“{word[:20]}” is no kind of damage. Try {' or '.join(rules.damage_kinds)}.")
    return TypedDamage(dice, 1 if scaled is None else 0.5 if scaled[2] == "/" else 2, kind)
