"""The files that a builder writes: the settings, and layouts."""
