"""Chooses the screen for a snapshot and a viewer, and draws it inside the frame that all screens share."""

from collections.abc import Sequence
from typing import NamedTuple

from jinja2 import Environment

from cribpi.board.colours import Colour
from cribpi.health import Fault
from cribpi.rules.game import Game
from cribpi.table.modes.camera import CameraMode
from cribpi.table.modes.dealt import DealtMode
from cribpi.table.snapshot import Snapshot
from cribpi.words.language import _
from cribpi.words.news import change_name
from cribpi_web.site import Site
from cribpi_web.table_page import hand_screens
from cribpi_web.table_page.big_screen import BigScreen, big_screen
from cribpi_web.table_page.camera_panel import needed_question
from cribpi_web.table_page.dealt_screen import DealtScreen, dealt_screen
from cribpi_web.table_page.entry_screen import EntryScreen, entry_screen
from cribpi_web.table_page.hand_screens import ClaimScreen, ConfirmScreen, MugginsScreen, Recap
from cribpi_web.table_page.lessons import Lesson, lesson
from cribpi_web.table_page.over_screen import OverScreen, over_screen
from cribpi_web.table_page.page_data import PageData, page_data
from cribpi_web.table_page.total_screen import TotalScreen, total_screen
from cribpi_web.table_page.view import View
from cribpi_web.viewer import Viewer


class NoGameScreen(NamedTuple):
    template: str = "waiting"


Screen = (
    NoGameScreen
    | BigScreen
    | EntryScreen
    | TotalScreen
    | ConfirmScreen
    | ClaimScreen
    | MugginsScreen
    | OverScreen
    | DealtScreen
)


class LitBoard(NamedTuple):
    game: Game | None
    colours: Sequence[Colour]
    first_load: bool
    shows_camera: bool


class ScreenFrame(NamedTuple):
    data: PageData
    viewer: Viewer
    seats: int
    voice: str
    faults: tuple[Fault, ...]
    is_demo: bool
    lit_board: LitBoard
    recap: Recap | None
    lesson: Lesson | None
    to_undo: str | None  # for the bar of a player's own phone


def render_screen(
    templates: Environment, site: Site, now: Snapshot, viewer: Viewer, first_load: bool = False
) -> str:
    colours, is_big = site.colours(now), viewer.seating.kind == "board"
    view = View(now, now.stored, viewer, colours) if now.stored else None
    screen: Screen
    if is_big:
        screen = big_screen(view) if view else BigScreen()
    else:
        screen = _screen_for(view, site) if view else NoGameScreen()
    is_simulated = isinstance(now.mode, CameraMode) and bool(site.camera and site.camera.is_simulated)
    frame = ScreenFrame(
        page_data(now, viewer, view, screen),
        viewer,
        len(now.names),
        now.preferences.voice,
        now.faults,
        now.is_demo,
        LitBoard(now.game, colours, first_load, viewer.is_owner and is_simulated),
        hand_screens.recap(view) if view and not is_big else None,
        lesson(view) if view else None,
        _to_undo(view) if view and view.own_seat is not None else None,
    )
    return templates.get_template(f"table/{screen.template}.html").render(frame=frame, screen=screen)


def _screen_for(view: View, site: Site) -> Screen:
    game, due, mode = view.game, view.due, view.now.mode
    if game.counted and game.counted.open_to_muggins:
        return hand_screens.muggins_screen(view, game.counted)
    if isinstance(mode, DealtMode) and view.viewer.plays:
        is_mid_deal = game.phase in ("starter", "play") or (due and due.lacking)
        if is_mid_deal or mode.shows_last_card(view.stored):
            return dealt_screen(view, mode)
    if game.phase == "over":
        return over_screen(
            view,
            site.rivalry(view.setup) if view.viewer.has_joined else None,
            site.evenings.includes(view.stored.uid),
        )
    if due and view.by_number:
        return total_screen(view, due)
    if not due or due.lacking or needed_question(view):
        return entry_screen(view, reads_photos=site.read_photo is not None)
    if due.seat in view.now.own_count:
        return hand_screens.claim_screen(view, due)
    return hand_screens.confirm_screen(view, due)


def _to_undo(view: View) -> str:
    mode, history = view.now.mode, view.history
    if isinstance(mode, CameraMode) and mode.repeated:
        return _("the needless tap")
    return change_name(history, history.done) if history.done else ""
