"""Reads playing cards from pictures. It needs the `camera` extra, so only a child process imports it."""
