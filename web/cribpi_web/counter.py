"""The counter: any hand counted, or the throws from any six cards ranked."""

from typing import Any

from flask import Blueprint, render_template, request

from cribpi.analysis.discards import DEALT, is_exact, rank_discards
from cribpi.rules import near_misses
from cribpi.rules.cards import Cards
from cribpi.rules.game import Counted
from cribpi.rules.refusals import Problem, Refusal
from cribpi.rules.scores import total
from cribpi.rules.show import count_hand, split_starter
from cribpi.rules.spelling import read_cards
from cribpi.rules.suits import possible_extras
from cribpi.words import calls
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
        return {"throws": rank_discards(cards, own_crib), "exact": is_exact(cards)}
    if len(cards) not in (4, 5):
        raise Refusal("counter_cards", found=len(cards))
    hand, starter = split_starter(cards, own_crib)
    possible = possible_extras(hand, starter, own_crib)
    scores = count_hand(hand, starter, possible[0])
    return {
        "counted": Counted(0, own_crib, hand, starter, scores, total(scores)),
        "misses": [calls.near_miss(miss) for miss in near_misses.in_hand(hand, starter, own_crib)],
        "exact": len(possible) == 1,
    }
