"""Plays random games while seeing every card. It shares no code with cribpi: `cribbage-scorer` does its counting."""

from random import Random

from cribbage_scorer import cribbage_scorer

RANKS = "A23456789TJQK"
DECK = [(rank, suit) for rank in range(1, 14) for suit in "CDHS"]


def value(card):
    return min(card[0], 10)


def text(card, suits=True):
    return RANKS[card[0] - 1] + card[1] * suits


def pile_points(pile):
    return cribbage_scorer.play_score_ongoing(pile)[1]


def hand_points(hand, starter, crib=False):
    if len(hand) == 4:
        return cribbage_scorer.show_calc_score(starter, list(hand), crib)[0]
    return _three_card_points(hand, starter)


def flush_and_nobs(hand, starter, crib):
    one_suit = len({suit for _, suit in hand}) == 1
    whole = one_suit and hand[0][1] == starter[1]
    return {
        "flush": len(hand) + 1 if whole else len(hand) * (one_suit and not crib),
        "nobs": (11, starter[1]) in hand,
    }


def _three_card_points(hand, starter):
    cards = [*hand, starter]
    subsets = [[card for at, card in enumerate(cards) if bits >> at & 1] for bits in range(16)]
    ranks = [sorted(rank for rank, _ in subset) for subset in subsets]
    runs = [
        len(each) for each in ranks if len(each) >= 3 and each == list(range(each[0], each[0] + len(each)))
    ]
    fifteens = sum(sum(map(value, subset)) == 15 for subset in subsets)
    pairs = sum(len(each) == 2 and each[0] == each[1] for each in ranks)
    extras = sum(flush_and_nobs(hand, starter, False).values())
    return 2 * fifteens + 2 * pairs + sum(run for run in runs if run == max(runs)) + extras


class _Won(Exception):
    pass


class Referee:
    """`taps` are API actions. There is no Go among them unless it wins, or ends a five-card play."""

    def __init__(self, seed, seats=2, target=121, five_card=False, suits=False, dealer=0):
        self.random, self.seats, self.target, self.five_card, self.suits = (
            Random(seed),
            seats,
            target,
            five_card,
            suits,
        )
        self.sides = 3 if seats == 3 else 2
        self.scores, self.taps = [0] * self.sides, []
        self.scores[1 - dealer % 2] += 3 * five_card
        self.after_each_tap = []  # the scores that the taps so far can reveal
        self._unseen_go = None
        try:
            while True:
                self._deal(dealer)
                dealer = (dealer + 1) % seats
        except _Won:
            self.winner = self.scores.index(target)

    def _peg(self, seat, points):
        side = seat % self.sides
        self.scores[side] = min(self.scores[side] + points, self.target)
        if self.scores[side] == self.target:
            raise _Won

    def _tap(self, kind, card=None, **fields):
        self.after_each_tap.append(
            [score - (side == self._unseen_go) for side, score in enumerate(self.scores)]
        )
        self._unseen_go = None
        self.taps.append({"type": kind, **fields, **({"card": text(card, self.suits)} if card else {})})

    def _deal(self, dealer):
        size = 3 if self.five_card else 4
        starter, *cards = self.random.sample(DECK, 5 + size * self.seats)
        crib, hands = cards[:4], [cards[4 + size * seat :][:size] for seat in range(self.seats)]
        self._tap("starter", starter)
        self._peg(dealer, 2 * (starter[0] == 11))
        unplayed = self._play([list(hand) for hand in hands], dealer)
        for seat in [(dealer + step) % self.seats for step in range(1, self.seats + 1)]:
            for card in unplayed[seat]:
                self._tap("hand_card", card, seat=seat)
            self._tap(
                "show_hand", seat=seat, **({} if self.suits else flush_and_nobs(hands[seat], starter, False))
            )
            self._peg(seat, hand_points(hands[seat], starter))
        for card in crib:
            self._tap("crib_card", card)
        self._tap("show_crib", **({} if self.suits else flush_and_nobs(crib, starter, True)))
        self._peg(dealer, hand_points(crib, starter, True))

    def _play(self, held, last):
        while any(held):
            pile, passed = [], set()
            while (count := sum(map(value, pile))) < 31:
                order = [(last + step) % self.seats for step in range(1, self.seats + 1)]
                able = [seat for seat in order if any(count + value(card) <= 31 for card in held[seat])]
                if not able:
                    break
                passed |= set(order[: order.index(able[0])])
                last = able[0]
                pile.append(self.random.choice([card for card in held[last] if count + value(card) <= 31]))
                held[last].remove(pile[-1])
                self._tap("play", pile[-1], seat=last)
                self._peg(last, pile_points(pile))
            if count < 31:
                unheard = any(held[seat] and seat not in passed for seat in range(self.seats))
                if unheard and (self.five_card or self.scores[last % self.sides] + 1 == self.target):
                    self._tap("go")
                elif unheard:
                    self._unseen_go = last % self.sides
                self._peg(last, 1)
            if self.five_card:
                break
        return held
