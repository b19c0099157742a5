"""Everything that a detection's coming or going may mean, in one hypothesis. The engine alone says what is legal."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from cribpi.camera import costs
from cribpi.camera.detections import SURE, Point, distance
from cribpi.camera.events import LAYOUT_WIDTH, ONE_LAYOUT, Arrival, Departure
from cribpi.camera.hypotheses import Hypothesis, Slip, Stray, SupposedAction
from cribpi.rules import actions as do
from cribpi.rules import play
from cribpi.rules.cards import ACE, KING, Card, card
from cribpi.rules.game import CRIB_SIZE, with_item
from cribpi.rules.pile import LIMIT

JUST_TAPPED = 8.0  # seconds within which a tap and a card of its rank belong together

Hypotheses = Iterator[Hypothesis | None]  # None is one that the rules refused


def of_arrival(
    hypothesis: Hypothesis, arrival: Arrival, nameless: Sequence[Point], limit: float
) -> Hypotheses:
    """Yields each way in which a hypothesis can explain an arrival.

    Nothing is worked out that would cost more than `limit`.
    """
    if hypothesis.game.phase == "over":
        is_known = hypothesis.index_of(arrival.candidates[0].card) is not None
        yield hypothesis.plus_cost(0 if is_known else costs.AFTER_THE_WIN)
        return
    yield _as_a_stray(hypothesis, arrival)
    for name in arrival.candidates:
        named = hypothesis.plus_cost(name.cost)
        if named.cost > limit:
            return
        if (at := hypothesis.index_of(name.card)) is not None:
            yield _seen_again(named, at, arrival, is_likeliest=not name.cost)
            continue
        yield from _as_one_already_there(named, arrival, name.card, limit)
        yield from _as_new(named, arrival, name.card)
        if named.cost + costs.UNREAD <= limit and _may_follow_an_unseen_card(
            named, arrival, name.card, nameless
        ):
            for supposed in _with_an_unseen_card(named, nameless, limit):
                yield from _as_new(supposed, arrival, name.card)
                if arrival.is_shown and getattr(supposed.placed[-1].action, "card", None) is card(
                    name.card.rank
                ):
                    yield _found(supposed, len(supposed.placed) - 1, arrival, name.card)


def of_departure(hypothesis: Hypothesis, departure: Departure) -> Hypotheses:
    game, stray = (
        hypothesis.game,
        next((each for each in hypothesis.strays if each.detection == departure.detection), None),
    )
    if stray:
        is_explained = departure.taken_back or game.phase == "starter"
        strays = tuple(Stray(each.detection) if each is stray else each for each in hypothesis.strays)
        yield replace(hypothesis, strays=strays, cost=hypothesis.cost - stray.refund * is_explained)
        return
    last = hypothesis.placed[-1] if hypothesis.placed else None
    if not last or last.detection != departure.detection or last.is_fact:
        is_mid_count = game.phase == "play" and game.deal.count > 0
        yield hypothesis.plus_cost(costs.PLAYED_YET_TAKEN * (departure.is_the_second and is_mid_count))
        return
    if not isinstance(last.action, do.Starter | do.Play):
        is_early = isinstance(last.action, do.CribCard) and not (
            hypothesis.is_complete or departure.is_covered
        )
        yield hypothesis.plus_cost(costs.CRIB_TAKEN_EARLY * is_early)
        return
    is_starter = isinstance(last.action, do.Starter)
    # Once nobody can add to a count, its cards are often gathered.
    looks_so = is_starter or (departure.taken_back and game.phase == "play" and game.deal.count > 0)
    yield hypothesis.plus_cost(costs.PLAYED_YET_TAKEN if looks_so else 0)
    cost = costs.TAKEN_BACK if looks_so else costs.TAKEN_BACK_LATE
    if departure.taken_back and not looks_so and game.phase != "over":
        cost = costs.CLEARLY_AHEAD
    without = hypothesis.with_actions(hypothesis.placed[:-1], cost)
    yield without and replace(without, strays=(*hypothesis.strays, Stray(departure.detection)))


def _as_a_stray(hypothesis: Hypothesis, arrival: Arrival) -> Hypothesis:
    """Explains an arrival as no part of the deal.

    One card may well be dropped before the starter, but hardly a second beside it.
    """
    cost, least = arrival.card_log_odds, costs.STRAY
    if cost < SURE:  # it need not have been a card
        least = cost
    elif hypothesis.is_complete and not _came_with_the_crib(hypothesis, arrival):
        cost = least  # people turn up the pack to see what might have been
    elif hypothesis.game.phase == "starter" and not any(each.surcharge for each in hypothesis.strays):
        cost, least = min(cost, costs.STRAY), costs.STRAY_THAT_LEFT
    stray = Stray(arrival.detection, max(cost - least, 0), arrival.card_log_odds - cost)
    return replace(hypothesis, strays=(*hypothesis.strays, stray), cost=hypothesis.cost + cost)


def _came_with_the_crib(hypothesis: Hypothesis, arrival: Arrival) -> bool:
    """Returns whether it came beside the crib, and at about the pace at which that was laid out."""
    is_by_it = any(
        not each.place or distance(each.place, arrival.place) < LAYOUT_WIDTH for each in hypothesis.crib
    )
    times = [each.at for each in hypothesis.crib if each.at is not None]
    pace = max((later - earlier for earlier, later in pairwise(times)), default=0)
    return is_by_it and (not times or arrival.at - times[-1] <= ONE_LAYOUT + 2 * pace)


def _seen_again(hypothesis: Hypothesis, at: int, arrival: Arrival, is_likeliest: bool) -> Hypothesis:
    known = hypothesis.placed[at]
    if known.detection is None:  # somebody entered it, suit and all
        return _found(
            hypothesis, at, arrival, arrival.candidates[0].card if known.card is None else known.card
        )
    cost = 0.0 if is_likeliest or arrival.company else costs.OUT_OF_ITS_TIME
    if isinstance(known.action, do.CribCard) and not arrival.found:  # a crib is laid out only once
        cost = costs.CRIB_OUT_OF_PLACE
    if isinstance(known.action, do.Play | do.HandCard) and arrival.company:
        cost += min(hypothesis.layout.away(known.action.seat, arrival.place), costs.SHOWN_AWAY)
    placed = with_item(hypothesis.placed, at, replace(known, shown=known.shown or bool(arrival.company)))
    return replace(hypothesis, placed=placed, cost=hypothesis.cost + cost)


def _as_one_already_there(hypothesis: Hypothesis, arrival: Arrival, seen: Card, limit: float) -> Hypotheses:
    """Explains an arrival as a card that was tapped or supposed, or as proof that such a card, or one that was read, was wrong."""
    for at, each in enumerate(hypothesis.placed):
        action = each.action
        if not isinstance(action, do.CardAction):
            continue
        if each.card is None and action.card.rank == seen.rank:
            is_timely = each.is_fact and arrival.at < hypothesis.facts.since + JUST_TAPPED
            is_timely = is_timely or arrival.is_shown or arrival.found or hypothesis.game.phase == "show"
            late = costs.OUT_OF_ITS_TIME if each.is_fact else costs.LAID_LATER
            found = _found(hypothesis, at, arrival, seen).plus_cost(0 if is_timely else late)
            yield found
            if each.is_unseen and arrival.is_shown and isinstance(action, do.Play):
                others = (*found.placed[:at], *found.placed[at + 1 :])
                yield from _as_played_before(found, found.placed[at], others, costs.GO)
        elif (cost := _cost_of_replacing(hypothesis, each, arrival)) and hypothesis.cost + cost <= limit:
            placed = SupposedAction(
                replace(action, card=seen), False, seen, arrival.detection, arrival.place, shown=True
            )
            other = hypothesis.with_actions(
                with_item(hypothesis.placed, at, placed), cost + _away(hypothesis, action, arrival)
            )
            yield other and replace(
                other, slip=Slip(at, was_meant_for_a_card=True) if each.is_fact else hypothesis.slip
            )


def _cost_of_replacing(hypothesis: Hypothesis, placed: SupposedAction, arrival: Arrival) -> float | None:
    if placed.shown or placed.card in arrival.company or hypothesis.slip:
        return None
    if placed.action in hypothesis.facts.stood_by:
        return None
    is_the_last_tap = (
        placed.is_fact
        and placed.detection is None
        and placed is hypothesis.placed[len(hypothesis.facts.actions) - 1]
    )
    if is_the_last_tap and abs(arrival.at - hypothesis.facts.since) < JUST_TAPPED and not arrival.found:
        return costs.SLIP
    return costs.MISREAD if arrival.company and isinstance(placed.action, do.Play) else None


def _found(hypothesis: Hypothesis, at: int, arrival: Arrival, seen: Card) -> Hypothesis:
    known = hypothesis.placed[at]
    assert isinstance(known.action, do.CardAction)
    action = known.action if known.is_fact else replace(known.action, card=seen)
    place = None if arrival.is_shown else arrival.place
    placed = SupposedAction(action, known.is_fact, seen, arrival.detection, place, shown=arrival.is_shown)
    cost = hypothesis.cost + _away(hypothesis, action, arrival)
    shown = [each.card for each in _hand(hypothesis, getattr(action, "seat", -1)) if each.shown]
    if shown and arrival.company.isdisjoint(shown):  # its hand has been laid out without it
        cost += costs.CRIB_OUT_OF_PLACE
    return replace(hypothesis, placed=with_item(hypothesis.placed, at, placed), cost=cost)


def _away(hypothesis: Hypothesis, action: do.GameAction, arrival: Arrival) -> float:
    layout = hypothesis.layout
    if isinstance(action, do.Starter):
        return 0 if layout.owner(arrival.place) is None else costs.NOT_IN_THE_MIDDLE
    if isinstance(action, do.CribCard):
        return 0 if layout.owner(arrival.place) in (None, hypothesis.game.deal.dealer) else costs.CRIB_AWAY
    if isinstance(action, do.Play) and not arrival.is_shown:
        return layout.played_away(action.seat, arrival.place, hypothesis.last_played)
    return layout.away(action.seat, arrival.place) if isinstance(action, do.Play | do.HandCard) else 0


def _as_new(hypothesis: Hypothesis, arrival: Arrival, seen: Card) -> Hypotheses:
    game = hypothesis.game

    def taking(before: Hypothesis | None, action: do.GameAction, cost: float = 0) -> Hypothesis | None:
        placed = SupposedAction(action, False, seen, arrival.detection, arrival.place, at=arrival.at)
        return before and before.with_action(placed, cost + _away(before, action, arrival))

    if game.phase == "starter":
        yield from _as_a_cut(hypothesis, arrival, seen)
        yield taking(
            _after_the_cut(hypothesis), do.Starter(seen), costs.FAINT_STARTER * (arrival.card_log_odds < SURE)
        )
        return
    if _has_an_unmatched_tap(hypothesis, arrival, seen):
        hypothesis = hypothesis.plus_cost(
            costs.FOUND_BESIDE_ITS_TAP if arrival.found else costs.OUT_OF_ITS_TIME
        )
    for seat in range(game.setup.seats):
        is_left_over = game.setup.rules.one_count and game.deal.count >= play.FIRST_PASS
        if game.phase == "play":
            in_the_show = costs.PLAYED_IN_THE_SHOW * (
                arrival.is_shown or any(each.shown for each in hypothesis.placed)
            )
            yield taking(hypothesis, do.Play(seat, seen), in_the_show)
            if in_the_show:
                missed = SupposedAction(do.Play(seat, seen), False, seen, arrival.detection, shown=True)
                cost = costs.UNSEEN + costs.GO + _away(hypothesis, missed.action, arrival)
                yield from _as_played_before(hypothesis, missed, hypothesis.placed, cost)
            yield taking(_with_the_lead_from(hypothesis, seat), do.Play(seat, seen), in_the_show)
            if not any(game.deal.hands) and seat != play.waiting(game)[0]:
                yield taking(
                    hypothesis, do.Play(seat, seen, out_of_turn=True), in_the_show + costs.WRONG_LEADER
                )
        if game.phase == "show" or is_left_over:
            yield taking(hypothesis, do.HandCard(seat, seen))
    if game.phase == "show" and hypothesis.crib_size < CRIB_SIZE:
        yield taking(hypothesis, do.CribCard(seen), _cost_in_the_crib(hypothesis, arrival))


def _as_played_before(
    hypothesis: Hypothesis, missed: SupposedAction, others: Sequence[SupposedAction], cost: float
) -> Hypotheses:
    """Explains a card that is first seen in the show as played before each of the other cards.

    A go can hide the gap that it left, so that it was supposed at a later place, or not at all.
    """
    for at, each in enumerate(others):
        if isinstance(each.action, do.Play) and not each.is_fact:
            yield hypothesis.with_actions((*others[:at], missed, *others[at:]), cost)


def _cost_in_the_crib(hypothesis: Hypothesis, arrival: Arrival) -> float:
    seats = range(hypothesis.game.setup.seats)
    if any(
        _lies_in_the_hand(hypothesis, seat, arrival) or hypothesis.game.holds_cards(seat) for seat in seats
    ):
        return costs.CRIB_OUT_OF_PLACE
    may_be_the_missed_card = any(each.is_unseen for each in hypothesis.placed) and not arrival.in_a_crowd
    return costs.CRIB_BEFORE_A_MISSED_CARD * may_be_the_missed_card


def _hand(hypothesis: Hypothesis, seat: int) -> list[SupposedAction]:
    return [
        each
        for each in hypothesis.placed
        if isinstance(each.action, do.Play | do.HandCard) and each.action.seat == seat
    ]


def _lies_in_the_hand(hypothesis: Hypothesis, seat: int, arrival: Arrival) -> bool:
    """Returns whether it is laid out with this seat's hand, and not with a crib that has begun beside the whole hand."""
    played = [each for each in _hand(hypothesis, seat) if isinstance(each.action, do.Play)]
    is_among = any(each.card in arrival.company for each in played)
    lacks_one = any(not each.shown and each.card not in arrival.company for each in played)
    return is_among and (lacks_one or not hypothesis.crib)


def _has_an_unmatched_tap(hypothesis: Hypothesis, arrival: Arrival, seen: Card) -> bool:
    return (arrival.found or arrival.at < hypothesis.facts.since + JUST_TAPPED) and any(
        each.is_fact and each.card is None and getattr(each.action, "card", None) is card(seen.rank)
        for each in hypothesis.placed
    )


def _as_a_cut(hypothesis: Hypothesis, arrival: Arrival, seen: Card) -> Hypotheses:
    """Explains an arrival as a cut for the deal: one card at each place, before a game's first deal.

    After a tie, they cut again.
    """
    seat, ranks = hypothesis.layout.owner(arrival.place), sorted(rank for _, rank in hypothesis.cut)
    was_a_tie = len(ranks) == hypothesis.game.setup.seats and ranks[0] == ranks[1]
    cut = () if was_a_tie else hypothesis.cut
    if (
        hypothesis.game.deal.number == 1
        and seat is not None
        and seat not in dict(cut)
        and not any(each.refund for each in hypothesis.strays)
    ):
        strays = (*hypothesis.strays, Stray(arrival.detection, surcharge=arrival.card_log_odds))
        yield _with_its_dealer(
            replace(
                hypothesis, cut=(*cut, (seat, seen.rank)), strays=strays, cost=hypothesis.cost + costs.CUT
            )
        )


def _with_its_dealer(hypothesis: Hypothesis) -> Hypothesis | None:
    """Gives the deal to the lowest card, once everybody has cut."""
    ranks = sorted((rank, seat) for seat, rank in hypothesis.cut)
    if len(ranks) < hypothesis.game.setup.seats or ranks[0][0] == ranks[1][0]:
        return hypothesis
    dealer = ranks[0][1]
    return (
        hypothesis
        if dealer == hypothesis.game.deal.dealer
        else hypothesis.with_action(SupposedAction(do.SetDealer(dealer)), 0)
    )


def _after_the_cut(hypothesis: Hypothesis) -> Hypothesis:
    """Adds the cost of the cut as the starter is turned. A cut that not everybody made was only a dropped card."""
    dropped = len(hypothesis.cut) * (len(hypothesis.cut) < hypothesis.game.setup.seats)
    return hypothesis.plus_cost(sum(each.surcharge for each in hypothesis.strays) + costs.STRAY * dropped)


def _with_the_lead_from(hypothesis: Hypothesis, seat: int) -> Hypothesis | None:
    """Returns the hypothesis in which this seat's neighbour is dealing, if nobody has said otherwise."""
    game, starter = hypothesis.game, hypothesis.placed[-1]
    dealer = (seat - 1) % game.setup.seats
    if dealer == game.deal.dealer or starter.is_fact or not isinstance(starter.action, do.Starter):
        return None
    before = [
        each for each in hypothesis.placed[:-1] if each.is_fact or not isinstance(each.action, do.SetDealer)
    ]
    return hypothesis.with_actions(
        [*before, SupposedAction(do.SetDealer(dealer)), starter],
        costs.OTHER_DEALER * hypothesis.facts.names_the_dealer,
    )


def _may_follow_an_unseen_card(
    hypothesis: Hypothesis, arrival: Arrival, seen: Card, nameless: Sequence[Point]
) -> bool:
    """Returns whether to suppose an unseen card before this one.

    Only a card that is not simply the next gives any reason to.
    """
    game, layout = hypothesis.game, hypothesis.layout
    if game.phase == "starter":
        return layout.owner(arrival.place) is not None
    if game.phase != "play":
        return False
    is_due = layout.one_pile or layout.nearest(arrival.place) == play.waiting(game)[0]
    is_next = is_due and game.deal.count + seen.value <= LIMIT
    return not is_next or bool(nameless) or arrival.is_shown


def _with_an_unseen_card(
    hypothesis: Hypothesis, nameless: Sequence[Point], limit: float
) -> Iterator[Hypothesis]:
    game, layout = hypothesis.game, hypothesis.layout
    for rank in range(ACE, KING + 1):
        unseen = card(rank)
        if game.phase == "starter":
            supposed = [
                _after_the_cut(hypothesis).with_action(SupposedAction(do.Starter(unseen)), costs.UNSEEN)
            ]
        else:
            supposed = []
            for seat in range(game.setup.seats):
                lay_there = any(
                    layout.played_away(seat, each, hypothesis.last_played) < 1 for each in nameless
                )
                cost = costs.UNREAD if lay_there else costs.UNSEEN
                if hypothesis.cost + cost <= limit:
                    supposed.append(hypothesis.with_action(SupposedAction(do.Play(seat, unseen)), cost))
        yield from (each for each in supposed if each and each.cost <= limit)
