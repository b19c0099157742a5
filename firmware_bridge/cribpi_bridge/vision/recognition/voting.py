"""From corners to cards: the corners of one card vote, and each card is named once."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from cribpi_bridge.vision.recognition.classifier import Corner
from cribpi_bridge.vision.recognition.indices import CARDS, Floats, Index

# Evidence is in log odds, as in `Corner.evidence`, and adds up over a card's corners.
CORNER_EVIDENCE = 1.0  # the least that gives a corner a vote
CARD_EVIDENCE = 5.0  # the least that names a card
SURE_EVIDENCE = 8.0
SURE_CHANCE = 0.97
LEAST_AGREEMENT = 0.002  # the chance that two corners say the same, below which they are two cards
CENTRE_SPREAD = 0.18  # of `_off_centre`, for two corners of one card

OnTwoCards = Callable[[Index, Index], bool]  # for a caller who knows where this deck has its corners


class CardVote(NamedTuple):
    cards: list[str]  # the likeliest first
    sure: bool
    corners: list[Index]  # the clearest first
    chances: Floats  # of each of CARDS
    evidence: float  # that it is a card at all
    centre: tuple[float, float]  # of the card, roughly

    @property
    def place(self) -> Index:
        return self.corners[0]


def vote(seen: list[Corner], on_two_cards: OnTwoCards | None = None) -> list[CardVote]:
    verdicts: dict[str, CardVote] = {}
    cards_seen = _by_card(_one_at_each_place(seen), on_two_cards)
    for corners in cards_seen:
        chances, evidence = _chances(corners), sum(corner.evidence for corner in corners)
        if evidence < CARD_EVIDENCE:
            continue
        cards = [CARDS[card] for card in np.argsort(-chances)[:4]]
        sure = bool(chances.max() > SURE_CHANCE and evidence > SURE_EVIDENCE)
        sure = sure and not _disputed(corners, cards_seen)
        if cards[0] not in verdicts or (sure and not verdicts[cards[0]].sure):
            x, y = np.mean([corner.card_centre for corner in corners], axis=0).tolist()
            verdicts[cards[0]] = CardVote(
                cards, sure, [each.place for each in corners], chances, evidence, (x, y)
            )
    return list(verdicts.values())


def _one_at_each_place(seen: list[Corner]) -> list[Corner]:
    """Returns the corners that get a vote, the clearest first."""
    kept: list[Corner] = []
    for corner in sorted(seen, key=_clarity, reverse=True):
        if corner.evidence > CORNER_EVIDENCE and not any(
            _overlap(corner.place, other.place) for other in kept
        ):
            kept.append(corner)
    return kept


def _clarity(corner: Corner) -> float:
    return corner.evidence * float(corner.chances.max())


def _overlap(one: Index, other: Index) -> bool:
    small, large = sorted((one, other), key=lambda index: index.height)
    right, down = large.offset(small.x, small.y)
    return abs(right) < 0.25 and abs(down) < 0.6


def _by_card(seen: list[Corner], on_two_cards: OnTwoCards | None) -> list[list[Corner]]:
    cards: list[list[Corner]] = []
    for corner in seen:
        # Corners that agree outright may lie anywhere, so that a new deck's proportions can be learnt.
        choices = [
            (_agreement(corners, corner), corners)
            for corners in cards
            if corners[0].chances.argmax() == corner.chances.argmax()
            or not (on_two_cards and on_two_cards(corners[0].place, corner.place))
        ]
        agreement, corners = max(choices, key=lambda choice: choice[0], default=(0, []))
        if agreement > LEAST_AGREEMENT:
            corners.append(corner)
        else:
            cards.append([corner])
    return cards


def _agreement(corners: list[Corner], corner: Corner) -> float:
    if not all(_could_share_a_card(known, corner) for known in corners):
        return 0
    astray = min(_off_centre(known, corner) for known in corners) / CENTRE_SPREAD
    return float(_chances(corners) @ corner.chances) * math.exp(-(astray**2) / 2)


def _disputed(corners: list[Corner], cards_seen: list[list[Corner]]) -> bool:
    """Returns whether a lone corner is in doubt.

    A lone corner may be misread if it lies as if on another card, and has that card's rank or suit.
    """
    lone = corners[0]
    return len(corners) == 1 and any(
        set(CARDS[lone.chances.argmax()]) & set(CARDS[_chances(other).argmax()])
        and all(_could_share_a_card(corner, lone) for corner in other)
        for other in cards_seen
        if other is not corners
    )


def _could_share_a_card(one: Corner, other: Corner) -> bool:
    """Returns whether two corners could be on one card.

    Two corners of a card are parallel, alike in size and well apart, and point to the same centre.
    """
    a, b = one.place, other.place
    height, apart = (a.height + b.height) / 2, math.dist(a[:2], b[:2])
    parallel = abs(a.down_x * b.down_x + a.down_y * b.down_y) > 0.92 * a.height * b.height
    alike = abs(a.height - b.height) < 0.35 * height
    return parallel and alike and apart > 1.3 * height and _off_centre(one, other) < 0.5


def _off_centre(one: Corner, other: Corner) -> float:
    """Returns how far apart they put their card's centre, as a share of how far apart they are."""
    return math.dist(one.card_centre, other.card_centre) / math.dist(one.place[:2], other.place[:2])


def _chances(corners: list[Corner]) -> Floats:
    """Returns each card's chance, from the corners' votes.

    The corners are printed alike and so can err alike: four count as two independent readings.
    """
    weight = 1 / math.sqrt(len(corners))
    product = np.prod([(corner.chances + 1e-5) ** weight for corner in corners], axis=0)
    return np.asarray(product / product.sum(), np.float32)
