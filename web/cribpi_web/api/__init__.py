"""The JSON routes: see docs/api.md."""
