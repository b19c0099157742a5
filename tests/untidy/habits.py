"""How the people at one table sit and lay their cards, which stays the same all evening."""

from tests.untidy.stage import HEIGHT, WIDTH, Spot, direction


class Habits:
    def __init__(self, seats, random):
        self._seats, self._random = seats, random
        self.card_height = random.randint(135, 165)  # as from about 60 cm
        self.pace = random.uniform(1.8, 3.2)  # seconds a card
        self.turns_down = random.random() < 0.5  # after each count
        self.starter_on_pack = random.random() < 0.6
        self.crib_in_the_middle = seats == 2 and random.random() < 0.4
        self._places = [self._place(seat) for seat in range(seats)]
        widest = 0.8 if seats == 2 else 0.5
        self._steps = [random.uniform(0.36, widest) * random.choice((1, 1, 1, -1)) for _ in range(seats)]
        # Whoever overlaps closely is also neat, or a card would hide its neighbour's corner.
        self._sloppiness = [min(random.uniform(3, 11), 28 * (abs(step) - 0.18)) for step in self._steps]
        self._side = random.choice((-1, 1))
        middle = Spot(WIDTH / 2, HEIGHT / 2)
        self.pack = middle.moved(self._side * 340 if seats == 2 else -125, 0)
        self.beside_pack = self.pack.moved((self._side if seats == 2 else 1) * 0.85 * self.card_height, 0)
        self.middle = middle if seats == 2 else middle.moved(185, 0)

    def before(self, seat, place, of=4):
        """In a row in front of the player, where each card leaves a corner of the last one showing."""
        right, down = direction(seat, self._seats)
        aside = (place - (of - 1) / 2) * self._steps[seat] * self.card_height
        return self.astray(self._places[seat].moved(down * aside, -right * aside), self._sloppiness[seat])

    def crib_face_down(self, dealer):
        right, down = direction(dealer, self._seats)
        if self._seats == 2:
            return Spot(WIDTH / 2 - self._side * 470, HEIGHT / 2 + down * 90, 90)
        return self._places[dealer].moved(down * 290 + right * 90, down * 50 - right * 290)

    def crib_face_up(self, dealer, place):
        if not self.crib_in_the_middle:
            return self.before(dealer, place)
        aside = (place - 1.5) * 0.45 * self.card_height * (-1 if dealer else 1)
        return self.astray(self.middle.moved(aside, 0), 6)

    def astray(self, spot, most):
        """By up to so many pixels and degrees."""
        return spot.moved(*(self._random.uniform(-most, most) for _ in spot))

    def _place(self, seat):
        right, down = direction(seat, self._seats)
        out = self._random.uniform(0.3, 0.33)
        aside = self._random.uniform(-1, 1) * (90 if self._seats == 2 else 30)
        return Spot(
            WIDTH * (0.5 + right * out) + down * aside,
            HEIGHT * (0.5 + down * out) - right * aside,
            -360 * seat / self._seats + self._random.uniform(-10, 10),
        )
