"""Opens a camera's address, logging in by Basic or Digest if it asks."""

import hashlib
import urllib.request
from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from http.client import HTTPResponse
from urllib.error import HTTPError, URLError
from urllib.parse import urlsplit

from cribpi_bridge.vision.addresses import Address


def open_address(address: Address, seconds: float) -> HTTPResponse:
    """The password is tried once. urllib's own handlers try six times, which makes some cameras lock the account."""
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        response: HTTPResponse = opener.open(address.url, timeout=seconds)
    except HTTPError as refusal:
        refusal.close()
        is_same_host = urlsplit(refusal.url).hostname == address.host  # after a redirection, it may not be
        if refusal.code != HTTPStatus.UNAUTHORIZED or not address.user or not is_same_host:
            raise
        request = urllib.request.Request(refusal.url)
        if not (answer := _answer(address, request, refusal.headers.get_all("WWW-Authenticate", []))):
            raise
        request.add_unredirected_header("Authorization", answer)
        response = opener.open(request, timeout=seconds)
    return response


def _answer(address: Address, request: urllib.request.Request, challenges: list[str]) -> str | None:
    offers = [challenge.partition(" ") for challenge in challenges]
    for scheme, _, terms in offers:
        if scheme.lower() == "digest":
            with suppress(ValueError, LookupError, URLError):  # a kind that we cannot answer
                return _digest(address, request, terms)
    if any(scheme.lower() == "basic" for scheme, _, _ in offers):
        return "Basic " + b64encode(f"{address.user}:{address.password}".encode()).decode()
    return None


def _digest(address: Address, request: urllib.request.Request, terms: str) -> str:
    passwords = urllib.request.HTTPPasswordMgrWithDefaultRealm()
    passwords.add_password(None, request.full_url, address.user, address.password)
    challenge = urllib.request.parse_keqv_list(urllib.request.parse_http_list(terms))
    return f"Digest {_Digest(passwords).get_authorization(request, challenge)}"


class _Digest(urllib.request.HTTPDigestAuthHandler):
    """With SHA-256, which urllib lacks before Python 3.14."""

    def get_algorithm_impls(self, algorithm: str) -> tuple[Callable[[str], str], Callable[[str, str], str]]:
        def hashed(*words: str) -> str:
            return hashlib.new(algorithm.lower().replace("-", ""), ":".join(words).encode()).hexdigest()

        return hashed, hashed
