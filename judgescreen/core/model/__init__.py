"""What is saved: combatants, the scene, the library, tables, traps, battles and encounters."""
