"""The routes that answer with a whole page."""
