"""The board as data and as light. Pure: a frame is a function of the game and the time."""
