"""From a seed to the two ONNX files."""

from itertools import islice
from pathlib import Path

import cv2
import torch
from tqdm import tqdm

from training.dice import Dice
from training.networks import export
from training.scenes import draw_scenes
from training.teach_classifier import teach_classifier
from training.teach_finder import teach_finder


def train(
    out: Path, seed: int, fonts: list[Path], scenes: int, finder_steps: int, classifier_steps: int
) -> None:
    # One thread adds numbers in one order, so that a seed gives the same files again.
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.manual_seed(seed)
    drawing = islice(draw_scenes(seed, fonts), scenes)
    drawn = list(tqdm(drawing, "Scenes", scenes, mininterval=2))
    finder = teach_finder(Dice(seed + 1), drawn, finder_steps)
    export(finder, out / "finder.onnx", {2: "height", 3: "width"})
    classifier = teach_classifier(Dice(seed + 2), drawn, finder, classifier_steps)
    export(classifier, out / "classifier.onnx", {0: "crops"})
