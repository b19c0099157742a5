"""A position as the query of an address, so that it can be linked to and shared."""

from urllib.parse import urlencode

from werkzeug.datastructures import MultiDict

from cribpi.notation.played_cards import WrittenPlay, read_played, write_played
from cribpi.player.error_codes import POSITION_SCORES
from cribpi.player.position import KEPT, THROWN, Position, check
from cribpi.rules.card_parser import read_card, read_cards
from cribpi.rules.cards import Cards
from cribpi.rules.refusals import Refusal
from cribpi.rules.setup import HIGHEST_TARGET

_LONGEST_FIELD = 200


def address(path: str, position: Position, **more: object) -> str:
    fields = {
        "cards": cards_field(position.hand),
        "dealer": position.dealer,
        "mine": position.scores[0],
        "theirs": position.scores[1],
        "thrown": cards_field(position.thrown),
        "starter": position.starter,
        "played": write_played(WrittenPlay(position.played, position.goes), "-"),
        "target": position.target != HIGHEST_TARGET and position.target,
        "no-flush": not position.flush,
        "no-nobs": not position.nobs,
        "stinkhole": position.stinkhole,
        **more,
    }
    return f"{path}?" + urlencode(
        {name: 1 if value is True else value for name, value in fields.items() if value}
    )


def study_address(position: Position, chosen: Cards = (), **more: object) -> str:
    return address("/study/position", position, chosen=cards_field(chosen), **more)


def cards_field(cards: Cards) -> str:
    return "-".join(map(str, cards))


def cards_in(query: MultiDict[str, str], name: str) -> Cards:
    return read_cards(_text(query, name))


def position_in(query: MultiDict[str, str]) -> Position:
    """Raises a `Problem` that says why there is no such position."""
    hand, starter = cards_in(query, "cards"), _text(query, "starter")
    thrown, played = cards_in(query, "thrown"), read_played(_text(query, "played"))
    if len(hand) != KEPT + THROWN and not (len(hand) == KEPT and starter and not thrown):
        raise Refusal("six_cards", found=len(hand))
    position = Position(
        hand,
        "dealer" in query,
        (_number(query, "mine", 0), _number(query, "theirs", 0)),
        thrown,
        read_card(starter) if starter else None,
        played.cards,
        _number(query, "target", HIGHEST_TARGET),
        "no-flush" not in query,
        "no-nobs" not in query,
        "stinkhole" in query,
        played.goes,
    )
    check(position)
    return position


def _text(query: MultiDict[str, str], name: str) -> str:
    return query.get(name, "")[:_LONGEST_FIELD].strip()


def _number(query: MultiDict[str, str], name: str, usual: int) -> int:
    text = _text(query, name)
    if text and not (text.isdecimal() and len(text) <= 3):
        raise Refusal(POSITION_SCORES, most=HIGHEST_TARGET - 1)
    return int(text or usual)
