"""Follows a game from what a camera sees: detections at places in, commands or a question out. Pure."""
