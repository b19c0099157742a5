import re
from functools import partial

import pytest

from cribpi.player import grading, levels
from cribpi.player.position import Position, follow, without
from cribpi.player.reasons import why
from cribpi.player.seats import play_deal
from cribpi.player.shipped import shipped_tables
from cribpi.rules.cards import DECK
from cribpi.rules.dealing import deal_from
from cribpi.rules.deals import games_of
from cribpi.rules.spelling import read_card, read_cards
from cribpi.table.coach_words import reason_text
from tests.support import referee
from tests.support.serving import eventually
from tests.support.talk import game, history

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


def test_a_reason_in_a_players_words():
    position = Position(read_cards("4D 5H 9C KS"), False, (38, 44), starter=read_card("7S"))
    better, worse = read_cards("4D"), read_cards("5H")
    assert reason_text(why(position, better, worse), better, worse) == (
        "On the 5♥, any 5 or ten-card would score. On the 4♦, any 4 would score."
    )


def test_every_reason_is_true_of_its_position_by_another_scorer():
    positions, kinds = [], set()

    def player(seen):
        positions.append(seen)
        return levels.beginner(seen)

    for number in range(60):
        list(
            play_deal(
                game("scores 110 112" if number % 2 else ""),
                deal_from("reasons", 1, number),
                (player, player),
            )
        )
    for position in (each for each in positions if not each.is_a_throw):
        play = follow(position)

        def points(*cards, laid=play.laid(position)):  # noqa: B008
            pile = [(each.rank, each.suit) for each in (*laid, *cards)]
            return referee.pile_points(pile) if sum(map(referee.value, pile)) <= 31 else 0

        for better, worse in (
            (one, other) for one in play.legal for other in play.legal if one.rank != other.rank
        ):
            reason = why(position, (better,), (worse,))
            kinds.add(reason.kind)
            assert reason_text(reason, (better,), (worse,))
            if reason.kind == "goes_out":
                assert position.scores[0] + points(better) >= 121
            elif reason.kind == "scores":
                assert (reason.better, reason.worse) == (points(better), points(worse))
            elif reason.kind == "safer":
                assert all(points(worse, each) for each in reason.on_worse)
                assert all(points(better, each) for each in reason.on_better)
                if all(turn.card for turn in play.theirs):
                    unseen = set(DECK) - {*position.hand, position.starter, *position.played}
                    assert {each.rank for each in unseen if points(better, each)} == {
                        each.rank for each in reason.on_better
                    }
            elif reason.kind == "trap":
                assert position.scores[1] + reason.worse < 121
                assert reason.on_better[1] in without(play.held, (better,))
                assert (
                    points(better, *reason.on_better) == reason.better >= points(better, reason.on_better[0])
                )
    assert kinds >= {"goes_out", "scores", "safer", "trap", "likelier_go", "keeps_low", "looks_ahead"}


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
    assert re.search(r"was better than the 5.*ten-card.*Approximate.*The race", review, re.DOTALL)
    assert "In throws" not in coached(server, "/players/1") and "In pegging" in coached(server, "/players/1")
    server.ok("/api/matches/1/throws", {"game": 1, "deal": 1, "seat": 0, "cards": ["6", "6"]})
    assert re.search("Throw .*, not 6 6", coached(server, "/history/1"))
    assert "In throws" in coached(server, "/players/1")


def test_a_game_by_numbers_has_no_coach(server):
    server.new_game()
    server.play("peg Ann 121")
    assert "The cards" not in coached(server, "/history/1")
    assert "Given up" not in coached(server, "/players/1")
