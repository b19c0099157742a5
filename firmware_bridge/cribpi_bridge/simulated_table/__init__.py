"""The simulated camera's deck, tables and players."""
