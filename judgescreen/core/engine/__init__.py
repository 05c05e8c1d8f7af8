"""How a rule runs: `Play` and its two kinds, questions, procedures, and what a game must supply."""
