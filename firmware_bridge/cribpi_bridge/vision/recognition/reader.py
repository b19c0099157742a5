"""Reads the face-up cards in a picture by their corner indices."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import cv2

from cribpi_bridge.vision.recognition.classifier import Classifier, Corner
from cribpi_bridge.vision.recognition.finder import Finder, Proposal
from cribpi_bridge.vision.recognition.indices import Index, Picture, cut_out
from cribpi_bridge.vision.recognition.voting import CardVote, OnTwoCards, vote

MODELS = Path(__file__).with_name("models")
SMALLEST_SIDE = 32  # no index fits in less
ENLARGED_SIDE = 1400  # a small picture is also searched at this size, for its smallest cards
TALLEST_CUT = 54  # a taller index is cut from a smaller copy of the picture, or it would alias
MOST_PROPOSALS = 300  # a whole deck has at most 208 indices; this bounds the time on a busy cloth
MIRROR_HINT = 1.5  # log odds by which indices read better flipped, which hints at a mirror
LONE_MIRROR_HINT = 4.0  # from one card
TOO_MANY_FOR_A_MIRROR = 5  # sure cards, with no hint. A photo with fewer is read both ways
MIRROR_PROOF = 7.0  # evidence by which one way round reads better, where there was no hint

Copies = dict[float, Picture]  # one picture by scale, the largest first


class CardReading(NamedTuple):
    card: str  # such as "5H" or "TS"
    sure: bool
    x: float  # of its best index, from 0 to 1 across the picture
    y: float
    height: float  # of that index, rank and suit together, in pixels
    others: tuple[str, ...]  # the next likeliest cards


class Reader:
    """Takes pictures as OpenCV holds them: rows of blue, green and red bytes. Use it from one thread."""

    def __init__(self, models: Path = MODELS) -> None:
        self._finder = Finder(models / "finder.onnx")
        self._classifier = Classifier(models / "classifier.onnx")

    def read(self, picture: Picture) -> list[CardReading]:
        """Reads each card once, however large it is, in a picture of at most 1600 pixels a side.

        The picture may be mirrored.
        """
        enlarging = min(2, ENLARGED_SIDE / max(picture.shape[:2]))
        scales = [*([enlarging] if enlarging > 1.3 else []), *_halvings(picture)]
        found = self.weigh(picture, scales)
        is_suspected = self.looks_mirrored(
            picture, [each.place for each in found if not is_a_queen(each.cards[0])]
        )
        if not is_suspected and sum(each.sure for each in found) >= TOO_MANY_FOR_A_MIRROR:
            return _readings(picture, found)
        flipped = self.weigh(cv2.flip(picture, 1), scales)
        is_mirrored = reads_better(flipped, found, 0 if is_suspected else MIRROR_PROOF)
        if is_mirrored:
            found, flipped = flipped, found
        is_settled = reads_better(found, flipped)
        return [
            each._replace(
                x=1 - each.x if is_mirrored else each.x,
                sure=each.sure and (is_settled or not _has_a_rival(verdict, flipped, picture.shape[1])),
            )
            for each, verdict in zip(_readings(picture, found), found, strict=True)
        ]

    def read_at(self, picture: Picture, scale: float) -> list[CardReading]:
        return _readings(picture, self.weigh(picture, [scale]))

    def weigh(
        self, picture: Picture, scales: Sequence[float], on_two_cards: OnTwoCards | None = None
    ) -> list[CardVote]:
        """Returns the cards whose indices are 14 to 54 pixels high when the picture is resized by one of the scales."""
        copies = _halvings(picture)
        searched = {
            scale: copies[scale] if scale in copies else _resized(picture, scale)
            for scale in scales
            if min(picture.shape[:2]) * scale >= SMALLEST_SIDE
        }
        return vote(self._corners(searched, copies), on_two_cards)

    def looks_mirrored(self, picture: Picture, places: Sequence[Index]) -> bool:
        """Gives a quick hint that the picture is mirrored, from flipping each card's clearest index."""
        copies, proposals = _halvings(picture), [Proposal(0, each) for each in places]
        crops = [_crop(copies, each) for each in places]
        both = self._classifier.classify(proposals * 2, crops + [cv2.flip(crop, 1) for crop in crops])
        opinions = [corner.second_opinion for corner in both]
        better = sum(opinions[len(places) :]) - sum(opinions[: len(places)])
        return better > (MIRROR_HINT if len(places) > 1 else LONE_MIRROR_HINT)

    def _corners(self, searched: Copies, copies: Copies) -> list[Corner]:
        """Reads the corners. The first look centres each index, and the second reads it."""
        first = self._look(copies, self._proposals(searched))
        refused = [one for one in first if one.second_opinion < 0]  # perhaps for being upside down
        first += self._look(
            copies, [Proposal(one.score, one.place.moved(0, 0, math.pi, 0)) for one in refused]
        )
        likely = [Proposal(one.score, one.place) for one in first if one.second_opinion > -2]
        return self._look(copies, likely)

    def _proposals(self, searched: Copies) -> list[Proposal]:
        """Returns the finder's best proposals, with an index that it saw at two scales taken once."""
        found = [
            Proposal(score, index.scaled(1 / scale))
            for scale, copy in searched.items()
            for score, index in self._finder.find(copy)
        ]
        kept: list[Proposal] = []
        for proposal in sorted(found, reverse=True)[:MOST_PROPOSALS]:
            if not any(_same(proposal.place, other.place) for other in kept):
                kept.append(proposal)
        return kept

    def _look(self, copies: Copies, proposals: list[Proposal]) -> list[Corner]:
        return self._classifier.classify(proposals, [_crop(copies, one.place) for one in proposals])


def is_a_queen(card: str) -> bool:
    """Returns whether it is a queen, whose tail goes either way by the deck, and so cannot show a mirror."""
    return card[0] == "Q"


def reads_better(flipped: Sequence[CardVote], found: Sequence[CardVote], least: float = 0) -> bool:
    """Returns whether the flipped picture reads better.

    A real deck's corners are found about as readily in a mirror. What suffers there is their names.
    """
    queens = _queens(flipped) & _queens(found)
    named = [
        sum(_how_well_named(each) for each in cards if each.cards[0] not in queens)
        for cards in (flipped, found)
    ]
    return named[0] > named[1] + max(MIRROR_HINT * (1 + min(len(found), 3)), least)


def ranks_read_better(flipped: Sequence[CardVote], found: Sequence[CardVote], width: int) -> set[str]:
    """Returns the ranks of the cards that each read better in the flipped picture."""
    return {
        each.cards[0][0]
        for each in flipped
        if not is_a_queen(each.cards[0]) and _lead_over(each, _counterparts(each, found, width)) > MIRROR_HINT
    }


def _has_a_rival(verdict: CardVote, flipped: Sequence[CardVote], width: int) -> bool:
    """Returns whether it reads nearly as well as another card the other way round, as a 2 or a 3 does as an 8."""
    rivals = [each for each in _counterparts(verdict, flipped, width) if each.cards[0] != verdict.cards[0]]
    return bool(rivals) and _lead_over(verdict, rivals) <= 2 * MIRROR_HINT


def _counterparts(verdict: CardVote, others: Sequence[CardVote], width: int) -> list[CardVote]:
    """Returns the readings of the same card in the picture that is the other way round."""
    corners = [((width - 1 - each.x, each.y), each.height) for each in verdict.corners]
    return [
        other
        for other in others
        if any(math.dist(place, each[:2]) < height / 2 for place, height in corners for each in other.corners)
    ]


def _lead_over(verdict: CardVote, others: Sequence[CardVote]) -> float:
    return _how_well_named(verdict) - max(map(_how_well_named, others), default=0)


def _queens(found: Sequence[CardVote]) -> set[str]:
    return {each.cards[0] for each in found if is_a_queen(each.cards[0])}


def _how_well_named(verdict: CardVote) -> float:
    return verdict.evidence * float(verdict.chances.max()) ** 2


def _readings(picture: Picture, found: Sequence[CardVote]) -> list[CardReading]:
    height, width = picture.shape[:2]
    return [
        CardReading(
            each.cards[0],
            each.sure,
            _share(each.place.x, width),
            _share(each.place.y, height),
            each.place.height,
            tuple(each.cards[1:]),
        )
        for each in found
    ]


def _resized(picture: Picture, scale: float) -> Picture:
    blending = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    return cv2.resize(picture, None, fx=scale, fy=scale, interpolation=blending)


def _halvings(picture: Picture) -> Copies:
    copies, scale = {1.0: picture}, 1.0
    while min(picture.shape[:2]) >= 2 * SMALLEST_SIDE:
        picture, scale = _resized(picture, 0.5), scale / 2
        copies[scale] = picture
    return copies


def _crop(copies: Copies, index: Index) -> Picture:
    scale = next((scale for scale in copies if index.height * scale <= TALLEST_CUT), min(copies))
    return cut_out(copies[scale], index.scaled(scale))


def _same(one: Index, other: Index) -> bool:
    return (
        math.dist(one[:2], other[:2]) < 0.2 * other.height
        and math.dist(one[2:], other[2:]) < 0.3 * other.height
    )


def _share(pixel: float, side: int) -> float:
    return min(1.0, max(0.0, (pixel + 0.5) / side))
