"""Whole games on two phones, with double taps, both players tapping at once, dropouts and restarts.

The players do as people would: a tap that is listed as not entered is made again, unless the other made it too.
"""

from collections import Counter
from random import Random

import pytest

from tests.support.phone import OFFLINE
from tests.support.referee import Referee
from tests.support.serving import eventually


class ClumsyTable:
    def __init__(self, server, phones, seed):
        self.server, self.phones, self.random, self.mishaps = server, phones, Random(seed), Counter()

    def key(self, phone, tap):
        if "card" in tap:
            return phone.button(tap["card"].replace("T", "10"), "#near-pad")
        if tap["type"] == "go":
            return phone.button("Go", "#near-pad")
        keys = phone.page.locator("#confirm-pad .key")
        extra = f"Flush of {tap['flush']}" if tap["flush"] else "With nobs"
        wanted = keys.filter(has_text=extra)
        return wanted if (tap["flush"] or tap["nobs"]) and wanted.count() else keys.last

    def spot(self, phone, tap):
        phone.ready()
        box = self.key(phone, tap).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def play(self, taps):
        while taps:
            run = next((at for at, tap in enumerate(taps) if tap["type"] != "play"), len(taps))
            if run >= 3 and self.random.random() < 0.2:
                self.out_of_touch(taps[:run])
                taps = taps[run:]
            else:
                self.one(taps[0])
                taps = taps[1:]
            self.settle()

    def one(self, tap):
        is_own = tap["type"] in ("play", "go")
        phone = self.phones[tap.get("seat", 0)] if is_own else self.random.choice(self.phones)
        other = self.phones[phone is self.phones[0]]
        mishap = "" if is_own else self.random.choice(["", "together", "double" if "card" not in tap else ""])
        self.mishaps[mishap] += 1
        spot, others_spot = self.spot(phone, tap), self.spot(other, tap) if mishap == "together" else None
        for each in self.phones if mishap else ():
            each.page.evaluate("window.frozen = performance.now()")
        if mishap == "together":  # at the same moment, so it has not seen the first tap's result
            other.set_hidden(True)
        phone.touch(spot)
        if mishap == "double":
            phone.touch(spot)
        elif mishap == "together":
            other.touch(others_spot)
            eventually(lambda: phone.not_entered or other.not_entered)
            other.set_hidden(False)
        for each in self.phones if mishap else ():
            each.page.evaluate("window.frozen = null")

    def out_of_touch(self, taps):
        """The server dies, or the Wi-Fi drops, and the play goes on to its end."""
        mishap = self.random.choice(["restart", "dropout"])
        self.mishaps[mishap] += 1
        spots = [self.spot(self.phones[tap["seat"]], tap) for tap in taps]
        if mishap == "restart":
            self.server.kill()
        for phone in self.phones:
            phone.context.set_offline(mishap == "dropout")
            phone.sees("No connection")
        for tap, spot in zip(taps, spots, strict=True):
            self.phones[tap["seat"]].touch(spot)
        if mishap == "restart":
            self.server.start()
        for phone in self.random.sample(self.phones, 2):
            phone.context.set_offline(False)

    def settle(self):
        for phone in (*self.phones, self.phones[0]):
            phone.settled()
            if phone.not_entered:
                self.mishaps["listed"] += len(phone.not_entered)
                phone.tap("Dismiss")


@pytest.mark.parametrize(("seed", "target"), [(1, 31), (2, 61)])
def test_every_tap_is_entered_as_meant_or_listed_as_not_entered(pick_up, server, seed, target):
    server.new_game(dealer=0, target=target)
    phones = [pick_up(seating=f"seat{seat}") for seat in (0, 1)]
    for phone in phones:
        phone.provoked = [*OFFLINE, "409", "422"]
        # Between the halves of a slip no time passes on the phone, however slow this computer is.
        phone.page.evaluate(
            "() => { const now = performance.now.bind(performance); performance.now = () => window.frozen ?? now(); }"
        )
    referee, table = Referee(seed, target=target), ClumsyTable(server, phones, seed)
    table.play(referee.taps)
    assert (server.scores(), server.state()["winner"], server.state()["warnings"]) == (
        referee.scores,
        referee.winner,
        [],
    )
    assert table.mishaps["listed"] == table.mishaps["together"] > 0
    assert table.mishaps["double"] > 0 and table.mishaps["restart"] + table.mishaps["dropout"] > 0
