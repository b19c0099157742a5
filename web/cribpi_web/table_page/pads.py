"""Which pad a player gets at each point of a deal. A seat of None is the scorekeeper's pad."""

from collections.abc import Sequence
from functools import lru_cache
from gettext import NullTranslations

from markupsafe import Markup

from cribpi.rules import actions as do
from cribpi.rules import play, show
from cribpi.rules.game import Counted, Game
from cribpi.rules.pile import LIMIT
from cribpi.rules.setup import Setup
from cribpi.rules.suits import Extras
from cribpi.words import language
from cribpi.words.language import _
from cribpi.words.names import side_name
from cribpi_web.table_page.keys import (
    PICKED,
    Key,
    back_key,
    number_key,
    number_stages,
    pad_html,
    rank_stages,
    sends,
    undo_key,
)  # fmt: skip


def card_pad(name: str, game: Game, seat: int | None, suits: bool, across: bool) -> Markup:
    playing = game.phase == "play"
    due = not playing or seat in (None, play.waiting(game)[0])
    room = min(LIMIT - game.deal.count, 10)
    go = "quiet urgent" if play.go_would_win(game) else "quiet"
    return _card_pad(language.current.get(), name, seat, suits, across, "due" if due else "waiting", room, go)


@lru_cache(maxsize=128)
def _card_pad(
    _language: NullTranslations,
    name: str,
    seat: int | None,
    suits: bool,
    across: bool,
    turn: str,
    room: int,
    go: str,
) -> Markup:
    def action(card: str, seat: int | None = seat) -> str:
        return f'{{"type":"card","card":"{card}"' + ("}" if seat is None else f',"seat":{seat}}}')

    passing = sends(do.GoKey() if seat is None else do.Pass(seat))
    go_key = Key(_("Go"), passing, go, shortcut="g", typed=sends(do.GoKey()) if across else "")
    stages = rank_stages(
        action,
        suits,
        style=lambda card: "over" if card.value > room else "live" if turn == "due" else "waiting",
        typed=lambda card: action(card, None) if across else "",
        also=(go_key, undo_key()),
    )
    return pad_html(name, stages)


def number_pad(name: str, setup: Setup, seat: int | None, cards_next: bool) -> Markup:
    onward = Key(_("Show") if cards_next else _("Next deal"), style="quiet", once=True)
    also = (onward._replace(action=sends(do.EndPlay() if cards_next else do.NextDeal())), undo_key())
    numbers = range(1, show.BEST_HAND + 1)
    if seat is not None:
        stages = number_stages(numbers, lambda n: number_key(n)._replace(action=sends(do.Peg(seat, n))), also)
        return pad_html(name, stages)
    stages = number_stages(numbers, lambda n: number_key(n)._replace(pick=str(n), stage="who"), also)
    who = [
        Key(side_name(setup, side), f'{{"type":"peg","seat":{side},"points":{PICKED}}}', "live words")
        for side in range(setup.sides)
    ]
    return pad_html(name, {**stages, "who": (*who, back_key())})


def confirm_pad(game: Game, points: int) -> Markup:
    """`points` include the flush and nobs that are certain."""
    hand, (least, *others) = show.due(game), show.choices(game)
    keys = [
        Key(_("Peg %(points)s", points=points), sends(_show(hand)), "main", once=True, shortcut="enter"),
        *(
            Key(str(points - least.points + each.points), sends(_show(hand, each)), "extra", _extras_name(each), once=True,
                shortcut="n" if not each.flush else "f" if each.flush == len(hand.cards) else "v")
            for each in others
        ),
        undo_key(),
    ]  # fmt: skip
    return pad_html("confirm", {"": tuple(keys)}, "choices")


def claim_pad(game: Game) -> Markup:
    """Nothing here depends on the count, so nothing can give it away."""
    hand, (_least, *others) = show.due(game), show.choices(game)

    def key(claim: int) -> Key:
        if others:
            return number_key(claim)._replace(pick=str(claim), stage="suits")
        return number_key(claim)._replace(action=sends(_show(hand), claim=str(claim)), once=True)

    stages = dict(number_stages(range(show.BEST_HAND + 1), key, [undo_key()]))
    if others:
        plain = _plain_name(others)
        asked = [(plain, Extras()), *((_extras_name(each), each) for each in others)]
        keys = [
            Key(label, sends(_show(hand, each), claim=PICKED), "live words", once=True)
            for label, each in asked
        ]
        stages["suits"] = (*keys, back_key())
    return pad_html("claim", stages)


def muggins_pad(setup: Setup, counted: Counted, seat: int | None) -> Markup:
    """The same keys after every claim, right or wrong."""
    callers = [side for side in range(setup.sides) if side != setup.side_of(counted.seat)]
    callers = callers if seat is None else [seat] * (setup.side_of(seat) in callers)
    keys = [
        Key(_("Muggins!"), sends(do.Muggins(each)), "extra", side_name(setup, setup.side_of(each)), once=True)
        for each in callers
    ]
    agree = [Key(_("Agreed"), sends(do.NoMuggins()), "main", once=True, shortcut="enter")] * bool(callers)
    return pad_html("muggins", {"": (*agree, *keys, undo_key())}, "choices")


def _show(hand: show.Due, extras: Extras | None = None) -> do.Show:
    flush, nobs = (extras.flush or None, extras.nobs or None) if extras else (None, None)
    return do.ShowCrib(flush, nobs) if hand.crib else do.ShowHand(hand.seat, flush, nobs)


def _extras_name(extras: Extras) -> str:
    return _("Flush of %(points)s", points=extras.flush) if extras.flush else _("With nobs")


def _plain_name(others: Sequence[Extras]) -> str:
    if all(each.flush for each in others):
        return _("No flush")
    return _("No flush, no nobs") if any(each.flush for each in others) else _("No nobs")
