"""Why one throw is better than another. Each part of the two is swapped, to see how much of the gap it makes."""

from collections.abc import Iterator
from typing import get_args

from cribpi.player.position import Choice, Position
from cribpi.player.reasons import VISIBLE_CHANCE, VISIBLE_MEAN, Reason, ThrowFigures, ThrowPart
from cribpi.player.tables import Spread, Tables
from cribpi.player.throw_values import ThrowParts, ThrowValues
from cribpi.rules.cards import Cards
from cribpi.rules.counting import count_hand
from cribpi.rules.scores import Score
from cribpi.rules.suits import Extras

_SOME_OF_THE_GAP = 1e-6
_WITHIN_REACH = 12  # holes. From there on, reaching the game hole says more than an average does


def throw_figures(values: ThrowValues, choice: Choice) -> ThrowFigures:
    parts = values.parts(choice.cards)
    means = (_mean(_spread(values, parts, part)) for part in get_args(ThrowPart))
    return ThrowFigures(choice.cards, choice.chance, *means)


def throw_reason(values: ThrowValues, position: Position, best: Choice, rival: Choice) -> Reason | None:
    good, bad = values.parts(best.cards), values.parts(rival.cards)
    shares: dict[ThrowPart, float] = {}
    for part in get_args(ThrowPart):
        lost_without = best.chance - values.chance(good._replace(**{part: getattr(bad, part)}))
        gained_with = values.chance(bad._replace(**{part: getattr(good, part)})) - rival.chance
        shares[part] = (lost_without + gained_with) / 2
    helpful = (
        part for part in sorted(shares, key=lambda part: -shares[part]) if shares[part] > _SOME_OF_THE_GAP
    )
    return next(
        (reason for part in helpful for reason in _in_figures(values, position, part, good, bad)), None
    )


def chances_of_ending_early(
    tables: Tables, values: ThrowValues, position: Position, thrown: Cards
) -> tuple[float, float]:
    """Returns the chances that the game is over before one's own hand is counted, and before the crib is.

    It leaves out his heels, and takes the parts of a deal to be independent, as the engine does.
    """
    parts, (we_need, they_need) = values.parts(thrown), position.needs
    their_show = tables.seat(not position.dealer).shows
    we_stay_in, they_stay_in = sum(parts.pegs[:we_need]), sum(parts.gives[:they_need])
    we_stay_after_the_show = _chance_of_less(parts.pegs, values.hand_spread(parts.hand), we_need)
    they_stay_after_the_show = _chance_of_less(parts.gives, their_show, they_need) / sum(their_show)
    hand_is_counted = we_stay_in * (they_stay_after_the_show if position.dealer else they_stay_in)
    return max(1 - hand_is_counted, 0), max(1 - we_stay_after_the_show * they_stay_after_the_show, 0)


def _in_figures(
    values: ThrowValues, position: Position, part: ThrowPart, good: ThrowParts, bad: ThrowParts
) -> Iterator[Reason]:
    """Yields each true way of showing that this part favours the better throw, the plainest first."""
    is_ours = part in ("hand", "pegs") or (part == "crib" and position.dealer)
    sign, need = (1, position.needs[0]) if is_ours else (-1, position.needs[1])
    one, other = _spread(values, good, part), _spread(values, bad, part)
    kept = combination_kept(position, good.hand, bad.hand) if part == "hand" else None

    def lead_at(points: int) -> float:
        return sign * (sum(one[points:]) - sum(other[points:]))

    def tail(points: int) -> Reason:
        return Reason(part, sum(one[points:]), sum(other[points:]), points, combination=kept)

    if need <= _WITHIN_REACH and lead_at(need) >= VISIBLE_CHANCE:
        yield tail(need)
    if sign * (_mean(one) - _mean(other)) >= VISIBLE_MEAN:
        yield Reason(part, _mean(one), _mean(other), combination=kept)
    if lead_at(most_telling := max(range(1, need + 1), key=lead_at)) >= VISIBLE_CHANCE:
        yield tail(most_telling)


def _spread(values: ThrowValues, parts: ThrowParts, part: ThrowPart) -> Spread:
    if part == "hand":
        return values.hand_spread(parts.hand)
    if part == "crib":
        return values.crib_spread(parts.crib)
    return parts.pegs if part == "pegs" else parts.gives


def combination_kept(position: Position, good: Cards, bad: Cards) -> Score | None:
    """Returns the best combination of a kind in which the better hand has more points before the cut."""

    def combinations(hand: Cards) -> tuple[Score, ...]:
        is_a_flush = position.flush and len({each.suit for each in hand}) == 1 and bool(hand[0].suit)
        return count_hand(hand[:-1], hand[-1], Extras(len(hand) * is_a_flush)) if hand else ()

    def points(scores: tuple[Score, ...], kind: str) -> int:
        return sum(each.points for each in scores if each.kind == kind)

    ours, theirs = combinations(good), combinations(bad)
    broken = (each for each in ours if points(ours, each.kind) > points(theirs, each.kind))
    others = {(each.kind, tuple(sorted(map(str, each.cards)))) for each in theirs}
    kept = (each for each in broken if (each.kind, tuple(sorted(map(str, each.cards)))) not in others)
    return max(kept, key=lambda each: each.points, default=None)


def _mean(spread: Spread) -> float:
    return sum(points * chance for points, chance in enumerate(spread))


def _chance_of_less(one: Spread, other: Spread, points: int) -> float:
    return sum(chance * sum(other[: points - first]) for first, chance in enumerate(one[:points]))
