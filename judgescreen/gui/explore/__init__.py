"""Exploring at the table: the present room, the map, lights, the party’s treasure and “Last time”."""
