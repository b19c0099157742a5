"""Teaches the classifier to name an index, to centre it, and to refuse what the finder mistakes for one."""

import math

import numpy as np
import torch
from torch import nn
from torch.nn import functional
from tqdm import trange

from cribpi_bridge.vision import classifier as says
from cribpi_bridge.vision.finder import as_input, peaks
from cribpi_bridge.vision.indices import SUITS, Index, as_batch, cut_out
from training.dice import Dice
from training.fitting import as_tensor, fit
from training.networks import new_classifier
from training.scenes import BROKEN, SIDE, WHOLE, Scene, Truth

INDICES, DECOYS = 104, 24  # in each batch


def teach_classifier(dice: Dice, scenes: list[Scene], finder: nn.Module, steps: int) -> nn.Module:
    classifier = new_classifier()
    whole = [(scene, truth) for scene in scenes for truth in scene.truths if truth.in_view >= WHOLE]
    mistakes = _finders_mistakes(scenes[: len(scenes) // 2], finder)

    def next_loss() -> torch.Tensor:
        crops, cards, poses = zip(*(_lesson(dice, *dice.choice(whole)) for _ in range(INDICES)), strict=True)
        decoys = [_decoy(dice, *dice.choice(whole), mistakes) for _ in range(DECOYS)]
        said = classifier(as_tensor(as_batch([*crops, *decoys])))
        return _loss(said, torch.tensor(cards), torch.tensor(poses, dtype=torch.float32))

    fit(classifier, next_loss, steps, "Classifier")
    return classifier


def _finders_mistakes(scenes: list[Scene], finder: nn.Module) -> list[tuple[Scene, Index]]:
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


def _decoy(dice: Dice, scene: Scene, truth: Truth, mistakes: list[tuple[Scene, Index]]) -> np.ndarray:
    """One of the finder's mistakes, an index the wrong way up, or some other part of a card."""
    if mistakes and dice.chance(0.6):
        scene, index = dice.choice(mistakes)
    elif dice.chance(0.5):
        index = truth.index.moved(0, dice.choice((0, 0, 0.5)), dice.choice((2, 2, 2, 1, 3)) * math.pi / 2, 0)
    else:
        index = truth.index.moved(
            dice.uniform(-2, 2), dice.uniform(0, 3), dice.uniform(0, 7), dice.gauss(0.2, 0.4)
        )
        if _is_index(scene, index) or not (0 < index.x < SIDE and 0 < index.y < SIDE):
            index = truth.index.moved(0, 0, math.pi, 0)
    return cut_out(scene.picture, index.moved(*_slip(dice)))


def _loss(said: torch.Tensor, cards: torch.Tensor, poses: torch.Tensor) -> torch.Tensor:
    real = said[:INDICES]
    rank = functional.cross_entropy(real[:, says.RANK], cards // len(SUITS))
    suit = functional.cross_entropy(real[:, says.SUIT], cards % len(SUITS))
    is_index = (torch.arange(len(said)) < INDICES).float()
    refusal = functional.binary_cross_entropy_with_logits(said[:, says.IS_INDEX], is_index)
    pose = functional.smooth_l1_loss(real[:, says.POSE], poses[:, :4], beta=0.3)
    centre = functional.smooth_l1_loss(real[:, says.CARD_CENTRE], poses[:, 4:], beta=0.3)
    return rank + suit + 1.5 * refusal + 0.4 * pose + 0.2 * centre
