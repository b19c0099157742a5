"""Random valid and invalid requests, retries and restarts, against a model that shares no code with the server."""

from itertools import count

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tests.support.referee import Referee

TARGET = 61


class Model(RuleBasedStateMachine):
    """A game is the list of what it has taken: the referee's next tap, or a plain number."""

    server = None
    ids = count()

    @initialize(seed=st.integers(0, 50))
    def begin(self, seed):
        self.revision, self.taken = self.server.state()["revision"], []
        self.new_game(seed)

    @rule(seed=st.integers(0, 50))
    def new_game(self, seed):
        self.referee, self.line, self.undone = Referee(seed, target=TARGET), [], []
        self.send("/api/games", {"players": ["A", "B"], "target": TARGET}, 200)

    def send(self, path, body, status):
        body = {"id": f"request-{next(self.ids)}", **body}
        assert self.server.request(path, body).status == status
        if status == 200:
            self.revision += 1
            self.taken.append((path, body))

    def act(self, action, status=200, queued=False):
        basis = {"after": self.taken[-1][1]["id"]} if queued else {"revision": self.revision}
        self.send("/api/actions", {**basis, "action": action}, status)

    @property
    def tapped(self):
        return self.line.count(None)

    @property
    def scores(self):
        scores = list(self.referee.after_each_tap[self.tapped])
        for seat, points in filter(None, self.line):
            scores[seat] += points
        return scores

    @precondition(lambda self: max(self.scores) < TARGET - 30)
    @rule(taps=st.integers(1, 6), queued=st.booleans())
    def play_cards(self, taps, queued):
        for _ in range(taps):
            if max(self.scores) < TARGET - 30:
                self.act(self.referee.taps[self.tapped], queued=queued)
                self.line, self.undone = [*self.line, None], []

    @rule(seat=st.integers(-1, 2), points=st.sampled_from([0, 1, 5, 70, 122]))
    def peg(self, seat, points):
        valid = seat in (0, 1) and 1 <= points <= 121 and max(self.scores) < TARGET
        self.act({"type": "peg", "seat": seat, "points": points}, 200 if valid else 422)
        if valid:
            self.line, self.undone = [*self.line, (seat, points)], []

    @rule(kind=st.sampled_from(["undo", "redo"]))
    def undo_or_redo(self, kind):
        source, destination = (self.line, self.undone) if kind == "undo" else (self.undone, self.line)
        self.act({"type": kind}, 200 if source else 422)
        if source:
            destination.append(source.pop())

    @rule(basis=st.sampled_from([{"revision": 0}, {"revision": 10**9}, {"after": "never-sent"}]))
    def stale(self, basis):
        self.send("/api/actions", {**basis, "action": {"type": "undo"}}, 409)

    @rule(action=st.sampled_from([None, {}, {"type": "peg"}, {"type": "play", "seat": "0", "card": "5"}]))
    def unreadable(self, action):
        self.act(action, 400)

    @rule(data=st.data())
    def retry(self, data):
        assert self.server.request(*self.taken[data.draw(st.integers(0, len(self.taken) - 1))]).status == 200

    @precondition(lambda self: self.revision % 2 == 0)
    @rule()
    def restart(self):
        ending = ("stop", "kill")[len(self.restarts) % 2]
        getattr(self.server, ending)()
        self.server.start()
        self.restarts.append(ending)

    @invariant()
    def agrees(self):
        state = self.server.state()
        assert (state["revision"], state["faults"]) == (self.revision, [])
        assert [side["score"] for side in state["sides"]] == [min(score, TARGET) for score in self.scores]
        assert state["match"]["wins"] == [int(score >= TARGET) for score in self.scores]


@pytest.mark.thorough
def test_the_api_keeps_to_its_model(server):
    Model.server, Model.restarts = server, []
    run_state_machine_as_test(Model, settings=settings(max_examples=8, stateful_step_count=40))
    assert set(Model.restarts) == {"stop", "kill"}
