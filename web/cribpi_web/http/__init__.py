"""Serving: the server, event streams, static files and languages."""
