"""Why one card is better than another: what each scores now, the replies that are expected, and what follows them."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from cribpi.player.card_values import CardValues
from cribpi.player.position import KEPT, Choice, without
from cribpi.player.ranks import EMPTY, Pile
from cribpi.player.reasons import VISIBLE_CHANCE, VISIBLE_MEAN, CardFigures, ExampleLine, Reason
from cribpi.player.search import replies, weight_of
from cribpi.rules.cards import Card, Cards, card

_TOTALS_TRIED = 3  # each takes another search


class Outlook(NamedTuple):
    """The next two cards after one's own."""

    choice: Choice
    points: int
    lines: list[tuple[float, ExampleLine]]  # each with its chance
    go: float  # the chance that the opponent has cards and cannot play
    unanswered: float  # the chance that they lay no card, for that reason or any other
    following: int  # the points that one's own next card then scores
    shut_out_wins: bool  # whether some reply wins by the go that it earns
    tallied: float  # over the rest of the play, as `CardValues.tallied` says

    def mean(self, of: Callable[[ExampleLine], float]) -> float:
        return sum(chance * of(line) for chance, line in self.lines)

    def after_next_card(self, of: Callable[[int], float]) -> float:
        """Returns the mean of a figure that depends on the points of one's own next card."""
        return self.mean(lambda line: of(line.taken)) + self.unanswered * of(self.following)

    def example(self, of: Callable[[ExampleLine], float]) -> ExampleLine | None:
        return max(self.lines, key=lambda each: each[0] * of(each[1]))[1] if self.mean(of) else None

    @property
    def figures(self) -> CardFigures:
        return CardFigures(
            self.choice.cards, self.choice.chance, self.points, self.mean(lambda line: line.given)
        )


def outlook(values: CardValues, choice: Choice) -> Outlook:
    play, (we_need, they_need), [own] = values.play, values.position.needs, choice.cards
    points, pile = play.pile[own.rank]
    lines, go, shut_out_wins, held = [], 0.0, False, without(play.held, choice.cards)
    can_reply = len(play.their_cards) < KEPT and (pile is EMPTY or not play.they_are_stuck)
    for rank, some in (
        replies(values.tables.habits, pile, values.holdings).items() if can_reply and points < we_need else ()
    ):
        if not rank:
            go = weight_of(some)
            continue
        given, after = pile[rank]
        answer, taken = _best_answer(after, held) if given < they_need else (None, 0)
        lines.append((weight_of(some), ExampleLine(card(rank), given, answer, taken)))
        is_shut_out = after is not EMPTY and all(each.value > after.room for each in held)
        shut_out_wins |= is_shut_out and given + 1 == they_need and not values.position.stinkhole
    unanswered = go if can_reply else float(points < we_need)
    following = _best_answer(pile, held)[1]
    return Outlook(
        choice, points, lines, go, unanswered, following, shut_out_wins, values.by_rank[own.rank].imag
    )


def card_reason(values: CardValues, best: Outlook, rival: Outlook) -> Reason | None:
    if best.points >= values.position.needs[0] > rival.points:
        return Reason("wins_now", best.points, rival.points)
    shares = list(_shares(values, best, rival))
    return max(shares, key=lambda each: each[0])[1] if shares else _by_a_total(values, best, rival)


def _by_a_total(values: CardValues, best: Outlook, rival: Outlook) -> Reason | None:
    """Looks for a reason in one total.

    Near the end, two cards may peg alike on average and differ in the chance of one total that matters.
    """
    if not values.is_searched or best.choice.chance - rival.choice.chance < VISIBLE_CHANCE / 2:
        return None
    for who, points in values.telling_totals()[:_TOTALS_TRIED]:
        one, other = values.chances_of_pegging(
            who, points, (best.choice.cards[0].rank, rival.choice.cards[0].rank)
        )
        if (one - other if who == "we_peg" else other - one) >= VISIBLE_CHANCE:
            return Reason(who, one, other, points)
    return None


def _shares(values: CardValues, best: Outlook, rival: Outlook) -> Iterator[tuple[float, Reason]]:
    """Yields each part that visibly favours the best card, with about how much chance of winning it is worth."""
    (our_point, their_point), (we_need, they_need) = values.point_worths, values.position.needs

    def given(line: ExampleLine) -> float:
        return line.given

    def taken(line: ExampleLine) -> float:
        return line.taken

    def loses(line: ExampleLine) -> float:
        return line.given >= they_need

    def wins(line: ExampleLine) -> float:
        return best.points + line.taken >= we_need

    def chance_of_winning(card: Outlook) -> float:
        return card.after_next_card(lambda points: card.points + points >= we_need)

    next_wins = chance_of_winning(best), chance_of_winning(rival)
    next_points = best.after_next_card(float), rival.after_next_card(float)
    # Each has the gain in its own unit, the least gain that is worth showing, and what a unit is worth.
    parts = [
        (best.points - rival.points, 1, our_point, Reason("now", best.points, rival.points)),
        (
            0 if best.shut_out_wins or rival.shut_out_wins else rival.mean(loses) - best.mean(loses),
            VISIBLE_CHANCE,
            max(best.choice.chance, their_point * they_need) * 1.01,
            Reason("reply_wins", best.mean(loses), rival.mean(loses), line=rival.example(loses)),
        ),
        (
            rival.mean(given) - best.mean(given),
            VISIBLE_MEAN,
            their_point,
            Reason("reply", best.mean(given), rival.mean(given), line=rival.example(given)),
        ),
        (
            next_wins[0] - next_wins[1],
            VISIBLE_CHANCE,
            max(1 - rival.choice.chance, our_point * we_need) * 1.01,
            Reason("answer_wins", *next_wins, line=best.example(wins)),
        ),
        (
            next_points[0] - next_points[1],
            VISIBLE_MEAN,
            our_point,
            Reason("answer", *next_points, line=best.example(taken)),
        ),
        (
            0
            if values.play.pile[rival.choice.cards[0].rank][1] is EMPTY
            else best.go - rival.go,  # 31 beats a go
            10 * VISIBLE_CHANCE,
            (our_point + their_point) / 2,
            Reason("go", best.go, rival.go),
        ),
    ]
    near = [(gain * worth, reason) for gain, least, worth, reason in parts if gain >= least and worth > 0]
    yield from near
    if (best.tallied - rival.tallied) * (-1 if values.tallied == "they_peg" else 1) >= VISIBLE_MEAN:
        soon = sum(gain * worth for gain, _, worth, reason in parts if not reason.part.endswith("wins"))
        yield (
            best.choice.chance - rival.choice.chance - soon,
            Reason(values.tallied, best.tallied, rival.tallied),
        )


def _best_answer(pile: Pile, held: Cards) -> tuple[Card | None, int]:
    fitting = ((each, pile.points_for(each.rank)) for each in held if each.value <= pile.room)
    answer, points = max(fitting, key=lambda each: each[1], default=(None, 0))
    return (answer, points) if points else (None, 0)
