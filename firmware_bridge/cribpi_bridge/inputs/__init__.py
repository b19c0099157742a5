"""The buttons, and what they do at the table."""
