"""Opens a camera's address, logging in by Basic or Digest if it asks."""

import logging
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http import HTTPStatus
from urllib.parse import urlsplit

import requests
from requests.auth import AuthBase, HTTPBasicAuth, HTTPDigestAuth

from cribpi_bridge.vision.capture.addresses import StreamAddress

logging.getLogger("urllib3").propagate = False  # Its warnings quote the address, which may hold a password.


@contextmanager
def open_address(address: StreamAddress, seconds: float) -> Iterator[requests.Response]:
    """Opens the address.

    The password is tried once, since some cameras lock the hypothesis, and only on the address's own host.
    """
    with requests.Session() as session:
        session.trust_env = False  # no proxy, and no .netrc
        session.verify = ssl.get_default_verify_paths().cafile or True  # the owner may have added to these
        session.headers["Accept-Encoding"] = "identity"
        get = partial(session.get, stream=True, timeout=seconds)
        response = get(address.url)
        if login := _login(address, response):
            response.close()
            # requests would answer the Digest challenge of any host that it was redirected to.
            response = get(response.url, auth=login, allow_redirects=False)
            if response.next:
                response = get(str(response.next.url))
        with response:
            response.raise_for_status()
            yield response


def _login(address: StreamAddress, response: requests.Response) -> AuthBase | None:
    is_same_host = urlsplit(response.url).hostname == address.host  # after a redirection, it may not be
    if response.status_code != HTTPStatus.UNAUTHORIZED or not address.user or not is_same_host:
        return None
    offered = response.headers.get("WWW-Authenticate", "").lower()
    if "digest " in offered and "nonce=" in offered:
        return HTTPDigestAuth(address.user, address.password)
    return HTTPBasicAuth(address.user.encode(), address.password.encode()) if "basic" in offered else None
