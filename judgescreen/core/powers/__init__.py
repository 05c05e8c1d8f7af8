"""The part of special abilities that every game has: clauses, uses, counters and ammunition."""
