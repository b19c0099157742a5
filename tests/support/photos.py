"""Photos of drawn cards."""

import io

import pillow_heif
from PIL import Image

from cribpi_bridge.simulated_table import drawn_deck
from tests.support.filming import TABLE


def photo(cards, size=(1200, 900)):
    picture = drawn_deck.table(TABLE, (1200, 900))
    for place, card in enumerate(cards.split()):
        drawn_deck.lay(
            picture, drawn_deck.face(card), 170 + 215 * place, 450 + 20 * (place % 2), 280, 4 * place - 8
        )
    return Image.fromarray(picture[..., ::-1]).resize(size)


def saved(image, kind="JPEG", **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def heic(image, **options):
    pillow_heif.from_pillow(image).save(file := io.BytesIO(), enc_params={"preset": "ultrafast"}, **options)
    return file.getvalue()
