"""Teaches the classifier to name an index, to centre it, and to refuse what the finder mistakes for one."""

import math
from collections import deque

import numpy as np
import torch
from torch import nn
from torch.nn import functional
from tqdm import trange

from cribpi_bridge.vision.recognition import classifier as says
from cribpi_bridge.vision.recognition.finder import as_input, peaks
from cribpi_bridge.vision.recognition.indices import SUITS, Index, as_batch, cut_out
from training.dice import Dice
from training.fitting import as_tensor, fit
from training.networks import new_classifier
from training.scenes import BROKEN, INDEX_HEIGHTS, SIDE, WHOLE, Scene, Truth

INDICES, DECOYS = 100, 28  # in each batch

Decoy = tuple[Scene, Index]  # a place where no index is


def teach_classifier(dice: Dice, scenes: list[Scene], finder: nn.Module, steps: int) -> nn.Module:
    classifier = new_classifier()
    whole = [(scene, truth) for scene in scenes for truth in scene.truths if truth.in_view >= WHOLE]
    mistakes = _finders_mistakes(scenes[: len(scenes) // 2], finder)
    believed: deque[Decoy] = deque(maxlen=4000)  # the decoys that fooled it lately, to be shown again

    def next_loss() -> torch.Tensor:
        crops, cards, poses = zip(*(_lesson(dice, *dice.choice(whole)) for _ in range(INDICES)), strict=True)
        decoys = dice.sample(believed, min(len(believed) // 50, DECOYS // 4))
        repeated = len(decoys)
        decoys += [_decoy(dice, *dice.choice(whole), mistakes) for _ in range(DECOYS - repeated)]
        decoy_crops = [cut_out(scene.picture, index.moved(*_slip(dice))) for scene, index in decoys]
        said = classifier(as_tensor(as_batch([*crops, *decoy_crops])))
        opinions = said[INDICES + repeated :, says.IS_INDEX].tolist()
        believed.extend(decoy for decoy, odds in zip(decoys[repeated:], opinions, strict=True) if odds > -1)
        return _loss(said, torch.tensor(cards), torch.tensor(poses, dtype=torch.float32))

    fit(classifier, next_loss, steps, "Classifier")
    return classifier


def _finders_mistakes(scenes: list[Scene], finder: nn.Module) -> list[Decoy]:
    mistakes = []
    for start in trange(0, len(scenes), 8, desc="Decoys", mininterval=2):
        some = scenes[start : start + 8]
        with torch.no_grad():
            answers = finder(as_tensor(as_input([scene.picture for scene in some]))).numpy()
        for scene, cells in zip(some, answers, strict=True):
            mistakes += [(scene, index) for _, index in peaks(cells, -2.5) if not _is_index(scene, index)]
    return mistakes


def _is_index(scene: Scene, index: Index) -> bool:
    return any(
        math.hypot(*true.offset(index.x, index.y)) < 0.35
        and true.down_x * index.down_x + true.down_y * index.down_y > 0
        for true, _, _, in_view in scene.truths
        if in_view > BROKEN
    )


def _slip(dice: Dice) -> tuple[float, float, float, float]:
    """An error like the finder's, for `Index.moved`."""
    size = dice.choice((0.5, 1, 1, 2))
    return (
        dice.gauss(0, 0.04 * size),
        dice.gauss(0, 0.04 * size),
        dice.gauss(0, 0.1 * size),
        dice.gauss(0, 0.07 * size),
    )


def _lesson(dice: Dice, scene: Scene, truth: Truth) -> tuple[np.ndarray, int, list[float]]:
    right, down, turn, growth = _slip(dice)
    seen = truth.index.moved(right, down, turn, growth)
    correction = np.array([*seen.offset(truth.index.x, truth.index.y), -turn, -growth]) / says.POSE_UNIT
    return cut_out(scene.picture, seen), truth.card, [*correction, *truth.index.offset(*truth.card_centre)]


def _decoy(dice: Dice, scene: Scene, truth: Truth, mistakes: list[Decoy]) -> Decoy:
    """One of the finder's mistakes, any place at all, or an index the wrong way up."""
    if mistakes and dice.chance(0.55):
        return dice.choice(mistakes)
    x, y = dice.uniform(15, SIDE - 15), dice.uniform(15, SIDE - 15)
    anywhere = Index(x, y, 0, dice.spread(*INDEX_HEIGHTS)).moved(0, 0, dice.uniform(0, 7), 0)
    if dice.chance(0.6) and not _is_index(scene, anywhere):
        return scene, anywhere
    return scene, truth.index.moved(
        0, dice.choice((0, 0, 0.5)), dice.choice((2, 2, 2, 1, 3)) * math.pi / 2, 0
    )


def _loss(said: torch.Tensor, cards: torch.Tensor, poses: torch.Tensor) -> torch.Tensor:
    real = said[:INDICES]
    rank = functional.cross_entropy(real[:, says.RANK], cards // len(SUITS))
    suit = functional.cross_entropy(real[:, says.SUIT], cards % len(SUITS))
    is_index = (torch.arange(len(said)) < INDICES).float()
    refusal = functional.binary_cross_entropy_with_logits(said[:, says.IS_INDEX], is_index)
    pose = functional.smooth_l1_loss(real[:, says.POSE], poses[:, :4], beta=0.3)
    centre = functional.smooth_l1_loss(real[:, says.CARD_CENTRE], poses[:, 4:], beta=0.3)
    return rank + suit + 1.5 * refusal + 0.4 * pose + 0.2 * centre
