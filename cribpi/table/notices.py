"""Something that the phones are told once, though nothing is wrong. It lasts until the next tap."""

from typing import Literal

from msgspec import Struct

from cribpi.words.language import N_, _

_SENTENCES = {
    "admitted": N_(
        "That press let a phone join, and scored nothing. If the phone is not one of yours, renew the key in Settings."
    ),
}


class Notice(Struct, frozen=True):
    code: Literal["admitted"]
    detail: str = ""

    @property
    def text(self) -> str:
        return _(_SENTENCES[self.code], detail=self.detail)
