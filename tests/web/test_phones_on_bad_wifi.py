"""Phones that tap whatever keys they have, while the network delays, repeats and loses things and the board restarts.

Each phone follows outbox.js. The browser's own outbox meets the same mishaps in tests/browser/test_clumsy_table.py.
"""

import json
import re
from random import Random
from typing import NamedTuple

import pytest

from cribpi.rules import actions as do


class Tap(NamedTuple):
    body: dict
    log_in_mind: list  # the ids and the other commands that its player knew of


class ModelPhone:
    def __init__(self, seating):
        self.seating, self.outbox, self.not_entered = seating, [], []

    def show(self, state, log):
        html = state["page"]["html"]
        self.data, self.log = json.loads(re.search("data-page='(.*?)'", html)[1]), list(log)
        self.keys = [
            key for key in map(json.loads, re.findall("data-action='(.*?)'", html)) if key["type"] != "open"
        ]
        if self.outbox and state["page"]["by"] == self.outbox[0].body["id"]:
            self.outbox.pop(0)

    def tap(self, name, action):
        if self.data["isOwnPhone"] and self.outbox:
            return self.not_entered.append(name)
        ahead = [tap.body["id"] for tap in self.outbox]
        seen = {
            "revision": self.data["revision"] + len(ahead),
            "game": self.data["game"],
            "scores": self.data["scores"],
        }
        body = {"id": name, "action": action, "seen": seen | ({"after": ahead[-1]} if ahead else {})}
        return self.outbox.append(Tap(body, self.log + ahead))


class Evening:
    def __init__(self, server, seatings, seed):
        self.server, self.random, self.phones = server, Random(seed), list(map(ModelPhone, seatings))
        self.log, self.tapped, self.on_the_way = [], [], []
        for phone in self.phones:
            self.event(phone)

    @property
    def now(self):
        return self.server._appliance.table.now

    def event(self, phone):
        phone.show(self.server.ok(f"/api/state?view={phone.seating}"), self.log)

    def finger(self, phone):
        keys = [key for key in phone.keys if key["type"] != "undo" or self.random.random() < 0.2]
        keys = [key for key in keys if key["type"] != "peg" or key["points"] < 3]
        if keys:
            self.tapped.append(name := f"tap-{len(self.tapped)}")
            phone.tap(name, self.random.choice(keys))

    def send(self, phone):
        if phone.outbox:
            self.on_the_way.append((phone, phone.outbox[0]))

    def arrive(self, _phone, is_answered=None):
        if not self.on_the_way:
            return
        phone, tap = self.on_the_way.pop(self.random.randrange(len(self.on_the_way)))
        before, reply = self.now, self.server.request(f"/api/actions?view={phone.seating}", tap.body)
        if self.now.revision != before.revision:
            self.check_entry(phone, tap, before)
            self.log.append(tap.body["id"])
        if phone.outbox[:1] != [tap] or not (is_answered or self.random.random() < 0.7):
            return
        if reply.status == 200:
            phone.outbox.pop(0)
            phone.show(reply.json, self.log)
        else:
            phone.not_entered += [each.body["id"] for each in phone.outbox]
            phone.outbox = []

    def restart(self, _phone):
        revision = self.now.revision
        self.server.restart()
        assert self.now.revision == revision

    def check_entry(self, phone, tap, before):
        """The table was as its player had it in mind, and exactly that tap was entered."""
        action, command = tap.body["action"], self.now.stored.history.last_command
        assert self.now.stored.logged == before.stored.logged + 1
        if isinstance(command, do.Peg) and "after" not in tap.body["seen"]:
            side = before.game.setup.side_of(command.seat)
            assert before.game.scores[side] == tap.body["seen"]["scores"][side]
        else:
            assert self.log == tap.log_in_mind
        assert str(getattr(command, "card", "")) == action.get("card", "")
        if phone.data["isOwnPhone"] and not isinstance(command, do.Undo | do.NextDeal | do.ShowCrib):
            passed = zip(before.game.deal.passed_at, self.now.game.deal.passed_at, strict=True)
            assert {f"seat{seat}" for seat, (old, new) in enumerate(passed) if old != new} <= {phone.seating}

    def finish(self):
        while any(phone.outbox for phone in self.phones) or self.on_the_way:
            for phone in self.phones:
                self.send(phone)
            while self.on_the_way:
                self.arrive(None, is_answered=True)


TABLES = [
    ["seat0", "seat1"],
    ["seat0", "seat1", "seat2", "seat3"],
    ["across", "seat1"],
    ["keeper", "keeper", "seat2", "seat3"],
]
SEEDS = [0, *(pytest.param(seed, marks=pytest.mark.thorough) for seed in range(1, 8))]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("scoring", ["ranks", "numbers"])
@pytest.mark.parametrize("seatings", TABLES, ids="-".join)
def test_every_tap_is_entered_once_as_it_was_meant_or_is_shown_to_its_player(
    in_process, seatings, scoring, seed
):
    server = in_process()
    server.new_game(len(seatings))
    server.ok("/api/preferences", {"scoring": scoring})
    evening = Evening(server, seatings, seed)
    steps = {
        evening.finger: 40,
        evening.send: 60,
        evening.arrive: 60,
        evening.event: 50,
        evening.restart: 0.5,
    }
    for step in evening.random.choices(list(steps), list(steps.values()), k=400):
        step(evening.random.choice(evening.phones))
    evening.finish()
    shown = [name for phone in evening.phones for name in phone.not_entered]
    assert sorted(evening.log + shown) == sorted(evening.tapped)
    assert (evening.now.stored.logged, len(evening.log) > 3, len(shown) > 3) == (len(evening.log), True, True)
