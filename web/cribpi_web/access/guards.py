"""What every request must pass, and the headers on every answer."""

import ipaddress
import re
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import cast

from flask import Response, g, request

from cribpi_web.access.admission import Denied
from cribpi_web.http.cookies import remember
from cribpi_web.http.server import is_from_the_internet
from cribpi_web.site import site

SECRET_COOKIE = "cribpi_key"

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+?)\.?)(?::[0-9]{1,5})?")
_FORWARDING = ("HTTP_X_FORWARDED", "HTTP_FORWARDED", "HTTP_VIA", "HTTP_X_REAL_IP", "HTTP_X_CLIENT_IP",
               "HTTP_CF_CONNECTING_IP", "HTTP_TRUE_CLIENT_IP")  # fmt: skip
_OPEN_WRITES = ("joining.join",)
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",  # under no-referrer, our own forms would send Origin: null
    "Cross-Origin-Resource-Policy": "same-origin",
}


def check_request() -> None:
    host = request.environ.get("HTTP_HOST", "").lower()
    if is_from_the_internet(request.remote_addr or ""):
        raise Denied("far_away")
    if not is_for_us():
        raise Denied("wrong_host")
    if request.method not in ("GET", "HEAD", "OPTIONS") and request.endpoint:
        if request.headers.get("Origin", f"http://{host}").lower() not in (
            f"http://{host}",
            f"https://{host}",
        ):
            raise Denied("wrong_origin")
        if request.endpoint not in _OPEN_WRITES:
            require_joined()
        site().admission.save()


def is_for_us() -> bool:
    return _is_ours(_name_in(request.environ.get("HTTP_HOST", "").lower()))


def add_headers(response: Response) -> Response:
    response.headers.extend(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def membership() -> Callable[[], bool]:
    """A stream asks again for each event, since the secret may have been renewed meanwhile."""
    if "membership" not in g:
        g.membership = _membership()
    return cast(Callable[[], bool], g.membership)


def _membership() -> Callable[[], bool]:
    admission = site().admission
    scheme, _, bearer = request.headers.get("Authorization", "").partition(" ")
    secret = bearer.strip() if scheme.lower() == "bearer" else request.cookies.get(SECRET_COOKIE, "")
    local = _is_local()
    return lambda: local or admission.opens(secret)


def joined() -> bool:
    return membership()()


def require_joined() -> None:
    if not joined():
        raise Denied("not_joined")


def give_secret(response: Response) -> Response:
    return remember(response, SECRET_COOKIE, site().admission.secret)


def _name_in(host: str) -> str:
    found = _HOST.fullmatch(host)
    return (found[1] or found[2]) if found else ""


def _as_address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    with suppress(ValueError):
        return ipaddress.ip_address(name)
    return None


def _is_ours(name: str) -> bool:
    """Against DNS rebinding: a stranger's web page can point only a public name at us."""
    if _as_address(name) or name.endswith(".local"):
        return True
    return name in ("localhost", socket.gethostname().lower(), *map(str.lower, site().names)) and bool(name)


def _is_loopback(name: str) -> bool:
    address = _as_address(name)
    return address.is_loopback if address else name == "localhost"


def _is_local() -> bool:
    environ = request.environ
    return (
        _is_loopback(
            environ.get("REMOTE_ADDR", "").removeprefix("::ffff:")
        )  # as a socket for both families writes it
        and _is_loopback(_name_in(environ.get("HTTP_HOST", "").lower()))
        and not any(header.startswith(_FORWARDING) for header in environ)
    )
