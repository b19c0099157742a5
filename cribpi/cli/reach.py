"""Reaches the games in a data folder: through its server if one is running, since there is only ever one writer."""

import json
import urllib.error
import urllib.request
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from http.client import HTTPResponse
from typing import Any

import click

from cribpi.table.folder import Folder, FolderError
from cribpi.table.table import Table


class RunningServer:
    def __init__(self, url: str, key: str) -> None:
        self._url, self._key = url, key

    def open(
        self, path: str, body: bytes | None = None, content_type: str = "application/json"
    ) -> HTTPResponse:
        headers = {"Authorization": f"Bearer {self._key}", "Content-Type": content_type}
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            response: HTTPResponse = direct.open(
                urllib.request.Request(self._url + path, body, headers), timeout=600
            )
        except urllib.error.HTTPError as error:
            raise click.ClickException(json.load(error)["error"]["message"]) from None
        except urllib.error.URLError as error:
            raise click.ClickException(f"cribpi does not answer at {self._url}: {error.reason}") from None
        return response

    def json(self, path: str, body: bytes | None = None, content_type: str = "application/json") -> Any:
        with self.open(path, body, content_type) as response:
            return json.load(response)


@contextmanager
def reach(folder: Folder, must_exist: bool = True) -> Iterator[Table | RunningServer]:
    if must_exist and not folder.path.is_dir():
        raise FolderError(f"There are no games in {folder.path}. Choose the folder with --data.")
    try:
        table = Table(folder)
    except FolderError:
        # Whoever may not write to the folder may still ask its server: this computer needs no key.
        if not (server := _server_of(folder)):
            raise
        yield server
    else:
        with closing(table):
            yield table


def _server_of(folder: Folder) -> RunningServer | None:
    key = ""
    with suppress(OSError):
        key = folder.key.read_text().strip()
    with suppress(OSError, ValueError, KeyError):
        return RunningServer(json.loads(folder.address.read_text())["url"], key)
    return None
