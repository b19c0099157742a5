"""Cards, sides and actions, by name."""

from collections.abc import Iterable, Sequence
from typing import assert_never

from cribpi.rules import actions as do
from cribpi.rules.cards import JACK, QUEEN, RANKS, Card
from cribpi.rules.setup import BOARD, Level, Setup
from cribpi.words.language import N_, _, listed

SUIT_SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠", "": ""}
SUIT_NAMES = {"C": N_("clubs"), "D": N_("diamonds"), "H": N_("hearts"), "S": N_("spades")}
_RANK_WORDS = N_("ace,two,three,four,five,six,seven,eight,nine,ten,jack,queen,king")
NAMELESS = ("Player 1", "Player 2", "Player 3", "Player 4")  # as the buttons store them
LEVEL_NAMES: dict[Level, str] = {"beginner": N_("Beginner"), "steady": N_("Steady"), "strong": N_("Strong")}


def rank_text(rank: int) -> str:
    if rank == JACK:
        return _("J")
    if rank == QUEEN:
        return _("Q")
    return "10" if rank == 10 else RANKS[rank - 1]


def card_text(card: Card) -> str:
    return rank_text(card.rank) + SUIT_SYMBOLS[card.suit]


def spoken_card(card: Card) -> str:
    rank = _(_RANK_WORDS).split(",")[card.rank - 1]
    return _("%(rank)s of %(suit)s", rank=rank, suit=_(SUIT_NAMES[card.suit])) if card.suit else rank


def cards_text(cards: Iterable[Card]) -> str:
    return " ".join(map(card_text, cards))


def player_name(stored: str) -> str:
    """Returns a name for display. Nobody typed a nameless player's name, so that is in the reader's language."""
    return _("Player %(number)s", number=NAMELESS.index(stored) + 1) if stored in NAMELESS else stored


def players_of(setup: Setup) -> list[str]:
    names = list(map(player_name, setup.players))
    if setup.opponent:
        names[BOARD] = _("The board")
    return names


def side_name(setup: Setup, side: int) -> str:
    return listed(players_of(setup)[side :: setup.sides])


def hand_title(setup: Setup, seat: int, crib: bool) -> str:
    name = players_of(setup)[seat]
    return _("%(name)s’s crib", name=name) if crib else _("%(name)s’s hand", name=name)


def standing(setup: Setup, scores: Sequence[int]) -> str:
    return ", ".join(f"{side_name(setup, side)} {score}" for side, score in enumerate(scores))


def describe(action: do.Action, players: Sequence[str]) -> str:
    name = players[action.seat] if hasattr(action, "seat") else ""
    match action:
        case do.Starter(card):
            return _("Starter %(card)s", card=card_text(card))
        case do.Play(card=card, out_of_turn=True):
            return _("%(name)s plays %(card)s out of turn", name=name, card=card_text(card))
        case do.Play(card=card):
            return _("%(name)s plays %(card)s", name=name, card=card_text(card))
        case do.Pass():
            return _("%(name)s says go", name=name)
        case do.Go():
            return _("Nobody can play")
        case do.EndPlay():
            return _("On to the show")
        case do.HandCard(card=card):
            return _("%(name)s holds %(card)s", name=name, card=card_text(card))
        case do.DeadCard(card=card):
            return _("%(name)s’s %(card)s is dead", name=name, card=card_text(card))
        case do.ShortHand():
            return _("%(name)s is a card short", name=name)
        case do.CribCard(card):
            return _("%(card)s in the crib", card=card_text(card))
        case do.ShowHand():
            return _("%(name)s’s hand", name=name) + _said(action)
        case do.ShowCrib():
            return _("The crib") + _said(action)
        case do.Muggins():
            return _("%(name)s calls muggins", name=name)
        case do.NoMuggins():
            return _("No muggins")
        case do.Peg(points=points):
            return _("%(name)s pegs %(points)s", name=name, points=points)
        case do.SettleRenege(penalty):
            return _("Penalty for a renege") if penalty else _("The renege stands")
        case do.NextDeal():
            return _("Next deal")
        case do.VoidDeal():
            return _("Misdeal")
        case do.SetDealer():
            return _("%(name)s deals", name=name)
        case do.SetScores(scores):
            return _("Scores set to %(scores)s", scores="–".join(map(str, scores)))
        case do.NextGame():
            return _("Next game")
    assert_never(action)


def _said(show: do.Show) -> str:
    said = [
        _("claimed %(points)s", points=show.claim) if show.claim is not None else "",
        _("counted as %(points)s", points=show.points) if show.points is not None else "",
        _("flush of %(points)s", points=show.flush) if show.flush else "",
        _("with nobs") if show.nobs else "",
    ]
    return f" ({', '.join(filter(None, said))})" if any(said) else ""
