"""Names an index that the finder proposed, or refuses it."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from cribpi_bridge.vision.recognition.finder import Proposal
from cribpi_bridge.vision.recognition.indices import Floats, Index, Picture, as_batch
from cribpi_bridge.vision.recognition.model import Model

# The network's answer for one crop.
RANK = slice(0, 13)
SUIT = slice(13, 17)
IS_INDEX = 17
POSE = slice(18, 22)  # arguments for `Index.moved` that would centre the index, in POSE_UNITs
CARD_CENTRE = slice(22, 24)  # arguments for `Index.point`
OUTPUTS = 24
POSE_UNIT = 0.1

BATCH = 8  # at most, which bounds the memory


class Corner(NamedTuple):
    place: Index
    score: float  # the finder's log odds that this is an index at all
    second_opinion: float  # the classifier's
    chances: Floats  # of each of CARDS, if it is one
    card_centre: tuple[float, float]  # a rough guess, from the look of the corner

    @property
    def evidence(self) -> float:
        """Returns the evidence that this is an index.

        The finder counts double: it sees more of the surroundings, and its scores are the more modest.
        """
        return 2 * self.score + self.second_opinion


class Classifier:
    def __init__(self, file: Path) -> None:
        self._model = Model(file)

    def classify(self, proposals: list[Proposal], crops: list[Picture]) -> list[Corner]:
        answers: list[Floats] = []
        for start in range(0, len(crops), BATCH):
            answers.extend(self._model(as_batch(crops[start : start + BATCH])))
        return [_corner(proposal, answer) for proposal, answer in zip(proposals, answers, strict=True)]


def _corner(proposal: Proposal, answer: Floats) -> Corner:
    centred = proposal.place.moved(*(answer[POSE] * POSE_UNIT).tolist())
    chances = np.outer(_softmax(answer[RANK]), _softmax(answer[SUIT])).ravel()
    card_centre = centred.point(*answer[CARD_CENTRE].tolist())
    return Corner(centred, proposal.score, float(answer[IS_INDEX]), chances, card_centre)


def _softmax(logits: Floats) -> Floats:
    weights = np.exp(logits - logits.max())
    return np.asarray(weights / weights.sum(), np.float32)
