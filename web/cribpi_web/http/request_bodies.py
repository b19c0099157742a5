"""Reads a request's body strictly: nothing is coerced, and nothing unknown is ignored."""

import re
from collections.abc import Callable
from functools import cache
from itertools import accumulate
from typing import IO, Any, TypeVar

import msgspec
from flask import current_app, request

from cribpi.rules.actions import decode_card
from cribpi.rules.refusals import Problem, Unreadable
from cribpi_web.http.error_codes import BAD_REQUEST, NOT_CRIB, NOT_JSON, TOO_DEEP, TOO_LARGE, TOO_LARGE_FILE

T = TypeVar("T")
RouteFunction = TypeVar("RouteFunction", bound=Callable[..., Any])

LARGEST_BODY = 64 * 1024
DEEPEST = 16
FILE_TYPE = "application/octet-stream"  # not text/plain, which another site's form could send

_STRING = re.compile(rb'"(?:[^"\\]|\\.)*+"?', re.DOTALL)


class TooLarge(Problem):
    pass


class WrongType(Problem):
    pass


def too_large(most: int) -> TooLarge:
    if most >> 20:
        return TooLarge(TOO_LARGE_FILE, megabytes=most >> 20)
    return TooLarge(TOO_LARGE, kilobytes=most >> 10)


def takes_up_to(most: int) -> Callable[[RouteFunction], RouteFunction]:
    """Marks a route that takes a file. Any other body is at most `LARGEST_BODY`."""

    def mark(route: RouteFunction) -> RouteFunction:
        route.__dict__["largest_body"] = most
        return route

    return mark


def largest_body() -> int:
    return getattr(current_app.view_functions.get(request.endpoint or ""), "largest_body", LARGEST_BODY)


def upload() -> IO[bytes]:
    """Returns the uploaded file. The server has stored all of it, so it can seek."""
    if request.mimetype != FILE_TYPE:
        raise WrongType(NOT_CRIB)
    return _body()


def _body() -> IO[bytes]:
    if (request.content_length or 0) > largest_body():
        raise too_large(largest_body())
    body: IO[bytes] = request.environ["wsgi.input"]
    body.read(0)  # which raises if the server would not store it
    return body


def read_json(shape: type[T]) -> T:
    if request.mimetype != "application/json":
        raise WrongType(NOT_JSON)
    data = _body().read()
    if data.count(b"[") + data.count(b"{") > DEEPEST and _depth(data) > DEEPEST:
        raise Unreadable(TOO_DEEP, most=DEEPEST)
    try:
        body: T = _decoder(shape).decode(data)  # type: ignore[arg-type]
    except (msgspec.DecodeError, ValueError) as error:
        if isinstance(error.__cause__, Unreadable):
            raise error.__cause__ from None
        raise Unreadable(BAD_REQUEST, detail=str(error)[:200]) from None
    return body


@cache
def _decoder(shape: type) -> "msgspec.json.Decoder[Any]":
    return msgspec.json.Decoder(shape, dec_hook=decode_card)


def _depth(data: bytes) -> int:
    return max(accumulate((byte in b"[{") - (byte in b"]}") for byte in _STRING.sub(b"", data)), default=0)
