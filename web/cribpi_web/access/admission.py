"""Who may score: the table's secret (the API's “key”), its short code, the board's button, and the first minutes after a boot."""

import hashlib
import hmac
import secrets
import threading
import time
from collections import deque
from contextlib import suppress

from cribpi.rules.refusals import Problem
from cribpi.storage.database import StorageFailure
from cribpi.storage.error_codes import NOT_SAVED
from cribpi.storage.folder import Folder, write_safely
from cribpi_web.access.error_codes import TOO_MANY_GUESSES, WRONG_CODE

BOOT_SECONDS = 180
GUESS_SECONDS, GUESSES_EACH, GUESSES_IN_ALL = 60, 5, 20
ASKING_SECONDS = 3  # a phone that is asking keeps repeating it
MOST_ASKING = 50


class Denied(Problem):
    pass


class TooManyGuesses(Problem):
    pass


def uptime() -> float:
    """Of the computer, not the program: a restart of the service must not let strangers in again."""
    return time.clock_gettime(getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC))


class Admission:
    def __init__(
        self, folder: Folder, open_to_all: bool, open_after_boot: bool = False, has_button: bool = False
    ) -> None:
        self.open_to_all, self.open_after_boot, self.has_button = open_to_all, open_after_boot, has_button
        self._folder, self._lock = folder, threading.Lock()
        self._guesses: deque[tuple[float, str]] = deque()
        self._asking: dict[str, float] = {}
        self._admitted: tuple[str, float] | None = None
        self.secret = ""
        with suppress(OSError, ValueError):
            self.secret = folder.secret.read_text().strip()
        self._saved = len(self.secret) >= 16 and self.secret.isascii()
        self.secret = self.secret if self._saved else _new_secret()
        self.save()

    @property
    def code(self) -> str:
        return f"{int.from_bytes(hashlib.sha256(self.secret.encode()).digest()) % 10**6:06}"

    def save(self) -> None:
        """On a full disk a new secret lives in memory until there is room."""
        if not self._saved:
            with suppress(OSError):
                write_safely(self._folder.secret, self.secret, mode=0o600)
                self._saved = True

    def opens(self, secret: str) -> bool:
        return self.open_to_all or _same(secret, self.secret)

    def renew(self) -> None:
        secret = _new_secret()
        with self._lock:
            try:
                write_safely(self._folder.secret, secret, mode=0o600)
            except OSError as error:
                raise StorageFailure(NOT_SAVED, detail=error.strerror) from None
            self.secret, self._saved, self._admitted = secret, True, None

    def try_code(self, code: str, address: str) -> None:
        with self._lock:
            while self._guesses and self._guesses[0][0] < time.monotonic() - GUESS_SECONDS:
                self._guesses.popleft()
            own = sum(guesser == address for _, guesser in self._guesses)
            if own >= GUESSES_EACH or len(self._guesses) >= GUESSES_IN_ALL:
                raise TooManyGuesses(TOO_MANY_GUESSES)
            if not _same("".join(filter(str.isalnum, code)), self.code):
                self._guesses.append((time.monotonic(), address))
                raise Denied(WRONG_CODE)

    def just_booted(self) -> bool:
        return self.open_after_boot and uptime() < BOOT_SECONDS

    def ask(self, ticket: str) -> bool:
        """Whether the button has let this phone in."""
        with self._lock:
            now = time.monotonic()
            if (
                self._admitted
                and self._admitted[0] == ticket
                and now - self._admitted[1] < 2 * ASKING_SECONDS
            ):
                return True
            if len(self._still_asking()) < MOST_ASKING:
                self._asking[ticket] = now
            return False

    def crowded(self) -> bool:
        with self._lock:
            return len(self._still_asking()) > 1

    def admit(self) -> int:
        """For a press of the button: how many phones were asking. With two, nobody can tell which is the family's."""
        with self._lock:
            asking = len(self._still_asking())
            if asking == 1:
                self._admitted = self._asking.popitem()[0], time.monotonic()
            return asking

    def _still_asking(self) -> dict[str, float]:
        self._asking = {
            ticket: at for ticket, at in self._asking.items() if time.monotonic() - at < ASKING_SECONDS
        }
        return self._asking


def _new_secret() -> str:
    return secrets.token_hex(12)


def _same(given: str, secret: str) -> bool:
    return given.isascii() and hmac.compare_digest(given, secret)
