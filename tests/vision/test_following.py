"""The follower alone, with nobody to put it right."""

from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from cribpi.camera.follower import Follower
from cribpi.camera.seats import Seats
from cribpi.camera.sightings import Question, Sighting
from cribpi.rules import actions as do
from cribpi.rules import history as histories
from cribpi.rules.setup import Setup
from cribpi.rules.spelling import read_card
from tests.support.referee import Referee
from tests.support.talk import NAMES, actions

PLAYED = "5D / 7C 0 / 8D 1 / JC 0 / 2H 1 / 3H 1 / 8S 0 / 4H 1 / QC 0"


class Table:
    def __init__(self, setup=None, flicker=lambda: False):
        setup = setup or Setup(NAMES[:2], 1)
        self.history, self.seats, self._flicker = histories.replay(setup, ()), setup.seats, flicker
        self.lying, self.now, self.question, self.by_number = {}, 0.0, None, False
        self.restart()
        self.wait(1)

    def restart(self):
        self.follower = Follower(Seats(self.seats))

    def lay(self, card, seat=None, sure=True, others=(), then=2.0):
        x, y = (0.5, 0.5) if seat is None else Seats(self.seats).places[seat]
        self.lying[card] = Sighting(
            read_card(card), sure, x + 0.005 * len(self.lying), y, tuple(map(read_card, others))
        )
        self.wait(then)

    def lay_all(self, cards):
        for card, *seat in map(str.split, cards.split(" / ")):
            self.lay(card, *map(int, seat))

    def clear(self, seconds=5):
        self.lying = {}
        self.wait(seconds)

    def wait(self, seconds):
        for _ in range(round(5 * seconds)):
            self.now += 0.2
            in_view = [each for each in self.lying.values() if not self._flicker()]
            while isinstance(
                move := self.follower.next(self.history, in_view, self.now, (), self.by_number), do.Command
            ):
                self.tap(move)
            self.question = move if isinstance(move, Question) else None

    def tap(self, *commands):
        for command in commands:
            self.history = histories.apply(self.history, command)

    def answer(self, kind, choice):
        assert self.question.kind == kind
        self.follower.answer(self.question.answers[choice])
        self.wait(1)

    @property
    def game(self):
        return self.history.match.game

    @property
    def cards(self):
        return " / ".join(
            " ".join(map(str, hand)) for hand in ([self.game.deal.starter], *self.game.deal.hands)
        )


@pytest.mark.parametrize(("seats", "five_card"), [(2, False), (3, False), (4, False), (2, True)])
@settings(max_examples=6)
@example(seed=243)
@given(seed=st.integers(0, 10**6))
def test_noisy_sightings_of_the_referees_game_give_its_scores(seats, five_card, seed):
    referee, random = Referee(seed, seats, 61, five_card, suits=True), Random(seed)
    table = Table(
        Setup(NAMES[:seats], 0, 61, variant="five-card" if five_card else "six-card"),
        lambda: random.random() < 0.1,
    )
    last_card = max(number for number, tap in enumerate(referee.taps) if "card" in tap)
    for number, tap in enumerate(referee.taps):
        if "card" in tap:
            if random.random() < 0.2:
                table.lay(tap["card"], tap.get("seat"), sure=False, then=0.6)
            table.lay(tap["card"], tap.get("seat"))
        elif tap["type"] == "go" and number > last_card:  # the game is won before another card shows it
            table.tap(do.Go())
        elif tap["type"].startswith("show"):
            table.wait(14)
        if tap["type"] == "show_crib":
            table.clear(2)
        if table.question:  # only until it has learnt the seats
            assert table.game.deal.number == 1
            table.answer("whose", [each.seat for each in table.question.answers].index(tap["seat"]))
    assert list(table.game.scores) == referee.scores


def test_a_missed_crib_card_is_not_taken_from_the_next_deal():
    table = Table()
    table.lay_all(f"{PLAYED} / KS / KD / 9S")
    table.clear()
    table.lay("5S")
    table.answer("new_deal", 1)
    assert (table.game.deal.number, table.cards) == (2, "5S /  / ")


def test_a_cut_for_the_deal_is_taken_back():
    table = Table()
    table.lay_all("JC / 8D 0")
    table.clear()
    table.lay_all("8D / 7S 0")
    table.answer("new_deal", 0)
    table.follower.answer(table.question.answers[0])
    table.wait(1)
    assert (table.cards, table.game.scores, table.game.deal.dealer) == ("8D / 7S / ", (0, 0), 1)


def test_a_hand_over_the_starter_takes_nothing_back():
    table = Table()
    table.lay("JH")
    table.clear()
    table.lay_all("JH / 5C 0")
    assert (table.cards, table.game.scores) == ("JH / 5C / ", (0, 2))


def test_a_question_outlasts_its_card_being_turned_down():
    table = Table()
    table.lay_all("2C / KC 0 / QD 1 / 6C 0")
    table.lay("5D", 1, sure=False)
    table.lying = {"2C": table.lying["2C"]}
    table.lay("8C", 0)
    table.answer("which_card", 0)
    assert table.cards == "2C / KC 6C 8C / QD 5D"


def test_a_card_that_is_undone_after_a_restart_stays_out():
    table = Table()
    table.lay_all("2C / 7C 0 / 8D 1")
    table.restart()
    table.wait(1)
    table.tap(do.Undo())
    table.wait(9)
    assert table.cards == "2C / 7C / "


@pytest.mark.parametrize(("choice", "cards"), [(0, "5 / 5C / "), (1, "5 /  / ")])
def test_a_rank_that_was_tapped_long_ago_does_not_swallow_a_card(choice, cards):
    table = Table()
    table.tap(*actions("starter 5"))
    table.wait(30)
    table.lay("5C", 0)
    table.answer("tapped_already", choice)
    assert (table.cards, table.question) == (cards, None)


def test_a_card_that_was_misread_and_corrected_can_still_be_played():
    table = Table()
    table.lay_all("2C / 7C 0")
    table.tap(do.Amend(2, do.Play(0, read_card("7S"))))
    del table.lying["7C"]
    table.lay("7S", 0, then=10)
    table.lay("7C", 1)
    assert table.cards == "2C / 7S / 7C"


@pytest.mark.parametrize("restarted", [False, True])
def test_the_last_deals_cards_must_go_but_one_of_them_may_be_the_next_starter(restarted):
    table = Table()
    table.lay_all(f"{PLAYED} / KS / KD / 9S / AS")
    table.wait(30)
    assert (table.game.deal.number, table.game.phase) == (2, "starter")
    if restarted:
        table.lying = {}
        table.restart()
    else:
        table.clear(1)
    table.lay("KS")
    assert table.cards == "KS /  / "


def test_a_card_before_the_wrong_player_is_asked_about_from_the_first_deal():
    table = Table()
    table.lay_all("2C / 8C 0 / 7C 0")
    assert (table.question.kind, table.cards) == ("does_not_fit", "2C / 8C / ")


def test_players_who_play_to_one_pile_are_asked_once():
    table = Table()
    table.lay_all("2C / 8C 0 / 7C 0")
    table.answer("does_not_fit", 0)
    table.lay_all("AC 0 / 3C 0 / AD 0")
    assert (table.question, table.cards) == (None, "2C / 8C AC AD / 7C 3C")


def test_an_unsure_card_that_looks_like_one_already_played_is_asked_about():
    table = Table()
    table.lay_all("2C / 6C 0")
    table.lay("6C", 1, sure=False, others=["6S"])
    table.answer("which_card", 0)
    assert table.cards == "2C / 6C / 6S"


def test_a_wrong_tap_is_replaced_by_the_card_that_was_laid():
    table = Table()
    table.lay_all("2C / 7C 0 / 8D 1")
    table.tap(*actions("play Ann 3"))
    table.lay_all("QC 0 / AD 1")
    assert table.question.answers[0].instead_of is read_card("3")
    table.answer("does_not_fit", 0)
    assert (table.cards, table.question) == ("2C / 7C QC / 8D AD", None)


def test_the_editor_is_given_no_more_cards_than_a_hand_holds():
    table = Table()
    table.lay_all("2C / 8C 0 / 7C 0 / AC 0 / 3C 0 / KS 0 / KD 0")
    assert [str(each.card) for each in table.follower.best_account(table.game)] == ["7C", "AC", "3C"]
