"""Reads a photo as a phone saved it. Run as a program, it takes one on its input and prints what it found."""

import io
import sys
import warnings
from collections.abc import Mapping, Sequence
from math import prod

import msgspec
import numpy as np
from PIL import Image, ImageOps

from cribpi.rules.refusals import ErrorCode, Unreadable
from cribpi.table.error_codes import NO_READER
from cribpi_bridge.vision.capture import jpegs
from cribpi_bridge.vision.capture.frames import fitted
from cribpi_bridge.vision.error_codes import DARK_PHOTO, LARGE_FILE, LARGE_PHOTO, NOT_A_PHOTO
from cribpi_bridge.vision.processes.photo_reader import LARGEST_PHOTO, LONG_SIDE, PhotoCard, PhotoOutcome
from cribpi_bridge.vision.processes.replies import answer
from cribpi_bridge.vision.recognition.indices import Picture
from cribpi_bridge.vision.recognition.reader import Reader
from cribpi_bridge.vision.tracking.stills import is_dark

# By format. On the board each comes to about 100 MB, and the page scales down whatever it can open.
ON_THE_BOARD = {"JPEG": 17, "HEIC": 17, "PNG": 8, "WEBP": 4}
ON_A_COMPUTER = dict.fromkeys(ON_THE_BOARD, 70)

Megapixels = Mapping[str, int]


def read_photo(reader: Reader, data: bytes) -> list[PhotoCard]:
    return cards_in(reader, decode(data))


def cards_in(reader: Reader, picture: Picture) -> list[PhotoCard]:
    """Returns a picture's cards, from left to right."""
    readings = sorted(reader.read(picture), key=lambda each: each.x)
    return [PhotoCard(each.card, each.sure, round(each.x, 3), round(each.y, 3)) for each in readings]


def outcome_of(reader: Reader, data: bytes) -> PhotoOutcome:
    try:
        cards = cards_in(reader, picture := decode(data, ON_THE_BOARD))
        return PhotoOutcome(cards, DARK_PHOTO if not cards and is_dark(picture) else None)
    except Unreadable as problem:
        return PhotoOutcome([], ErrorCode(problem.code, problem.sentence), problem.facts)


def decode(data: bytes, most: Megapixels = ON_A_COMPUTER) -> Picture:
    try:
        if len(data) > LARGEST_PHOTO:
            raise Unreadable(LARGE_FILE, megabytes=LARGEST_PHOTO >> 20)
        with warnings.catch_warnings(action="ignore"):
            photo = _in_colour(_opened(data, most))
        photo.thumbnail((LONG_SIDE, LONG_SIDE))
        return np.frombuffer(photo.tobytes("raw", "BGR"), np.uint8).reshape(photo.height, photo.width, 3)
    except Image.DecompressionBombError:
        raise _too_large(max(most.values())) from None
    except Unreadable:  # which is a ValueError too
        raise
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        raise Unreadable(NOT_A_PHOTO) from None


def _opened(data: bytes, most: Megapixels) -> Image.Image:
    if data[4:8] == b"ftyp":
        return _heic(data, most)
    try:
        return _upright(data, most)
    except OSError:
        if not (header := jpegs.header_of(data)):
            raise
    return _without_end_marker(data, header, most)


def _upright(data: bytes, most: Megapixels) -> Image.Image:
    photo = Image.open(io.BytesIO(data), formats=("JPEG", "PNG", "WEBP"))
    _check_size(photo.size, most.get(photo.format or "", most["JPEG"]))
    scale = LONG_SIDE / max(photo.size)
    photo.draft("RGB", (max(int(photo.width * scale), 1), max(int(photo.height * scale), 1)))
    photo.load()
    ImageOps.exif_transpose(photo, in_place=True)
    return photo


def _without_end_marker(data: bytes, header: jpegs.JpegHeader, most: Megapixels) -> Image.Image:
    """Opens a JPEG that lacks its end marker, which some phones leave off.

    One that lacks more than that is still refused.
    """
    if not header.progressive:
        return _upright(data + jpegs.RUN_OUT, most)
    # This kind is decoded only at its end marker. It was whole if more bytes would have changed nothing.
    photo = _upright(data + jpegs.END, most)
    if photo != _upright(data + bytes(range(255)) * 16 + jpegs.END, most):
        raise EOFError
    return photo


def _heic(data: bytes, most: Megapixels) -> Image.Image:
    try:
        import pillow_heif  # only now, for the memory that it takes
    except ImportError:
        raise Unreadable(NO_READER) from None
    photo = pillow_heif.open_heif(io.BytesIO(data))  # which turns it upright
    _check_size(photo.size, most["HEIC"])
    pixels = np.asarray(photo)  # scaled where they lie, since Pillow would first copy them all
    return Image.fromarray(fitted(pixels, LONG_SIDE) if max(photo.size) > LONG_SIDE else pixels)


def _check_size(size: Sequence[int], megapixels: int) -> None:
    if prod(size) > megapixels * 10**6:
        raise _too_large(megapixels)


def _too_large(megapixels: int) -> Unreadable:
    return Unreadable(LARGE_PHOTO, megapixels=megapixels)


def _in_colour(photo: Image.Image) -> Image.Image:
    if photo.mode == "I;16":  # which Pillow would clip to white
        photo = photo.point(lambda level: level / 257)
    return photo if photo.mode == "RGB" else photo.convert("RGB")


if __name__ == "__main__":
    answer(msgspec.json.encode(outcome_of(Reader(), sys.stdin.buffer.read())))
