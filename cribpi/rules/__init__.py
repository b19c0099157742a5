"""The rules of cribbage, as pure functions of immutable values."""
