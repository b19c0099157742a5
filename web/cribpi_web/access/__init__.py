"""Who may watch, and who may score."""
