"""Kinds of mishap that are kept out of all tuning. Whoever tunes the camera should not read on."""

KINDS = ()
