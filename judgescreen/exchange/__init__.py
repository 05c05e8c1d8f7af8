"""What importing and exporting share: telling forms apart, tables, merging. A game supplies its own records."""
