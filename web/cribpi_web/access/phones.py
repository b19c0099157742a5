"""The phones that have joined. Each has a key of its own, of which the board keeps only a hash."""

import hashlib
from typing import Literal

from msgspec import Struct

from cribpi_web.roles import Role

Way = Literal["key", "invitation", "button"]

# The first of these words in a browser's User-Agent says what it runs on.
_DEVICES = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "CrOS": "Chromebook",
    "Windows": "Windows",
    "Macintosh": "Mac / iPad",  # Safari on an iPad calls itself a Mac
    "Linux": "Linux",
}


class Phone(Struct, frozen=True):
    number: int  # never used again, so a page that is out of date cannot reach another phone
    key_hash: str
    role: Role
    way: Way
    device: str
    joined_on: str
    used_on: str
    player: int | None = None  # whose seat it last took


def hash_of(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()


def device_in(user_agent: str) -> str:
    return next((device for word, device in _DEVICES.items() if word in user_agent), "")
