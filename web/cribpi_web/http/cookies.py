"""A phone's own choices. The server sets them, since Safari drops a cookie that a script set after seven days."""

from flask import Response

COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow


def remember(response: Response, name: str, value: str) -> Response:
    # Lax, because the link in a QR code is opened from another app.
    response.set_cookie(name, value, max_age=COOKIE_SECONDS, httponly=True, samesite="Lax")
    return response
