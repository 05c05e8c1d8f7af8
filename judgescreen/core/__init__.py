"""What every game shares. Nothing here reads a sheet."""
