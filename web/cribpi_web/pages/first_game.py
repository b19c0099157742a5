"""Learn to play: three small hands to count, and then the start of a first game."""

from typing import NamedTuple

from flask import Blueprint, Response, render_template, request

from cribpi.rules.card_parser import read_cards
from cribpi.rules.setup import LONGEST_NAME, PERSON
from cribpi.rules.typed_hand import count_typed
from cribpi.table import first_game
from cribpi.words.language import N_
from cribpi_web.api import bodies
from cribpi_web.api.answers import state_answer
from cribpi_web.api.table import ask_before_replacing
from cribpi_web.http.blueprints import JsonBlueprint
from cribpi_web.http.request_bodies import read_json
from cribpi_web.roles import Role, allow
from cribpi_web.site import site
from cribpi_web.table_page.touch import Touch

first_game_pages = Blueprint("first_game_pages", __name__, url_prefix="/learn")
first_game_requests = JsonBlueprint("first_game_requests", __name__, url_prefix="/learn")


class Exercise(NamedTuple):
    cards: str
    title: str
    text: str
    correction: str = ""


class NewLearner(bodies.Resume):
    name: str = ""


EXERCISES = (
    Exercise(
        "2H 9C 9D KS",
        N_("A pair scores 2 points"),
        N_(
            "In cribbage you score for cards that go together. Two cards with the same number or letter are a pair. Tap them both."
        ),
        N_("Those are not alike. Tap one to put it back."),
    ),
    Exercise(
        "2D 5H 7C KS",
        N_("Fifteen scores 2 points"),
        N_("An ace counts 1. A jack, a queen and a king each count 10. Tap the cards that add up to 15."),
    ),
    Exercise(
        "2C 9H TS JD",
        N_("A run scores 1 point a card"),
        N_(
            "A run is three or more cards in a row, in any suits. After 10 come the jack, the queen and the king. Tap the run."
        ),
        N_("Those are not in a row. Tap one to put it back."),
    ),
)


@first_game_pages.get("")
@allow(Role.GUEST)
def learn() -> str:
    number = max(request.args.get("exercise", 0, type=int), 0)
    if number >= len(EXERCISES):
        return render_template(
            "learn/start.html", known=site().archive.names().values(), longest_name=LONGEST_NAME
        )
    cards = read_cards(EXERCISES[number].cards)
    touch = Touch(
        f"/learn?exercise={number}&",
        cards,
        count_typed(cards, False).scores,
        request.args,
        EXERCISES[number].correction,
    )
    return render_template(
        "learn/exercise.html", exercise=EXERCISES[number], touch=touch, following=number + 1
    )


@first_game_requests.post("/start")
@allow(Role.GUEST)
def start() -> Response:
    body, table = read_json(NewLearner), site().table
    with table.writing():
        ask_before_replacing(body)
        now = table.start(first_game.setup_for(body.name), body.id, body.revision, seed=first_game.new_seed())
        return state_answer(table.prefer(own_count=now.with_own_count([PERSON])))
