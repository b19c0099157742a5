import fcntl
import os

import pytest

from cribpi_bridge import gpio


@pytest.fixture
def kernel(monkeypatch):
    """Plain files stand in for devices, and this for their ioctls. A GPIO chip's file holds its label."""
    calls = []

    def ioctl(file, request, argument):
        calls.append((request, argument))
        if request == gpio.GPIO_GET_CHIPINFO_IOCTL:
            return bytes(32) + os.read(file, 32).ljust(36, b"\0")
        return argument

    monkeypatch.setattr(fcntl, "ioctl", ioctl)
    return calls
