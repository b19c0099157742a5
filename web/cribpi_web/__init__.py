"""The phone pages and the HTTP API. The routes are public; this Python is internal."""
