"""Pages to learn from: the rules, practice hands, and the counter, which counts any hand or ranks any throws."""

from random import sample
from typing import Any

from flask import Blueprint, render_template, request

from cribpi.analysis.discards import DEALT, is_exact, rank_discards, sure_points
from cribpi.rules.cards import DECK, Cards
from cribpi.rules.counting import hand_total
from cribpi.rules.refusals import Problem, Refusal
from cribpi.rules.spelling import read_cards
from cribpi.rules.typed_hand import count_typed
from cribpi.words import calls
from cribpi.words.problems import explain
from cribpi_web.pages.error_codes import COUNTER_CARDS, COUNTER_FOUR
from cribpi_web.roles import Role, allow
from cribpi_web.site import site
from cribpi_web.table_page.touch import Touch

learning_pages = Blueprint("learning_pages", __name__)


@learning_pages.get("/rules")
@allow(Role.STRANGER)
def rules() -> str:
    return render_template("rules.html", read_cards=read_cards, count_typed=count_typed)


@learning_pages.get("/counter")
@allow(Role.STRANGER)
def counter_page() -> str:
    text, ticks = (
        request.args.get("cards", "")[:200],
        {name: name in request.args for name in ("crib", "dealer", "three")},
    )
    found: dict[str, Any] = {"counted": None, "throws": None, "problem": "", "cards": ()}
    try:
        if cards := read_cards(text):
            found["cards"] = cards
            found |= _work_out(cards, **ticks)
    except Problem as problem:
        found["problem"] = explain(problem)
    return render_template(
        "counter.html", text=text, reads_photos=site().read_photo is not None, **ticks, **found
    )


@learning_pages.get("/counter/practice")
@allow(Role.STRANGER)
def practice() -> str:
    cards = read_cards(request.args.get("cards", "")[:200]) or _hand_that_scores()
    path = f"/counter/practice?cards={'+'.join(map(str, cards))}&"
    return render_template(
        "practice.html", touch=Touch(path, cards, count_typed(cards, False).scores, request.args)
    )


def _hand_that_scores() -> Cards:
    while True:
        starter, *hand = sample(DECK, 5)
        if hand_total(hand, starter):
            return (*sorted(hand, key=lambda card: card.rank), starter)


def _work_out(cards: Cards, crib: bool, dealer: bool, three: bool) -> dict[str, Any]:
    if len(cards) == DEALT:
        # Without suits, either card of a pair makes the same throw.
        throws = list({frozenset(each.discard): each for each in rank_discards(cards, dealer)}.values())
        return {"throws": throws, "exact": is_exact(cards), "sure": sure_points(throws[0].keep)}
    if len(cards) == 4 and not three:
        raise Refusal(COUNTER_FOUR)
    if len(cards) not in (4, 5):
        raise Refusal(COUNTER_CARDS, found=len(cards))
    counted = count_typed(cards, crib)
    misses = (calls.near_miss(miss) for miss in counted.misses if counted.exact or "flush" not in miss.kind)
    return {"counted": counted, "misses": " ".join(misses)}
