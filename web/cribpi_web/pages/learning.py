"""Pages to learn from: the rules, and the counter, which counts any hand or ranks the throws from any six cards."""

from typing import Any

from flask import Blueprint, render_template, request

from cribpi.analysis.discards import DEALT, is_exact, rank_discards, sure_points
from cribpi.rules.cards import Cards
from cribpi.rules.refusals import Problem, Refusal
from cribpi.rules.spelling import read_cards
from cribpi.rules.typed_hand import count_typed
from cribpi.words.problems import explain
from cribpi_web.site import site

learning_pages = Blueprint("learning_pages", __name__)


@learning_pages.get("/rules")
def rules() -> str:
    return render_template("rules.html", read_cards=read_cards, count_typed=count_typed)


@learning_pages.get("/counter")
def counter_page() -> str:
    text, crib, dealer = request.args.get("cards", "")[:200], "crib" in request.args, "dealer" in request.args
    found: dict[str, Any] = {"counted": None, "throws": None, "problem": ""}
    try:
        if cards := read_cards(text):
            found |= _work_out(cards, crib, dealer)
    except Problem as problem:
        found["problem"] = explain(problem)
    return render_template(
        "counter.html",
        text=text,
        crib=crib,
        dealer=dealer,
        reads_photos=site().read_photo is not None,
        **found,
    )


def _work_out(cards: Cards, crib: bool, dealer: bool) -> dict[str, Any]:
    if len(cards) == DEALT:
        # Without suits, either card of a pair makes the same throw.
        throws = list({frozenset(each.discard): each for each in rank_discards(cards, dealer)}.values())
        return {"throws": throws, "exact": is_exact(cards), "sure": sure_points(throws[0].keep)}
    if len(cards) not in (4, 5):
        raise Refusal("counter_cards", found=len(cards))
    return {"counted": count_typed(cards, crib)}
