"""Whether the camera in the settings can be used. Without the right group it merely seems to be missing."""

import importlib.util
import os
import stat
from collections.abc import Iterator
from pathlib import Path

from cribpi.board.condition import Check
from cribpi.words.faults import CURES
from cribpi_bridge.system.checks import SERVICE_USER, groups_of, has_service, present, under
from cribpi_bridge.vision.capture.addresses import is_webcam, stream_address
from cribpi_bridge.vision.processes.messages import SIMULATED

LIBRARIES = ("cv2", "numpy", "requests")


def is_plugged_in(source: str) -> bool:
    """Returns whether the camera is plugged in, as opposed to a stream from the network or no camera."""
    return source == "pi" or is_webcam(source)


def camera_checks(root: Path, source: str) -> Iterator[Check]:
    if not source:
        return
    yield _libraries(root)
    if source == "pi":
        yield present(root, "Camera program", "/usr/bin/rpicam-vid", "sudo apt install rpicam-apps-lite")
        yield _device(root, "/dev/video0", "Switch off, and check the ribbon cable at both ends.")
    elif is_webcam(source):
        if under(root, "/proc").is_dir():  # other systems give a webcam no file
            path = f"/dev/video{source}" if source.isdecimal() else source
            yield _device(
                root, path, "Plug it in, find it with “ls /dev/v4l/by-id”, and set [camera] source."
            )
    elif source != SIMULATED and not stream_address(source):
        # The source is not quoted, since it may hold a password.
        yield Check("Camera", "its source cannot be used", CURES["bad_source"])


def _libraries(root: Path) -> Check:
    if all(map(importlib.util.find_spec, LIBRARIES)):
        return Check("Camera libraries", "installed")
    fix = "sudo hardware/install.sh --camera" if has_service(root) else 'pip install ".[camera]"'
    return Check("Camera libraries", "not installed", fix)


def _device(root: Path, path: str, if_missing: str) -> Check:
    device = under(root, path)
    if not device.exists():
        return Check("Camera", f"there is no {path}", if_missing)
    if has_service(root):
        user, allowed = SERVICE_USER, _service_may_open(root, device)
    else:
        user, allowed = "$USER", os.access(device, os.R_OK | os.W_OK)
    if allowed:
        return Check("Camera", path)
    return Check("Camera", f"cribpi may not open {path}", f"sudo usermod -aG video {user} && sudo reboot")


def _service_may_open(root: Path, device: Path) -> bool:
    found = device.stat()
    in_its_group = str(found.st_gid) in groups_of(root, SERVICE_USER).values()
    needed = stat.S_IRGRP | stat.S_IWGRP if in_its_group else stat.S_IROTH | stat.S_IWOTH
    return found.st_mode & needed == needed
