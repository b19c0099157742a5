"""What is said aloud. Where nobody taps the cards, it is enough to follow the game without looking."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from cribpi.rules import actions as do
from cribpi.rules.cards import Cards
from cribpi.table import against, camera_words
from cribpi.words import calls
from cribpi.words.language import _, listed
from cribpi.words.names import describe, spoken_card

if TYPE_CHECKING:
    from cribpi_web.table_page.screen import Screen


def narration(screen: "Screen") -> str:
    if not screen.solo and not screen.is_watched:
        return screen.news.spoken
    parts = filter(None, (*_what_happened(screen), *_what_comes(screen)))
    return " ".join(part if part[-1] in ".?" else f"{part}." for part in map(str.strip, parts))


def _what_happened(screen: "Screen") -> Iterator[str]:
    now, last = screen.now, screen.history.last
    was_said = (
        now.hint
        or now.question
        or (screen.solo and not now.lingers and against.has_just_ended_the_play(screen.stored))
    )
    if was_said or not last:
        return
    action, is_news = last.action, screen.history.last_command == last.action and not now.reason
    if is_news and isinstance(action, do.CardAction):
        card = spoken_card(action.card)
        if isinstance(action, do.CribCard) and len(screen.game.deal.crib) == 1 and screen.due:
            yield screen.hand_title(screen.due)
        if isinstance(action, do.Play) and not last.moves:
            yield f"{screen.players[action.seat]}: {card}"
            yield _("Count") + f" {screen.game.deal.count}"
            return
        yield _("Starter %(card)s", card=card) if isinstance(action, do.Starter) else card
        if not last.moves:
            return
    yield screen.news.spoken
    if is_news and isinstance(action, do.Show) and action.claim is not None and last.moves:
        yield describe(do.Peg(last.moves[0].seat, last.moves[0].points), screen.players)
    if is_news and (isinstance(action, do.ShowCrib) or screen.game.phase == "over"):
        yield now.standing


def _what_comes(screen: "Screen") -> Iterator[str]:
    solo = screen.solo
    if screen.question:
        yield camera_words.question_text(screen.question, screen.players)
    elif solo and screen.template == "solo":
        if screen.between_deals and not screen.now.hint:
            yield _("Your cards") + ": " + _named(solo.own.dealt)
        yield solo.prompt
    elif solo and screen.due and screen.template != "muggins":
        yield screen.hand_title(screen.due) + ("" if screen.due.crib else f": {_named(screen.due.cards)}")
        if screen.template == "confirm":
            yield calls.call(screen.preview.scores)
    elif screen.between_deals:
        yield _("%(name)s deals", name=screen.players[screen.game.deal.dealer])


def _named(cards: Cards) -> str:
    return listed(list(map(spoken_card, cards)))
