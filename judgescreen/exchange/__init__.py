"""Import and export, a module per format. One entry point tells the forms apart by their content."""

from judgescreen.exchange.reading import read_bytes, read_file, read_text
from judgescreen.exchange.records import Attack, Findings, Problem, Record
from judgescreen.exchange.sheets import characters, groups

__all__ = [
    "Attack",
    "Findings",
    "Problem",
    "Record",
    "characters",
    "groups",
    "read_bytes",
    "read_file",
    "read_text",
]
