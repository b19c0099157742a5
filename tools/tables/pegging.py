"""What each hand pegs, and whole deals for the winning chances."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations
from random import Random

from cribpi.analysis.chances import Pegging
from cribpi.analysis.discards import is_one_suit
from cribpi.player import belief
from cribpi.player.position import KEPT, THROWN, without
from cribpi.player.ranks import (
    EMPTY,
    VALUES,
    Ranks,
    choices_in,
    hands_of,
    left_in_the_deck,
    numbered,
    ranks_of,
    ways,
)
from cribpi.player.search import Holding, Search
from cribpi.player.tables import Tables, spread_of
from cribpi.player.throw_values import HEELS, MOST_PEGGED
from cribpi.rules.cards import DECK, JACK, Cards
from cribpi.rules.counting import hand_total
from tools.tables.hands import mean_cribs, mean_hand

FAR_FROM_THE_END = (1000, 1000)
PONE, DEALER = 0, 1


class NetPoints(dict[tuple[int, int, int], float]):
    def __missing__(self, ending: tuple[int, int, int]) -> float:
        self[ending] = ending[0] - ending[1]
        return self[ending]


def leads(sample: int, tables: Tables, hand: Ranks) -> list[float]:
    holdings = belief.sample(_holdings(tables, True, hand), sample)
    values = Search(tables.habits, NetPoints(), FAR_FROM_THE_END).values(EMPTY, hand, holdings, False)
    return [round(value.real, 3) for value in values.values()]


def outlook(seed: int, plays: int, dealer: bool, tables: Tables, hand: Ranks) -> tuple[bytes, bytes]:
    """The spreads of what this hand pegs and gives away, against hands at even steps through those that are kept."""
    random, spreads, due = Random(f"{seed} {hand}"), [[0] * MOST_PEGGED for _ in range(2)], 0.5
    for weight, other, _ in _holdings(tables, not dealer, hand):
        due += weight * plays
        for _ in range(int(due)):
            pegged = [0, 0]
            for seat, points in _play(
                tables, [other, hand] if dealer else [hand, other], random, [not dealer, dealer]
            ):
                pegged[seat != dealer] += points
            for spread, points in zip(spreads, pegged, strict=True):
                spread[min(points, MOST_PEGGED - 1)] += 1
        due %= 1
    pegs, gives = (
        bytes(round(255 * part / max(spread)) for part in spread).rstrip(b"\0") for spread in spreads
    )
    return pegs, gives


def whole_deals(deals: int, tables: Tables, seed: str) -> list[Pegging]:
    """Between two players that throw and peg for points."""
    random, played = Random(seed), []
    for _ in range(deals):
        starter, *cards = random.sample(DECK, 13)
        throws = [_throw(tables, tuple(cards[seat::2]), seat == DEALER) for seat in (PONE, DEALER)]
        kept = [without(tuple(cards[seat::2]), throws[seat]) for seat in (PONE, DEALER)]
        play = _play(tables, list(map(ranks_of, kept)), random, [True, True])
        played.append([
            (DEALER, HEELS * (starter.rank == JACK), False),
            *((seat, points, True) for seat, points in play if points),
            *((seat, hand_total(kept[seat], starter), False) for seat in (PONE, DEALER)),
            (DEALER, hand_total((*throws[PONE], *throws[DEALER]), starter, crib=True), False),
        ])  # fmt: skip
    return played


def _holdings(tables: Tables, dealer: bool, out: Ranks) -> list[Holding]:
    left = left_in_the_deck(out)
    weights = [
        often * ways(hand, left)
        for hand, often in zip(hands_of(KEPT), tables.seat(dealer).keeps, strict=True)
    ]
    whole = sum(weights)
    return [(weight / whole, hand, 0) for weight, hand in zip(weights, hands_of(KEPT), strict=True) if weight]


def _play(
    tables: Tables, hands: list[Ranks], random: Random, is_careful: Sequence[bool]
) -> Iterator[tuple[int, int]]:
    """Each card's seat and points, as the model plays. A careful seat takes its likeliest card, and the table's lead."""
    pile, seat, stuck = EMPTY, PONE, False
    while any(hands) or pile is not EMPTY:
        hand = hands[seat]
        if hand and VALUES[hand[0]] <= pile.room:
            odds = tables.habits.odds(pile, hand)
            if not is_careful[seat]:
                [rank] = random.choices(list(odds), list(odds.values()))
            elif pile is EMPTY and len(hand) == KEPT:
                rank = max(zip(tables.leads[numbered(KEPT)[hand]], odds, strict=True))[1]
            else:
                rank = max(odds, key=odds.__getitem__)
            points, pile = pile[rank]
            hands[seat] = next(rest for each, _, rest in choices_in(hand) if each == rank)
            yield seat, points
            stuck = stuck and pile is not EMPTY
        elif stuck:
            yield seat, 1
            pile, stuck = EMPTY, False
        else:
            seat, stuck = 1 - seat, True
            continue
        seat = seat if stuck else 1 - seat


_worths: dict[bool, tuple[dict[Ranks, float], list[float]]] = {}


def _throw(tables: Tables, six: Cards, dealer: bool) -> Cards:
    if dealer not in _worths:
        seat = tables.seat(dealer)
        pegging = [_mean(pegs) - _mean(gives) for pegs, gives in zip(seat.pegs, seat.gives, strict=True)]
        _worths[dealer] = mean_cribs(tables.points, tables.seat(not dealer)), pegging
    cribs, pegging = _worths[dealer]

    def worth(split: tuple[Cards, Cards]) -> float:
        thrown, kept = map(ranks_of, split)
        own = (
            mean_hand(tables.points, kept, thrown)
            + 4.2 * is_one_suit(split[1])
            + pegging[numbered(KEPT)[kept]]
        )
        return own + cribs[thrown] if dealer else own - cribs[thrown]

    return max(
        zip(combinations(six, THROWN), reversed(list(combinations(six, KEPT))), strict=True), key=worth
    )[0]


@cache
def _mean(stored: bytes) -> float:
    return sum(points * part for points, part in enumerate(spread_of(stored)))
