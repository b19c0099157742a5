import re
from functools import partial
from html import unescape

import pytest

from cribpi.player import grading, levels
from cribpi.player.position import follow
from cribpi.player.table_loader import shipped_tables
from cribpi.rules.card_parser import read_cards
from cribpi.rules.deals import games_of
from cribpi.table.coach_words import where
from tests.support.serving import eventually
from tests.support.talk import history

advise = partial(levels.advise, shipped_tables())
FIVE_LED = "starter 7 / play Ann 5, Bob K, Ann 4, Bob 2, Ann 9, Bob 8, Ann Q, Bob 3 / show Ann / show Bob / crib 2 J 6 6 / show crib"


def grades_of(lines, thrown=((), ())):
    [deal] = games_of(history(lines).played)[1]
    held = [grading.Held(*each) for each in zip(deal.cards.hands, thrown, strict=True)]
    return list(grading.grade_deal(advise, deal, held))


def test_without_suits_or_throws_every_real_choice_is_graded_from_its_own_seat():
    grades = grades_of(FIVE_LED)
    assert [(each.seat, str(each.chosen[0])) for each in grades] == [
        (0, "5"),
        (1, "K"),
        (0, "4"),
        (1, "2"),
        (0, "9"),
        (1, "8"),
    ]
    assert [each.position.hand for each in grades[:2]] == [read_cards("4 5 9 Q"), read_cards("2 3 8 K")]
    assert (grades[0].cost > grading.SMALL, grades[1].cost, any(each.is_exact for each in grades)) == (
        True,
        0,
        False,
    )
    assert (grades[-1].position.scores, follow(grades[-1].position).pile.count) == ((2, 1), 0)


def test_a_known_throw_is_graded_too_and_a_deal_with_a_renege_is_not():
    grades = grades_of(FIVE_LED, (read_cards("2 J"), read_cards("6 6")))
    assert [each.position.is_a_throw for each in grades] == [True] * 2 + [False] * 6
    assert grades_of("starter 5 / play Ann K, Bob Q, Ann 5, Bob go, Ann 2, Bob 3, Ann 9, Bob 9, Bob 8") == []


@pytest.fixture
def server(in_process):
    return in_process()


def coached(server, path):
    return eventually(lambda: "data-poll" not in (text := server.request(path).body.decode()) and text)


def test_a_review_leads_with_what_cost_most_and_is_graded_again_when_a_throw_is_noted(server):
    server.new_game()
    server.play(FIVE_LED)
    assert b"This has changed" in server.request("/history/1/coach").body
    assert b"lesson" not in server.request("/history/1").body
    server.play("peg Ann 121")
    review = coached(server, "/history/1")
    assert re.search(
        r"Playing the .*?>5<.*? cost [0-9.]+% in.*Try it again.*Approximate.*The race.*to look at",
        review,
        re.DOTALL,
    )
    assert "In throws" not in coached(server, "/players/1") and "In pegging" in coached(server, "/players/1")
    server.ok("/api/matches/1/throws", {"game": 1, "deal": 1, "seat": 0, "cards": ["6", "6"]})
    assert re.search("Throwing .*?>6<.*?>6<.*? cost", coached(server, "/history/1"))
    assert "In throws" in coached(server, "/players/1")


def test_a_game_by_numbers_has_no_coach(server):
    server.new_game()
    server.play("peg Ann 121")
    assert "The cards" not in coached(server, "/history/1")
    assert "Given up" not in coached(server, "/players/1")


def test_a_lesson_gives_the_scores_in_the_order_of_the_seats():
    [grade] = [each for each in grades_of(FIVE_LED) if each.seat == 1][-1:]
    assert (grade.position.scores, where(grade, ("Ann", "Bob")).replace("\u2060", "")[-3:]) == ((2, 1), "1–2")


def test_my_mistakes_lead_to_the_position_without_its_answer(server):
    server.new_game()
    server.play(f"{FIVE_LED} / peg Ann 121")
    link = unescape(re.search(r'href="(/study/position[^"]*)', coached(server, "/study/mistakes/1"))[1])
    asked = server.request(link).body.decode()
    assert ("Tap the card that you would play" in asked, "You win" in asked) == (True, False)
