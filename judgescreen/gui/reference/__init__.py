"""The Tables and Dice panels."""
