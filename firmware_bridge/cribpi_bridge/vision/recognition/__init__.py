"""Finds and names the cards in one picture."""
