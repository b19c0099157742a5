"""Where a game's cards come from: they are tapped, seen by the camera, or dealt by the board."""
