"""A person who plays the board, knowing only what the page shows."""

import re

from cribpi.rules.card_parser import read_card
from tests.support import referee
from tests.support.serving import eventually

NO_WAITING = {"cribpi.table.opponent.PACE_SECONDS": 0}


def start(server, level="steady", **setup):
    return server.ok("/api/games", {"players": ["Ann"], "opponent": level, **setup})


def screen(server, view="keeper"):
    return server.ok(f"/api/state?view={view}&lang=en")["page"]["html"]


def dealt(server):
    return re.findall(r'class="key card[^"]*" value="(\w+)"', screen(server))


def next_tap(server):
    """The lowest cards, and every hand as it is counted; or None while it is the board's move."""
    state = server.ok("/api/state?view=keeper&lang=en")
    html = state["page"]["html"]
    if 'id="throw"' in html:
        return {"type": "throw", "cards": re.findall(r'class="key card[^"]*" value="(\w+)"', html)[:2]}
    if free := [
        card for card, rest in re.findall(r'id="held-(\w+)"([^>]*)>', html) if "data-idle" not in rest
    ]:
        return {"type": "play", "seat": 0, "card": free[0]}
    if 'id="confirm-pad"' in html or 'id="claim-pad"' in html:
        shown = sum(each["action"]["type"] == "show_hand" for each in state["entries"])
        tap = {"type": "show_crib"} if shown == 2 else {"type": "show_hand", "seat": state["turn"]}
        return tap | ({"claim": 0} if 'id="claim-pad"' in html else {})
    return 'id="over"' in html and "over"


def play_until(server, condition=lambda _tap: False):
    """Returns the tap that met the condition, not yet made."""
    while (tap := eventually(lambda: next_tap(server))) != "over" and not condition(tap):
        server.act(tap)
    return tap


def refereed(export, target=121):
    """The final score of an exported game, counted by `cribbage-scorer`."""
    scores, seats = [0, 0], {"Ann": 0, "Board": 1}

    def cards(text):
        return [(card.rank, card.suit) for card in map(read_card, text.split())]

    def peg(seat, points):
        if target not in scores:
            scores[seat] = min(scores[seat] + points, target)

    for dealer, lines in re.findall(r"# Deal \d+: (\w+) deals\n(.*?)\n# ", export, re.DOTALL):
        dealer, [starter] = seats[dealer], cards(re.search(r"starter (\w+)", lines)[1])
        peg(dealer, 2 * (starter[0] == 11))
        turns = ", ".join(re.findall(r"^play (.*)", lines, re.MULTILINE))
        played = [(seats[name], *cards(card)) for name, card in re.findall(r"(\w+) (\w[CDHS])", turns)]
        pile = []
        for place, (seat, card) in enumerate(played):
            pile.append(card)
            peg(seat, referee.pile_points(pile))
            room = 31 - sum(map(referee.value, pile))
            if all(referee.value(later) > room for _, later in played[place + 1 :]):
                peg(seat, room > 0)
                pile = []
        for name in re.findall(r"^show (\w+)", lines, re.MULTILINE):
            if name == "crib":
                peg(
                    dealer,
                    referee.hand_points(
                        cards(re.search(r"^crib (.*)", lines, re.MULTILINE)[1]), starter, True
                    ),
                )
            else:
                peg(
                    seats[name],
                    referee.hand_points([card for seat, card in played if seat == seats[name]], starter),
                )
    return scores
