"""Drivers for the strip and the score display."""
