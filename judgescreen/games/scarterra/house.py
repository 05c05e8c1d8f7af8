"""The rulings that a Judge can switch for a campaign."""

from judgescreen.core.model.library import HouseRule

DIFFICULTY_LIMIT = HouseRule(
    "scarterra-difficulty",
    "Difficulty limits",
    "Complications stack, but a difficulty is held within these limits. The raw figure is shown too.",
    {"10": "From 2 to 10", "9": "From 2 to 9"},
)
REACH = HouseRule(
    "scarterra-reach",
    "Weapon reach",
    "An optional rule: whoever has much the shorter weapon attacks and defends at +1 difficulty.",
    {"off": "Off", "on": "On"},
)
LETHAL_SOAK = HouseRule(
    "scarterra-soak",
    "Soaking lethal damage",
    "A humanoid needs armor or magic to soak anything worse than bashing. Whether Stamina then counts too.",
    {"armor": "Armor and magic alone", "stamina": "Stamina as well"},
)

HOUSE_RULES = (DIFFICULTY_LIMIT, REACH, LETHAL_SOAK)
