"""The owner's pages for looking after the board itself."""
