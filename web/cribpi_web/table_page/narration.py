"""What is said aloud. Where nobody taps the cards, it is enough to follow the game without looking."""

from collections.abc import Iterator

from cribpi.rules import actions as do
from cribpi.rules.cards import Cards
from cribpi.table import camera_words, dealt_game
from cribpi.table.modes.camera import CameraMode
from cribpi.table.modes.dealt import DealtMode
from cribpi.words import calls
from cribpi.words.language import _, listed
from cribpi.words.names import describe, hand_title, spoken_card
from cribpi_web.drawing.inline_cards import with_cards_named
from cribpi_web.table_page.camera_panel import needed_question
from cribpi_web.table_page.dealt_screen import DealtScreen
from cribpi_web.table_page.hand_screens import ClaimScreen, ConfirmScreen
from cribpi_web.table_page.lessons import lesson
from cribpi_web.table_page.view import View


def narration(view: View, screen: object) -> str:
    mode = view.now.mode
    if isinstance(mode, CameraMode):
        parts = _under_the_camera(view, mode)
    elif isinstance(mode, DealtMode) and view.viewer.plays:
        parts = _against_the_board(view, mode, screen)
    else:
        return view.news.spoken
    return " ".join(part if part[-1] in ".?" else f"{part}." for part in map(str.strip, filter(None, parts)))


def _under_the_camera(view: View, mode: CameraMode) -> Iterator[str]:
    if not mode.question:
        yield from _what_happened(view, is_a_revision=mode.reason is not None)
    if question := needed_question(view):
        yield camera_words.question_text(question, view.players)
    elif view.game.phase == "starter":
        yield _("%(name)s deals", name=view.players[view.game.deal.dealer])


def _against_the_board(view: View, mode: DealtMode, screen: object) -> Iterator[str]:
    was_said = mode.hint or (mode.has_paused and dealt_game.has_just_ended_the_play(view.stored))
    if not was_said:
        yield from _what_happened(view)
    if isinstance(screen, DealtScreen):
        if screen.throw_label and not mode.hint:
            yield _("Your cards") + ": " + _named(tuple(each.card for each in screen.held))
        yield with_cards_named(screen.prompt, _named)
    elif isinstance(screen, ConfirmScreen | ClaimScreen) and view.due:
        yield screen.hand.title + ("" if view.due.crib else f": {_named(view.due.cards)}")
        if isinstance(screen, ConfirmScreen):
            yield calls.call(screen.counted.scores)
    # A lesson is read out when the learner has something to do, and not again at each of the board's moves.
    is_waiting = not isinstance(screen, DealtScreen) or screen.is_to_choose or screen.go
    if is_waiting and (taught := lesson(view)):
        yield from (taught.title, with_cards_named(taught.text, _named))


def _what_happened(view: View, is_a_revision: bool = False) -> Iterator[str]:
    if not (last := view.history.last):
        return
    game, action = view.game, last.action
    is_news = view.history.last_command == action and not is_a_revision
    if is_news and isinstance(action, do.CardAction):
        card = spoken_card(action.card)
        if isinstance(action, do.CribCard) and len(game.deal.crib) == 1:
            yield hand_title(game.setup, game.deal.dealer, True)
        if isinstance(action, do.Play) and not last.moves:
            yield f"{view.players[action.seat]}: {card}"
            yield _("Count") + f" {game.deal.count}"
            return
        yield _("Starter %(card)s", card=card) if isinstance(action, do.Starter) else card
        if not last.moves:
            return
    yield view.news.spoken
    if is_news and isinstance(action, do.Show) and action.claim is not None and last.moves:
        yield describe(do.Peg(last.moves[0].seat, last.moves[0].points), view.players)
    if is_news and (isinstance(action, do.ShowCrib) or game.phase == "over"):
        yield view.now.standing


def _named(cards: Cards) -> str:
    return listed(list(map(spoken_card, cards)))
