"""What every request must pass, and the headers on every answer."""

import ipaddress
import re
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import cast

from flask import Response, current_app, g, request

from cribpi.table.snapshot import Snapshot
from cribpi_web.access.admission import Denied
from cribpi_web.access.error_codes import FAR_AWAY, NOT_JOINED, OWNERS_ONLY, WRONG_HOST, WRONG_ORIGIN
from cribpi_web.http.server import is_from_the_internet
from cribpi_web.roles import Role, role_needed
from cribpi_web.site import site
from cribpi_web.viewer import Viewer, viewer_of, visible_to

KEY_COOKIE = "cribpi_key"

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+?)\.?)(?::[0-9]{1,5})?")
_FORWARDING = ("HTTP_X_FORWARDED", "HTTP_FORWARDED", "HTTP_VIA", "HTTP_X_REAL_IP", "HTTP_X_CLIENT_IP",
               "HTTP_CF_CONNECTING_IP", "HTTP_TRUE_CLIENT_IP")  # fmt: skip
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
    is_a_write = request.method not in ("GET", "HEAD", "OPTIONS") and request.endpoint
    own_origins = f"http://{host}", f"https://{host}"
    if is_a_write and request.headers.get("Origin", own_origins[0]).lower() not in own_origins:
        raise Denied(WRONG_ORIGIN)
    if not is_allowed():
        raise Denied(OWNERS_ONLY if joined() else NOT_JOINED)
    if is_a_write:
        site().admission.retry_saving()


def is_allowed() -> bool:
    return not request.endpoint or role() >= role_needed(current_app.view_functions[request.endpoint])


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
    key = (login.token or "") if login and login.type == "bearer" else cookie_key()
    return lambda: Role.OWNER if is_local else admission.role_of(key)


def cookie_key() -> str:
    return request.cookies.get(KEY_COOKIE, "")


def role() -> Role:
    return role_checker()()


def require_an_owner() -> None:
    """Raises unless the viewer is an owner.

    It is for the part of a guest's route that would change the records, or a choice about privacy.
    """
    if role() < Role.OWNER:
        raise Denied(OWNERS_ONLY)


def joined() -> bool:
    return role() >= Role.GUEST


def table_now() -> Snapshot:
    return visible_to(role(), site().table.now)


def viewer(snapshot: Snapshot, seating: str) -> Viewer:
    return viewer_of(snapshot, role(), seating, g.language)


def _name_in(host: str) -> str:
    found = _HOST.fullmatch(host)
    return (found[1] or found[2]) if found else ""


def _as_address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    with suppress(ValueError):
        return ipaddress.ip_address(name)
    return None


def _is_ours(name: str) -> bool:
    """Returns whether a host name is the board's.

    This stops DNS rebinding, since a stranger's web page can point only a public name at it.
    """
    if _as_address(name) or name.endswith(".local"):
        return True
    return name in ("localhost", socket.gethostname().lower(), *map(str.lower, site().names)) and bool(name)


def _is_loopback(name: str) -> bool:
    address = _as_address(name)
    return address.is_loopback if address else name == "localhost"


def _is_local() -> bool:
    environ = request.environ
    # A dual-stack socket writes an IPv4 address with the prefix "::ffff:".
    return (
        _is_loopback(environ.get("REMOTE_ADDR", "").removeprefix("::ffff:"))
        and _is_loopback(_name_in(environ.get("HTTP_HOST", "").lower()))
        and not any(header.startswith(_FORWARDING) for header in environ)
    )
