"""Between the fights: going from room to room, lights, treasure, and what to recall at the next sitting."""
