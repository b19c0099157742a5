"""The computer itself: checking it, its Wi-Fi, and switching it off."""
