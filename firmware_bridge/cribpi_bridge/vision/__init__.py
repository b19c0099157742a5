"""Reads playing cards from pictures. Whatever needs the `camera` extra is imported only in a child process."""
