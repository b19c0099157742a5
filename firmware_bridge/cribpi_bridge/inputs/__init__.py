"""The buttons and dials, and what they do at the table."""
