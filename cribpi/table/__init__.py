"""The one writer: it checks a tap, has it stored, and only then publishes it."""
