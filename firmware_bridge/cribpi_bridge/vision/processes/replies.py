"""How the camera's process and the photo reader write to the server."""

import os
import sys


def answer(data: bytes) -> None:
    """Writes to the server. If the server has gone, this process ends quietly."""
    try:
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        os._exit(0)
