"""The one writer: it checks a tap, commits it to SQLite, and only then publishes it."""
