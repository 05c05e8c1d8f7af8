"""The mass battle's panels and commands."""
