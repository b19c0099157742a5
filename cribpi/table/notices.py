"""Something that the phones are told once, though nothing is wrong. It lasts until the next tap."""

from typing import Literal

from msgspec import Struct

from cribpi.words.language import N_, _

_SENTENCES = {
    "admitted": N_(
        "That press let phone %(detail)s join as a guest, and scored nothing. An owner can withdraw it under Board, Phones."
    ),
    "guest_joined": N_(
        "Phone %(detail)s has joined as a guest. An owner can withdraw it under Board, Phones."
    ),
    "owner_joined": N_("Phone %(detail)s has joined as an owner, with the board’s key."),
    "seen_already": N_("The camera already has that card, so the tap changed nothing."),
    "only_the_tap": N_("That tap is taken back. The camera’s card stays, unless you tap Undo again."),
    "replaced": N_("Another game was put on the table. The last one (%(detail)s) is kept under Games."),
    "dealt_again": N_(
        "The rest of that deal’s cards are not known here, so it is dealt again, and the game is not rated."
    ),
    "restored": N_("A backup was restored. The games that were here can be put back under Board."),
}


class Notice(Struct, frozen=True):
    code: Literal[
        "admitted",
        "guest_joined",
        "owner_joined",
        "seen_already",
        "only_the_tap",
        "replaced",
        "restored",
        "dealt_again",
    ]
    detail: str = ""

    @property
    def is_for_whoever_tapped(self) -> bool:
        return self.code in ("seen_already", "only_the_tap")

    @property
    def text(self) -> str:
        return _(_SENTENCES[self.code], detail=self.detail)
