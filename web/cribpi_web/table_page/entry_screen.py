"""The screen on which cards or points are entered."""

from typing import NamedTuple

from markupsafe import Markup

from cribpi.board.colours import Colour
from cribpi.rules import actions as do
from cribpi.rules import play
from cribpi.table.modes.camera import CameraMode
from cribpi.table.submissions import game_name
from cribpi.words.language import _
from cribpi.words.names import describe, side_name
from cribpi_web.table_page import number_pads, pads, pieces, prompts
from cribpi_web.table_page.camera_panel import CameraPanel, camera_panel, request_text
from cribpi_web.table_page.keys import Key, Open
from cribpi_web.table_page.number_pads import PointsRow
from cribpi_web.table_page.pieces import ShownCard, SideRow, SmallBoard, Tools
from cribpi_web.table_page.view import View


class Pad(NamedTuple):
    keys: Markup
    is_one_players: bool  # so that a key on the opposite pad means something else
    basis: str  # while this is unchanged, its keys mean the same though others move; empty for the revision
    is_contested: bool  # a player at another phone may be reaching for the same key
    begins_a_deal: bool


class Half(NamedTuple):
    """The part of the screen that faces one player, or the scorekeeper."""

    name: str
    colour: Colour
    line: str
    pad: Pad | None


class EntryScreen(NamedTuple):
    near: Half
    far: Half | None  # across the table
    sides: list[SideRow]
    board: SmallBoard
    tools: Tools
    has_starter: bool
    starter: ShownCard | None
    running_count: int | None
    call: str
    prompt_colour: Colour
    waiting_for: str  # in place of the pad, with a phone each
    camera: CameraPanel | None
    takes_a_photo: bool
    is_by_points: bool
    template: str = "entry"


def entry_screen(view: View, reads_photos: bool) -> EntryScreen:
    game, far = view.game, None
    if view.viewer.seating.kind == "across":
        near, far = _half_across(view, "near", 0), _half_across(view, "far", 1)
    else:
        seat, pad = view.own_seat, _pad(view, "near", view.own_seat) if view.has_pad else None
        near = Half(_("Pad"), view.colour_of(view.to_act if seat is None else seat), _prompt(view, seat), pad)
    starter = view.cards.starter if game.phase != "starter" else None
    lacks_cards = bool(view.due and view.due.lacking) and not view.by_number
    return EntryScreen(
        near,
        far,
        [pieces.side_row(view, side) for side in range(view.setup.sides)],
        pieces.small_board(view),
        pieces.tools(view),
        has_starter=not view.has_no_cards,
        starter=pieces.shown_card(view, starter) if starter else None,
        running_count=game.deal.count if game.phase == "play" and not view.by_number else None,
        call=view.news.beside_the_count,
        prompt_colour=view.colour_of(view.to_act),
        waiting_for=_waiting_for(view) if view.viewer.plays and not view.has_pad else "",
        camera=camera_panel(view),
        takes_a_photo=reads_photos and lacks_cards and view.has_pad and not _is_watched(view),
        is_by_points=view.by_number,
    )


def _is_watched(view: View) -> bool:
    return isinstance(view.now.mode, CameraMode)


def _waiting_for(view: View) -> str:
    name = view.players[view.to_act]
    if view.game.phase == "play":
        return _("Waiting for %(name)s’s card", name=name)
    return _("Waiting for %(name)s", name=name)


def _half_across(view: View, name: str, seat: int) -> Half:
    return Half(view.players[seat], view.colours[seat], _line_across(view, seat), _pad(view, name, seat))


def _pad(view: View, name: str, seat: int | None) -> Pad:
    """Returns a pad. A seat's own phone has Undo in its bar, where there is room to name what it takes back."""
    game, scoring, with_undo = view.game, view.now.scoring, view.own_seat is None
    if not view.by_number:
        keys = pads.card_pad(name, game, seat, scoring == "suits", with_undo)
        # The table knows a tap that repeats the camera's card, so the camera's moves need not hold these keys.
        mode = view.now.mode
        basis = str(view.now.revision - mode.moves_in_a_row) if isinstance(mode, CameraMode) else ""
        return Pad(keys, seat is not None and game.phase == "play", basis, False, game.phase == "starter")
    if seat is None:
        rows = [
            PointsRow(side, side_name(view.setup, side), view.colours[side])
            for side in range(view.setup.sides)
        ]
        return Pad(
            number_pads.scorekeepers_points_pad(rows, _count_the_hands_key(view)), False, "", False, False
        )
    keys = number_pads.points_pad(name, seat, _count_the_hands_key(view), with_undo)
    basis = f"{game_name(view.stored)} {game.scores[view.setup.side_of(seat)]}"
    return Pad(keys, True, basis, view.own_seat is not None, False)


def _count_the_hands_key(view: View) -> Key:
    """Returns the key that starts the show.

    With a phone each, it belongs to the player who counts first, so that two never tap it together.
    """
    key = Key(_("Count the hands"), do.EndPlay(), "quiet onward", once=True, shared=True, shortcut="enter")
    if view.game.may_have_passed_the_deal:
        return key._replace(action=Open("crib"))
    first = view.setup.round_from(view.game.deal.dealer)[0]
    if view.owns(first):
        return key
    if not view.game.knows_the_dealer:
        return Key("", style="blank onward")
    return Key(_("%(name)s counts first", name=view.players[first]), style="idle onward words")


def _line_across(view: View, seat: int) -> str:
    """Across the table each player has one line, for a score or else for what to do."""
    if request := request_text(view):
        return request
    must_tap_go = play.go_would_win(view.game) and seat == view.game.deal.last_player
    has_news = view.by_number or (not must_tap_go and (view.news.for_everyone or seat != view.to_act))
    if view.news.shown and has_news:
        return view.news.beside_the_count
    last = view.history.last
    if last and last.moves and isinstance(last.action, do.Show):
        pegged = describe(do.Peg(last.moves[0].seat, last.moves[0].points), view.players)
        return f"{pegged}. {_prompt(view, seat)}"
    return _prompt(view, seat)


def _prompt(view: View, seat: int | None) -> str:
    game, plays = view.game, view.viewer.plays
    if request := request_text(view):
        return request
    if view.by_number:
        return _("Tap the points of the play.") if plays else ""
    if game.phase == "starter" and game.may_have_passed_the_deal:
        return _("Tap the starter.") if view.has_pad else ""
    if _is_watched(view) and game.phase == "starter":
        return _("Cut. The camera is watching.")
    if plays and game.phase == "starter" and not view.has_pad:
        return _("%(name)s deals, and taps the starter.", name=view.players[view.to_act])
    if not view.has_pad or (_is_watched(view) and not play.go_would_win(game)):
        return prompts.for_a_watcher(game)
    if view.own_seat is not None and game.phase == "play" and game.deal.count >= play.FIRST_PASS:
        return _("Your card, or Go")
    is_first_deal_ever = (view.stored.id, view.history.match.number, game.deal.number) == (1, 1, 1)
    return prompts.for_a_player(game, seat, is_first_deal_ever)
