"""Draws cards, trains the reader on them, and measures it on photos. See README.md."""
