"""Reads a photo as a phone saved it. Run as a program, it takes one on its input and prints what it found."""

import io
import sys
import warnings

import msgspec
import numpy as np
from PIL import Image, ImageOps

from cribpi.rules.refusals import Unreadable
from cribpi_bridge.vision.indices import Picture
from cribpi_bridge.vision.photo_reader import LARGEST_PHOTO, Outcome, PhotoCard
from cribpi_bridge.vision.reader import Reader

MOST_MEGAPIXELS = 70
LONG_SIDE = 1600


def read_photo(reader: Reader, data: bytes) -> list[PhotoCard]:
    """From left to right."""
    readings = sorted(reader.read(decode(data)), key=lambda each: each.x)
    return [PhotoCard(each.card, each.sure, round(each.x, 3), round(each.y, 3)) for each in readings]


def decode(data: bytes) -> Picture:
    if len(data) > LARGEST_PHOTO:
        raise Unreadable("large_photo", megabytes=LARGEST_PHOTO >> 20, megapixels=MOST_MEGAPIXELS)
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), formats=("JPEG", "PNG", "WEBP")) as photo,
        ):
            if photo.width * photo.height > MOST_MEGAPIXELS * 10**6:
                raise Image.DecompressionBombError
            scale = LONG_SIDE / max(photo.size)
            photo.draft("RGB", (max(int(photo.width * scale), 1), max(int(photo.height * scale), 1)))
            ImageOps.exif_transpose(photo, in_place=True)
            upright = _in_colour(photo)
            upright.thumbnail((LONG_SIDE, LONG_SIDE))
            return np.ascontiguousarray(np.asarray(upright)[..., ::-1])
    except Image.DecompressionBombError:
        raise Unreadable("large_photo", megabytes=LARGEST_PHOTO >> 20, megapixels=MOST_MEGAPIXELS) from None
    except (OSError, ValueError, SyntaxError):
        raise Unreadable("not_a_photo") from None


def _in_colour(photo: Image.Image) -> Image.Image:
    if photo.mode == "I;16":  # which Pillow would clip to white
        photo = photo.point(lambda level: level / 257)
    return photo if photo.mode == "RGB" else photo.convert("RGB")


if __name__ == "__main__":
    try:
        outcome = Outcome(read_photo(Reader(), sys.stdin.buffer.read()))
    except Unreadable as problem:
        outcome = Outcome([], problem.code, problem.facts)
    sys.stdout.buffer.write(msgspec.json.encode(outcome))
