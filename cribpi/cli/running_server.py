"""Opens the games in a data folder. There is only ever one writer, so a server that is running is asked instead."""

import json
import os
import urllib.error
import urllib.request
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from http.client import HTTPException, IncompleteRead
from typing import IO, Any

import click

from cribpi.storage.folder import Folder, FolderError
from cribpi.storage.store import Store

PIECE_BYTES = 64 * 1024
PATIENCE_SECONDS = 6 * 3600  # the largest import, on a Pi


class RunningServer:
    def __init__(self, url: str, secret: str) -> None:
        self._url, self._secret = url, secret

    def download(
        self, path: str, body: bytes | IO[bytes] | None = None, headers: dict[str, str] | None = None
    ) -> Iterator[bytes]:
        """The answer in pieces. It raises unless they are the whole of it."""
        headers = {
            "Authorization": f"Bearer {self._secret}",
            "Content-Type": "application/json",
            **(headers or {}),
        }
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            with direct.open(
                urllib.request.Request(self._url + path, body, headers), timeout=PATIENCE_SECONDS
            ) as answer:
                yield from iter(lambda: answer.read(PIECE_BYTES), b"")
                # Reading by pieces notices an early end only between chunks. `length` is what is still to come.
                if not answer.chunked and answer.length != 0:
                    raise IncompleteRead(b"")
        except urllib.error.HTTPError as error:
            raise click.ClickException(self._reason_for(error)) from None
        except urllib.error.URLError as error:
            raise click.ClickException(f"cribpi does not answer at {self._url}: {error.reason}") from None
        except (HTTPException, OSError):
            raise click.ClickException("cribpi stopped answering partway through. Try again.") from None

    def json(self, path: str, body: bytes | None = None) -> Any:
        return json.loads(b"".join(self.download(path, body)))

    def upload(self, path: str, file: IO[bytes]) -> Any:
        headers = {
            "Content-Type": "application/octet-stream",
            "Content-Length": str(file.seek(0, os.SEEK_END)),
        }
        file.seek(0)
        return json.loads(b"".join(self.download(path, file, headers)))

    def _reason_for(self, error: urllib.error.HTTPError) -> str:
        with suppress(ValueError, KeyError, TypeError, HTTPException, OSError):
            return str(json.load(error)["error"]["message"])
        return f"{self._url} answered {error.code} {error.reason}."


@contextmanager
def open_games(folder: Folder, must_exist: bool = True) -> Iterator[Store | RunningServer]:
    if must_exist and not folder.path.is_dir():
        raise FolderError(f"There are no games in {folder.path}. Choose the folder with --data.")
    try:
        store = Store(folder)
    except FolderError:
        # Whoever may not write to the folder may still ask its server: this computer needs no secret.
        if not (server := _server_of(folder)):
            raise
        yield server
    else:
        with closing(store):
            yield store


def _server_of(folder: Folder) -> RunningServer | None:
    secret = ""
    with suppress(OSError):
        secret = folder.key.read_text().strip()
    url = folder.server_url()
    return RunningServer(url, secret) if url else None
