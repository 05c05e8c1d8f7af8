"""What the Turn panel offers as chips: the attack, each power, and the other actions."""

from typing import NamedTuple

from judgescreen.core.engine.game import game_of
from judgescreen.core.engine.play import World
from judgescreen.core.engine.procedure import Option, Place, Procedure, Variant
from judgescreen.procedures import procedures


class Deed(NamedTuple):
    procedure: Procedure
    variant: Variant | None = None

    @property
    def key(self) -> str:
        variant = self.variant
        return f"{self.procedure.key} {variant.actor} {variant.picks}" if variant else self.procedure.key

    def option(self, world: World, rare: bool) -> Option:
        variant = self.variant
        if variant is None:
            return Option(self.key, self.procedure.title, self.procedure.help, rare)
        owner = world.scene.people.get(variant.actor)
        whose = f"{owner.label}: " if owner and owner is not world.scene.actor else ""
        return Option(
            self.key, whose + variant.label, f"{variant.tip}\nU goes through the powers.".strip(), rare
        )


def deeds_on_offer(world: World) -> dict[str, Deed]:
    """On a turn: the attack, the powers, and the rest. Between fights: the party's doings, and everyone's powers."""
    scene, everything = world.scene, procedures(game_of(world)).values()
    actor, at_ease = scene.actor, scene.party and all(who.friendly for who in scene.fighters)
    users = [actor] if actor else [who for who in scene.fighters if at_ease and who.state == "up"]
    powers = [
        Deed(one, variant)
        for who in users
        for one in everything
        if one.variants
        for variant in one.variants(world, who)
    ]

    def at(place: Place) -> list[Deed]:
        return [
            Deed(one)
            for one in everything
            if one.place == place and not one.variants and one.offered(world, actor)
        ]

    if actor:
        leading = [deed for deed in at("turn") if deed.procedure.leads]
        deeds = [*at("attack"), *leading, *powers, *at("turn")]
    else:
        # Between fights it is healing that is wanted most.
        healing = [deed for deed in powers if deed.variant and deed.variant.aim == "friend"]
        deeds = [*healing, *at("party"), *powers] if at_ease else []
    return {deed.key: deed for deed in deeds}
