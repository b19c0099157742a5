"""All that the page's scripts know of the table. It arrives with every screen, as one block of JSON."""

from msgspec import Struct

from cribpi.table import camera_words
from cribpi.table.snapshot import Snapshot
from cribpi.table.submissions import game_name
from cribpi.words.language import _
from cribpi.words.names import describe
from cribpi_web.table_page.camera_panel import needed_question
from cribpi_web.table_page.narration import narration
from cribpi_web.table_page.view import View
from cribpi_web.viewer import Viewer


class PageData(Struct, kw_only=True, rename="camel"):
    revision: int
    seating: str
    is_own_phone: bool  # with a phone each, so that it has at most one tap on its way
    is_demo: bool
    fault: str
    notice: str
    notice_is_for_the_sender: bool
    game: str = ""
    scores: tuple[int, ...] = ()
    phase: str = ""
    step: str = ""
    standing: str = ""  # how the table now stands, for beside a tap that was not entered
    last_entry: str = ""
    call: str = ""
    spoken: str = ""
    is_narrated: bool = False
    question: str = ""


def page_data(now: Snapshot, viewer: Viewer, view: View | None, screen: object) -> PageData:
    data = PageData(
        revision=now.revision,
        seating=str(viewer.seating),
        is_own_phone=viewer.seating.seat is not None,
        is_demo=now.is_demo and viewer.has_joined,
        fault=now.faults[-1].text if now.faults else "",
        notice=now.notice.text if now.notice else "",
        notice_is_for_the_sender=bool(now.notice and now.notice.is_for_whoever_tapped),
    )
    if view:
        question = needed_question(view)
        data.game, data.scores = game_name(view.stored), view.game.scores
        data.phase, data.step = view.game.phase, view.step
        data.standing = _("Now: %(scores)s.", scores=now.standing)
        if last := view.history.last:
            data.last_entry = _("Last entered: %(entry)s.", entry=describe(last.action, view.players))
        data.call, data.spoken, data.is_narrated = (
            view.news.shown,
            narration(view, screen),
            now.mode.is_narrated,
        )
        data.question = camera_words.question_text(question, view.players) if question else ""
    return data
