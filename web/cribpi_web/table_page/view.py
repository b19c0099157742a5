"""The game on the table as one viewer sees it. Every screen and dialog is built from this.

With a phone each, every key has one owner, so two taps cannot cross. Only Undo is on every phone, and it names its entry.
"""

from collections.abc import Sequence
from functools import cached_property

from cribpi.board.colours import Colour
from cribpi.rules import show
from cribpi.rules.taps import seat_due
from cribpi.storage.matches import StoredMatch
from cribpi.table import camera_words
from cribpi.table.modes.camera import CameraMode
from cribpi.table.snapshot import Snapshot
from cribpi.words.news import News, news
from cribpi_web.table_page.cards import CardsOnTable, cards_on_table
from cribpi_web.viewer import Viewer


class View:
    def __init__(self, now: Snapshot, stored: StoredMatch, viewer: Viewer, colours: Sequence[Colour]) -> None:
        self.now, self.stored, self.viewer, self.colours = now, stored, viewer, colours
        self.history = stored.history
        self.game = game = stored.history.match.game
        self.setup, self.players = game.setup, now.names
        self.own_seat = viewer.seating.seat  # None on a phone that enters for everybody
        self.corrects = viewer.plays and now.mode.has_real_cards
        self.turn = seat_due(game)
        self.to_act = game.deal.dealer if self.turn is None else self.turn
        self.due = show.due(game) if game.phase == "show" else None
        self.has_no_cards = now.scoring == "numbers" or (self.due is not None and not game.deal.starter)
        self.by_number = self.has_no_cards or (now.scoring == "mixed" and game.phase == "play")

    def owns(self, seat: int) -> bool:
        """Returns whether this phone has that seat's keys."""
        return self.viewer.plays and self.own_seat in (None, seat)

    def colour_of(self, seat: int) -> Colour:
        return self.colours[self.setup.side_of(seat)]

    @property
    def has_pad(self) -> bool:
        """Returns whether this phone has keys now.

        Anybody may peg points at any time. A card or a hand is entered only by the player who is due.
        """
        return self.viewer.plays if self.by_number and not self.due else self.owns(self.to_act)

    @property
    def step(self) -> str:
        """Names the part of the deal that is under way."""
        deal = self.game.deal
        return (
            f"{self.stored.id}.{self.history.match.number}.{deal.number}.{self.game.phase}.{deal.hands_shown}"
        )

    @cached_property
    def news(self) -> News:
        mode = self.now.mode
        if isinstance(mode, CameraMode) and mode.reason:
            why = camera_words.reason_text(mode.reason, self.players)
            return News(why, f"{why}. {self.now.standing}", True, why)
        return news(self.history)

    @cached_property
    def cards(self) -> CardsOnTable:
        """Returns the cards on the table. The last deal's cards stay within reach until the next starter."""
        steps = self.history.deal_steps(ago=0 if self.game.deal.starter or self.has_no_cards else 1)
        return cards_on_table(steps, self.setup.seats)
