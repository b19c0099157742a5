"""Why one card is better than another: what each scores now, the replies that are expected, and what follows them."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from cribpi.player.pegging import CardValues
from cribpi.player.position import KEPT, Choice, without
from cribpi.player.ranks import EMPTY, Pile
from cribpi.player.reasons import CardFigures, Line, Reason
from cribpi.player.search import replies, weight_of
from cribpi.rules.cards import Card, Cards, card

_VISIBLE_MEAN, _VISIBLE_CHANCE = 0.1, 0.01  # a smaller difference would be rounded away on the page
_TOTALS_TRIED = 3  # each takes another search


class Outlook(NamedTuple):
    """The next two cards after one's own."""

    choice: Choice
    points: int
    lines: list[tuple[float, Line]]  # each with its chance
    go: float  # the chance that the opponent has cards and cannot play
    tallied: float  # over the rest of the play, as `CardValues.tallied` says

    def mean(self, of: Callable[[Line], float]) -> float:
        return sum(chance * of(line) for chance, line in self.lines)

    def example(self, of: Callable[[Line], float]) -> Line | None:
        return max(self.lines, key=lambda each: each[0] * of(each[1]))[1] if self.mean(of) else None

    @property
    def figures(self) -> CardFigures:
        return CardFigures(
            self.choice.cards, self.choice.chance, self.points, self.mean(lambda line: line.given)
        )


def outlook(values: CardValues, choice: Choice) -> Outlook:
    play, (we_need, they_need), [own] = values.play, values.position.needs, choice.cards
    points, pile = play.pile[own.rank]
    lines, go, held = [], 0.0, without(play.held, choice.cards)
    can_reply = len(play.their_cards) < KEPT and (pile is EMPTY or not play.they_are_stuck)
    for rank, some in (
        replies(values.tables.habits, pile, values.holdings).items() if can_reply and points < we_need else ()
    ):
        if not rank:
            go = weight_of(some)
            continue
        given, after = pile[rank]
        answer, taken = _best_answer(after, held) if given < they_need else (None, 0)
        lines.append((weight_of(some), Line(card(rank), given, answer, taken)))
    return Outlook(choice, points, lines, go, values.by_rank[own.rank].imag)


def card_reason(values: CardValues, best: Outlook, rival: Outlook) -> Reason | None:
    if best.points >= values.position.needs[0] > rival.points:
        return Reason("wins_now", best.points, rival.points)
    shares = list(_shares(values, best, rival))
    return max(shares, key=lambda each: each[0])[1] if shares else _by_a_total(values, best, rival)


def _by_a_total(values: CardValues, best: Outlook, rival: Outlook) -> Reason | None:
    """Near the end, two cards may peg alike on average and differ in the chance of one total that matters."""
    if not values.is_searched or best.choice.chance - rival.choice.chance < _VISIBLE_CHANCE / 2:
        return None
    for who, points in values.telling_totals()[:_TOTALS_TRIED]:
        one, other = values.chances_of_pegging(
            who, points, (best.choice.cards[0].rank, rival.choice.cards[0].rank)
        )
        if (one - other if who == "we_peg" else other - one) >= _VISIBLE_CHANCE:
            return Reason(who, one, other, points)
    return None


def _shares(values: CardValues, best: Outlook, rival: Outlook) -> Iterator[tuple[float, Reason]]:
    """Yields each part that visibly favours the best card, with about how much chance of winning it is worth."""
    (our_point, their_point), (we_need, they_need) = values.point_worths, values.position.needs

    def given(line: Line) -> float:
        return line.given

    def taken(line: Line) -> float:
        return line.taken

    def loses(line: Line) -> float:
        return line.given >= they_need

    def wins(card: Outlook) -> Callable[[Line], float]:
        return lambda line: card.points + line.taken >= we_need

    # Each has the gain in its own unit, the least gain that is worth showing, and what a unit is worth.
    parts = [
        (best.points - rival.points, 1, our_point, Reason("now", best.points, rival.points)),
        (
            rival.mean(loses) - best.mean(loses),
            _VISIBLE_CHANCE,
            max(best.choice.chance, their_point * they_need) * 1.01,
            Reason("reply_wins", best.mean(loses), rival.mean(loses), line=rival.example(loses)),
        ),
        (
            rival.mean(given) - best.mean(given),
            _VISIBLE_MEAN,
            their_point,
            Reason("reply", best.mean(given), rival.mean(given), line=rival.example(given)),
        ),
        (
            best.mean(wins(best)) - rival.mean(wins(rival)),
            _VISIBLE_CHANCE,
            max(1 - rival.choice.chance, our_point * we_need) * 1.01,
            Reason(
                "answer_wins", best.mean(wins(best)), rival.mean(wins(rival)), line=best.example(wins(best))
            ),
        ),
        (
            best.mean(taken) - rival.mean(taken),
            _VISIBLE_MEAN,
            our_point,
            Reason("answer", best.mean(taken), rival.mean(taken), line=best.example(taken)),
        ),
        (
            best.go - rival.go,
            10 * _VISIBLE_CHANCE,
            (our_point + their_point) / 2,
            Reason("go", best.go, rival.go),
        ),
    ]
    near = [(gain * worth, reason) for gain, least, worth, reason in parts if gain >= least and worth > 0]
    yield from near
    if (best.tallied - rival.tallied) * (-1 if values.tallied == "they_peg" else 1) >= _VISIBLE_MEAN:
        soon = sum(gain * worth for gain, _, worth, reason in parts if not reason.part.endswith("wins"))
        yield (
            best.choice.chance - rival.choice.chance - soon,
            Reason(values.tallied, best.tallied, rival.tallied),
        )


def _best_answer(pile: Pile, held: Cards) -> tuple[Card | None, int]:
    fitting = ((each, pile.points_for(each.rank)) for each in held if each.value <= pile.room)
    answer, points = max(fitting, key=lambda each: each[1], default=(None, 0))
    return (answer, points) if points else (None, 0)
