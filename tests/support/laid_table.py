"""A table on which detections simply appear and go, followed by the real watcher on a clock that never waits."""

from itertools import count

from msgspec.structs import replace

from cribpi.camera.detections import Candidate, Detection
from cribpi.rules import actions as do
from cribpi.rules.card_parser import read_card
from cribpi.rules.setup import Setup
from cribpi.table.camera_words import answer_text, question_text, reason_text
from cribpi.table.submissions import Submission
from cribpi.table.watcher import Watcher
from cribpi_bridge.vision.tracking.tracker import REMEMBERED_SECONDS
from tests.support.talk import NAMES

TICK = 0.25
MIDDLE = (0.22, 0.5)


class LaidTable:
    """The last seat deals, so Ann leads. A card is "7C", or "6C 9C:2" with a second name and its cost."""

    def __init__(self, table, seats=2, **setup):
        self.table, self.watcher, self.now = table, Watcher(table), 100.0
        self.detections, self.asked, self.reasons, self._ids = {}, [], [], count()
        table.start(Setup(NAMES[:seats], **{"dealer": seats - 1, **setup}))
        self.wait(0.5)
        self._places = self.watcher.places

    def put(self, card, who=None, place=None, card_log_odds=10):
        x, y = place or (self._places[NAMES.index(who)] if who else MIDDLE)
        names = tuple(
            Candidate(read_card(name), float(cost or 0))
            for name, _, cost in (each.partition(":") for each in card.split())
        )
        place = x + 0.02 * (len(self.detections) % 3 - 1), y
        detection = Detection(next(self._ids), place, self.now, names, card_log_odds * bool(names))
        self.detections[detection.id] = detection

    def lay(self, cards, seconds=2.5):
        """As "9H, Ann 7C, Bob 8S". A question mark is something that cannot be read."""
        for each in cards.split(", "):
            who, card = each.split(" ", 1) if each.startswith(NAMES) else (None, each)
            self.put(card.strip("?"), who)
            self.wait(seconds)

    def lay_out(self, who, cards):
        """Whatever of these lay on the table is picked up first."""
        self.take(cards, taken=False)
        self.wait(2)
        for card in cards.split(", " if "," in cards else " "):
            self.put(card, who)
        self.wait(6)

    def take(self, cards=None, taken=True):
        for detection in self.detections.values():
            if detection.left is None and (cards is None or str(detection.card) in cards):
                self.detections[detection.id] = replace(detection, left=self.now, taken=taken)

    def uncover(self, card, seconds=2):
        detection = next(each for each in self.detections.values() if str(each.card) == card)
        self.detections[detection.id] = replace(detection, left=None)
        self.wait(seconds)

    def sweep(self, seconds=10):
        self.take()
        self.wait(seconds)

    def wait(self, seconds):
        for _ in range(round(seconds / TICK)):
            self.now += TICK
            before = self.table.now.revision
            # The tracker forgets what has left only when something else changes.
            changed = max((each.left or each.arrived for each in self.detections.values()), default=0)
            since = changed - REMEMBERED_SECONDS
            self.watcher.see(
                [each for each in self.detections.values() if (each.left or self.now) > since], self.now
            )
            now = self.table.now
            if getattr(now.mode, "reason", None) and now.revision != before:
                self.reasons.append(reason_text(now.mode.reason, now.names))
            if self.watcher.question and now.mode.question.is_needed and self.question not in self.asked:
                self.asked.append(self.question)

    def tap(self, rank, who=None):
        self.enter(do.CardKey(read_card(rank), NAMES.index(who) if who else None))

    def enter(self, tap):
        self.table.submit(Submission(tap, "phone"))
        self.wait(0.5)

    def answer(self, words):
        question, names = self.watcher.question, self.table.now.names
        [answer] = [each for each in question.answers if answer_text(question, each, names) == words]
        self.watcher.answer(answer)
        self.wait(0.5)

    @property
    def question(self):
        now = self.table.now
        return self.watcher.question and question_text(now.mode.question, now.names)

    @property
    def game(self):
        return self.table.now.game

    @property
    def cards(self):
        """This deal's, as "9H 7C"."""
        steps = self.table.now.stored.history.deal_steps()
        return " ".join(str(step.action.card) for step in steps if isinstance(step.action, do.CardAction))
