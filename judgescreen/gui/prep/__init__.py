"""The Prep layout: the party, the bestiary and encounters, with their commands."""
