"""A log in the data folder that is safe to hand to anybody, since it holds no value that came from a user."""

import logging
import re
import traceback
from collections.abc import Iterator
from contextlib import closing, contextmanager
from logging.handlers import RotatingFileHandler
from pathlib import Path, PurePath

from cribpi_bridge.system.checks import read

LARGEST_BYTES = 64 * 1024


class _WithoutValues(logging.Formatter):
    """Writes a message without its arguments, and an exception without its text."""

    def format(self, record: logging.LogRecord) -> str:
        # Flask's own messages quote the request.
        is_ours = record.name.startswith("cribpi") and not record.name.endswith(".app")
        message = (
            re.sub(r"%[sdr]", "…", str(record.msg)) if is_ours else f"{record.name} at line {record.lineno}"
        )
        lines = [f"{self.formatTime(record)} {record.levelname} {message}"]
        if record.exc_info and record.exc_info[0]:
            for step in traceback.extract_tb(record.exc_info[2]):
                lines.append(f"  {'/'.join(PurePath(step.filename).parts[-2:])}:{step.lineno} {step.name}")
            lines.append(f"  {record.exc_info[0].__name__}")
        return "\n".join(lines)


class _Handler(RotatingFileHandler):
    def handleError(self, record: logging.LogRecord) -> None:
        """Stays quiet on a full disk, which the phones are told of anyway."""


@contextmanager
def logging_to(path: Path) -> Iterator[None]:
    with closing(
        _Handler(path, maxBytes=LARGEST_BYTES, backupCount=1, encoding="utf-8", delay=True)
    ) as handler:
        handler.setFormatter(_WithoutValues())
        logging.root.addHandler(handler)
        try:
            yield
        finally:
            logging.root.removeHandler(handler)


def recent_log(path: Path) -> str:
    return "".join(read(path.parent, name) for name in (f"{path.name}.1", path.name))
