"""Special abilities: reading them from a sheet's own words, and the one engine that applies every effect."""
