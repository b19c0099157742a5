"""How many taps a deal by numbers takes, beside the moves of a peg on a wooden board."""

from cribpi.player import levels
from cribpi.player.seats import play_deal
from cribpi.rules import actions as do
from cribpi.rules import engine
from cribpi.rules.dealing import deal_from
from cribpi.rules.game import new_game
from cribpi.rules.setup import Setup
from cribpi_web.table_page import number_pads
from tests.benchmarks.rig import Row
from tests.support.by_numbers import as_numbers, steps_as_numbers
from tests.support.referee import Referee
from tests.support.talk import NAMES

GAMES = 300
PADS = {"a pad each": number_pads.ON_ONE_PLAYERS_PAD, "a scorekeeper": number_pads.IN_A_SCOREKEEPERS_ROW}


def taps_by_numbers(_scratch, _stored):
    steady = [_steady_game(seed) for seed in range(GAMES)]
    for seating, on_the_pad in PADS.items():
        taps, moves = _a_deal(steady, 2, on_the_pad)
        yield Row(
            f"Taps a deal by numbers, two players, {seating}",
            f"{taps:.2f}",
            f"{moves:.2f} on wood",
            "at most 7.6",
            taps <= 7.6,
        )
    for seats in (3, 4):
        games = [[action for action, _ in as_numbers(Referee(seed, seats))] for seed in range(GAMES)]
        taps, moves = _a_deal(games, seats, number_pads.IN_A_SCOREKEEPERS_ROW)
        yield Row(
            f"The same for {seats} players, with a scorekeeper",
            f"{taps:.2f}",
            f"{moves:.2f} on wood",
            "at most 7.6",
            taps <= 7.6,
        )


def _steady_game(seed):
    game, actions = new_game(Setup(NAMES[:2]), 0), []
    while game.phase != "over":
        for action, game in play_deal(game, deal_from(str(seed), 1, game.deal.number), [levels.steady] * 2):  # noqa: B007, B020
            actions.append(action)
    return [action for action, _ in steps_as_numbers(2, actions)]


def _a_deal(games, seats, on_the_pad):
    """Returns the mean taps and the mean moves of a peg, over all deals including each game's last."""
    taps = moves = deals = 0
    for actions in games:
        game = new_game(Setup(NAMES[:seats]), 0)
        for action in actions:
            if isinstance(action, do.EndPlay):
                taps += 1 + game.may_have_passed_the_deal
            else:
                taps += 1 + (
                    action.points > (on_the_pad if isinstance(action, do.Peg) else number_pads.NINETEEN - 1)
                )
                moves += action.points > 0
            game, _ = engine.apply(game, action)
        deals += game.deal.number
    return taps / deals, moves / deals
