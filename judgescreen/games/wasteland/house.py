"""The rulings that a Judge can switch for a campaign."""

from judgescreen.core.model.library import HouseRule

WHICH_POOL = HouseRule(
    "wasteland-pool",
    "Cybernetic or Health",
    "Which die a wound is checked against, for someone who has both.",
    {"cybernetic": "Cybernetic first, while it lasts", "ask": "Ask each time"},
)
HOUSE_RULES = (WHICH_POOL,)
