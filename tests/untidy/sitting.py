"""A seeded evening of whole games at one table. Nothing in it depends on the scorer, so it can be replayed."""

from itertools import pairwise
from random import Random

from cribpi.rules.game import new_game
from cribpi.rules.setup import LOWEST_TARGET, Setup
from tests.untidy import held_out as unlisted
from tests.untidy.acting import Acting
from tests.untidy.film import Film
from tests.untidy.habits import Habits
from tests.untidy.kinds import KINDS
from tests.untidy.plan import Plan
from tests.untidy.script import HELD_OUT, NO_MISHAP, Deal
from tests.untidy.stage import Stage

NAMES = ("Ann", "Bob", "Cy", "Dee")
GAMES = 2  # so that there can be a rematch
SHORT_GAMES = 6  # when the kind that is forced needs a game's first deal
_NAMES_OF_KINDS = {Acting: NO_MISHAP} | {kind: name for name, kind in KINDS.items()}


class Sitting:
    """It has `deals` and a `film`. `kind` is the only mishap, where a deal allows it; "none" is allowed too."""

    def __init__(self, seed, kind=None, held_out=False):
        self.seed, self.deals, self._random = seed, [], Random(seed)
        self._kinds = _kinds_for(kind, held_out)
        self._only_openings = all(each.opens_game for each in self._kinds)
        self.seats = {3: 3, 6: 4}.get(seed % 10, 2)
        self._habits = Habits(self.seats, self._random)
        self._stage = Stage(self.seats, self._habits.card_height)
        self._parity, self._acting = self._random.randrange(2), None
        for _ in range(SHORT_GAMES if self._only_openings else GAMES):
            self._play_game()
        self._acting.finish(leaves_cards_out=False)
        for deal, following in pairwise([*self.deals, None]):
            deal.checked = following.starter_due if following and not following.new_match else deal.ended
        self.film = Film(seed, self._stage, self.deals[-1].ended)

    def _play_game(self):
        variant, target = ("five-card", 61) if self.seed % 10 == 9 else ("six-card", 121)
        target = LOWEST_TARGET if self._only_openings else target
        setup = Setup(NAMES[: self.seats], self._random.randrange(self.seats), target, variant=variant)
        game = self._play_deal(new_game(setup, setup.dealer), setup)
        while game.phase != "over":
            game = self._play_deal(game, None)

    def _play_deal(self, game, new_match):
        kind, plan = self._choose(game, new_match)
        if self._acting:
            self._acting.finish(kind.finds_cards_out)
            self.deals[-1].ended += kind.idle_before
        began = self.deals[-1].ended if self.deals else 0.0
        deal = Deal(len(self.deals) + 1, _NAMES_OF_KINDS.get(kind, HELD_OUT), began, plan.game, new_match)
        self.deals.append(deal)
        self._acting = kind(plan, deal, self._stage, self._habits, self._random)
        self._acting.act()
        return plan.game

    def _choose(self, game, new_match):
        """A game's first deal is rare, so it goes to the kinds that need one."""
        is_due = self._only_openings or len(self.deals) % 2 == self._parity
        kinds = self._kinds if is_due else []
        openings = [each for each in kinds if each.opens_game and (self.deals or not each.finds_cards_out)]
        if new_match and openings:
            weights = [3 if each.finds_cards_out else 1 for each in openings]
            kind = self._random.choices(openings, weights)[0]
            return kind, Plan(game, self._random, kind.winner_of_cut(new_match, self._random))
        plan = Plan(game, self._random)
        suited = [each for each in kinds if not each.opens_game and each.candidates(plan)]
        return self._random.choice(suited or [Acting]), plan


def _kinds_for(name, held_out):
    if name is None:
        return [*KINDS.values(), *(unlisted.KINDS if held_out else ())]
    return {NO_MISHAP: [Acting], HELD_OUT: list(unlisted.KINDS)}.get(name) or [KINDS[name]]
