"""Chooses the screen for a snapshot and a seating, and gives its template what it asks for."""

from functools import cached_property

from jinja2 import Environment
from markupsafe import Markup
from msgspec.structs import asdict

from cribpi.rules import actions as do
from cribpi.rules import near_misses, play, show
from cribpi.rules.counting import count_hand
from cribpi.rules.deals import Throw
from cribpi.rules.game import CRIB_SIZE, Counted
from cribpi.rules.match import next_dealer
from cribpi.rules.scores import total
from cribpi.rules.taps import seat_due
from cribpi.rules.throws import known_throw, recoverable
from cribpi.storage.matches import StoredMatch
from cribpi.table.snapshot import Snapshot
from cribpi.words import calls
from cribpi.words.language import _
from cribpi.words.names import describe
from cribpi.words.news import News, news, result
from cribpi_web.site import Site
from cribpi_web.table_page import pads
from cribpi_web.table_page.cards import CardsOnTable, Laid, cards_on_table

SEATINGS = ("across", "keeper", "seat0", "seat1", "seat2", "seat3", "watch")


def view_for(snapshot: Snapshot, seating: str, joined: bool) -> str:
    """The seating that was asked for, if it suits this game."""
    seats = len(snapshot.names)
    if seating in ("watch", "board"):
        return seating
    if not joined:
        return "watch"
    if seating in ("keeper", *(f"seat{seat}" for seat in range(seats))):
        return seating
    return "across" if seats == 2 else "keeper"


def render_screen(
    templates: Environment, site: Site, snapshot: Snapshot, view: str, joined: bool, first_load: bool = False
) -> str:
    screen = Screen(site, snapshot, snapshot.stored, view, joined) if snapshot.stored else None
    name = "big" if view == "board" else screen.template if screen else "waiting"
    return templates.get_template(f"table/{name}.html").render(
        s=screen,
        now=snapshot,
        view=view,
        joined=joined,
        first_load=first_load,
        picture=site.picture,
        colours=site.colours(snapshot),
        brightness=site.brightness(snapshot),
    )


class Screen:
    def __init__(self, site: Site, snapshot: Snapshot, stored: StoredMatch, view: str, joined: bool) -> None:
        self.picture, self.colours = site.picture, site.colours(snapshot)
        self.joined, self.faults = joined, snapshot.faults
        self._snapshot, self.stored, self.history = snapshot, stored, stored.history
        self.match = self.history.match
        self.game = game = self.match.game
        self.setup, self.players = game.setup, game.setup.players
        self.across, self.plays = view == "across", view not in ("watch", "board")
        self.seat = int(view[-1]) if view.startswith("seat") else None
        self.news: News = news(self.history)
        self.turn, self.between_deals = seat_due(game), game.phase == "starter"
        self.due = show.due(game) if game.phase == "show" else None
        self._scoring = snapshot.preferences.scoring
        self.by_number = self._scoring == "numbers" or (self._scoring == "mixed" and game.phase == "play")

    @property
    def template(self) -> str:
        if self.game.counted and self.game.counted.open_to_muggins:
            return "muggins"
        if self.game.phase == "over":
            return "over"
        if self.due and not self.due.lacking and not self.by_number:
            return "claim" if self.due.seat in self._snapshot.own_count else "confirm"
        return "entry"

    @property
    def claimed(self) -> Counted | None:
        """A claim that is ready to be explained."""
        counted = self.game.counted
        return counted if counted and counted.claim is not None and not counted.open_to_muggins else None

    @property
    def claim_name(self) -> str:
        """Names that claim, so that a phone can remember having seen it."""
        claimed = self.claimed
        deal = self.game.deal.number
        return f"{self.stored.uid}-{self.match.number}-{deal}-{claimed!r}" if claimed else ""

    @cached_property
    def cards(self) -> CardsOnTable:
        """The last deal stays within reach until the next starter."""
        steps = self.history.deal_steps(ago=1 if self.between_deals else 0)
        return cards_on_table(steps, self.setup.seats)

    def cards_before(self, seat: int) -> tuple[tuple[Laid, ...], int]:
        """What lies in front of a player, and how many cards there will be."""
        if self.due and self.due.crib and seat == self.due.seat and not self.by_number:
            return self.cards.crib, CRIB_SIZE
        return self.cards.hands[seat], self.setup.rules.hand_size

    @cached_property
    def preview(self) -> Counted:
        """The due hand, with only the flush and nobs that are certain."""
        hand, starter = show.due(self.game), self.game.deal.starter
        assert starter
        scores = count_hand(hand.cards, starter, show.choices(self.game)[0])
        return Counted(hand.seat, hand.crib, hand.cards, starter, scores, total(scores))

    @property
    def result(self) -> str:
        return result(self.game)

    @property
    def rematch(self) -> dict[str, object]:
        return asdict(self.setup) | {"dealer": next_dealer(self.game)}

    @property
    def asks_for_throw(self) -> bool:
        return self.plays and bool(self.due and self.due.crib) and recoverable(self.setup, self.game.deal)

    @property
    def throw(self) -> Throw | None:
        return known_throw(self.stored.throws, self.match.number, self.setup, self.game.deal)

    def near_miss(self, counted: Counted) -> str:
        misses = near_misses.in_hand(counted.hand, counted.starter, counted.crib, self.setup.flush)
        has_flush = any(score.kind == "flush" for score in counted.scores)
        return next(
            (calls.near_miss(miss) for miss in misses if not (has_flush and "flush" in miss.kind)), ""
        )

    def role(self, seat: int) -> str:
        if seat == self.turn and not self.by_number:
            if self.due and self.due.crib:
                return _("crib")
            return _("to play") if self.game.phase == "play" else _("counting")
        if seat in self.game.deal.passed:
            return _("said go")
        return _("dealer") if seat == self.game.deal.dealer else ""

    def line(self, seat: int | None) -> str:
        """Across the table each player has one line, for a score or else for what to do."""
        to_act = self.turn if self.turn is not None else self.game.deal.dealer
        must_tap_go = play.go_would_win(self.game) and seat == self.game.deal.last_player
        if self.news.shown and (
            self.by_number or (not must_tap_go and (self.news.for_everyone or seat != to_act))
        ):
            return self.news.shown
        last = self.history.last
        if last and last.moves and isinstance(last.action, do.Show):
            pegged = describe(do.Peg(last.moves[0].seat, last.moves[0].points), self.players)
            return f"{pegged}. {self.prompt(seat)}"
        return self.prompt(seat)

    def prompt(self, seat: int | None) -> str:
        game, learning = (
            self.game,
            self.stored.id == 1 and self.match.number == 1 and self.game.deal.number == 1,
        )
        dealer = self.players[game.deal.dealer]
        if self.by_number:
            return _("Tap the points as they are scored.") if self.plays else ""
        if self.between_deals:
            if learning and self.plays:
                return _("Deal, throw to the crib and cut. Then tap the starter’s rank.")
            return (
                _("%(name)s deals. Tap the starter.", name=dealer)
                if self.plays
                else _("%(name)s deals", name=dealer)
            )
        if self.due and self.due.crib:
            return _("Tap the crib’s four cards, %(name)s.", name=dealer) if self.plays else _("The crib")
        if self.turn is None:
            return ""
        name = self.players[self.turn]
        if self.due:
            return (
                _("Tap the cards in %(name)s’s hand.", name=name)
                if self.plays
                else _("%(name)s’s hand", name=name)
            )
        return self._play_prompt(seat, name, learning)

    def entry_pad(self, name: str, seat: int | None) -> Markup:
        if self.by_number:
            return pads.number_pad(name, self.setup, seat, cards_next=self._scoring == "mixed")
        return pads.card_pad(name, self.game, seat, self._scoring == "suits", self.across)

    def confirm_pad(self) -> Markup:
        return pads.confirm_pad(self.game, self.preview.total)

    def claim_pad(self) -> Markup:
        return pads.claim_pad(self.game)

    def muggins_pad(self) -> Markup:
        assert self.game.counted
        return pads.muggins_pad(self.setup, self.game.counted, self.seat)

    def _play_prompt(self, seat: int | None, name: str, learning: bool) -> str:
        if not self.plays:
            return _("%(name)s to play", name=name)
        if play.go_would_win(self.game):
            return _("A go wins the game. If nobody can play, tap Go.")
        if learning and len(self.game.deal.seen) <= 2 and seat in (None, self.turn):
            return _("%(name)s: play a card and tap it. Tap any card on show to fix it.", name=name)
        if learning and self.game.deal.count >= play.FIRST_PASS and seat == self.turn:
            return _("Can’t play, %(name)s? Just say go: I work it out from the next card.", name=name)
        if seat is None and self.game.deal.count >= play.FIRST_PASS:
            return _("%(name)s’s card, or Go", name=name)
        return _("Your card, %(name)s", name=name) if seat == self.turn else _("%(name)s’s card", name=name)
