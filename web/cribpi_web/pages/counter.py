"""The counter: any hand counted, or the throws from any six cards ranked."""

from typing import Any

from flask import Blueprint, render_template, request

from cribpi.analysis.discards import DEALT, is_exact, rank_discards
from cribpi.rules.cards import Cards
from cribpi.rules.refusals import Problem, Refusal
from cribpi.rules.spelling import read_cards
from cribpi.rules.typed_hand import count_typed
from cribpi.words.problems import explain

counter = Blueprint("counter", __name__)


@counter.get("/counter")
def counter_page() -> str:
    text, own_crib = request.args.get("cards", "")[:200], "crib" in request.args
    found: dict[str, Any] = {"counted": None, "throws": None, "problem": ""}
    try:
        if cards := read_cards(text):
            found |= _work_out(cards, own_crib)
    except Problem as problem:
        found["problem"] = explain(problem)
    return render_template("counter.html", text=text, own_crib=own_crib, **found)


def _work_out(cards: Cards, own_crib: bool) -> dict[str, Any]:
    if len(cards) == DEALT:
        # Without suits, either card of a pair makes the same throw.
        distinct = {frozenset(each.discard): each for each in rank_discards(cards, own_crib)}
        return {"throws": list(distinct.values()), "exact": is_exact(cards)}
    if len(cards) not in (4, 5):
        raise Refusal("counter_cards", found=len(cards))
    return {"counted": count_typed(cards, own_crib)}
