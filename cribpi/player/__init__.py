"""Values every throw and card of two-player six-card by the chance of winning, from what one seat may know."""
