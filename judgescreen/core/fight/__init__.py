"""Running a fight in any game: turns, initiative, joining, conditions, attacks, downtime and typed entries."""
