"""What people do at the table. These are also the API's JSON and the stored form, so they only ever grow."""

from typing import Any, NamedTuple

import msgspec

from cribpi.rules.card_parser import read_card
from cribpi.rules.cards import Card


class _Tagged(msgspec.Struct, frozen=True, tag_field="type", forbid_unknown_fields=True, omit_defaults=True):
    pass


class Starter(_Tagged, frozen=True, tag="starter"):
    card: Card


class Play(_Tagged, frozen=True, tag="play"):
    """With `out_of_turn`, the table let it stand though it was not this seat's turn, and nobody has passed."""

    seat: int
    card: Card
    out_of_turn: bool = False
    by_turn: bool = False  # nobody named the seat: it was the one due, so a correction may move the card


class Pass(_Tagged, frozen=True, tag="pass"):
    """This seat cannot play."""

    seat: int
    by_turn: bool = False


class Go(_Tagged, frozen=True, tag="go"):
    """Nobody can play; the last player pegs 1."""


class EndPlay(_Tagged, frozen=True, tag="end_play"):
    """On to the show; the rest of the play was pegged by number. With no starter, so is the show."""


class HandCard(_Tagged, frozen=True, tag="hand_card"):
    """A card of a hand that was not entered in the play."""

    seat: int
    card: Card


class DeadCard(_Tagged, frozen=True, tag="dead_card"):
    """After a renege: this card is not played, but counts in the show."""

    seat: int
    card: Card


class ShortHand(_Tagged, frozen=True, tag="short_hand"):
    """This seat has a card too few, and plays and counts what it has."""

    seat: int


class ShowHand(_Tagged, frozen=True, tag="show_hand"):
    """`points` was counted at the table and needs no cards; `claim` is checked against the cards."""

    seat: int
    flush: int | None = None
    nobs: bool | None = None
    points: int | None = None
    claim: int | None = None


class CribCard(_Tagged, frozen=True, tag="crib_card"):
    card: Card


class ShowCrib(_Tagged, frozen=True, tag="show_crib"):
    """As show_hand. It ends the deal."""

    flush: int | None = None
    nobs: bool | None = None
    points: int | None = None
    claim: int | None = None


class Muggins(_Tagged, frozen=True, tag="muggins"):
    """This seat takes whatever the last claim missed."""

    seat: int


class NoMuggins(_Tagged, frozen=True, tag="no_muggins"):
    """Nobody calls muggins, so the last claim may be explained."""


class Peg(_Tagged, frozen=True, tag="peg"):
    """A plain number. With `more`, the front peg walks on and the back peg stays."""

    seat: int
    points: int
    more: bool = False


class SettleRenege(_Tagged, frozen=True, tag="settle_renege"):
    """Clears the warnings, with or without 2 points a card to each other side."""

    penalty: bool


class NextDeal(_Tagged, frozen=True, tag="next_deal"):
    """Ends the deal wherever it is: the points stand and the deal passes."""


class VoidDeal(_Tagged, frozen=True, tag="void_deal"):
    """A misdeal: its points go and the dealer stays."""


class SetDealer(_Tagged, frozen=True, tag="set_dealer"):
    seat: int


class SetScores(_Tagged, frozen=True, tag="set_scores"):
    """One score for each side."""

    scores: tuple[int, ...]


class NextGame(_Tagged, frozen=True, tag="next_game"):
    """The next game of the match."""


GameAction = (
    Starter | Play | Pass | Go | EndPlay | HandCard | ShowHand | CribCard | ShowCrib | Muggins | NoMuggins
    | Peg | SettleRenege | NextDeal | VoidDeal | SetDealer | SetScores | DeadCard | ShortHand
)  # fmt: skip
GameActions = tuple[GameAction, ...]
Action = GameAction | NextGame
CardAction = Starter | Play | HandCard | CribCard | DeadCard
Show = ShowHand | ShowCrib


class Undo(_Tagged, frozen=True, tag="undo"):
    pass


class Redo(_Tagged, frozen=True, tag="redo"):
    pass


class Amend(_Tagged, frozen=True, tag="amend"):
    """Replaces an entry, or all from it `through` a later one, with `action` or with `actions`.

    Entry 0 stands for the end, where nothing is replaced. `rewind` also takes back a later entry onwards.
    With `reseat`, the rest of that play goes to whoever is then due, as on the scorekeeper's pad.
    """

    entry: int
    action: Action | None = None
    actions: tuple[Action, ...] | None = None
    rewind: int | None = None
    reseat: bool = False
    through: int | None = None


class Rewind(_Tagged, frozen=True, tag="rewind"):
    """Takes back this entry and all after it."""

    entry: int


Command = Action | Undo | Redo | Amend | Rewind


class Entry(NamedTuple):
    number: int
    action: Action


class Splice(_Tagged, frozen=True, tag="splice"):
    """What an amendment came to. It is stored in the amendment's place, so that a start need not work it out again."""

    at: int
    removed: int
    added: tuple[Entry, ...]
    new_numbers: int


Logged = Command | Splice


class CardKey(_Tagged, frozen=True, tag="card"):
    """A rank key: whichever card the game wants next. Without `seat`, it is from the seat that is due."""

    card: Card
    seat: int | None = None


class GoKey(_Tagged, frozen=True, tag="pass_turn"):
    """The seat that is due cannot play."""


class ThrowKey(_Tagged, frozen=True, tag="throw"):
    """Against the board: the person's two cards for the crib. The starter is then turned."""

    cards: tuple[Card, Card]


Tap = Command | CardKey | GoKey | ThrowKey


def decode_card(kind: type, value: Any) -> Card:
    """Decodes a card. It is msgspec's `dec_hook` for any type that holds cards."""
    if not isinstance(value, str):
        raise TypeError("Expected a card as text")
    return read_card(value)


def encode_card(value: Any) -> str:
    if not isinstance(value, Card):
        raise NotImplementedError(type(value))
    return str(value)


to_json = msgspec.json.Encoder(enc_hook=encode_card).encode
