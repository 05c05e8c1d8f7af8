"""The rulings that a Judge can switch for a campaign."""

from judgescreen.core.model.library import HouseRule

REROLL = HouseRule(
    "initiative-rerolls",
    "Initiative",
    "The chapter rolls it once a fight; some tables like a fresh order every round.",
    {"once": "Rolled once", "every-round": "Rolled every round"},
)
SPREAD = HouseRule(
    "shotgun-spread",
    "Shotgun spread",
    "Where buckshot can strike two adjacent targets: the chapter's summary and its prose disagree.",
    {"medium": "From 25 to 50 ft", "short": "Within 25 ft"},
)
ENTANGLED = HouseRule(
    "entangled",
    "Entangled",
    "The modifier table and the status table give different penalties; only one applies.",
    {"dice": "−1d to attack, +1d to be hit", "flat": "−2 to attack, −2 AC"},
)
BLEED_OUT = HouseRule(
    "bleed-out",
    "The bleed-out window",
    "A character has a round per level to be healed, counted from the round after the drop or from that one.",
    {"next-round": "Starts the round after", "same-round": "The round of the drop counts"},
)
RECOVERY = HouseRule(
    "recovering-the-body",
    "Recovering the body",
    "Whether a level-0 character, whose death the chapter calls final, also gets the Luck check.",
    {"levelled": "Not for level 0", "everyone": "Level 0 too"},
)
ALL_ROLLS = HouseRule(
    "all-rolls",
    "Penalties to “all rolls”",
    "Dazed and shock hinder attacks, checks, saves and initiative, and can lower damage as well.",
    {"not-damage": "Not damage", "damage": "Damage too"},
)
GUN_CRITS = HouseRule(
    "gun-crits",
    "Crits with guns and grenades",
    "Who rolls on the F and G tables. The chapter gives level 0 table I, and monsters a table by Hit Dice.",
    {"levelled": "Characters from level 1", "everyone": "Level 0 and monsters too"},
)

BURST = HouseRule(
    "burst-shots",
    "A burst uses",
    "The chapter gives no figure. It counts only for a weapon whose shots are on the sheet.",
    {str(shots): f"{shots} shots" for shots in (3, 2, 4, 5)},
)
FULL_AUTO = HouseRule(
    "auto-shots",
    "Full auto uses",
    "The chapter gives no figure. It counts only for a weapon whose shots are on the sheet.",
    {str(shots): f"{shots} shots" for shots in (10, 6, 15, 20)},
)
HOUSE_RULES = (REROLL, SPREAD, ENTANGLED, GUN_CRITS, BLEED_OUT, RECOVERY, ALL_ROLLS, BURST, FULL_AUTO)
