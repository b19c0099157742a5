"""Puts rival hypotheses to the table, and says why a hypothesis has replaced another."""

from collections.abc import Sequence

from cribpi.camera import entries
from cribpi.camera.detections import Detection, could_be
from cribpi.camera.hypotheses import Hypothesis
from cribpi.camera.moves import Answer, Question, RevisionReason
from cribpi.rules import actions as do
from cribpi.rules.cards import DECK
from cribpi.rules.history import differing

MOST_ANSWERS = 3


def about_a_slip(best: Hypothesis, hands: int) -> Question:
    assert best.slip
    facts, at = best.facts.actions, best.slip.at
    if not best.slip.was_meant_for_a_card:
        return Question("slip", (Answer(None, facts[:at]), Answer(facts[at], facts)), facts[at])
    detection = best.placed[at].detection
    kept = Answer(facts[at], facts, () if detection is None else ((detection, None),))
    return Question("slip", (_answer(best, at, len(facts), hands), kept), facts[at])


def about_rivals(rivals: Sequence[Hypothesis], hands: int, is_needed: bool) -> Question | None:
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
    for hypothesis in rivals:
        if by_dealer:
            through = next(
                (place for place, each in enumerate(hypothesis.actions) if isinstance(each, do.Starter)), at
            )
            answer = _answer(
                hypothesis, through, through + 1, hands, do.SetDealer(hypothesis.game.deal.dealer)
            )
        else:
            answer = _answer(hypothesis, at, at + 1, hands)
        if at >= len(hypothesis.placed) or not hypothesis.placed[at].is_unseen:
            answers.setdefault(answer.says, answer)
    if len(answers) < 2:
        unseen = (each.action for hypothesis in rivals for each in hypothesis.placed if each.is_unseen)
        only = tuple(answer for answer in answers.values() if answer.says)
        return Question("missed", only, next(unseen, do.CribCard(DECK[0])))
    # Both cards may well have been played, so the question names the place.
    cards_before = [each for each in best.actions[:at] if isinstance(each, do.Starter | do.Play)]
    is_in_the_play = cards_before and all(isinstance(says, do.Play) for says in answers)
    return Question(
        "which", tuple(answers.values())[:MOST_ANSWERS], cards_before[-1] if is_in_the_play else None
    )


def _answer(
    hypothesis: Hypothesis, at: int, through: int, hands: int, says: do.GameAction | None = None
) -> Answer:
    """Returns one possible answer. Only what was asked becomes a fact. The rest follows again from the detections."""
    settled = hypothesis.placed[:through]
    placed = hypothesis.placed[at] if at < len(hypothesis.placed) else None
    cards = [each.action for each in settled]
    is_at_the_crib = any(isinstance(each, do.CribCard) for each in cards)
    counted = entries.with_counts(
        hypothesis,
        cards,
        hypothesis.game.setup.seats - hypothesis.game.deal.hands_shown
        if is_at_the_crib
        else hands * (through >= len(hypothesis.placed)),
    )
    pinned = [(each.detection, str(each.card)) for each in settled if each.detection is not None]
    until = placed.detection if placed and placed.detection is not None else float("inf")
    strays = [(each.detection, None) for each in hypothesis.strays if each.detection < until]
    return Answer(
        says or (placed.action if placed else None),
        tuple(action for action, _ in counted),
        (*pinned, *strays),
    )


def reason_for(
    old: Sequence[do.GameAction], new: Sequence[do.GameAction], detections: Sequence[Detection]
) -> RevisionReason:
    dealers = [action for action in new if isinstance(action, do.SetDealer) and action not in old]
    was, now = ([each for each in line if isinstance(each, do.CardAction)] for line in (old, new))
    gone = [each for each in was if not any(could_be(other.card, each.card) for other in now)]
    come = [each for each in now if not any(could_be(each.card, other.card) for other in was)]
    if dealers:
        return RevisionReason("dealer", new=dealers[0])
    lay = [
        detection
        for detection in detections
        if gone and detection.card and could_be(detection.card, gone[0].card)
    ]
    was_in_doubt = any(
        name.card is each.card for detection in lay for name in detection.candidates for each in come
    )
    is_taken = bool(lay) and lay[-1].left is not None and (lay[-1].taken or not come)
    if is_taken and isinstance(gone[0], do.Play) and not was_in_doubt:
        return RevisionReason("taken_back", gone[0])
    if gone and come and was.index(gone[0]) == now.index(come[0]) and not isinstance(gone[0], do.Starter):
        return RevisionReason("misread", gone[0], come[0])
    if gone:
        return RevisionReason("not_played", gone[0])
    return RevisionReason("missed", new=come[0]) if come else RevisionReason("order")
