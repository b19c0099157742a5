"""The two networks, and their export."""

import warnings
from pathlib import Path

import torch
from torch import nn

from cribpi_bridge.vision.recognition.classifier import OUTPUTS
from cribpi_bridge.vision.recognition.indices import CROP_HEIGHT, CROP_WIDTH


def convolution(inputs: int, outputs: int, stride: int = 1, size: int = 3) -> nn.Module:
    layer = nn.Conv2d(inputs, outputs, size, stride, size // 2, bias=False)
    return nn.Sequential(layer, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.change = convolution(channels, channels)

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        return features + self.change(features)


def new_finder() -> nn.Module:
    """Eight numbers for each square of 8 pixels, which `cribpi_bridge.vision.recognition.finder` reads."""
    head = nn.Conv2d(40, 8, 1)
    nn.init.zeros_(head.weight)
    nn.init.constant_(head.bias[:1], -4)  # nearly every square is empty
    shrinking = convolution(3, 16, 2), convolution(16, 32, 2), convolution(32, 40, 2)
    return nn.Sequential(*shrinking, *(Residual(40) for _ in range(4)), head)


def new_classifier() -> nn.Module:
    return nn.Sequential(
        convolution(3, 24, 2, size=5),
        convolution(24, 48, 2),
        Residual(48),
        Residual(48),
        convolution(48, 80, 2),
        Residual(80),
        nn.Flatten(),
        nn.Linear(80 * (CROP_HEIGHT // 8) * (CROP_WIDTH // 8), 160, bias=False),
        nn.BatchNorm1d(160),
        nn.ReLU(),
        nn.Linear(160, OUTPUTS),
    )


def export(network: nn.Module, file: Path, free_axes: dict[int, str]) -> None:
    """Uses the older exporter, which needs no onnxscript and writes no paths into the file."""
    file.parent.mkdir(parents=True, exist_ok=True)
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        torch.onnx.export(
            network.eval(),
            (torch.zeros(1, 3, CROP_HEIGHT, CROP_WIDTH),),
            file,
            input_names=["pictures"],
            dynamic_axes={"pictures": free_axes},
            opset_version=17,
            dynamo=False,
        )
