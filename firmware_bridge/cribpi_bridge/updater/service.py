"""The board's service as the updater sees it: started, stopped, and asked through its public API."""

import json
import re
import socket
import subprocess
import time
import urllib.request
from contextlib import suppress
from http.client import HTTPException
from ipaddress import ip_address
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from cribpi.storage.folder import Folder
from cribpi_bridge.updater.installation import Installation

STARTING_SECONDS = 900  # a migration of many games on an SD card
MOST_RESTARTS = 2
PUT_ASIDE_SECONDS = 900  # without a move, after which a game is taken to be over for today
POLL_SECONDS = 2


class Games(NamedTuple):
    """What a version must not lose. Play only raises the two numbers."""

    revision: int
    results: int  # rows of the spreadsheet
    faults: frozenset[str]

    def include(self, earlier: "Games") -> bool:
        return (
            self.revision >= earlier.revision
            and self.results >= earlier.results
            and self.faults <= earlier.faults
        )


def systemctl(*arguments: str) -> str:
    return subprocess.run(["systemctl", *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout


class Service:
    def __init__(self, installation: Installation) -> None:
        self._folder = Folder(installation.data)

    def games(self) -> Games | None:
        """Returns None if it does not answer."""
        if not (state := self._state()):
            return None
        faults = frozenset(each["code"] for each in state["faults"] if each.get("part") == "storage")
        rows = self._get("/api/results.csv").count(b"\n")
        return Games(state["revision"], rows, faults) if rows or faults else None

    def wait_for_the_game_to_end(self) -> None:
        revision, moved_at = None, time.monotonic()
        while (state := self._state()) and state["phase"] not in ("setup", "over"):
            if state["revision"] != revision:
                revision, moved_at = state["revision"], time.monotonic()
            has_begun = state["entries"] or any(side["score"] for side in state["sides"])
            if not has_begun or time.monotonic() - moved_at > PUT_ASIDE_SECONDS:
                return
            time.sleep(POLL_SECONDS)

    def start(self) -> Games | None:
        """Returns its games once it answers, or None if it keeps failing or never answers."""
        self._folder.announce(None)
        deadline = time.monotonic() + STARTING_SECONDS
        with suppress(subprocess.CalledProcessError):
            # This makes systemd forget the old version's restarts.
            subprocess.run(["systemctl", "reset-failed", "cribpi"], capture_output=True)
            systemctl("start", "cribpi")
            while time.monotonic() < deadline and self._restarts() < MOST_RESTARTS:
                if games := self.games():
                    return games
                time.sleep(POLL_SECONDS)
        return None

    def last_traceback(self) -> str:
        """Returns where it failed and with what kind of error. The error's message could hold a player's name."""
        log = subprocess.run(
            ["journalctl", "-u", "cribpi", "-n", "60", "-o", "cat"], capture_output=True, text=True
        ).stdout
        return "\n".join(re.findall(r'(?m)^ +File ".*|^[\w.]+(?:Error|Exception)\b', log))

    def _restarts(self) -> int:
        return int(systemctl("show", "cribpi", "--property=NRestarts", "--value").strip() or 0)

    def _state(self) -> Any:
        return json.loads(self._get("/api/state") or "null")

    def _get(self, path: str) -> bytes:
        direct, url = (
            urllib.request.build_opener(urllib.request.ProxyHandler({})),
            self._folder.server_url() or "",
        )
        with suppress(OSError, ValueError, HTTPException):
            _require_this_computer(url)
            with direct.open(url + path, timeout=STARTING_SECONDS) as answer:
                return bytes(answer.read())
        return b""


def _require_this_computer(url: str) -> None:
    """Raises for any other address. The service's own user names it, and root must go nowhere else on its word."""
    host = ip_address(urlsplit(url).hostname or "" if url.startswith("http://") else "")
    with socket.socket(socket.AF_INET if host.version == 4 else socket.AF_INET6) as probe:
        probe.bind((str(host), 0))
