"""Chooses the screen for a snapshot and a view, and gives its template what it asks for."""

from functools import cached_property

from jinja2 import Environment
from markupsafe import Markup
from msgspec.structs import asdict
from werkzeug.datastructures import MultiDict

from cribpi.archive.rivalry import Rivalry
from cribpi.camera.moves import Question
from cribpi.rules import actions as do
from cribpi.rules import near_misses, play, show
from cribpi.rules.deals import Throw
from cribpi.rules.game import CRIB_SIZE, Counted
from cribpi.rules.match import next_dealer
from cribpi.rules.occasions import occasion
from cribpi.rules.taps import seat_due
from cribpi.rules.throws import known_throw, recoverable
from cribpi.storage.matches import StoredMatch
from cribpi.table import camera_words, moments
from cribpi.table.snapshot import Snapshot
from cribpi.words import calls
from cribpi.words.language import _
from cribpi.words.names import describe, rank_text
from cribpi.words.news import News, change_name, news, result
from cribpi_web.site import Site
from cribpi_web.table_page import pads, prompts
from cribpi_web.table_page.cards import CardsOnTable, Laid, cards_on_table
from cribpi_web.table_page.ending import WinningMove, winning_move
from cribpi_web.table_page.narration import narration
from cribpi_web.table_page.solo import Solo
from cribpi_web.table_page.touch import Touch


def render_screen(
    templates: Environment, site: Site, snapshot: Snapshot, view: str, joined: bool, first_load: bool = False
) -> str:
    screen = Screen(site, snapshot, snapshot.stored, view, joined) if snapshot.stored else None
    name = screen.template if screen else "waiting"
    return templates.get_template(f"table/{'big' if view == 'board' else name}.html").render(
        s=screen,
        now=snapshot,
        view=view,
        joined=joined,
        first_load=first_load,
        colours=site.colours(snapshot),
        moments=moments.moments(snapshot.stored),
        shows_camera=joined and bool(site.camera and site.camera.is_simulated and snapshot.wants_the_camera),
    )


class Screen:
    def __init__(self, site: Site, snapshot: Snapshot, stored: StoredMatch, view: str, joined: bool) -> None:
        self._site, self.colours, self.joined = site, site.colours(snapshot), joined
        self.now, self.stored, self.history = snapshot, stored, stored.history
        self.match = self.history.match
        self.game = game = self.match.game
        self.setup, self.players = game.setup, snapshot.names
        self.across, self.plays = view == "across", view not in ("watch", "board")
        self.view = view
        self.phone_of = int(view[-1]) if view.startswith("seat") else None
        self.seat = (
            None if self.phone_of == snapshot.tapping_for_all else self.phone_of
        )  # None has all the keys
        self.news: News = news(self.history)
        if snapshot.reason:
            why = camera_words.reason_text(snapshot.reason, self.players)
            self.news = News(why, f"{why}. {snapshot.standing}", True, why)
        self.occasion = occasion(self.history)
        self.turn, self.between_deals = seat_due(game), game.phase == "starter"
        self.due = show.due(game) if game.phase == "show" else None
        self.scoring = snapshot.scoring
        self.solo = Solo(snapshot, stored) if self.plays and self.setup.opponent else None
        self.corrects = self.plays and not self.solo
        self.by_number = self.scoring == "numbers" or (self.scoring == "mixed" and game.phase == "play")

    @property
    def to_act(self) -> int:
        """Between deals, that is the dealer."""
        return self.game.deal.dealer if self.turn is None else self.turn

    @property
    def shows_the_dealer(self) -> bool:
        return self.game.knows_the_dealer or self.scoring != "numbers"

    def owns(self, seat: int | None) -> bool:
        """Whether this phone has that seat's keys."""
        return self.plays and (self.seat is None or (self.seat == seat and self.now.tapping_for_all is None))

    def keys_holder(self, seat: int) -> int:
        return seat if self.now.tapping_for_all is None else self.now.tapping_for_all

    @property
    def has_pad(self) -> bool:
        """In the play each seat has its own. The starter, a hand and the crib each have one owner."""
        return self.owns(self.seat if self.by_number or self.game.phase == "play" else self.to_act)

    @property
    def next_dealer(self) -> int:
        return next_dealer(self.game)

    @property
    def to_undo(self) -> str:
        if self.now.repeated:
            return _("the needless tap")
        if self.now.can_go_back:
            return _("the new game")
        return change_name(self.history, self.history.done) if self.history.done else ""

    @property
    def last_card(self) -> str:
        """The rank that has just been entered, which answers a tap of it that was not."""
        action = self.history.last_command
        return rank_text(action.card.rank) if isinstance(action, do.CardAction) else ""

    @property
    def has_camera(self) -> bool:
        return self._site.camera is not None and not self.setup.opponent

    @property
    def is_watched(self) -> bool:
        return self.has_camera and self.now.camera_works and self.scoring != "numbers"

    @property
    def question(self) -> Question | None:
        return self.now.question if self.plays and self.now.question and self.now.question.is_needed else None

    @property
    def pads_step_aside(self) -> bool:
        """While the camera is entering the cards, and needs no key."""
        needs_a_key = play.go_would_win(self.game) or bool(self.question and self.question.kind == "missed")
        return self.is_watched and not self.by_number and not needs_a_key

    @property
    def takes_a_photo(self) -> bool:
        is_lacking = bool(self.due and self.due.lacking) and not self.by_number
        return self.has_pad and is_lacking and self._site.read_photo is not None and not self.is_watched

    @property
    def template(self) -> str:
        if self.game.counted and self.game.counted.open_to_muggins:
            return "muggins"
        if self.solo and (
            self.now.lingers or self.game.phase in ("starter", "play") or (self.due and self.due.lacking)
        ):
            return "solo"
        if self.game.phase == "over":
            return "over"
        if self.due and not self.due.lacking and not self.by_number and not self.question:
            return "claim" if self.due.seat in self.now.own_count else "confirm"
        return "entry"

    @property
    def step(self) -> str:
        """Which part of which deal this is."""
        deal = self.game.deal
        return f"{self.stored.id}.{self.match.number}.{deal.number}.{self.game.phase}.{deal.hands_shown}"

    @property
    def claimed(self) -> Counted | None:
        """A claim that is ready to be explained."""
        counted = self.game.counted
        if self.solo and self.game.deal.crib:  # the board turns the crib up while the person is still reading
            steps = reversed(self.history.deal_steps())
            counted = counted or next(
                step.before.game.counted for step in steps if not step.before.game.deal.crib
            )
        return counted if counted and counted.claim is not None and not counted.open_to_muggins else None

    @property
    def claim_name(self) -> str:
        """Names that claim, so that a phone can remember having seen it."""
        return f"{self.stored.uid}-{self.match.number}-{self.game.deal.number}-{self.claimed!r}"

    @cached_property
    def cards(self) -> CardsOnTable:
        """The last deal stays within reach until the next starter."""
        steps = self.history.deal_steps(ago=0 if self.game.deal.starter else 1)
        return cards_on_table(steps, self.setup.seats)

    @property
    def notes_a_throw(self) -> bool:
        """While the crib is face up."""
        is_the_crib = bool(self.due and self.due.crib)
        return self.corrects and is_the_crib and recoverable(self.setup, self.game.deal)

    @property
    def throw(self) -> Throw | None:
        return known_throw(self.stored.throws, self.match.number, self.setup, self.game.deal)

    def cards_before(self, seat: int) -> tuple[list[Laid], int]:
        """What lies in front of a player, and how many cards there will be."""
        if self.due and self.due.crib and seat == self.due.seat and not self.by_number:
            return self.cards.crib, CRIB_SIZE
        return self.cards.hands[seat], self.game.hand_size(seat)

    def cards_of(self, hand: Counted | show.Due) -> list[Laid]:
        return self.cards.crib if hand.crib else self.cards.hands[hand.seat]

    def is_turned_down(self, laid: Laid) -> bool:
        """It is from the last deal, or from a count that has ended."""
        if self.game.phase == "play":
            return laid not in self.cards.played[len(self.cards.played) - len(self.game.deal.pile) :]
        return self.between_deals

    @cached_property
    def preview(self) -> Counted:
        return show.preview(self.game)

    @property
    def hand_name(self) -> str:
        """It changes if a card of the hand that is due is corrected."""
        return f"{self.step}-{''.join(map(str, (*self.preview.hand, self.preview.starter)))}"

    def touch(self, asked: MultiDict[str, str] | None = None) -> Touch:
        hand, path = self.preview, f"/dialogs/touch?view={self.view}&step={self.step}&"
        return Touch(path, (*hand.hand, hand.starter), hand.scores, asked or MultiDict())

    @property
    def spoken(self) -> str:
        return narration(self)

    @property
    def result(self) -> str:
        return result(self.game)

    @property
    def winning_move(self) -> WinningMove:
        assert self.history.last
        return winning_move(self.history.last)

    @cached_property
    def rivalry(self) -> Rivalry:
        return self._site.archive.rivalry(self.setup)

    @property
    def rematch(self) -> dict[str, object]:
        return asdict(self.setup) | {"dealer": self.next_dealer, "revision": self.now.revision}

    def hand_title(self, hand: Counted | show.Due) -> str:
        return prompts.hand_title(self.game, hand.seat, hand.crib)

    def near_miss(self, counted: Counted) -> str:
        """Nothing is said of a flush unless the suits are known."""
        about_flush = self.setup.flush and all(card.suit for card in counted.hand)
        about_flush = about_flush and not any(score.kind == "flush" for score in counted.scores)
        misses = near_misses.in_hand(counted.hand, counted.starter, counted.crib, about_flush)
        return next(map(calls.near_miss, misses), "")

    def note(self, seat: int) -> str:
        if seat in self.game.deal.passed:
            return _("said go")
        return _("stinkhole") if self.setup.in_stinkhole(self.game.scores[self.setup.side_of(seat)]) else ""

    def line(self, seat: int | None) -> str:
        """Across the table each player has one line, for a score or else for what to do."""
        if self.plays and self.now.question and not self.now.question.answers:
            return self.prompt(seat)
        must_tap_go = play.go_would_win(self.game) and seat == self.game.deal.last_player
        has_news = self.by_number or (not must_tap_go and (self.news.for_everyone or seat != self.to_act))
        if self.news.shown and has_news:
            return self.news.beside_the_count
        last = self.history.last
        if last and last.moves and isinstance(last.action, do.Show):
            pegged = describe(do.Peg(last.moves[0].seat, last.moves[0].points), self.players)
            return f"{pegged}. {self.prompt(seat)}"
        return self.prompt(seat)

    def prompt(self, seat: int | None) -> str:
        if self.seat is not None and (helper := self.now.tapping_for_all) is not None:
            return _("%(name)s is tapping for you.", name=self.players[helper])
        if self.plays and self.now.question and not self.now.question.answers:
            return camera_words.question_text(self.now.question, self.players)
        if self.by_number:
            return _("Tap the points as they are scored.") if self.plays else ""
        if self.is_watched and self.between_deals:
            return _("Cut. The camera is watching.")
        if self.plays and self.between_deals and not self.has_pad:
            return _("%(name)s deals, and taps the starter.", name=self.players[self.to_act])
        if not self.has_pad or (self.is_watched and not play.go_would_win(self.game)):
            return prompts.for_a_watcher(self.game)
        learning = (self.stored.id, self.match.number, self.game.deal.number) == (1, 1, 1)
        return prompts.for_a_player(self.game, seat, learning)

    def own_pad(self, seat: int | None) -> str:
        """The name of this pad's moment, if its keys are one seat's own."""
        if seat is None:
            return ""
        if self.by_number:
            return moments.points_pad(seat)
        return moments.cards_pad(seat) if self.game.phase == "play" else ""

    def entry_pad(self, name: str, seat: int | None) -> Markup:
        """A seat's own phone has Undo in its bar, where there is room to name what it takes back."""
        with_undo = self.phone_of is None
        if self.by_number:
            onward = do.EndPlay() if self.scoring == "mixed" else do.NextDeal()
            is_the_dealers = self.owns(self.game.deal.dealer)
            return pads.number_pad(name, self.setup, seat, onward if is_the_dealers else None, with_undo)
        return pads.card_pad(name, self.game, seat, self.scoring == "suits", with_undo)
