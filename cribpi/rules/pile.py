"""What a card scores as it is played."""

from cribpi.rules.cards import Cards, count_of
from cribpi.rules.scores import Score, of_a_kind

LIMIT = 31


def score_pile(pile: Cards) -> tuple[Score, ...]:
    """Returns the scores for the pile's top card, apart from a go or last card."""
    count = count_of(pile)
    scores = []
    if count == 15:
        scores.append(Score("fifteen", 2, pile))
    if count == LIMIT:
        scores.append(Score("thirty_one", 2, pile))
    if len(alike := _top_alike(pile)) > 1:
        scores.append(of_a_kind(alike))
    if run := _top_run(pile):
        scores.append(Score("run", len(run), run))
    return tuple(scores)


def _top_alike(pile: Cards) -> Cards:
    size = 1
    while size < len(pile) and pile[-size - 1].rank == pile[-1].rank:
        size += 1
    return pile[-size:]


def _top_run(pile: Cards) -> Cards:
    for size in range(len(pile), 2, -1):
        ranks = {each.rank for each in pile[-size:]}
        if len(ranks) == size == max(ranks) - min(ranks) + 1:
            return pile[-size:]
    return ()
