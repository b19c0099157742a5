"""Checks an explanation by working its figures out again, slowly, with `cribbage-scorer` doing all the counting.

The engine's model of the opponent is taken as given: which hands they keep and throw, and which cards they like to play.
"""

from collections import Counter, defaultdict
from functools import cache
from itertools import combinations_with_replacement, product
from math import comb, prod
from random import Random

from cribpi.player import belief, card_values, levels, search
from cribpi.player.cribs import mean_extras
from cribpi.player.position import follow, without
from cribpi.player.ranks import EMPTY, numbered, ranks_of
from cribpi.player.seats import play_deal
from cribpi.player.table_loader import shipped_tables
from cribpi.rules.cards import DECK
from cribpi.rules.dealing import deal_from
from cribpi.rules.game import new_game
from cribpi.rules.setup import Setup
from tests.support import referee

CLOSE = 0.006


def sampled_positions(seed):
    """Returns the real choices of one deal, each with what a weak player chose. Every second deal is an ending."""
    random, found = Random(seed), []
    scores = [random.randint(*((100, 120) if seed % 2 else (0, 100))) for _ in range(2)]

    def player(position):
        chosen = random.choice([levels.beginner, levels.steady])(position)
        if position.is_a_throw or len({each.rank for each in follow(position).legal}) > 1:
            found.append((position, chosen))
        return chosen

    list(
        play_deal(
            new_game(Setup(("a", "b"), head_start=tuple(scores)), 0),
            deal_from("reasons", 1, seed),
            [player] * 2,
        )
    )
    return found


def is_true(position, explained):
    reason = explained.reason
    best, rival = explained.choices[0].cards, explained.choices[explained.rival].cards
    figure = _throw_figure if position.is_a_throw else _card_figure
    one, other = (figure(position, cards, reason) for cards in (best, rival))
    is_a_loss = reason.part in ("gives", "reply", "reply_wins", "they_peg") or (
        reason.part == "crib" and not position.dealer
    )
    return (
        abs(one - reason.best) < CLOSE
        and abs(other - reason.rival) < CLOSE
        and (one < other if is_a_loss else one > other)
        and (
            not reason.line
            or _is_legal(position, rival if reason.part.startswith("reply") else best, reason.line)
        )
        and (not reason.combination or _is_kept(without(position.hand, best), reason.combination))
    )


def _plain(cards):
    return [(each.rank, each.suit) for each in cards]


def _is_kept(kept, score):
    ranks = sorted(each.rank for each in score.cards)
    is_one = {
        "fifteen": sum(min(rank, 10) for rank in ranks) == 15,
        "pair": len(set(ranks)) == 1,
        "run": len(ranks) > 2 and ranks == list(range(ranks[0], ranks[0] + len(ranks))),
        "flush": len(ranks) == 4 and len({each.suit for each in score.cards}) == 1,
    }
    return is_one[score.kind] and set(score.cards) <= set(kept)


def _summary(spread, at_least):
    whole = sum(spread.values())
    return (
        sum(
            weight * (points if at_least is None else points >= at_least) for points, weight in spread.items()
        )
        / whole
    )


def _throw_figure(position, thrown, reason):
    kept, seat = without(position.hand, thrown), shipped_tables().seat(position.dealer)
    if reason.part == "hand":
        starters = _plain(each for each in DECK if each not in position.hand)
        spread = Counter(referee.hand_points(_plain(kept), starter) for starter in starters)
    elif reason.part == "crib":
        spread = _crib(position, thrown)
    else:
        spread = dict(enumerate(getattr(seat, reason.part)[numbered(4)[ranks_of(kept)]]))
    return _summary(spread, reason.at_least)


@cache
def _rank_points(ranks):
    """Returns the points for fifteens, pairs and runs."""
    cards = list(zip(ranks, "CDHSC", strict=True))  # the ranks are in order, so no card is there twice
    has_nobs = (11, "C") in cards[:4]
    return referee.hand_points(cards[:4], cards[4], True) - has_nobs


def _crib(position, thrown):
    left = Counter(each.rank for each in DECK if each not in position.hand)
    liked, extras, spread = (
        shipped_tables().seat(not position.dealer).throws,
        mean_extras(position, thrown),
        Counter(),
    )
    for starter in +left:
        rest, weights = left - Counter([starter]), Counter()
        for theirs, often in zip(combinations_with_replacement(range(1, 14), 2), liked, strict=True):
            ways = prod(comb(rest[rank], copies) for rank, copies in Counter(theirs).items())
            if ways:
                weights[_rank_points(tuple(sorted((*theirs, *ranks_of(thrown), starter))))] += often * ways
        for (points, weight), (extra, chance) in product(weights.items(), ((0, 1 - extras), (1, extras))):
            spread[points + extra] += left[starter] * weight / weights.total() * chance
    return spread


@cache
def _points(pile):
    return referee.pile_points([(rank, "CDHS"[pile[:at].count(rank) % 4]) for at, rank in enumerate(pile)])


def _count(pile):
    return sum(min(rank, 10) for rank in pile)


def _laid(pile, rank):
    return () if _count((*pile, rank)) == 31 else (*pile, rank)


def _is_legal(position, cards, line):
    play = follow(position)
    pile = _laid(tuple(each.rank for each in play.laid(position)), cards[0].rank)
    seen = [each.rank for each in (*position.hand, position.starter, *play.their_cards)]
    was_passed = any(not turn.card and turn.pile.count + line.reply.value <= 31 for turn in play.theirs)
    if len(play.their_cards) == 4 or was_passed or seen.count(line.reply.rank) == 4:
        return False
    if _count((*pile, line.reply.rank)) > 31 or _points((*pile, line.reply.rank)) != line.given:
        return False
    if not line.answer:
        return True
    pile = (*_laid(pile, line.reply.rank), line.answer.rank)
    is_still_on = line.given < position.needs[1]
    return (
        is_still_on
        and line.answer in without(play.held, cards)
        and _count(pile) <= 31
        and _points(pile) == line.taken
    )


def _their_moves(pile, holdings):
    """Returns the holdings by the rank that they play, or None for a go."""
    shared, moves = EMPTY, defaultdict(list)
    for rank in pile:
        shared = shared[rank][1]
    for weight, hand, show in holdings:
        odds = shipped_tables().habits.odds(shared, hand) if hand else {}
        odds = {rank: each for rank, each in odds.items() if each >= search.UNLIKELY * max(odds.values())}
        for rank, each in odds.items():
            at = hand.index(rank)
            moves[rank].append((weight * each / sum(odds.values()), hand[:at] + hand[at + 1 :], show))
        if not odds:
            moves[None].append((weight, hand, show))
    return moves


def _card_figure(position, cards, reason):
    play, (we_need, they_need), rank = follow(position), position.needs, cards[0].rank
    before = tuple(each.rank for each in play.laid(position))
    now, pile, held = _points((*before, rank)), _laid(before, rank), ranks_of(without(play.held, cards))
    if reason.part in ("now", "wins_now"):
        return now
    if reason.part in ("we_peg", "they_peg", "net"):
        return _rest_of_the_play(position, before, rank, reason)
    if now >= we_need:
        return 0
    figure, is_silent = 0, len(play.their_cards) == 4 or (play.they_are_stuck and pile)
    holdings = belief.holdings(shipped_tables(), position, play)
    for reply, some in ({None: holdings} if is_silent else _their_moves(pile, holdings)).items():
        given = _points((*pile, reply)) if reply else 0
        answers = [(*(_laid(pile, reply) if reply else pile), own) for own in held if given < they_need]
        taken = max((_points(each) for each in answers if _count(each) <= 31), default=0)
        facts = {
            "go": not reply and not is_silent,
            "reply": given,
            "reply_wins": given >= they_need,
            "answer": taken,
            "answer_wins": now + taken >= we_need,
        }
        figure += facts[reason.part] * sum(weight for weight, _, _ in some)
    return figure


def _rest_of_the_play(position, before, rank, reason):
    tables, play = shipped_tables(), follow(position)
    hand, (we_need, they_need) = ranks_of(play.held), position.needs
    if not position.played and min(position.needs) > card_values.NEAR_THE_END:
        return tables.leads[numbered(4)[hand]][sorted(set(hand)).index(rank)]
    endings, every = card_values.endings_for(tables, position), belief.holdings(tables, position, play)

    def ended(holdings, we, they):
        we, they = min(we, we_need), min(they, they_need)
        points = {"we_peg": we, "they_peg": they, "net": we - they}[reason.part]
        figure = points if reason.at_least is None else points >= reason.at_least
        chance = sum(weight * endings.chance(we, they, show) for weight, _, show in holdings)
        return chance, figure * sum(weight for weight, _, _ in holdings)

    def after_ours(pile, hand, rank, holdings, we, they, is_stuck):
        at, after = hand.index(rank), _laid(pile, rank)
        turn = ours if is_stuck and after else theirs
        return turn(
            after,
            hand[:at] + hand[at + 1 :],
            holdings,
            we + _points((*pile, rank)),
            they,
            is_stuck and bool(after),
        )

    def ours(pile, hand, holdings, we, they, is_stuck):
        if we >= we_need or they >= they_need:
            return ended(holdings, we, they)
        best = None
        for own in (own for own in sorted(set(hand)) if _count((*pile, own)) <= 31):
            value = after_ours(pile, hand, own, holdings, we, they, is_stuck)
            best = value if not best or value[0] > best[0] + search.TIE else best
        if best:
            return best
        return (
            theirs((), hand, holdings, we + bool(pile), they, False)
            if is_stuck
            else theirs(pile, hand, holdings, we, they, True)
        )

    def theirs(pile, hand, holdings, we, they, is_stuck):
        if we >= we_need or they >= they_need or not (pile or hand or holdings[0][1]):
            return ended(holdings, we, they)
        values = []
        for reply, some in _their_moves(pile, holdings).items():
            if reply:
                after = _laid(pile, reply)
                turn = theirs if is_stuck and after else ours
                values.append(
                    turn(after, hand, some, we, they + _points((*pile, reply)), is_stuck and bool(after))
                )
            else:
                values.append(
                    ours((), hand, some, we, they + 1, False)
                    if is_stuck
                    else ours(pile, hand, some, we, they, True)
                )
        return tuple(map(sum, zip(*values, strict=True)))

    sample = belief.sample(every, card_values.SAMPLES.get(len(every[0][1]), len(every)))
    return after_ours(before, hand, rank, sample, 0, 0, play.they_are_stuck)[1]
