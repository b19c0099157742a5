"""Follows a game from what a camera sees: sightings of cards in, actions or a question out. Pure."""
