"""One ONNX network, run by OpenCV on one thread."""

from pathlib import Path

import cv2
import numpy as np

from cribpi_bridge.vision.recognition.indices import Floats


class Model:
    def __init__(self, file: Path) -> None:
        cv2.setNumThreads(1)  # the other cores belong to the game
        self._net = cv2.dnn.readNetFromONNX(np.frombuffer(file.read_bytes(), np.uint8))

    def __call__(self, batch: Floats) -> Floats:
        self._net.setInput(batch)
        return np.array(self._net.forward(), np.float32)
