"""Reading and writing Shatterlands creatures and characters: stat lines, spreadsheets and the generator."""
