"""Expectimax to the end of the play, over what both players can see.

The opponent's possible hands go down the tree together, and part only by the card that each would play.
So no choice rests on a hidden card.
"""

from collections.abc import Mapping
from typing import Any

from cribpi.player.opponent_model import Habits
from cribpi.player.ranks import EMPTY, Pile, Ranks, choices_in

UNLIKELY = 0.15  # of the likeliest reply; any below it is not followed
TIE = 1e-12  # so that rounding never chooses between two cards that are as good

# A hand that the opponent may hold: how likely it is, the cards that are left, and what it will show.
Holding = tuple[float, Ranks, Any]
# The real part is the chance of winning, which is maximised. The imaginary part is a figure of the pegging, which is
# only averaged along with it, for explanations. One complex number adds up several times faster than a pair would.
Value = complex
# What the end of the play is worth, by the points that each has pegged on the way, and the opponent's show.
EndingValues = Mapping[tuple[int, int, Any], Value]


class Search:
    """Values are weighted by the holdings, so those of a split simply add up."""

    def __init__(
        self, habits: Habits, endings: EndingValues, needs: tuple[int, int], stinkhole: bool = False
    ) -> None:
        self._habits, self._endings, self._stinkhole = habits, endings, stinkhole
        self._we_need, self._they_need = needs

    def values(
        self, pile: Pile, hand: Ranks, holdings: list[Holding], they_are_stuck: bool, only: Ranks = ()
    ) -> dict[int, Value]:
        """Returns the value of each rank that fits, or of `only` some."""
        return {
            rank: self._after_ours(pile, rank, rest, holdings, 0, 0, they_are_stuck)
            for rank, value, rest in choices_in(hand)
            if value <= pile.room and rank in (only or hand)
        }

    def _ours(
        self, pile: Pile, hand: Ranks, holdings: list[Holding], we: int, they: int, stuck: bool
    ) -> Value:
        """Returns the value of our best card.

        `we` and `they` are the points pegged so far. `stuck` is whether the other player has said go.
        """
        best, room = None, pile.room
        for rank, value, rest in choices_in(hand):
            if value <= room:
                worth = self._after_ours(pile, rank, rest, holdings, we, they, stuck)
                if best is None or worth.real > best.real + TIE:
                    best = worth
        if best is not None:
            return best
        if not stuck:
            return self._theirs(pile, hand, holdings, we, they, True)
        if pile is not EMPTY and not (self._stinkhole and we + 1 == self._we_need):
            we += 1
        if we >= self._we_need:
            return self._pegged_out(holdings, we, they)
        return self._theirs(EMPTY, hand, holdings, we, they, False)

    def _after_ours(
        self, pile: Pile, rank: int, hand: Ranks, holdings: list[Holding], we: int, they: int, stuck: bool
    ) -> Value:
        points, pile = pile[rank]
        if (we := we + points) >= self._we_need:
            return self._pegged_out(holdings, we, they)
        if stuck and pile is not EMPTY:
            return self._ours(pile, hand, holdings, we, they, True)
        return self._theirs(pile, hand, holdings, we, they, False)

    def _theirs(
        self, pile: Pile, hand: Ranks, holdings: list[Holding], we: int, they: int, stuck: bool
    ) -> Value:
        if pile is EMPTY and not hand and not holdings[0][1]:
            return self._endings[we, they, holdings[0][2]] * weight_of(holdings)
        worth = 0j
        for rank, some in replies(self._habits, pile, holdings).items():
            if rank:
                points, after = pile[rank]
                if they + points >= self._they_need:
                    worth += self._pegged_out(some, we, they + points)
                elif stuck and after is not EMPTY:
                    worth += self._theirs(after, hand, some, we, they + points, True)
                else:
                    worth += self._ours(after, hand, some, we, they + points, False)
            elif not stuck:
                worth += self._ours(pile, hand, some, we, they, True)
            elif they + 1 < self._they_need:
                worth += self._ours(EMPTY, hand, some, we, they + 1, False)
            elif self._stinkhole:
                worth += self._ours(EMPTY, hand, some, we, they, False)
            else:
                worth += self._pegged_out(some, we, they + 1)
        return worth

    def _pegged_out(self, holdings: list[Holding], we: int, they: int) -> Value:
        return self._endings[min(we, self._we_need), min(they, self._they_need), None] * weight_of(holdings)


def replies(habits: Habits, pile: Pile, holdings: list[Holding]) -> dict[int, list[Holding]]:
    """Returns the holdings by the rank that they play, or 0 for a go."""
    if not holdings[0][1]:
        return {0: holdings}
    found: dict[int, list[Holding]] = {}
    likings, options, is_a_lead = habits.likings(pile), habits.options, pile is EMPTY
    for holding in holdings:
        weight, hand, show = holding
        if not likings[hand[0]]:  # its lowest card
            found.setdefault(0, []).append(holding)
        elif hand[0] == hand[-1]:
            found.setdefault(hand[0], []).append((weight, hand[1:], show))
        else:
            odds = [
                (likings[rank] * factor, rank, rest) for rank, _, rest, factor in options(is_a_lead, hand)
            ]
            least = UNLIKELY * max(odds)[0]
            odds = [each for each in odds if each[0] >= least]
            share = weight / sum([each[0] for each in odds])
            for liking, rank, rest in odds:
                found.setdefault(rank, []).append((share * liking, rest, show))
    return found


def weight_of(holdings: list[Holding]) -> float:
    return holdings[0][0] if len(holdings) == 1 else sum([holding[0] for holding in holdings])
