"""Pages to learn from: the rules, practice hands, and the counter, which counts any hand."""

from random import sample
from typing import Any

from flask import Blueprint, redirect, render_template, request
from werkzeug import Response

from cribpi.analysis.discards import DEALT
from cribpi.player.position import Position
from cribpi.rules.card_parser import read_cards
from cribpi.rules.cards import DECK, Cards, check_one_deck
from cribpi.rules.counting import hand_total
from cribpi.rules.refusals import Problem, Refusal
from cribpi.rules.typed_hand import count_typed
from cribpi.words import calls
from cribpi.words.problems import explain
from cribpi_web.http.position_addresses import cards_field, study_address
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
def counter_page() -> str | Response:
    text, ticks = (
        request.args.get("cards", "")[:200],
        {name: name in request.args for name in ("crib", "dealer", "three")},
    )
    found: dict[str, Any] = {"counted": None, "problem": "", "cards": ()}
    try:
        if cards := read_cards(text):
            found["cards"] = cards
            if len(cards) == DEALT:
                check_one_deck(cards)
                return redirect(study_address(Position(cards, ticks["dealer"], (0, 0))), 303)
            found |= _work_out(cards, ticks["crib"], ticks["three"])
    except Problem as problem:
        found["problem"] = explain(problem)
    return render_template(
        "counter.html", text=text, reads_photos=site().read_photo is not None, **ticks, **found
    )


@learning_pages.get("/counter/practice")
@allow(Role.STRANGER)
def practice() -> str | Response:
    if not (cards := read_cards(request.args.get("cards", "")[:200])):  # in the address, it outlasts a reload
        return redirect(f"/counter/practice?cards={cards_field(_hand_that_scores())}", 303)
    path = f"/counter/practice?cards={'+'.join(map(str, cards))}&"
    return render_template(
        "practice.html", touch=Touch(path, cards, count_typed(cards, False).scores, request.args)
    )


def _hand_that_scores() -> Cards:
    while True:
        starter, *hand = sample(DECK, 5)
        if hand_total(hand, starter):
            return (*sorted(hand, key=lambda card: card.rank), starter)


def _work_out(cards: Cards, crib: bool, three: bool) -> dict[str, Any]:
    if len(cards) == 4 and not three:
        raise Refusal(COUNTER_FOUR)
    if len(cards) not in (4, 5):
        raise Refusal(COUNTER_CARDS, found=len(cards))
    counted = count_typed(cards, crib)
    misses = (calls.near_miss(miss) for miss in counted.misses if counted.exact or "flush" not in miss.kind)
    return {"counted": counted, "misses": " ".join(misses)}
