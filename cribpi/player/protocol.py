"""What the server and the engine's process say to each other, one line of JSON each way."""

import msgspec
from msgspec import Struct

from cribpi.player.position import Advice, Position
from cribpi.player.reasons import Explanation
from cribpi.rules.actions import decode_card
from cribpi.rules.cards import Cards


class EngineQuestion(Struct, frozen=True):
    position: Position
    explained_against: Cards | None = (
        None  # None asks only for the ranking; no cards leave the rival to the engine
    )
    dealing_seed: str = ""  # asks instead for cards that the opponent could hold


class EngineAnswer(Struct, frozen=True, omit_defaults=True):
    """It is empty for a position that cannot happen."""

    advice: Advice | None = None
    explanation: Explanation | None = None
    their_cards: Cards | None = None


read_question = msgspec.json.Decoder(EngineQuestion, dec_hook=decode_card).decode
read_answer = msgspec.json.Decoder(EngineAnswer, dec_hook=decode_card).decode
