"""What every game shares: the campaign's state, turn order, durations, tables, `Play` and `Ruleset`."""
