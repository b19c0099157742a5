"""Follows cards from one frame to the next."""
