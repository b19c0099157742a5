"""The simulated camera: it draws a table on which hands lay cards. Only its pixels reach the rest."""

import time
from collections.abc import Iterator
from functools import lru_cache
from math import sin
from random import Random

import cv2
import numpy as np

from cribpi.rules.cards import Card
from cribpi.rules.setup import Setup
from cribpi_bridge.simulated_table import drawn_deck
from cribpi_bridge.simulated_table.virtual_players import (
    CARD_HEIGHT,
    CARRYING,
    SIZE,
    ActedDeal,
    CardSpot,
    Gesture,
    seat_direction,
)
from cribpi_bridge.vision.capture.frames import Frame, Jpeg, Pixels
from cribpi_bridge.vision.capture.sources import FRAMES_A_SECOND
from cribpi_bridge.vision.recognition.indices import Picture

SKIN, SLEEVE = (140, 170, 220), (110, 75, 50)
ARM = 900  # pixels from where a hand lays a card to where it is out of sight
NOISE = 3  # grey levels


class Shot:
    """The table at one moment, through a lens: in changing light, with noise, as a JPEG."""

    def __init__(self, picture: Picture, light: float, seed: int) -> None:
        self._picture, self._light, self._seed = picture, light, seed

    def glance(self) -> Picture:
        return cv2.convertScaleAbs(Pixels(self._picture).glance(), alpha=self._light)

    def whole(self) -> Picture:
        return Jpeg(self.jpeg()).whole()

    def jpeg(self) -> bytes:
        noise = _noise()[self._seed % 64 :][: SIZE[1]]
        lit = cv2.addWeighted(cv2.GaussianBlur(self._picture, (3, 3), 0.6), self._light, noise, 1, -4 * NOISE)
        return cv2.imencode(".jpg", lit, [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes()


class DrawnTable:
    def __init__(self, seed: int) -> None:
        self._bare = drawn_deck.table(seed, SIZE)
        self._lying: dict[Card, tuple[CardSpot, bool]] = {}  # bottom first, and whether each is face up
        self._at_rest = self._bare
        self._gestures: list[Gesture] = []
        self._done, self._seats = 0, 2

    def begin(self, deal: ActedDeal, seats: int, now: float) -> None:
        """Begins to play a deal. The last deal's cards are swept up first."""
        sweep = Gesture(now + CARRYING, 0, dict.fromkeys(self._lying))
        self._gestures = [sweep, *(each._replace(at=each.at + now) for each in deal.gestures)]
        self._done, self._seats = 0, seats

    def shot(self, now: float) -> Shot:
        while self._done < len(self._gestures) and self._gestures[self._done].at <= now:
            self.complete(self._gestures[self._done])
            self._done += 1
        picture = self._at_rest
        for gesture in self._gestures:
            if abs(now - gesture.at) < CARRYING:
                picture = self._with_hand(
                    picture.copy() if picture is self._at_rest else picture, gesture, now
                )
        cloud = 0.8 if now % 47 > 35 else 1
        return Shot(picture, cloud * (0.9 + 0.08 * sin(now / 5)), int(now * 1000))

    def complete(self, gesture: Gesture) -> None:
        """Leaves the cards as the gesture does."""
        if gesture.kind in ("lay", "turn_down"):
            for card, spot in gesture.cards.items():
                self._lying.pop(card, None)
                if spot:
                    self._lying[card] = spot, gesture.kind == "lay"
            self._at_rest = self._bare.copy()
            for card, (spot, face_up) in self._lying.items():
                _lay(self._at_rest, card if face_up else None, spot)

    def _with_hand(self, picture: Picture, gesture: Gesture, now: float) -> Picture:
        right, down = seat_direction(gesture.seat, self._seats)
        away = ARM * (abs(now - gesture.at) / CARRYING) ** 2 + 40 * abs(now - gesture.at)
        spots = [spot for spot in gesture.cards.values() if spot] or [
            CardSpot(SIZE[0] / 2 + right * 300, SIZE[1] / 2 + down * 200)
        ]
        is_carrying = gesture.kind == "flash" or (gesture.kind == "lay" and now < gesture.at)
        for card, spot in gesture.cards.items() if is_carrying else ():
            if spot and card not in self._lying:
                _lay(
                    picture,
                    card,
                    CardSpot(spot.x + right * away, spot.y + down * away, spot.degrees + away / 20),
                )

        def along(distance: float) -> tuple[int, int]:
            return int(spots[-1].x + right * (away + distance)), int(spots[-1].y + down * (away + distance))

        cv2.line(picture, along(190), along(ARM), SLEEVE, 110)
        cv2.line(picture, along(100), along(170), SKIN, 105)
        cv2.line(picture, along(25), along(100), SKIN, 36)
        return picture


class VirtualCamera:
    def __init__(self) -> None:
        self._table, self._random = DrawnTable(seed=0), Random(0)
        self._asked: tuple[Setup, int] | None = None

    def play_deal(self, setup: Setup, dealer: int) -> None:
        self._asked = setup, dealer

    def frames(self) -> Iterator[Frame]:
        while True:
            if asked := self._asked:
                self._asked = None
                self._table.begin(ActedDeal(*asked, self._random), asked[0].seats, time.monotonic())
            yield self._table.shot(time.monotonic())
            time.sleep(1 / FRAMES_A_SECOND)


def _lay(picture: Picture, card: Card | None, spot: CardSpot) -> None:
    left, top = max(int(spot.x) - CARD_HEIGHT, 0), max(int(spot.y) - CARD_HEIGHT, 0)
    part = picture[top : max(int(spot.y) + CARD_HEIGHT, 0), left : max(int(spot.x) + CARD_HEIGHT, 0)]
    if part.size:
        drawn_deck.lay(part, _face(card), spot.x - left, spot.y - top, CARD_HEIGHT, spot.degrees)


@lru_cache(maxsize=53)
def _face(card: Card | None) -> Picture:
    return drawn_deck.face(str(card)) if card else drawn_deck.back()


@lru_cache(maxsize=1)
def _noise() -> Picture:
    noise = np.empty((SIZE[1] + 64, SIZE[0], 3), np.uint8)
    cv2.setRNGSeed(0)
    cv2.randn(noise, np.full(3, 4.0 * NOISE), np.full(3, float(NOISE)))
    return noise
