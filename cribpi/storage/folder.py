"""The data folder: what is in it, who holds it, and how small files are written safely."""

import os
import shutil
import sqlite3
import sys
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote, unquote

HIGHEST_NUMBER = 2**52  # no board gets so far, so more is damage; and JavaScript still counts exactly


class FolderError(Exception):
    """The folder cannot be used. The message is one line for whoever started the program."""


class FolderBusy(FolderError):
    pass


class HighWater:
    """A number that must only rise. It is kept outside the database, which may go back to an older copy."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def read(self) -> int:
        try:
            number = int(self._path.read_text())
        except (OSError, ValueError):
            return 0
        return number if number < HIGHEST_NUMBER else 0

    def note(self, number: int) -> None:
        """Writes the number.

        That happens after every commit, so the file is not synced: at worst it falls behind, which is safe.
        """
        with suppress(OSError):
            file = os.open(self._path, os.O_WRONLY | os.O_CREAT, 0o644)
            try:
                os.write(file, b"%-20d" % number)
                os.ftruncate(file, 20)
            finally:
                os.close(file)


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self.database = self.path / "cribpi.db"
        self.backups = self.path / "backups"
        self.key = self.path / "key"
        self.phones = self.path / "phones"
        self.parts = self.path / "parts.json"
        self.log = self.path / "log"
        self.to_restore = self.path / "to-restore.db"  # a restore that the next opening must finish
        self.repaired = self.path / "repaired.db"  # and the same for a repair
        self.check_wanted = self.path / "check-wanted"
        self.scratch = self.path / "cribpi-scratch"  # not /tmp, which on a Pi is memory
        self.revision = HighWater(self.path / "revision")
        self.last_match = HighWater(self.path / "last-match")
        self.last_player = HighWater(self.path / "last-player")
        self._lock: sqlite3.Connection | None = None

    def hold(self) -> None:
        """Locks the folder with SQLite's own file lock, which works on every system, needs no room, and dies with its process."""
        lock, culprit = self.path / "lock", self.path
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            for culprit in (self.path, self.database, lock):
                if culprit.exists() and not os.access(culprit, os.W_OK):
                    raise PermissionError(13, "Permission denied")
            if lock.exists() and lock.stat().st_size:  # it holds nothing, so whatever is in it is junk
                os.truncate(lock, 0)
            self._lock = _locked(lock)
            shutil.rmtree(self.scratch, ignore_errors=True)
        except (OSError, sqlite3.Error) as error:
            if getattr(error, "sqlite_errorname", "") == "SQLITE_BUSY":
                raise FolderBusy(f"Another cribpi is using {self.path}. Stop it first.") from None
            reason = getattr(error, "strerror", None) or error
            cure = (
                "Choose a folder with --data." if culprit != lock else "If no cribpi is running, delete it."
            )
            raise FolderError(f"Cannot write to {culprit}: {reason}. {cure}") from None

    def announce(self, url: str | None) -> None:
        """Tells the command line where the server is. The name of an empty file needs no room on a full disk."""
        with suppress(OSError):
            for older in self.path.glob("address-*"):
                older.unlink()
            if url:
                (self.path / f"address-{quote(url, safe='')}").touch()

    def server_url(self) -> str | None:
        with suppress(OSError):
            for file in self.path.glob("address-*"):
                return unquote(file.name.removeprefix("address-"))
        return None

    def release(self) -> None:
        if self._lock:
            self._give_back()
            self._lock.close()
            self._lock = None

    def in_scratch(self) -> Path:
        """Returns a folder for files that a kill may leave behind. It is emptied at every start."""
        self.scratch.mkdir(exist_ok=True)
        return self.scratch

    def _give_back(self) -> None:
        """Gives the files back to the folder's owner, so that a command run with sudo leaves none that the service cannot write."""
        if sys.platform != "win32" and os.geteuid() == 0 and (owner := self.path.stat()).st_uid:
            for path in self.path.rglob("*"):
                os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)


def _locked(path: Path) -> sqlite3.Connection:
    lock = sqlite3.connect(path, timeout=0, isolation_level=None, check_same_thread=False)
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
        # Never committed. It fails on a file that may only be read, in which SQLite locks nothing.
        lock.execute("PRAGMA user_version = 1")
    except sqlite3.Error:
        lock.close()
        raise
    return lock


def write_safely(path: Path, text: str, mode: int = 0o644) -> None:
    draft = path.with_name(path.name + ".new")
    draft.unlink(missing_ok=True)
    with open(draft, "x", encoding="utf-8", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        file.write(text)
    put_in_place(draft, path)


def put_in_place(draft: Path, path: Path) -> None:
    """Renames a draft to `path`. After a power cut, `path` is the old file or the whole new one."""
    with draft.open("rb+") as file:
        os.fsync(file.fileno())
    draft.replace(path)
    if sys.platform != "win32":
        directory = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(directory)
        finally:
            os.close(directory)
