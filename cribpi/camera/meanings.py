"""Everything that a thing's coming or going may mean, in one account. The engine alone says what is legal."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from cribpi.camera import costs
from cribpi.camera.accounts import Account, Placed, Slip, Stray
from cribpi.camera.events import LAYOUT_WIDTH, ONE_LAYOUT, Arrival, Departure
from cribpi.camera.things import SURE, Place, apart
from cribpi.rules import actions as do
from cribpi.rules import play
from cribpi.rules.cards import ACE, KING, Card, card
from cribpi.rules.game import CRIB_SIZE, with_item
from cribpi.rules.pile import LIMIT

JUST_TAPPED = 8.0  # seconds within which a tap and a card of its rank belong together

Accounts = Iterator[Account | None]  # None is one that the rules refused


def of_arrival(account: Account, arrival: Arrival, nameless: Sequence[Place], limit: float) -> Accounts:
    """Yields each way in which a hypothesis can explain an arrival.

    Nothing is worked out that would cost more than `limit`.
    """
    if account.game.phase == "over":
        is_known = account.index_of(arrival.names[0].card) is not None
        yield account.paying(0 if is_known else costs.AFTER_THE_WIN)
        return
    yield _as_a_stray(account, arrival)
    for name in arrival.names:
        named = account.paying(name.cost)
        if named.cost > limit:
            return
        if (at := account.index_of(name.card)) is not None:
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


def of_departure(account: Account, departure: Departure) -> Accounts:
    game, stray = account.game, next((each for each in account.strays if each.thing == departure.thing), None)
    if stray:
        is_explained = departure.taken_back or game.phase == "starter"
        strays = tuple(Stray(each.thing) if each is stray else each for each in account.strays)
        yield replace(account, strays=strays, cost=account.cost - stray.refund * is_explained)
        return
    last = account.placed[-1] if account.placed else None
    if not last or last.thing != departure.thing or last.is_fact:
        is_mid_count = game.phase == "play" and game.deal.count > 0
        yield account.paying(costs.PLAYED_YET_TAKEN * (departure.is_the_second and is_mid_count))
        return
    if not isinstance(last.action, do.Starter | do.Play):
        is_early = isinstance(last.action, do.CribCard) and not (account.is_complete or departure.is_covered)
        yield account.paying(costs.CRIB_TAKEN_EARLY * is_early)
        return
    is_starter = isinstance(last.action, do.Starter)
    # Once nobody can add to a count, its cards are often gathered.
    looks_so = is_starter or (departure.taken_back and game.phase == "play" and game.deal.count > 0)
    yield account.paying(costs.PLAYED_YET_TAKEN if looks_so else 0)
    cost = costs.TAKEN_BACK if looks_so else costs.TAKEN_BACK_LATE
    if departure.taken_back and not looks_so and game.phase != "over":
        cost = costs.CLEARLY_AHEAD
    without = account.retold(account.placed[:-1], cost)
    yield without and replace(without, strays=(*account.strays, Stray(departure.thing)))


def _as_a_stray(account: Account, arrival: Arrival) -> Account:
    """Explains an arrival as no part of the deal.

    One card may well be dropped before the starter, but hardly a second beside it.
    """
    cost, least = arrival.cardness, costs.STRAY
    if cost < SURE:  # it need not have been a card
        least = cost
    elif account.is_complete and not _came_with_the_crib(account, arrival):
        cost = least  # people turn up the pack to see what might have been
    elif account.game.phase == "starter" and not any(each.surcharge for each in account.strays):
        cost, least = min(cost, costs.STRAY), costs.STRAY_THAT_LEFT
    stray = Stray(arrival.thing, max(cost - least, 0), arrival.cardness - cost)
    return replace(account, strays=(*account.strays, stray), cost=account.cost + cost)


def _came_with_the_crib(account: Account, arrival: Arrival) -> bool:
    """Returns whether it came beside the crib, and at about the pace at which that was laid out."""
    is_by_it = any(not each.place or apart(each.place, arrival.place) < LAYOUT_WIDTH for each in account.crib)
    times = [each.at for each in account.crib if each.at is not None]
    pace = max((later - earlier for earlier, later in pairwise(times)), default=0)
    return is_by_it and (not times or arrival.at - times[-1] <= ONE_LAYOUT + 2 * pace)


def _seen_again(account: Account, at: int, arrival: Arrival, is_likeliest: bool) -> Account:
    known = account.placed[at]
    if known.thing is None:  # somebody entered it, suit and all
        return _found(account, at, arrival, arrival.names[0].card if known.card is None else known.card)
    cost = 0.0 if is_likeliest or arrival.company else costs.OUT_OF_ITS_TIME
    if isinstance(known.action, do.CribCard) and not arrival.found:  # a crib is laid out only once
        cost = costs.CRIB_OUT_OF_PLACE
    if isinstance(known.action, do.Play | do.HandCard) and arrival.company:
        cost += min(account.layout.away(known.action.seat, arrival.place), costs.SHOWN_AWAY)
    placed = with_item(account.placed, at, replace(known, shown=known.shown or bool(arrival.company)))
    return replace(account, placed=placed, cost=account.cost + cost)


def _as_one_already_there(account: Account, arrival: Arrival, seen: Card, limit: float) -> Accounts:
    """Explains an arrival as a card that was tapped or supposed, or as proof that such a card, or one that was read, was wrong."""
    for at, each in enumerate(account.placed):
        action = each.action
        if not isinstance(action, do.CardAction):
            continue
        if each.card is None and action.card.rank == seen.rank:
            is_timely = each.is_fact and arrival.at < account.facts.since + JUST_TAPPED
            is_timely = is_timely or arrival.is_shown or arrival.found or account.game.phase == "show"
            late = costs.OUT_OF_ITS_TIME if each.is_fact else costs.LAID_LATER
            yield _found(account, at, arrival, seen).paying(0 if is_timely else late)
        elif (cost := _cost_of_replacing(account, each, arrival)) and account.cost + cost <= limit:
            placed = Placed(replace(action, card=seen), False, seen, arrival.thing, arrival.place, shown=True)
            other = account.retold(
                with_item(account.placed, at, placed), cost + _away(account, action, arrival)
            )
            yield other and replace(
                other, slip=Slip(at, was_meant_for_a_card=True) if each.is_fact else account.slip
            )


def _cost_of_replacing(account: Account, placed: Placed, arrival: Arrival) -> float | None:
    if placed.shown or placed.card in arrival.company or account.slip:
        return None
    if placed.action in account.facts.stood_by:
        return None
    is_the_last_tap = (
        placed.is_fact and placed.thing is None and placed is account.placed[len(account.facts.actions) - 1]
    )
    if is_the_last_tap and abs(arrival.at - account.facts.since) < JUST_TAPPED and not arrival.found:
        return costs.SLIP
    return costs.MISREAD if arrival.company and isinstance(placed.action, do.Play) else None


def _found(account: Account, at: int, arrival: Arrival, seen: Card) -> Account:
    known = account.placed[at]
    assert isinstance(known.action, do.CardAction)
    action = known.action if known.is_fact else replace(known.action, card=seen)
    place = None if arrival.is_shown else arrival.place
    placed = Placed(action, known.is_fact, seen, arrival.thing, place, shown=arrival.is_shown)
    cost = account.cost + _away(account, action, arrival)
    shown = [each.card for each in _hand(account, getattr(action, "seat", -1)) if each.shown]
    if shown and arrival.company.isdisjoint(shown):  # its hand has been laid out without it
        cost += costs.CRIB_OUT_OF_PLACE
    return replace(account, placed=with_item(account.placed, at, placed), cost=cost)


def _away(account: Account, action: do.GameAction, arrival: Arrival) -> float:
    layout = account.layout
    if isinstance(action, do.Starter):
        return 0 if layout.owner(arrival.place) is None else costs.NOT_IN_THE_MIDDLE
    if isinstance(action, do.CribCard):
        return 0 if layout.owner(arrival.place) in (None, account.game.deal.dealer) else costs.CRIB_AWAY
    if isinstance(action, do.Play) and not arrival.is_shown:
        return layout.played_away(action.seat, arrival.place, account.last_played)
    return layout.away(action.seat, arrival.place) if isinstance(action, do.Play | do.HandCard) else 0


def _as_new(account: Account, arrival: Arrival, seen: Card) -> Accounts:
    game = account.game

    def taking(before: Account | None, action: do.GameAction, cost: float = 0) -> Account | None:
        placed = Placed(action, False, seen, arrival.thing, arrival.place, at=arrival.at)
        return before and before.then(placed, cost + _away(before, action, arrival))

    if game.phase == "starter":
        yield from _as_a_cut(account, arrival, seen)
        yield taking(
            _after_the_cut(account), do.Starter(seen), costs.FAINT_STARTER * (arrival.cardness < SURE)
        )
        return
    if _has_an_unmatched_tap(account, arrival, seen):
        account = account.paying(costs.FOUND_BESIDE_ITS_TAP if arrival.found else costs.OUT_OF_ITS_TIME)
    for seat in range(game.setup.seats):
        is_left_over = game.setup.rules.one_count and game.deal.count >= play.FIRST_PASS
        if game.phase == "play":
            in_the_show = costs.PLAYED_IN_THE_SHOW * (
                arrival.is_shown or any(each.shown for each in account.placed)
            )
            yield taking(account, do.Play(seat, seen), in_the_show)
            yield taking(_with_the_lead_from(account, seat), do.Play(seat, seen), in_the_show)
            if not any(game.deal.hands) and seat != play.waiting(game)[0]:
                yield taking(account, do.Play(seat, seen, out_of_turn=True), in_the_show + costs.WRONG_LEADER)
        if game.phase == "show" or is_left_over:
            yield taking(account, do.HandCard(seat, seen))
    if game.phase == "show" and account.crib_size < CRIB_SIZE:
        yield taking(account, do.CribCard(seen), _cost_in_the_crib(account, arrival))


def _cost_in_the_crib(account: Account, arrival: Arrival) -> float:
    seats = range(account.game.setup.seats)
    if any(_lies_in_the_hand(account, seat, arrival) or account.game.holds_cards(seat) for seat in seats):
        return costs.CRIB_OUT_OF_PLACE
    may_be_the_missed_card = any(each.is_unseen for each in account.placed) and not arrival.in_a_crowd
    return costs.CRIB_BEFORE_A_MISSED_CARD * may_be_the_missed_card


def _hand(account: Account, seat: int) -> list[Placed]:
    return [
        each
        for each in account.placed
        if isinstance(each.action, do.Play | do.HandCard) and each.action.seat == seat
    ]


def _lies_in_the_hand(account: Account, seat: int, arrival: Arrival) -> bool:
    """Returns whether it is laid out with this seat's hand, and not with a crib that has begun beside the whole hand."""
    played = [each for each in _hand(account, seat) if isinstance(each.action, do.Play)]
    is_among = any(each.card in arrival.company for each in played)
    lacks_one = any(not each.shown and each.card not in arrival.company for each in played)
    return is_among and (lacks_one or not account.crib)


def _has_an_unmatched_tap(account: Account, arrival: Arrival, seen: Card) -> bool:
    return (arrival.found or arrival.at < account.facts.since + JUST_TAPPED) and any(
        each.is_fact and each.card is None and getattr(each.action, "card", None) is card(seen.rank)
        for each in account.placed
    )


def _as_a_cut(account: Account, arrival: Arrival, seen: Card) -> Accounts:
    """Explains an arrival as a cut for the deal: one card at each place, before a game's first deal.

    After a tie, they cut again.
    """
    seat, ranks = account.layout.owner(arrival.place), sorted(rank for _, rank in account.cut)
    was_a_tie = len(ranks) == account.game.setup.seats and ranks[0] == ranks[1]
    cut = () if was_a_tie else account.cut
    if (
        account.game.deal.number == 1
        and seat is not None
        and seat not in dict(cut)
        and not any(each.refund for each in account.strays)
    ):
        strays = (*account.strays, Stray(arrival.thing, surcharge=arrival.cardness))
        yield _with_its_dealer(
            replace(account, cut=(*cut, (seat, seen.rank)), strays=strays, cost=account.cost + costs.CUT)
        )


def _with_its_dealer(account: Account) -> Account | None:
    """Gives the deal to the lowest card, once everybody has cut."""
    ranks = sorted((rank, seat) for seat, rank in account.cut)
    if len(ranks) < account.game.setup.seats or ranks[0][0] == ranks[1][0]:
        return account
    dealer = ranks[0][1]
    return account if dealer == account.game.deal.dealer else account.then(Placed(do.SetDealer(dealer)), 0)


def _after_the_cut(account: Account) -> Account:
    """Adds the cost of the cut as the starter is turned. A cut that not everybody made was only a dropped card."""
    dropped = len(account.cut) * (len(account.cut) < account.game.setup.seats)
    return account.paying(sum(each.surcharge for each in account.strays) + costs.STRAY * dropped)


def _with_the_lead_from(account: Account, seat: int) -> Account | None:
    """Returns the account in which this seat's neighbour is dealing, if nobody has said otherwise."""
    game, starter = account.game, account.placed[-1]
    dealer = (seat - 1) % game.setup.seats
    if dealer == game.deal.dealer or starter.is_fact or not isinstance(starter.action, do.Starter):
        return None
    before = [
        each for each in account.placed[:-1] if each.is_fact or not isinstance(each.action, do.SetDealer)
    ]
    return account.retold(
        [*before, Placed(do.SetDealer(dealer)), starter], costs.OTHER_DEALER * account.facts.names_the_dealer
    )


def _may_follow_an_unseen_card(
    account: Account, arrival: Arrival, seen: Card, nameless: Sequence[Place]
) -> bool:
    """Returns whether to suppose an unseen card before this one.

    Only a card that is not simply the next gives any reason to.
    """
    game, layout = account.game, account.layout
    if game.phase == "starter":
        return layout.owner(arrival.place) is not None
    if game.phase != "play":
        return False
    is_due = layout.one_pile or layout.nearest(arrival.place) == play.waiting(game)[0]
    is_next = is_due and game.deal.count + seen.value <= LIMIT
    return not is_next or bool(nameless) or arrival.is_shown


def _with_an_unseen_card(account: Account, nameless: Sequence[Place], limit: float) -> Iterator[Account]:
    game, layout = account.game, account.layout
    for rank in range(ACE, KING + 1):
        unseen = card(rank)
        if game.phase == "starter":
            supposed = [_after_the_cut(account).then(Placed(do.Starter(unseen)), costs.UNSEEN)]
        else:
            supposed = []
            for seat in range(game.setup.seats):
                lay_there = any(layout.played_away(seat, each, account.last_played) < 1 for each in nameless)
                cost = costs.UNREAD if lay_there else costs.UNSEEN
                if account.cost + cost <= limit:
                    supposed.append(account.then(Placed(do.Play(seat, unseen)), cost))
        yield from (each for each in supposed if each and each.cost <= limit)
