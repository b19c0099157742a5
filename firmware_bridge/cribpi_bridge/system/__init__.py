"""The computer itself: checking it, and switching it off."""
