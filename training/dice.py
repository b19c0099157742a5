"""The one source of chance, so that a seed fixes every picture."""

import math
import random

import numpy as np

Colour = tuple[float, float, float]  # blue, green and red, from 0 to 255


class Dice(random.Random):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.arrays = np.random.default_rng(seed)

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def spread(self, low: float, high: float) -> float:
        """A size between the two, with each doubling as likely as the next."""
        return math.exp(self.uniform(math.log(low), math.log(high)))

    def near(self, colour: Colour, by: float) -> Colour:
        blue, green, red = (min(255, max(0, part + self.uniform(-by, by))) for part in colour)
        return blue, green, red

    def colour(self) -> Colour:
        """Any colour, but more often a dull one, as in a room."""
        grey = self.uniform(0, 255)
        return self.near((grey, grey, grey), self.choice((10, 40, 130)))
