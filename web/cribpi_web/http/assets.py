"""Scripts and styles, at addresses that change with their contents, so that a phone asks for each only once.

A page shows no control until its script has run, so no tap falls on a dead key, and this keeps that wait short.
The contents are hashed once a run, so restart the server after editing a script or a style.
"""

import gzip
import hashlib
from functools import cache
from pathlib import Path

from flask import Blueprint, Response, request, send_from_directory
from xstatic.pkg import roboto_fontface

from cribpi_web.roles import Role, allow

STATIC = Path(__file__).parents[1] / "static"

assets = Blueprint("assets", __name__)


def asset(path: str) -> str:
    """Returns a static file's address. The stamp is a folder, so that the modules' imports of each other carry it too."""
    return f"/assets/{_stamp()}/{path}"


@assets.get("/assets/<stamp>/numerals.woff2")
@allow(Role.STRANGER)
def typeface(stamp: str) -> Response:
    folder = Path(roboto_fontface.BASE_DIR) / "fonts" / "Roboto-Slab"
    return _cached(send_from_directory(folder, "Roboto-Slab-Bold.woff2", mimetype="font/woff2"), stamp)


@assets.get("/assets/<stamp>/<path:path>")
@allow(Role.STRANGER)
def stamped_file(stamp: str, path: str) -> Response:
    response = send_from_directory(STATIC, path)
    if response.status_code == 200 and request.accept_encodings["gzip"]:
        response.direct_passthrough, response.content_encoding = False, "gzip"
        response.set_data(gzip.compress(response.get_data(), mtime=0))
    response.vary.add("Accept-Encoding")
    return _cached(response, stamp)


def _cached(response: Response, stamp: str) -> Response:
    if stamp == _stamp():
        response.headers["Cache-Control"] = "max-age=31536000, immutable"
    return response


@cache
def _stamp() -> str:
    files = sorted([*STATIC.glob("js/*.js"), *STATIC.glob("css/*.css")])
    return hashlib.sha256(b"\0".join(map(Path.read_bytes, files))).hexdigest()[:10]
