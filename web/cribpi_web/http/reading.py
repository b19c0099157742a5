"""Reads a request's body strictly: nothing is coerced, and nothing unknown is ignored."""

import re
from functools import cache
from itertools import accumulate
from typing import Any, TypeVar

import msgspec
from flask import request

from cribpi.rules.actions import decode_card
from cribpi.rules.refusals import Problem, Unreadable

T = TypeVar("T")

LARGEST_BODY = 64 * 1024
DEEPEST = 16
FILE_TYPE = "application/octet-stream"  # not text/plain, which another site's form could send

_STRING = re.compile(rb'"(?:[^"\\]|\\.)*+"?', re.DOTALL)


class TooLarge(Problem):
    pass


class WrongType(Problem):
    pass


def read_bytes(most: int) -> bytes:
    if (request.content_length or 0) > most or len(data := request.get_data(cache=False)) > most:
        raise TooLarge("too_large", kilobytes=most // 1024)
    return data


def read_upload(most: int) -> bytes:
    if request.mimetype != FILE_TYPE:
        raise WrongType("not_crib")
    return read_bytes(most)


def read_json(shape: type[T]) -> T:
    if request.mimetype != "application/json":
        raise WrongType("not_json")
    data = read_bytes(LARGEST_BODY)
    if data.count(b"[") + data.count(b"{") > DEEPEST and _depth(data) > DEEPEST:
        raise Unreadable("too_deep", most=DEEPEST)
    try:
        body: T = _decoder(shape).decode(data)  # type: ignore[arg-type]
    except (msgspec.DecodeError, ValueError) as error:
        if isinstance(error.__cause__, Unreadable):
            raise error.__cause__ from None
        raise Unreadable("bad_request", detail=str(error)[:200]) from None
    return body


@cache
def _decoder(shape: type) -> "msgspec.json.Decoder[Any]":
    return msgspec.json.Decoder(shape, dec_hook=decode_card)


def _depth(data: bytes) -> int:
    return max(accumulate((byte in b"[{") - (byte in b"]}") for byte in _STRING.sub(b"", data)), default=0)
