"""Puts rival accounts to the table, and says why an account has replaced another."""

from collections.abc import Sequence

from cribpi.camera import lines
from cribpi.camera.accounts import Account
from cribpi.camera.moves import Answer, Question, Reason
from cribpi.camera.things import Thing, could_be
from cribpi.rules import actions as do
from cribpi.rules.cards import DECK
from cribpi.rules.history import differing

MOST_ANSWERS = 3


def about_a_slip(best: Account, hands: int) -> Question:
    assert best.slip
    facts, at = best.facts.actions, best.slip.at
    if not best.slip.was_meant_for_a_card:
        return Question("slip", (Answer(None, facts[:at]), Answer(facts[at], facts)), facts[at])
    thing = best.placed[at].thing
    kept = Answer(facts[at], facts, () if thing is None else ((thing, None),))
    return Question("slip", (_answer(best, at, len(facts), hands), kept), facts[at])


def about_rivals(rivals: Sequence[Account], hands: int, is_needed: bool) -> Question | None:
    """Asks about the first place where the rivals differ, or where the best one lacks a card."""
    best = rivals[0]
    if missed := next((each.action for each in best.placed if each.is_unseen), None):
        return Question("missed", about=missed, is_needed=is_needed)
    if not is_needed:
        return None
    at = min(
        differing(best.actions, each.actions)[0]
        for each in rivals
        if each.actions != best.actions or each is best
    )
    answers: dict[do.GameAction | None, Answer] = {}
    by_dealer = len({each.game.deal.dealer for each in rivals}) > 1
    for account in rivals:
        if by_dealer:
            through = next(
                (place for place, each in enumerate(account.actions) if isinstance(each, do.Starter)), at
            )
            answer = _answer(account, through, through + 1, hands, do.SetDealer(account.game.deal.dealer))
        else:
            answer = _answer(account, at, at + 1, hands)
        if at >= len(account.placed) or not account.placed[at].is_unseen:
            answers.setdefault(answer.says, answer)
    if len(answers) < 2:
        unseen = (each.action for account in rivals for each in account.placed if each.is_unseen)
        only = tuple(answer for answer in answers.values() if answer.says)
        return Question("missed", only, next(unseen, do.CribCard(DECK[0])))
    # Both cards may well have been played, so the question names the place.
    cards_before = [each for each in best.actions[:at] if isinstance(each, do.Starter | do.Play)]
    is_in_the_play = cards_before and all(isinstance(says, do.Play) for says in answers)
    return Question(
        "which", tuple(answers.values())[:MOST_ANSWERS], cards_before[-1] if is_in_the_play else None
    )


def _answer(account: Account, at: int, through: int, hands: int, says: do.GameAction | None = None) -> Answer:
    """Returns one possible answer. Only what was asked becomes a fact. The rest follows again from the things."""
    settled = account.placed[:through]
    placed = account.placed[at] if at < len(account.placed) else None
    cards = [each.action for each in settled]
    is_at_the_crib = any(isinstance(each, do.CribCard) for each in cards)
    counted = lines.with_counts(
        account,
        cards,
        account.game.setup.seats - account.game.deal.hands_shown
        if is_at_the_crib
        else hands * (through >= len(account.placed)),
    )
    pinned = [(each.thing, str(each.card)) for each in settled if each.thing is not None]
    until = placed.thing if placed and placed.thing is not None else float("inf")
    strays = [(each.thing, None) for each in account.strays if each.thing < until]
    return Answer(
        says or (placed.action if placed else None),
        tuple(action for action, _ in counted),
        (*pinned, *strays),
    )


def reason_for(old: Sequence[do.GameAction], new: Sequence[do.GameAction], things: Sequence[Thing]) -> Reason:
    dealers = [action for action in new if isinstance(action, do.SetDealer) and action not in old]
    was, now = ([each for each in line if isinstance(each, do.CardAction)] for line in (old, new))
    gone = [each for each in was if not any(could_be(other.card, each.card) for other in now)]
    come = [each for each in now if not any(could_be(each.card, other.card) for other in was)]
    if dealers:
        return Reason("dealer", new=dealers[0])
    lay = [thing for thing in things if gone and thing.card and could_be(thing.card, gone[0].card)]
    was_in_doubt = any(name.card is each.card for thing in lay for name in thing.names for each in come)
    is_taken = bool(lay) and lay[-1].left is not None and (lay[-1].taken or not come)
    if is_taken and isinstance(gone[0], do.Play) and not was_in_doubt:
        return Reason("taken_back", gone[0])
    if gone and come and was.index(gone[0]) == now.index(come[0]) and not isinstance(gone[0], do.Starter):
        return Reason("misread", gone[0], come[0])
    if gone:
        return Reason("not_played", gone[0])
    return Reason("missed", new=come[0]) if come else Reason("order")
