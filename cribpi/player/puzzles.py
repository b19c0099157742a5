"""Finds positions in which the best choice is clearly best, and is not the obvious one."""

from collections.abc import Iterator
from itertools import count
from random import Random
from typing import Literal

from cribpi.analysis.discards import sure_points
from cribpi.player import levels
from cribpi.player.position import Position, follow, without
from cribpi.player.ranks import ranks_of
from cribpi.player.seats import play_deal
from cribpi.rules.cards import Cards
from cribpi.rules.dealing import Dealt, deal_from
from cribpi.rules.game import new_game
from cribpi.rules.setup import Setup

PuzzleKind = Literal["throw", "play", "ending"]

CLEARLY_BEST = 0.01  # ahead of the next choice, in the chance of winning
_SCORES = {"throw": range(20, 95), "play": range(20, 95), "ending": range(106, 119)}


def find_puzzle(adviser: levels.Advise, kind: PuzzleKind, seed: str) -> Position:
    """Finds a puzzle. The same seed gives the same puzzle on every board."""
    return next(each for each in _candidates(kind, seed) if is_a_puzzle(adviser, each))


def is_a_puzzle(adviser: levels.Advise, position: Position) -> bool:
    best, *others = adviser(position).choices
    second = next(each for each in others if ranks_of(each.cards) != ranks_of(best.cards))
    # Rounded, so that two computers agree about a gap that is on the line.
    return round(best.chance - second.chance, 5) >= CLEARLY_BEST and not _is_obvious(position, best.cards)


def _is_obvious(position: Position, best: Cards) -> bool:
    """Returns whether it keeps the most points that can be seen, or is the card that a steady player would choose."""
    if position.is_a_throw:
        most = sure_points(without(position.hand, levels.beginner(position)))
        return sure_points(without(position.hand, best)) == most
    return best[0].rank == levels.steady(position)[0].rank


def _candidates(kind: PuzzleKind, seed: str) -> Iterator[Position]:
    random = Random(seed)
    for deal in count(1):
        lead = random.choice(_SCORES[kind])
        scores = (lead, min(max(lead + random.randint(-8, 8), 0), _SCORES["ending"][-1]))
        for position in _positions_of(seed, deal, scores):
            if kind == "ending" or position.is_a_throw == (kind == "throw"):
                yield position


def _positions_of(seed: str, deal: int, scores: tuple[int, int]) -> list[Position]:
    """Returns each real choice in one deal between two quick players."""
    found = []

    def player(position: Position) -> Cards:
        if position.is_a_throw or len({each.rank for each in follow(position).legal}) > 1:
            found.append(position)
        return levels.beginner(position) if position.is_a_throw else levels.steady(position)

    hands, starter = deal_from(seed, 1, deal)
    first, second = (tuple(sorted(hand, key=lambda each: each.rank)) for hand in hands)
    game = new_game(Setup(("", ""), head_start=scores), 0)
    for _, after in play_deal(game, Dealt((first, second), starter), (player, player)):
        if after.phase != "play":
            break
    return found
