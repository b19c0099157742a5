"""The training command from drawing to export, and the command that measures what it makes."""

import subprocess
import sys
from itertools import islice
from pathlib import Path

import cv2
import numpy as np
import pytest

from cribpi_bridge.simulated_table.drawn_deck import face, lay, table
from cribpi_bridge.vision.recognition.indices import CROP_HEIGHT, CROP_WIDTH
from cribpi_bridge.vision.recognition.model import Model
from cribpi_bridge.vision.recognition.reader import Reader
from tests.support.programs import need_module
from training.__main__ import main
from training.scenes import draw_scenes

ROOT = Path(__file__).parents[2]
A_FEW_STEPS = ["--no-fonts", "--scenes=24", "--finder-steps=3", "--classifier-steps=3"]


def training(*arguments):
    command = [sys.executable, "-m", "training", *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


@pytest.fixture
def torch():
    hint = "Training needs PyTorch, onnx and tqdm: see training/README.md"
    need_module("onnx", hint)
    need_module("tqdm", hint)
    return need_module("torch", hint)


def test_a_few_steps_make_the_same_models_twice_and_the_reader_loads_them(torch, tmp_path):
    for folder in ("first", "again"):
        main(["train", *A_FEW_STEPS, "--out", str(tmp_path / folder)])
    for name in ("finder.onnx", "classifier.onnx"):
        assert (tmp_path / "first" / name).read_bytes() == (tmp_path / "again" / name).read_bytes()
    picture = table(0, (400, 300))
    lay(picture, face("5H"), 200, 150, 200)
    assert not any(reading.sure for reading in Reader(tmp_path / "first").read(picture))


def test_opencv_answers_as_the_network_that_was_exported(torch, tmp_path):
    from training.networks import export, new_classifier

    classifier = new_classifier()
    export(classifier, tmp_path / "classifier.onnx", {0: "crops"})
    crops = torch.randn(5, 3, CROP_HEIGHT, CROP_WIDTH)
    answers = Model(tmp_path / "classifier.onnx")(crops.numpy())
    assert answers == pytest.approx(classifier(crops).detach().numpy(), abs=1e-4)


def test_a_seed_fixes_the_scenes():
    def drawn(seed):
        return np.stack([scene.picture for scene in islice(draw_scenes(seed, fonts=[]), 5)])

    assert np.array_equal(drawn(7), drawn(7))
    assert not np.array_equal(drawn(7), drawn(8))


def test_drawing_and_measuring_need_no_pytorch():
    check = (
        "import sys, training.scenes, training.measure, training.__main__; sys.exit('torch' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", check], cwd=ROOT, check=True)


def test_measuring_reports_by_source_and_lists_the_mistakes(tmp_path):
    picture = table(0, (640, 480))
    lay(picture, face("5H"), 170, 240, 260)
    lay(picture, face("KS"), 470, 240, 260)
    for source in ("kitchen", "pub"):
        (tmp_path / source).mkdir()
        cv2.imwrite(str(tmp_path / source / "hand.jpg"), picture)
    (tmp_path / "labels.tsv").write_text("file\tcards\nkitchen/hand.jpg\t5H KS\npub/hand.jpg\t5H 2C\n")
    lines = training("measure", tmp_path).stdout.splitlines()
    assert "| kitchen | 1 | 2 | 100.0% | 100.0% | 100.0% | 0 | 100.0% |" in lines
    assert "| All | 2 | 4 | 75.0% | 75.0% | 75.0% | 1 | 50.0% |" in lines
    assert lines[-1] == "pub/hand.jpg: missed 2C, named KS (sure)"


def test_measuring_a_folder_without_labels_says_so(tmp_path):
    measured = training("measure", tmp_path)
    assert measured.returncode == 1
    assert "labels.tsv" in measured.stderr
    assert "Traceback" not in measured.stderr
