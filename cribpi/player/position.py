"""All that a seat may know when it has a choice. The engine is given nothing else."""

from typing import NamedTuple

import msgspec
from msgspec import Struct

from cribpi.player.error_codes import (
    AFTER_THEIR_GO,
    DOES_NOT_FIT,
    GO_WITH_A_CARD,
    NOT_IN_HAND,
    NOT_YOUR_LEAD,
    NOT_YOUR_TURN_NO_CARDS,
    NOT_YOUR_TURN_THEIRS,
    POSITION_SCORES,
    STARTER_MISSING,
    THROW_FIRST,
    THROW_TWO,
)
from cribpi.player.ranks import EMPTY, Pile, ranks_of
from cribpi.rules.actions import decode_card
from cribpi.rules.cards import Card, Cards, check_one_deck, check_unseen, count_of
from cribpi.rules.refusals import Refusal
from cribpi.rules.setup import HIGHEST_TARGET, LOWEST_TARGET

KEPT, THROWN = 4, 2


class Position(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    hand: Cards  # as dealt; or only the four that were kept, if the throw is not known
    dealer: bool
    scores: tuple[int, int]  # its own first
    thrown: Cards = ()
    starter: Card | None = None
    played: Cards = ()  # by both, in order
    target: int = HIGHEST_TARGET
    flush: bool = True
    nobs: bool = True
    stinkhole: bool = False
    goes: tuple[
        int, ...
    ] = ()  # the number of cards before each go. Cards with suits show these by themselves

    @property
    def is_a_throw(self) -> bool:
        return len(self.hand) > KEPT and not self.thrown

    @property
    def kept(self) -> Cards:
        return without(self.hand, self.thrown)

    @property
    def needs(self) -> tuple[int, int]:
        return self.target - self.scores[0], self.target - self.scores[1]


class Choice(Struct, frozen=True):
    cards: Cards
    chance: float  # of winning the game


class Advice(Struct, frozen=True):
    choices: list[Choice]  # the best first


read_position = msgspec.json.Decoder(Position, dec_hook=decode_card).decode


class Turn(NamedTuple):
    """A card that the opponent played, or with no card their go."""

    pile: Pile
    card: Card | None
    later: int = 0  # cards that either player has laid since


class PlaySoFar(NamedTuple):
    """The play so far."""

    pile: Pile
    held: Cards
    theirs: list[Turn]
    they_are_stuck: bool  # in this count

    @property
    def legal(self) -> Cards:
        return tuple(each for each in self.held if each.value <= self.pile.room)

    @property
    def their_cards(self) -> Cards:
        return tuple(turn.card for turn in self.theirs if turn.card)

    def laid(self, position: Position) -> Cards:
        """Returns the cards of this count."""
        sizes = range(len(position.played) + 1)
        return next(
            cards
            for size in sizes
            if count_of(cards := position.played[::-1][:size][::-1]) == self.pile.count
        )


def without(cards: Cards, gone: Cards) -> Cards:
    """Returns the cards less those that are gone. A card with no suit stands for any of its rank."""
    left = list(cards)
    for each in sorted(gone, key=lambda each: not each.suit):
        alike = [
            own for own in left if own.rank == each.rank and (own is each or not (own.suit and each.suit))
        ]
        if not alike:
            raise Refusal(NOT_IN_HAND, card=each)
        left.remove(each if each in alike else alike[0])
    return tuple(left)


def check(position: Position) -> None:
    if not LOWEST_TARGET <= position.target <= HIGHEST_TARGET:
        raise Refusal("target")
    if not all(0 <= score < position.target for score in position.scores):
        raise Refusal(POSITION_SCORES, most=position.target - 1)
    if position.thrown and len(position.thrown) != THROWN:
        raise Refusal(THROW_TWO)
    check_one_deck(position.hand)
    if position.is_a_throw:
        if position.starter or position.played:
            raise Refusal(THROW_FIRST)
    elif not position.starter:
        raise Refusal(STARTER_MISSING)
    else:
        check_unseen(position.starter, position.hand)
        follow(position)


def follow(position: Position) -> PlaySoFar:
    """Works out whose each card was, and who said go, from its being this seat's turn now."""
    if position.played and not position.dealer and position.played[0].rank not in ranks_of(position.kept):
        raise Refusal(NOT_YOUR_LEAD, card=position.played[0])
    goes = {len(position.played) - place for place in position.goes}
    reader = _Reader((*position.hand, *filter(None, [position.starter])), goes)
    if found := reader.read_on(
        PlaySoFar(EMPTY, position.kept, [], False), position.played, not position.dealer, False
    ):
        return found
    raise reader.refusals[0]


class _Reader:
    """Finds the first reading of the played cards that works. Without suits, a card could be either player's."""

    def __init__(self, own: Cards, goes: set[int]) -> None:
        self._own = own  # and the starter
        self._goes = goes  # the number of cards after each go that is known
        self.refusals: list[Refusal] = []

    def read_on(self, play: PlaySoFar, rest: Cards, is_ours: bool, we_are_stuck: bool) -> PlaySoFar | None:
        pile, held, theirs, they_are_stuck = play
        if is_ours and not play.legal:
            if not they_are_stuck:
                return self.read_on(play, rest, False, True)
            if held or rest:
                return self.read_on(PlaySoFar(EMPTY, held, theirs, False), rest, False, False)
            self.refusals.append(Refusal(NOT_YOUR_TURN_NO_CARDS))
            return None
        is_go_due = len(rest) in self._goes and pile is not EMPTY and not (we_are_stuck or they_are_stuck)
        if is_ours and is_go_due:
            self.refusals.append(Refusal(GO_WITH_A_CARD, card=play.legal[0], count=pile.count))
            return None
        if is_ours and not rest:
            return play
        try:
            if is_ours:
                after = _laid(pile, rest[0])
                stuck = they_are_stuck and after is not EMPTY
                return self.read_on(
                    PlaySoFar(after, without(held, rest[:1]), theirs, stuck), rest[1:], stuck, False
                )
            with_a_card = None if is_go_due else self._their_card(play, rest, we_are_stuck)
            return with_a_card or self._their_go(play, rest, we_are_stuck)
        except Refusal as refusal:
            self.refusals.append(refusal)
            return None

    def _their_card(self, play: PlaySoFar, rest: Cards, we_are_stuck: bool) -> PlaySoFar | None:
        pile, held, theirs, _ = play
        if not rest or _cards_played(theirs) == KEPT:
            return None
        card = rest[0]
        if card.value > pile.room or (card.suit and card in held):
            return None
        try:
            check_unseen(card, [*self._own, *(turn.card for turn in theirs if turn.card)])
            if any(not turn.card and card.value <= turn.pile.room for turn in theirs):
                raise Refusal(AFTER_THEIR_GO, card=card)
        except Refusal as refusal:
            self.refusals.append(refusal)
            return None
        after = _laid(pile, card)
        stuck = we_are_stuck and after is not EMPTY
        return self.read_on(
            PlaySoFar(after, held, [*theirs, Turn(pile, card, len(rest) - 1)], False),
            rest[1:],
            not stuck,
            stuck,
        )

    def _their_go(self, play: PlaySoFar, rest: Cards, we_are_stuck: bool) -> PlaySoFar | None:
        pile, held, theirs, _ = play
        if _cards_played(theirs) < KEPT:
            if pile.room >= 10:
                raise Refusal(NOT_YOUR_TURN_THEIRS)
            theirs = [*theirs, Turn(pile, None)]
        elif not held:
            raise Refusal(NOT_YOUR_TURN_NO_CARDS)
        if we_are_stuck:
            return self.read_on(PlaySoFar(EMPTY, held, theirs, False), rest, True, False)
        return self.read_on(PlaySoFar(pile, held, theirs, True), rest, True, False)


def _cards_played(turns: list[Turn]) -> int:
    return sum(turn.card is not None for turn in turns)


def _laid(pile: Pile, card: Card) -> Pile:
    if card.value > pile.room:
        raise Refusal(DOES_NOT_FIT, card=card, count=pile.count)
    return pile[card.rank][1]
