"""What the cards say about the players: discards, winning chances and statistics. Pure."""
