"""Keeping the bestiary, the party, encounters and the Judge's own tables."""
