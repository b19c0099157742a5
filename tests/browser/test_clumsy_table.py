"""A phone each, with a seeded mishap at every tap. The players do as people would, and tap what the board lacks."""

from random import Random

import pytest

from tests.support.lights import shows_the_pegs
from tests.support.phone import OFFLINE
from tests.support.referee import Referee
from tests.support.serving import eventually

ACTIONS = "**/api/actions*"


class ClumsyTable:
    def __init__(self, server, phones, referee):
        self.server, self.phones, self.referee, self.entered = server, phones, referee, 0

    def next_tap(self):
        """Returns the phone that is due and its tap: the next true one, or else a go."""
        state, tap = self.server.state(), self.referee.taps[self.entered]
        seat = state["dealer"] if state["turn"] is None else state["turn"]
        if state["phase"] == "play" and tap["type"] in ("play", "go"):
            value = min("A23456789TJQK".index(tap.get("card", "K")) + 1, 10)
            if tap.get("seat") != seat or state["count"] + value > 31:
                tap = {"type": "go"}
        return self.phones[seat], tap

    def play(self, mishap):
        """The tap must be entered once or else be listed, and nothing else may be entered."""
        (phone, tap), before = self.next_tap(), self.server.state()
        mishap(self, phone, tap)
        for each in (phone, *self.phones):
            each.settled()
        after = self.server.state()
        if after["entries"] == before["entries"] and after["dealer"] == before["dealer"]:
            assert phone.not_entered, mishap.__name__
            phone.tap("Dismiss")
            return
        assert [each.not_entered for each in self.phones] == [[]] * len(self.phones), mishap.__name__
        assert (after["revision"], after["warnings"]) == (before["revision"] + 1, []), mishap.__name__
        if tap["type"] != "show_crib":
            newest = after["entries"][-1]["action"]
            assert (newest["type"], newest.get("card")) == (
                tap["type"].replace("go", "pass"),
                tap.get("card"),
            )
            assert newest.get("seat") in (None, self.phones.index(phone))
        self.entered += tap["type"] != "go"

    def nothing(self, phone, tap):
        phone.key_for(tap).tap()

    def a_restart(self, phone, tap):
        self.server.stop()
        phone.key_for(tap).tap()
        self.server.start()

    def a_dropout(self, phone, tap):
        phone.context.set_offline(True)
        phone.key_for(tap).tap()
        phone.context.set_offline(False)

    def a_lost_request(self, phone, tap):
        phone.page.route(ACTIONS, lambda route: route.abort(), times=1)
        phone.key_for(tap).tap()

    def a_lost_reply(self, phone, tap):
        def deliver(route):
            self.server.ok("/api/actions", route.request.post_data_json)
            route.abort()

        phone.page.route(ACTIONS, deliver, times=1)
        phone.key_for(tap).tap()

    def a_delay_while_the_table_moves(self, phone, tap):
        def overtake(route):
            self.server.act({"type": "peg", "seat": 0, "points": 1}, {"type": "undo"})
            route.continue_()

        phone.page.route(ACTIONS, overtake, times=1)
        phone.key_for(tap).tap()

    def everybody_reaches_for_it_and_one_taps_twice(self, phone, tap):
        phone.ready()
        key = phone.key_for(tap)
        box = key.bounding_box()
        for other in self.phones:
            if other is not phone:
                other.touch((box["x"] + box["width"] / 2, box["y"] + box["height"] / 2))
        key.evaluate("(key, twice) => [key.click(), twice && key.click()]", tap["type"] != "crib_card")


MISHAPS = (
    ClumsyTable.a_restart,
    ClumsyTable.a_dropout,
    ClumsyTable.a_lost_request,
    ClumsyTable.a_lost_reply,
    ClumsyTable.a_delay_while_the_table_moves,
    ClumsyTable.everybody_reaches_for_it_and_one_taps_twice,
)


def sit_down(pick_up, server, seats, seed, target=121):
    server.new_game(seats, dealer=0, target=target)
    phones = [pick_up(seating=f"seat{seat}") for seat in range(seats)]
    for phone in phones:
        phone.provoked = [*OFFLINE, "409"]
    return ClumsyTable(server, phones, Referee(seed, seats, target))


@pytest.mark.parametrize(
    ("seats", "seed", "taps"),
    [
        (2, 1, 6),
        *(pytest.param(*each, marks=pytest.mark.thorough) for each in [(2, 2, 17), (2, 3, 17), (4, 4, 27)]),
    ],
)
def test_the_score_is_never_one_that_the_players_did_not_tap(pick_up, server, seats, seed, taps):
    table, random = sit_down(pick_up, server, seats, seed), Random(seed)
    while table.entered < taps:
        for mishap in random.sample(MISHAPS, len(MISHAPS)):
            table.play(mishap)
    while table.referee.taps[table.entered - 1]["type"] in ("starter", "play") and taps > 6:
        table.play(ClumsyTable.nothing)
    assert server.scores() == table.referee.after_each_tap[table.entered]


@pytest.mark.thorough
@pytest.mark.parametrize("target", [31, pytest.param(121, marks=pytest.mark.thorough)])
def test_a_whole_game_with_a_phone_each_reaches_the_lights(pick_up, server, target):
    table = sit_down(pick_up, server, 2, 11, target)
    while server.state()["phase"] != "over":
        table.play(ClumsyTable.nothing)
    assert server.scores() == table.referee.scores
    eventually(lambda: shows_the_pegs(server))
