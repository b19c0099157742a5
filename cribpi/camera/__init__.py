"""Follows a game from what a camera sees: things at places in, commands or a question out. Pure."""
