"""From a clause's phrases to its effects, each with its duration, its escape and the save that decides it."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from judgescreen.core.model.tables import Effect
from judgescreen.games.shatterlands.powers.phrase import Phrase

_LASTING = ("condition", "ongoing", "hold", "penalty", "attack_penalty")
_ROLES = {"effect": "E", "save": "S", "or": "O", "half": "H", "negates": "N", "unless": "U"}
_ROLES |= {"success": "Y", "on a success": "Z"}
_EITHER_WAY = [
    re.compile(shape)
    for shape in (
        "SO(?P<failed>E+)Y(?P<made>E+)",  # "DC 16 Fort or death; success means 1d4 Stamina"
        "SO(?P<failed>E)(?P<made>E)Z",  # "DC 14 Fort or 2d6, 1d6 on a success"
        "S(?P<failed>E+)O(?P<made>E+)Z",  # "DC 14 Fort: 2d6 on a failure, 1d6 on a success"
        "S(?P<made>E+)Z(?P<failed>E+)O",
        "SY(?P<made>E+)O(?P<failed>E+)",
    )
]
_SHAPES = re.compile(r"E*|E*S(?:O|N)E+|E+S[HN]|E+HS|SHE+|SOE+H|E+SHSOE+|E*SOE+SOE+")


def effects_of(phrases: Sequence[Phrase]) -> tuple[Effect, ...] | None:
    """`None` if they do not fit a known shape."""
    attached = _attached(phrases)
    return None if attached is None else _behind_saves(attached)


def _attached(phrases: Sequence[Phrase]) -> list[Phrase] | None:
    """The phrases with each duration, "a round" and escape folded into the effect that it belongs to."""
    done: list[Phrase] = []
    for phrase in phrases:
        last = done[-1].effect if done and done[-1].role == "effect" else None
        if phrase.role == "each round":
            if last is None or last.kind != "damage":
                return None
            done[-1] = Phrase("effect", replace(last, kind="ongoing"))
            hold = done[-2].effect if len(done) > 1 and done[-2].role == "effect" else None
            if hold and hold.kind == "hold" and not hold.dice:
                done[-2:] = [Phrase("effect", replace(hold, dice=last.dice, damage_kind=last.damage_kind))]
        elif phrase.role == "lasting" and phrase.effect:
            if last is None or last.rounds or last.kind not in _LASTING:
                return None
            _give_duration(done, phrase.effect)
        elif phrase.role == "escape" and phrase.effect:
            if not _give_escape(done, phrase.effect):
                return None
        else:
            done.append(phrase)
    return done


def _give_duration(done: list[Phrase], lasting: Effect) -> None:
    """ "Blinded and dazed for 2 rounds" times both, but whoever is prone stays so until they stand."""
    for index in reversed(range(len(done))):
        effect = done[index].effect
        earlier = index < len(done) - 1
        if done[index].role != "effect" or effect is None or effect.rounds:
            return
        if earlier and (effect.kind != "condition" or effect.condition == "prone"):
            return
        done[index] = Phrase("effect", replace(effect, rounds=lasting.rounds, unit=lasting.unit))


def _give_escape(done: list[Phrase], escape: Effect) -> bool:
    """An escape makes a hold of what came just before it: being held or entangled, and damage each round."""
    hold = replace(escape, condition="held")
    while done and done[-1].role == "effect" and (effect := done[-1].effect) and not effect.rounds:
        if effect.kind == "ongoing" and not hold.dice:
            hold = replace(hold, dice=effect.dice, damage_kind=effect.damage_kind)
        elif (effect.kind == "hold" and not effect.escape) or effect.condition == "entangled":
            hold = replace(
                effect if effect.dice else hold,
                condition=effect.condition,
                escape=hold.escape,
                escape_dc=hold.escape_dc,
            )
        else:
            break
        done.pop()
    # After "paralyzed" or a save, it is not clear what there is to escape from.
    if hold == replace(escape, condition="held") and done and done[-1].role not in ("effect", "or"):
        return False
    if (
        done
        and (before := done[-1].effect)
        and before.kind == "condition"
        and hold == replace(escape, condition="held")
    ):
        return False
    done.append(Phrase("effect", hold))
    return True


def _either_way(phrases: Sequence[Phrase], shape: str) -> tuple[Effect, ...] | None:
    """A save that decides between two sets of effects."""
    found, save = next(filter(None, (one.fullmatch(shape) for one in _EITHER_WAY)), None), phrases[0].effect
    if not (found and save) or not (shape.startswith("SO") or phrases[shape.index("O")].certain):
        return None
    parts = [(one, way == "made") for way in ("failed", "made") for one in phrases[slice(*found.span(way))]]
    effects = [
        replace(one.effect, save=save.save, dc=save.dc, if_saved=made) for one, made in parts if one.effect
    ]
    # In "1d6 Stamina, 1d3 on a success" the bare dice are no damage.
    in_doubt = any(not one.certain for one, _ in parts) and any(one.kind != "damage" for one in effects)
    return None if in_doubt else tuple(effects)


def _behind_saves(phrases: Sequence[Phrase]) -> tuple[Effect, ...] | None:
    """The effects, each with the save that avoids or halves it."""
    shape = "".join(_ROLES[phrase.role] for phrase in phrases)
    if "Y" in shape or "Z" in shape:
        return _either_way(phrases, shape)
    if re.fullmatch("SE+O", shape):  # "DC 12 Fort; 2d6 on a failure"
        return _behind_saves([phrases[0], phrases[-1], *phrases[1:-1]]) if phrases[-1].certain else None
    if shape == "EUS":  # "Stunned unless it makes a DC 12 Fort save"
        return _behind_saves([phrases[2], Phrase("or"), phrases[0]])
    if not _SHAPES.fullmatch(shape):
        return None
    effects: list[Effect] = []
    for part in re.finditer(r"E+S[HN](?!E)|E+HS|SHE+|SOE+H|S[ON]E+|E", shape):
        those = phrases[part.start() : part.end()]
        save = next((one.effect for one in those if one.role == "save"), None)
        avoided = [one.effect for one in those if one.role == "effect" and one.effect]
        halves = "H" in part[0]
        # In "2d6 and stunned, Fort for half" the save may or may not stop the stunning.
        if halves and not any(one.kind == "damage" for one in avoided):
            return None
        if (
            halves
            and part[0] != "SOE" + "E" * (len(avoided) - 1) + "H"
            and any(one.kind != "damage" for one in avoided)
        ):
            return None
        for one in avoided:
            effects.append(
                replace(one, save=save.save, dc=save.dc, half=halves and one.kind == "damage")
                if save
                else one
            )
    return tuple(effects)
