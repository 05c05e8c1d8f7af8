"""The searchable rules and tables. Searching (`lookup`) is imported apart, since it loads rapidfuzz."""

from judgescreen.reference.catalogue import all_tables, find_table, provenance

__all__ = ["all_tables", "find_table", "provenance"]
