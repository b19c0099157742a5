from random import Random

import pytest

from cribpi.rules import actions as do
from cribpi.rules import history as histories
from cribpi.rules import play, taps
from cribpi.rules.card_parser import read_card, read_cards
from cribpi.rules.cards import DECK, count_of
from cribpi.rules.pegs import Pegs
from cribpi.rules.pile import score_pile
from cribpi.rules.scores import total
from cribpi.words.news import news, why_not
from tests.support import referee
from tests.support.talk import PLAY, game, history, refused

AT_29 = "starter 5 / play Ann K, Bob Q, Ann 9"


@pytest.mark.parametrize(
    ("pile", "points"),
    [
        ("K 9 4 5 3", [0, 0, 0, 0, 5]),
        ("4 6 5", [0, 0, 5]),
        ("6 5 6 5", [0, 0, 0, 0]),
        ("6 7 8 6", [0, 0, 3, 3]),
        ("7 6 8 6", [0, 0, 3, 0]),
        ("3 2 A A", [0, 0, 3, 2]),
        ("Q K A", [0, 0, 0]),
        ("2 2 2 2", [0, 2, 6, 12]),
    ],
)
def test_piles_that_others_miscount(pile, points):
    cards = read_cards(pile)
    assert [total(score_pile(cards[:size])) for size in range(1, len(cards) + 1)] == points


def test_random_piles_agree_with_cribbage_scorer():
    random = Random(3)
    for deck in [DECK, [each for each in DECK if each.rank <= 6]] * 2000:
        pile = tuple(random.sample(deck, random.randint(1, 8)))
        if count_of(pile) <= 31:
            assert total(score_pile(pile)) == referee.pile_points([(each.rank, each.suit) for each in pile])


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ("starter J", "Bob: two for his heels"),
        ("starter K / play Ann 4, Bob 6, Ann 5", "Ann: fifteen two, and a run of three is five"),
        ("starter K / play Ann 3, Bob 6, Ann 6", "Ann: fifteen two, and a pair is four"),
        ("starter K / play Ann 4, Bob 4", "Bob: 8, a pair for two"),
        (f"{AT_29}, Bob 2", "Bob: thirty-one for two"),
        (f"{AT_29}, Bob 8", "Ann: one for the go. Bob: 8"),
        (PLAY, "Ann: 22, one for last card"),
        (f"{PLAY} / show Ann", "Ann: fifteen two, fifteen four, fifteen six"),
        (f"{PLAY} / show Ann / show Bob / crib 4 4 6 6 / show crib", "Bob pegs 24"),
        (
            "starter 5 / play Ann K, Bob Q, Ann 5, Bob 9, Ann 6",
            "Ann: fifteen two. Ann could have played the 6 at 25.",
        ),
    ],
)
def test_calls(lines, said):
    assert news(history(lines)).shown == said


def test_a_run_broken_by_a_pair_is_explained():
    assert (
        why_not(history("starter K / play Ann 7, Bob 6, Ann 8, Bob 6").last)
        == "No run: a repeated rank breaks it."
    )


@pytest.mark.parametrize("go", ["go", "Bob go, Ann go", "Ann go"])
def test_after_a_go_the_other_player_leads(go):
    after = game(f"{AT_29}, {go}")
    assert (after.scores, after.deal.count, play.waiting(after)[0]) == ((1, 0), 0, 1)


def test_a_card_past_31_infers_the_go_and_leads():
    after = game(f"{AT_29}, Bob 8")
    assert (after.scores, after.deal.count) == ((1, 0), 8)


def test_a_winning_go_leaves_the_card_unplayed():
    assert play.go_would_win(game(f"scores 120 0 / {AT_29}"))
    after = game(f"scores 120 0 / {AT_29}, Bob 8")
    assert (after.winner, len(after.deal.hands[1])) == (0, 1)


def test_31_is_two_and_never_three():
    # Two runs as well.
    assert game("starter 5 / play Ann A, Bob 3, Ann A, Bob 3, Ann 2, Bob 8, Ann 6, Bob 7").scores == (
        3,
        5,
    )
    assert game(f"{AT_29}, Bob 2").scores == (0, 2)


def test_one_player_may_play_on_and_score_with_their_own_cards():
    assert game("starter 5 / play Ann K, Bob Q, Ann 3, Ann 3").scores == (2, 0)


def test_the_go_is_pegged_at_once_when_everyone_else_has_passed():
    lines = "starter 5 / play Ann K, Bob Q, Ann 2, Ann 4, Ann A"
    assert (game(lines).scores, game(lines).deal.count) == ((1, 0), 0)
    assert game(f"{lines}, Bob go, go").scores == (1, 0)


def test_a_second_go_from_a_seat_that_has_passed_is_harmless():
    after = game("starter 5 / play Ann K, Bob Q, Cy 3, Ann go, Bob A, Ann go", seats=3)
    assert (after.deal.passed, play.waiting(after)) == ({0}, [2, 1])


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ("play Ann 5", "The starter comes first."),
        ("starter 5 / starter 6", "The play is still going on."),
        ("starter 5 / play Bob 7", "Ann plays next. I have 0. Is a card wrong?"),
        ("starter 5 / play Ann K, Bob Q, Ann A, Ann 2", "Bob plays next. I have 21. Is a card wrong?"),
        (f"{AT_29}, Ann 8", "I have 29, so the 8 would pass 31, and Bob leads next. Is a card wrong?"),
        (
            "starter 5 / play Ann K, Bob go",
            "I have 10, so any card fits and there is no go. Is a card wrong?",
        ),
        ("starter 5H / play Ann 5H", "The 5♥ is already there. Is a card wrong?"),
        ("starter 2 / play Ann 2, Bob 2, Ann 2, Bob 2", "That would be a fifth 2. Is a card wrong?"),
        (
            "starter 5 / play Ann K, Bob Q, Ann 2, Ann 4, Ann A, Ann 3",
            "Ann has no cards left. Is a card wrong?",
        ),
        ("starter 5 / play Cy 2", "There is no such seat: they are numbered from 0 to 1."),
        ("peg Ann 122", "Peg a number from 1 to 121."),
        ("peg Ann 121 / peg Bob 1", "The game is over."),
    ],
)
def test_refusals(lines, reason):
    assert refused(lines) == reason


@pytest.mark.parametrize("late_card", ["Ann A, Bob 2", "Ann go, Bob 9, Ann 7, Bob 2"])
def test_a_card_that_could_have_been_played_is_a_renege_in_this_count_or_a_later_one(late_card):
    lines = f"starter 5 / play Ann K, Bob Q, Ann 6, Bob go, {late_card}"
    [slip] = game(lines).deal.reneges
    assert (slip.seat, str(slip.card), slip.count) == (1, "2", 26)
    assert game(f"{lines} / renege penalty").scores[0] == game(lines).scores[0] + 2
    stands = game(f"{lines} / renege stands")
    assert (stands.scores, stands.deal.reneges) == (game(lines).scores, ())


def test_pegs_leapfrog_and_zero_moves_nothing():
    assert game("peg Ann 4 / peg Ann 3").pegs[0] == Pegs(7, 4)
    assert game("peg Ann 4 / peg Ann 3 / peg Ann 1 more").pegs[0] == Pegs(8, 4)
    assert game("peg Ann 4 / starter 5 / end play / show Ann points 0").pegs[0] == Pegs(4, 0)


def test_the_game_ends_the_instant_that_a_peg_is_out():
    assert game("scores 120 119 / starter J").winner == 1
    raced = game("scores 119 119 / starter K / play Ann 4, Bob 3, Ann 3")
    assert (raced.winner, raced.scores) == (0, (121, 119))
    assert game("peg Ann 120 / peg Ann 9").scores == (121, 0)


class TestFiveCard:
    def test_the_first_non_dealer_pegs_three_once(self):
        assert game("next deal", variant="five-card").scores == (3, 0)
        assert game("dealer Ann", variant="five-card").scores == (0, 3)
        assert game("peg Ann 5 / misdeal", variant="five-card").scores == (3, 0)

    @pytest.mark.parametrize(
        ("ending", "scores"), [(", go", (4, 0)), (" / hand Ann 7", (4, 0)), (", Bob 2", (3, 2))]
    )
    def test_there_is_one_count(self, ending, scores):
        after = game(AT_29 + ending, variant="five-card")
        assert (after.phase, after.scores) == ("show", scores)

    def test_a_hand_card_ends_the_play_but_below_22_there_was_no_go(self):
        after = game("starter 2 / play Ann K, Bob 4 / hand Ann 7", variant="five-card")
        assert (after.phase, after.scores) == ("show", (3, 0))

    def test_a_card_past_31_is_refused(self):
        assert "would pass 31" in refused(f"{AT_29}, Bob 8", variant="five-card")


@pytest.mark.parametrize(
    ("lines", "seat", "meant"),
    [
        ("", 0, do.Starter(read_card("8"))),
        ("starter 5", None, do.Play(0, read_card("8"), by_turn=True)),
        (f"{AT_29}, Bob go", None, do.Play(1, read_card("8"), by_turn=True)),
        ("starter 5 / end play", None, do.HandCard(0, read_card("8"))),
        ("starter 5 / end play", 1, do.HandCard(1, read_card("8"))),
        (f"{PLAY} / show Ann / show Bob", 0, do.CribCard(read_card("8"))),
    ],
)
def test_a_rank_key_means_whichever_card_is_wanted(lines, seat, meant):
    so_far = history(lines)
    assert taps.resolve(so_far.match.game, do.CardKey(read_card("8"), seat)) == meant
    assert histories.apply(so_far, meant).last.action == meant
