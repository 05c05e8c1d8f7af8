"""Scarterra: pools of ten-sided dice, a health track, and shields that break."""
