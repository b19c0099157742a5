"""Past games: their players and results, and moving them between boards."""
