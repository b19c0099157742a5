"""Two phones, with an outage at every step of a deal, and double taps and hasty fingers between them.

The players do as people would. They go on tapping into an outage, and afterwards tap what the board lacks.
"""

from itertools import cycle

import pytest
from playwright.sync_api import expect

from tests.support.referee import Referee


class ClumsyTable:
    def __init__(self, server, phones, referee):
        self.server, self.phones, self.referee = server, phones, referee
        self.began = server.state()["revision"]

    @property
    def entered(self):
        """How many of the true taps the board has. Its score must be theirs."""
        state = self.server.state()
        taps, scores = state["revision"] - self.began, [side["score"] for side in state["sides"]]
        assert (scores, state["warnings"]) == ([*self.referee.after_each_tap, self.referee.scores][taps], [])
        actions = [entry["action"] for entry in state["entries"]]
        for action, tap in zip(reversed(actions), reversed(self.referee.taps[:taps]), strict=False):
            assert all(action.get(part) == tap.get(part) for part in ("type", "seat", "card"))
        return taps

    def owner(self, at):
        dealer = sum(tap["type"] == "show_crib" for tap in self.referee.taps[:at]) % 2
        return self.phones[self.referee.taps[at].get("seat", dealer)]

    def key(self, phone, at):
        tap = self.referee.taps[at]
        if "card" in tap or tap["type"] == "go":
            return phone.button(tap.get("card", "Go").replace("T", "10"), "#near")
        keys = phone.page.locator("#confirm-pad .key")
        wanted = keys.filter(has_text=f"Flush of {tap['flush']}" if tap["flush"] else "With nobs")
        return wanted if (tap["flush"] or tap["nobs"]) and wanted.count() else keys.last

    def tap(self, at, phone=None):
        """If the key is there at all."""
        if at < len(self.referee.taps) and (key := self.key(phone or self.owner(at), at)).count():
            key.tap()

    def tap_on_regardless(self, at):
        """The next player goes on too, on the other phone."""
        self.tap(at)
        if at + 1 < len(self.referee.taps) and self.owner(at + 1) is not self.owner(at):
            self.tap(at + 1)

    def restart(self, at):
        self.server.kill()
        self.tap_on_regardless(at)
        self.server.start()

    def both_drop_out(self, at):
        for phone in self.phones:
            phone.context.set_offline(True)
        self.tap_on_regardless(at)
        for phone in self.phones[:: 1 if at % 2 else -1]:
            phone.context.set_offline(False)

    def both_taps_are_lost_unawares(self, at):
        for phone in self.phones:
            phone.page.route("**/api/actions*", lambda route: route.abort())
        self.tap_on_regardless(at)
        self.owner(at).page.wait_for_function(
            "() => JSON.parse(localStorage.outbox)[0].body.seen.at === undefined"
        )
        for phone in sorted(self.phones, key=lambda each: each is self.owner(at)):
            phone.page.wait_for_function("() => !JSON.parse(localStorage.outbox)[0]?.body.seen.at")
            phone.page.unroute("**/api/actions*")

    def the_answer_is_lost(self, at):
        def deliver(route):
            self.server.ok("/api/actions", route.request.post_data_json)
            route.abort()

        self.owner(at).page.route("**/api/actions*", deliver, times=1)
        self.tap(at)

    def the_other_taps_for_both(self, at):
        away = self.owner(at)
        other = self.phones[away is self.phones[0]]
        away.context.set_offline(True)
        self.tap(at)
        other.tap("Tap for both")
        other.sees("A phone each")
        if self.server.state()["turn"] in (
            None,
            self.referee.taps[at].get("seat", self.server.state()["turn"]),
        ):
            self.tap(at, other)
        other.settled()
        away.context.set_offline(False)
        away.tap("A phone each")
        other.sees("Tap for both")

    def both_reach_for_it_and_one_taps_twice(self, at):
        phone, tap = self.owner(at), self.referee.taps[at]
        other = self.phones[phone is self.phones[0]]
        phone.ready()
        box = self.key(phone, at).bounding_box()
        spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        if tap["type"] not in ("play", "go"):
            other.touch(spot)
        phone.page.evaluate("window.frozen = performance.now()")
        for _ in range(1 if tap["type"] == "crib_card" else 2):
            phone.touch(spot)
        phone.page.evaluate("window.frozen = null")

    def settle(self):
        for phone in (*self.phones, self.phones[0]):
            phone.settled()
            expect(phone.page.locator("#out-of-touch")).to_be_hidden()


MISHAPS = (
    ClumsyTable.restart,
    ClumsyTable.both_drop_out,
    ClumsyTable.both_taps_are_lost_unawares,
    ClumsyTable.the_answer_is_lost,
    ClumsyTable.the_other_taps_for_both,
    ClumsyTable.both_reach_for_it_and_one_taps_twice,
)


@pytest.mark.parametrize(("seed", "first"), [(1, 0), (2, 2), (3, 4)])
def test_the_score_is_never_one_that_the_players_did_not_tap(couple, server, seed, first):
    state = server.new_game(dealer=0)
    for phone in couple:
        phone.shows(state)
        # Between the halves of a slip no time passes on the phone, however slow this computer is.
        phone.page.evaluate(
            "() => { const now = performance.now.bind(performance); performance.now = () => window.frozen ?? now(); }"
        )
    table = ClumsyTable(server, couple, Referee(seed))
    for at, mishap in zip(range(17), cycle(MISHAPS[first:] + MISHAPS[:first])):
        mishap(table, at)
        table.settle()
        if table.entered == at:
            table.tap(at)
            table.settle()
        assert table.entered == at + 1, (mishap.__name__, [phone.text for phone in couple])
