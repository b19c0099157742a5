"""Which pad a player gets at each point of a deal. A seat of None is the scorekeeper's pad."""

from collections.abc import Callable
from functools import lru_cache
from typing import Literal
from urllib.parse import urlencode

from markupsafe import Markup
from msgspec import Struct

from cribpi.rules import actions as do
from cribpi.rules import play, show
from cribpi.rules.cards import Card
from cribpi.rules.game import Counted, Game
from cribpi.rules.pile import LIMIT
from cribpi.rules.setup import Setup
from cribpi.rules.suits import Extras
from cribpi.words.language import _
from cribpi.words.names import side_name
from cribpi_web.http.languages import spoken
from cribpi_web.table_page.keys import (
    Key,
    Open,
    Stages,
    Touched,
    back_key,
    number_key,
    pad_html,
    rank_stages,
    undo_key,
)
from cribpi_web.table_page.number_pads import HAND_NUMBERS, hand_number_stages
from cribpi_web.table_page.touch import Touch

_Spare = Literal["go", "winning_go", "hand_number", "crib_number"]


def card_pad(name: str, game: Game, seat: int | None, suits: bool, with_undo: bool) -> Markup:
    due = game.phase != "play" or seat in (None, play.waiting(game)[0])
    spare: _Spare = "winning_go" if play.go_would_win(game) and seat not in game.deal.passed else "go"
    if game.phase == "show":
        spare = "crib_number" if show.due(game).crib else "hand_number"
    return _card_pad(spoken(), name, seat, suits, due, min(LIMIT - game.deal.count, 10), spare, with_undo)


@lru_cache(maxsize=128)  # drawing two pads for every tap would take 7 ms
def _card_pad(
    _language: str,
    name: str,
    seat: int | None,
    suits: bool,
    due: bool,
    room: int,
    spare: _Spare,
    with_undo: bool,
) -> Markup:
    def style(card: Card) -> str:
        return "live" if due and card.value <= room else "waiting"  # any of them may be the next card

    passing = do.GoKey() if seat is None else do.Pass(seat)
    go = Key(
        _("Go"),
        passing,
        "quiet urgent" if spare == "winning_go" else "quiet",
        once=True,
        shared=seat is None,
        shortcut="g",
    )
    also = (go if spare in ("go", "winning_go") else by_number_key(), *_undo_if(with_undo))
    stages = rank_stages(lambda card: do.CardKey(card, seat), suits, style, also, spare == "crib_number")
    return pad_html(name, stages)


def _undo_if(wanted: bool) -> list[Key]:
    return [undo_key()] if wanted else []


def by_number_key() -> Key:
    return Key("123", Open("count"), "quiet", shared=True, name=_("Give this hand as a number"))


def confirm_pad(game: Game, points: int, as_a_number: bool = False) -> Markup:
    """Draws the keys that peg a counted hand.

    `points` include the flush and nobs that are certain. With `as_a_number`, only the total is entered.
    """
    hand, (least, *others) = show.due(game), show.choices(game)

    def action(extras: Extras | None, total: int) -> do.Show:
        return show_action(hand, points=total) if as_a_number else show_action(hand, extras)

    def extra(extras: Extras) -> Key:
        shortcut = {0: "n", len(hand.cards): "f"}.get(extras.flush, "v")
        total = points - least.points + extras.points
        return Key(
            str(total), action(extras, total), "extra", extras_name(extras), once=True, shortcut=shortcut
        )

    peg = Key(_("Peg %(points)s", points=points), action(None, points), "main", once=True, shortcut="enter")
    return pad_html("confirm", {"": (*map(extra, others), peg)}, "choices")


def claim_pad(game: Game, with_undo: bool) -> Markup:
    """Draws the keys for claiming a total.

    Where missed points are lost or open to muggins, nothing here depends on the count, so nothing gives it away.
    """
    hand, (least, *others) = show.due(game), show.choices(game)

    def claiming(claim: int, extras: Extras) -> Struct:
        if game.setup.missed == "given" and claim < worth[extras]:
            return Open(
                "hint?" + urlencode({"claim": claim, "flush": extras.flush, "nobs": int(extras.nobs)})
            )
        return show_action(hand, None if extras == least else extras, claim=claim)

    def key(claim: int) -> Key:
        if others:
            return number_key(claim)._replace(pick=str(claim), stage="suits")
        return number_key(claim, claiming(claim, least))

    worth = {extras: show.preview(game, extras).total for extras in (least, *others)}
    stages = hand_number_stages(key, _undo_if(with_undo), show.possible_totals(game.setup, hand.crib))
    if others:
        stages["suits"] = _suit_keys(game, lambda extras: {str(n): claiming(n, extras) for n in HAND_NUMBERS})
    return pad_html("claim", stages)


def touch_pad(game: Game, touch: Touch) -> Markup:
    """Draws the keys for counting by touch. Where missed points are given, there is one more chance to find them."""
    hand, (least, *others), points = show.due(game), show.choices(game), touch.state.points

    def claiming(extras: Extras) -> Struct:
        return show_action(
            hand, None if extras == least else extras, claim=points - least.points + extras.points
        )

    key = Key(
        _("That’s all: peg %(points)s", points=points),
        claiming(least),
        "main words",
        once=True,
        shortcut="enter",
    )
    if game.setup.missed == "given" and touch.state.left and touch.step != "done":
        stages: Stages = {"": (key._replace(action=Touched(touch.after("done"))),)}
    elif others:
        asking = key._replace(action=None, pick="all", stage="suits", once=False)
        stages = {"": (asking,), "suits": _suit_keys(game, lambda extras: {"all": claiming(extras)})}
    else:
        stages = {"": (key,)}
    return Markup('<div id="touch-pad" class="pad">{}</div>').format(pad_html("touch", stages, "choices"))


def _suit_keys(game: Game, by_pick: Callable[[Extras], dict[str, Struct]]) -> tuple[Key, ...]:
    """Returns the keys for a flush and nobs. Each says something that can be seen by looking at the cards."""
    hand, (least, *others) = show.due(game), show.choices(game)

    def seen(extras: Extras) -> str:
        if extras == least:
            if all(each.flush > len(hand.cards) for each in others):
                return _("My cards and the starter are not all one suit")
            if all(each.flush for each in others):
                return _("My cards have different suits")
            return (
                _("None of these")
                if any(each.flush for each in others)
                else _("My jack and the starter have different suits")
            )
        if extras.flush > len(hand.cards):
            return _("My cards and the starter are all one suit")
        return _("My cards are all one suit") if extras.flush else _("My jack has the starter’s suit")

    keys = (
        Key(seen(each), style="live words", by_pick=by_pick(each), once=True) for each in (least, *others)
    )
    return (*keys, back_key())


def muggins_pad(setup: Setup, counted: Counted, seat: int | None) -> Markup:
    """Draws the keys for muggins, which are the same after every claim, right or wrong."""
    seats = range(setup.sides) if seat is None else [seat]
    keys = [
        Key(_("Muggins!"), do.Muggins(each), "extra", side_name(setup, setup.side_of(each)), once=True)
        for each in seats
        if setup.side_of(each) != setup.side_of(counted.seat)
    ]
    if keys:
        keys.append(Key(_("Agreed"), do.NoMuggins(), "main", once=True, shortcut="enter"))
    return pad_html("muggins", {"": tuple(keys)}, "choices")


def show_action(
    hand: show.Due, extras: Extras | None = None, claim: int | None = None, points: int | None = None
) -> do.Show:
    flush, nobs = (extras.flush or None, extras.nobs or None) if extras else (None, None)
    if hand.crib:
        return do.ShowCrib(flush, nobs, points, claim)
    return do.ShowHand(hand.seat, flush, nobs, points, claim)


def extras_name(extras: Extras) -> str:
    return _("Flush of %(points)s", points=extras.flush) if extras.flush else _("With nobs")
