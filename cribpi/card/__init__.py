"""Prepares an SD card, so that a Pi installs cribpi by itself at its first boot."""


class CardError(Exception):
    """The card cannot be prepared. The message is one or two sentences for the user."""
