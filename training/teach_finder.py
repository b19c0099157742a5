"""Teaches the finder where the indices in a scene are, and which way up."""

import math

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from cribpi_bridge.vision.recognition.finder import STRIDE, USUAL_HEIGHT, as_input
from training.dice import Dice
from training.fitting import as_tensor, fit
from training.networks import new_finder
from training.scenes import BROKEN, SIDE, WHOLE, Scene

BATCH = 16
WINDOW = 128
ROWS, COLUMNS = np.mgrid[: WINDOW // STRIDE, : WINDOW // STRIDE]


def teach_finder(dice: Dice, scenes: list[Scene], steps: int) -> nn.Module:
    finder = new_finder()

    def next_loss() -> torch.Tensor:
        pictures, targets = zip(*(_lesson(dice, dice.choice(scenes)) for _ in range(BATCH)), strict=True)
        return _loss(finder(as_tensor(as_input(list(pictures)))), torch.as_tensor(np.stack(targets)))

    fit(finder, next_loss, steps, "Finder")
    return finder


def _lesson(dice: Dice, scene: Scene) -> tuple[np.ndarray, np.ndarray]:
    """A window on the scene, and for each square the finder's eight numbers and whether it counts."""
    left, top = dice.randint(0, SIDE - WINDOW), dice.randint(0, SIDE - WINDOW)
    target = np.zeros((9, *ROWS.shape), np.float32)
    target[8] = 1
    for index, _, _, in_view in scene.truths:
        right, down = (index.x - left) / STRIDE - COLUMNS, (index.y - top) / STRIDE - ROWS
        distance = np.hypot(right, down)
        to_edge = WINDOW / 2 - max(abs(index.x - left - WINDOW / 2), abs(index.y - top - WINDOW / 2))
        if in_view >= WHOLE and to_edge > index.height * 0.3:
            heat = np.exp(-((distance / (0.55 + index.height / 100)) ** 2) / 2)
            heat = np.where(distance < 2.5, heat / heat.max(), 0)
            angle = math.atan2(index.down_y, index.down_x)
            turns = math.cos(angle), math.sin(angle), math.cos(2 * angle), math.sin(2 * angle)
            nearest = heat > target[0]
            for plane, value in enumerate((heat, right, down, math.log(index.height / USUAL_HEIGHT), *turns)):
                np.copyto(target[plane], value, where=nearest)
        elif in_view > BROKEN:
            target[8, distance < 2] = 0
    return scene.picture[top : top + WINDOW, left : left + WINDOW], target


def _loss(cells: torch.Tensor, target: torch.Tensor) -> torch.Tensor:
    heat, counts = target[:, 0], target[:, 8].maximum(target[:, 0])
    surprise = functional.binary_cross_entropy_with_logits(cells[:, 0], heat, reduction="none")
    focus = (cells[:, 0].sigmoid() - heat).abs()  # the many easy squares would drown the few hard ones
    errors = functional.smooth_l1_loss(cells[:, 1:], target[:, 1:8], reduction="none", beta=0.1)
    pose = (errors * torch.tensor([0.7, 0.7, 2, 0.6, 0.6, 0.8, 0.8])[:, None, None]).sum(1)
    return (2 * (surprise * focus * counts).sum() + (pose * heat**2).sum()) / (BATCH * 3)
