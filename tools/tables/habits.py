"""Fits the model of the opponent to cards that were played."""

from collections.abc import Sequence
from random import Random

import numpy as np

from cribpi.player import belief, opponent_model
from cribpi.player.levels import steady
from cribpi.player.position import Position, follow
from cribpi.player.ranks import EMPTY, choices_in, ranks_of
from cribpi.player.search import Search
from cribpi.player.seats import Player, play_deal
from cribpi.player.tables import Tables
from cribpi.rules.cards import Cards
from cribpi.rules.dealing import deal_from
from cribpi.rules.game import new_game
from cribpi.rules.setup import Setup
from tools.tables.pegging import FAR_FROM_THE_END, NetPoints

SAMPLE, STEPS, SHRINK = 80, 600, 0.5

# The features of each rank that fitted, with the one that was played first.
Decision = list[list[tuple[int, float]]]


def watch_steady(deals: int, seed: str) -> list[Decision]:
    return _watch([steady, steady], deals, seed)


def watch_strong(deals: int, tables: Tables, seed: str) -> list[Decision]:
    """A player that searches for points, against the steady one. The model learns from both."""

    def strong(position: Position) -> Cards:
        if position.is_a_throw:
            return steady(position)
        play = follow(position)
        holdings = belief.sample(belief.holdings(tables, position, play), SAMPLE)
        search = Search(tables.habits, NetPoints(), FAR_FROM_THE_END)
        values = search.values(play.pile, ranks_of(play.held), holdings, play.they_are_stuck)
        return (max(play.legal, key=lambda each: values[each.rank].real),)

    return _watch([strong, steady], deals, seed)


def fit(batches: Sequence[list[Decision]]) -> list[float]:
    """The most likely weights, held towards zero, by Adam."""
    decisions = [decision for batch in batches for decision in batch]
    options = [option for decision in decisions for option in decision]
    owner = np.repeat(np.arange(len(decisions)), [len(decision) for decision in decisions])
    played = np.concatenate([[1], np.diff(owner)])
    row = np.repeat(np.arange(len(options)), [len(option) for option in options])
    numbers, amounts = (
        np.array(part) for part in zip(*(each for option in options for each in option), strict=True)
    )
    weights, mean, square = np.zeros((3, opponent_model.WEIGHTS))
    for step in range(STEPS):
        odds = np.exp(np.bincount(row, weights[numbers] * amounts))
        surprise = played - odds / np.bincount(owner, odds)[owner]
        slope = np.bincount(numbers, surprise[row] * amounts, opponent_model.WEIGHTS) - SHRINK * weights
        mean, square = 0.9 * mean + 0.1 * slope, 0.99 * square + 0.01 * slope**2
        weights = weights + 0.1 * (1 - step / STEPS) * mean / (np.sqrt(square) + 1e-9)
    return [round(float(weight), 3) for weight in weights]


def _watch(players: Sequence[Player], deals: int, seed: str) -> list[Decision]:
    decisions: list[Decision] = []

    def watched(player: Player) -> Player:
        def choose(position: Position) -> Cards:
            cards = player(position)
            if not position.is_a_throw and len(decision := _decision(position, cards[0].rank)) > 1:
                decisions.append(decision)
            return cards

        return choose

    for number in range(deals):
        game = new_game(Setup(("one", "other")), Random(f"{seed} {number}").randrange(2))
        list(play_deal(game, deal_from(seed, 1, number), list(map(watched, players))))
    return decisions


def _decision(position: Position, played: int) -> Decision:
    play = follow(position)
    return [
        [
            *opponent_model.on_the_pile(play.pile, rank),
            *opponent_model.in_the_hand(play.pile is EMPTY, rank, rest),
        ]
        for rank, value, rest in sorted(choices_in(ranks_of(play.held)), key=lambda each: each[0] != played)
        if value <= play.pile.room
    ]
