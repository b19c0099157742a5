"""Starting a game: the front page with the usual game, and set-up for any other."""

from typing import NamedTuple

from flask import Blueprint, render_template, request
from msgspec.structs import asdict, replace

from cribpi.rules.game import Game, new_game
from cribpi.rules.match import next_dealer
from cribpi.rules.setup import LEVELS, LONGEST_NAME, MATCH_LENGTHS, Setup
from cribpi.rules.variants import VARIANTS
from cribpi.table.preferences import Counts
from cribpi.words.language import _
from cribpi.words.names import NAMELESS, players_of, side_name
from cribpi_web.roles import Role, allow
from cribpi_web.site import site
from cribpi_web.viewer import is_seating

starting_pages = Blueprint("starting_pages", __name__)


class UsualGame(NamedTuple):
    setup: Setup  # with the next dealer
    terms: str
    request: dict[str, object]


@starting_pages.get("/new")
@allow(Role.GUEST)
def front() -> str:
    now, last = site().table.now, _last_game(against_the_board=False)
    setup = replace(last.setup, dealer=next_dealer(last)) if last else Setup(("", ""))
    shown = now.game if now.is_live and now.game else last or new_game(setup, 0)
    return render_template(
        "front.html",
        now=now,
        usual=UsualGame(setup, _terms(setup, _counts_of(setup)), asdict(setup)) if last else None,
        last=setup,
        rivalry=site().rivalry(setup),
        shown=shown,
        shelved=site().archive.shelved(5),
        longest_name=LONGEST_NAME,
    )


@starting_pages.get("/new/setup")
@allow(Role.GUEST)
def set_up() -> str:
    now, archive, is_dealt = site().table.now, site().archive, "board" in request.args
    game = _last_game(against_the_board=is_dealt)
    last = game.setup if game else Setup(("", ""), opponent="steady" if is_dealt else None)
    if "others" in request.args:
        game, last = None, Setup(("", ""))
    return render_template(
        "setup.html",
        last=last,
        dealer=next_dealer(game) if game else 0,
        counts=_counts_of(last),
        now=now,
        rivalry=site().rivalry(last),
        seating=kept_seating(),
        known=[name for name in archive.names().values() if name not in NAMELESS],
        variants=VARIANTS,
        lengths=MATCH_LENGTHS,
        nameless=NAMELESS,
        longest_name=LONGEST_NAME,
    )


@starting_pages.get("/new/rivalry")
@allow(Role.GUEST)
def rivalry_line() -> str:
    """Returns the rivalry of the names that have been typed into set-up so far."""
    level = next((each for each in LEVELS if each == request.args.get("opponent")), None)
    names = request.args.getlist("player")[:4]
    setup = Setup((*names, "", "")[:2], opponent=level) if level else Setup(tuple(names))
    return render_template("rivalry.html", last=setup, rivalry=site().rivalry(setup))


def kept_seating() -> str:
    kept = request.cookies.get("seating", "")
    return kept if is_seating(kept) else "auto"


def _last_game(against_the_board: bool) -> Game | None:
    """Returns the last game of this kind.

    A child's afternoon against the board does not change whose the usual game is.
    """
    game = site().table.now.game
    if game and bool(game.setup.opponent) == against_the_board:
        return game
    stored = site().archive.last_match(against_the_board)
    return stored.history.match.game if stored else None


def _counts_of(setup: Setup) -> Counts:
    preferences = site().table.now.preferences
    if preferences.scoring == "numbers" and not setup.opponent:
        return "wood"
    counting = {name for player, name in site().archive.names().items() if player in preferences.own_count}
    return "checks" if counting & set(setup.players) else "board"


def _terms(setup: Setup, counts: Counts) -> str:
    """Returns what *Play again* will start, in a line."""
    who_counts = {"board": _("the board counts"), "checks": _("the board checks"), "wood": _("you count")}
    head_starts = (
        f"{side_name(setup, side)} +{holes}" for side, holes in enumerate(setup.head_start) if holes
    )
    terms = [
        _("%(name)s deals", name=players_of(setup)[setup.dealer]),
        who_counts[counts],
        _("Five-card").lower() if setup.variant == "five-card" else "",
        _("to %(target)s", target=setup.target) + (f" × {setup.games}" if setup.games > 1 else ""),
        *head_starts,
        "" if setup.flush and setup.nobs and not setup.stinkhole else _("house rules"),
    ]
    return ", ".join(filter(None, terms)) + "."
