"""Importing, exporting, printing, and copying between campaigns."""
