"""A small file that only the board's own user can read. It is outside the database, so no backup holds it."""

from contextlib import suppress
from pathlib import Path

from cribpi.storage.database import not_saved
from cribpi.storage.folder import write_safely


class PrivateFile:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._unsaved: str | None = None

    def read(self) -> str:
        """Returns nothing for a file that is missing or is not text."""
        with suppress(OSError, ValueError):
            return self._path.read_text("utf-8").strip()
        return ""

    def write(self, text: str) -> None:
        """Writes at once, or raises. It is for a change that takes access away, which a restart must never undo."""
        try:
            write_safely(self._path, text, mode=0o600)
        except OSError as error:
            raise not_saved(error) from None
        self._unsaved = None

    def write_when_possible(self, text: str) -> None:
        """Writes a change that gives access. On a full disk it waits in memory, so that people can still join."""
        self._unsaved = text
        self.retry()

    def retry(self) -> None:
        if self._unsaved is not None:
            with suppress(OSError):
                write_safely(self._path, self._unsaved, mode=0o600)
                self._unsaved = None
