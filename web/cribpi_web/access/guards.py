"""What every request must pass, and the headers on every answer."""

import ipaddress
import re
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import cast

from flask import Response, g, request

from cribpi.table.snapshot import Snapshot
from cribpi_web.access.admission import Denied
from cribpi_web.access.error_codes import FAR_AWAY, NOT_JOINED, WRONG_HOST, WRONG_ORIGIN
from cribpi_web.http.cookies import remember
from cribpi_web.http.server import is_from_the_internet
from cribpi_web.site import site
from cribpi_web.viewer import Role, Viewer, viewer_of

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
        raise Denied(FAR_AWAY)
    if not is_for_us():
        raise Denied(WRONG_HOST)
    if request.method not in ("GET", "HEAD", "OPTIONS") and request.endpoint:
        if request.headers.get("Origin", f"http://{host}").lower() not in (
            f"http://{host}",
            f"https://{host}",
        ):
            raise Denied(WRONG_ORIGIN)
        if request.endpoint not in _OPEN_WRITES:
            require_joined()
        site().admission.save()


def is_for_us() -> bool:
    return _is_ours(_name_in(request.environ.get("HTTP_HOST", "").lower()))


def add_headers(response: Response) -> Response:
    response.headers.extend(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def role_checker() -> Callable[[], Role]:
    """Returns a function that gives this request's role. A stream asks it for each event, since a role can end."""
    if "role_checker" not in g:
        g.role_checker = _role_checker()
    return cast(Callable[[], Role], g.role_checker)


def _role_checker() -> Callable[[], Role]:
    admission, is_local, login = site().admission, _is_local(), request.authorization
    secret = (
        (login.token or "") if login and login.type == "bearer" else request.cookies.get(SECRET_COOKIE, "")
    )
    return lambda: Role.OWNER if is_local or admission.opens(secret) else Role.STRANGER


def joined() -> bool:
    return role_checker()() > Role.STRANGER


def viewer(snapshot: Snapshot, seating: str) -> Viewer:
    return viewer_of(snapshot, role_checker()(), seating, g.language)


def require_joined() -> None:
    if not joined():
        raise Denied(NOT_JOINED)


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
