"""The Run layout: the order, the turn, conditions, the roster, checks and the log, with their commands."""
