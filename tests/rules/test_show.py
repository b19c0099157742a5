import pytest

from cribpi.rules import show
from cribpi.words.news import news
from tests.support.talk import DEAL, PLAY, game, history, refused


def holding(cards, starter="5"):
    return f"starter {starter} / end play / hand Ann {cards}"


def test_a_whole_deal_is_sixteen_entries_and_the_next_begins_by_itself():
    after = history(DEAL)
    assert len(after.played) == 16
    assert (after.match.game.scores, after.match.game.phase, after.match.game.deal.dealer) == (
        (7, 19),
        "starter",
        0,
    )


def test_the_non_dealer_counts_out_first():
    assert game(f"scores 114 117 / {PLAY} / show Ann").winner == 0


@pytest.mark.parametrize(
    ("lines", "offered"),
    [
        (holding("2 4 6 8"), [(0, False), (4, False), (5, False)]),
        (holding("2 4 6 J"), [(0, False), (0, True), (4, False), (5, True)]),
        (holding("2 4 6 5"), [(0, False), (4, False)]),
        (holding("2 2 6 J"), [(0, False), (0, True)]),
        (holding("2 2 6 J", starter="J"), [(0, False)]),
        (holding("2H 4H 6H JH", starter="5H"), [(5, True)]),
        (holding("2H 4S 6 8"), [(0, False)]),
        (holding("2H 4H 6H 8", starter="8H"), [(0, False)]),
        (holding("2 2 6 J") + " / show Ann nobs / hand Bob 3 3 7 J", [(0, False)]),
    ],
)
def test_only_what_the_cards_allow_is_asked(lines, offered):
    assert show.choices(game(lines)) == offered


def test_what_the_suits_prove_is_counted_unasked():
    assert game(holding("2H 4H 8H JH", starter="KH") + " / show Ann").scores == (6, 0)
    assert game(holding("2 4 8 J", starter="K") + " / show Ann flush 5").scores == (6, 0)


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        (f"{PLAY} / show Bob", "Ann’s hand is counted next."),
        (f"{PLAY} / crib 5", "Ann’s hand is counted next."),
        (f"{PLAY} / show Ann / show Bob / show crib", "Enter the rest of the cards first"),
        (f"{PLAY} / show Ann / show Bob / crib A 6 9 K / show crib flush 4", "needs all five cards"),
        (f"{PLAY} / show Ann / show Bob / crib A 6 9 K Q", "The crib is complete."),
        (f"{PLAY} / show Ann / show Bob nobs", "Nobs needs a jack"),
        (f"{PLAY} / show Ann flush 4 nobs", "the flush is worth one more"),
        (f"{PLAY} / show Ann flush 3", "one for each card in the hand"),
        (f"{PLAY} / show Ann points 30", "from 0 to 29"),
        (f"{PLAY} / show Ann points 6 nobs", "Give the points alone"),
        (holding("2 2 6 8") + " / show Ann flush 4", "two of the cards have the same rank"),
        (holding("2H 4S 6 8") + " / show Ann flush 4", "does not agree with the suits"),
        (holding("2 4 6 J", starter="J") + " / show Ann nobs", "the starter is a jack"),
        (holding("2 4 6 JC", starter="5H") + " / show Ann nobs", "cannot be the jack of the starter’s suit"),
    ],
)
def test_refusals(lines, reason):
    assert reason in refused(lines)


def test_house_rules_switch_flush_and_nobs_off():
    lines = holding("2H 4H 8H JH", starter="KH") + " / show Ann"
    assert [game(lines, **{rule: False}).scores[0] for rule in ("flush", "nobs")] == [1, 5]
    assert "house rules" in refused(f"{lines} flush 5", flush=False)


def test_a_deal_can_be_finished_by_numbers():
    after = game(
        "starter 5 / play Ann 7 / peg Bob 3 / end play / show Ann points 8 / show Bob points 0 / show crib points 4"
    )
    assert (after.scores, after.phase) == ((8, 7), "starter")


@pytest.mark.parametrize(
    ("missed", "then", "scores", "said"),
    [
        ("given", "claim 6", (7, 3), "6 is right."),
        ("given", "claim 4", (7, 3), "2 points missed, but pegged anyway."),
        ("lost", "claim 5", (6, 3), "1 point missed, and lost."),
        ("muggins", "claim 9", (7, 3), "It is 6, not 9."),
        ("muggins", "claim 4", (5, 3), "Ann claims 4."),
        ("muggins", "claim 6", (7, 3), "Ann claims 6."),
        ("muggins", "claim 4 / muggins Bob", (5, 5), "Muggins: Bob takes 2 points."),
        ("muggins", "claim 4 / no muggins", (5, 3), "2 points missed, and lost."),
        ("muggins", "claim 6 / muggins Bob", (7, 3), "No muggins: 6 was right."),
    ],
)
def test_counting_your_own_hand(missed, then, scores, said):
    after = history(f"{PLAY} / show Ann {then}", missed=missed)
    assert (after.match.game.scores, news(after).shown) == (scores, said)


def test_muggins_is_for_an_opponent_and_only_until_play_moves_on():
    claimed = f"{PLAY} / show Ann claim 4"
    assert refused(f"{claimed} / muggins Ann", missed="muggins") == "Only an opponent can call muggins."
    assert "no claim" in refused(f"{claimed} / show Bob / muggins Bob", missed="muggins")


def test_muggins_on_a_crib_survives_a_misdeal_in_the_next_deal():
    assert game(f"{DEAL} claim 5 / muggins Ann / misdeal", missed="muggins").scores == (10, 16)
