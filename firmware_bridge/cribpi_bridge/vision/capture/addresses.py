"""What the camera's source in the settings names. Any part of an address but its host may hold a password."""

import re
from string import punctuation
from typing import NamedTuple
from urllib.parse import quote, unquote, urlsplit


class StreamAddress(NamedTuple):
    host: str  # the only part that may be shown
    url: str  # without the user and password that stood before the host
    user: str
    password: str


def is_webcam(source: str) -> bool:
    return bool(re.fullmatch(r"[0-9]{1,4}|/[^/].*", source))


def stream_address(source: str) -> StreamAddress | None:
    """Returns the address, or None unless it is an HTTP one whose host cannot be mistaken for a piece of its password."""
    try:
        parts = urlsplit(source.strip())
        host, _port = parts.hostname, parts.port  # which raises unless it is a number
    except ValueError:
        return None
    if parts.scheme not in ("http", "https") or not host or not re.fullmatch(r"[\w.:%-]+", host):
        return None
    login, _, place = parts.netloc.rpartition("@")
    if login and "@" in parts.path + parts.query + parts.fragment:
        return None
    path, query = (quote(each, safe=punctuation) for each in (parts.path, parts.query))
    user, _, password = login.partition(":")
    url = parts._replace(netloc=place, path=path, query=query, fragment="").geturl()
    return StreamAddress(host, url, unquote(user), unquote(password))
