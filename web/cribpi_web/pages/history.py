"""Past games, the ranking, and each player's page."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

from flask import Blueprint, abort, render_template, request

from cribpi.analysis.league import PUBLISHED, Career
from cribpi.archive.restorables import upgrade_news
from cribpi.notation.results import is_a_result
from cribpi.player.grading import luck
from cribpi.rules.deals import PlayedDeal, games_of
from cribpi.rules.match import standings
from cribpi.rules.refusals import Problem
from cribpi.rules.setup import LONGEST_NAME, MOST_EARLIER_WINS, PERSON, Setup
from cribpi.storage.matches import NotFound, StoredMatch
from cribpi.words.language import _
from cribpi.words.names import players_of
from cribpi.words.problems import explain
from cribpi_web.access import guards
from cribpi_web.api.results import may_change
from cribpi_web.drawing.charts import Chart, line_chart
from cribpi_web.pages.review import Review, graded_seats, lessons, marks
from cribpi_web.roles import Role, allow
from cribpi_web.site import site

history_pages = Blueprint("history_pages", __name__)

MATCHES_A_PAGE = 20


@history_pages.before_request
def require_the_games() -> None:
    site().store.require_open()


@history_pages.get("/history")
@allow(Role.GUEST)
def matches() -> str:
    before = request.args.get("before", type=int)
    found = site().archive.recent(MATCHES_A_PAGE + 1, before if before and before > 0 else None)
    ids = [match if isinstance(match, int) else match.id for match in found]
    older = ids[MATCHES_A_PAGE - 1] if len(found) > MATCHES_A_PAGE else None
    return render_template(
        "history/matches.html",
        matches=found[:MATCHES_A_PAGE],
        older=older,
        upgrade_news=list(upgrade_news(site().store.database)) if guards.role() == Role.OWNER else [],
    )


@history_pages.get("/history/<int:match>")
@allow(Role.GUEST)
def review(match: int) -> str:
    archive, now = site().archive, site().table.now.stored
    stored, listed = archive.match(match), archive.listed(match)
    number = request.args.get("game", len(listed.results), type=int)
    deals = games_of(stored.history.played).get(number)
    # Only a finished game is reviewed, so no advice is ever shown during one.
    finished = deals and 1 <= number <= len(listed.results)
    return render_template(
        "history/review.html",
        **_coaching(stored, number, deals if deals and finished else []),
        match=listed,
        number=number,
        standings=standings(listed.results, listed.setup.sides),
        review=Review(stored, number, deals) if deals and finished and not is_a_result(stored.uid) else None,
        is_added=is_a_result(stored.uid),
        may_change=may_change(stored),
        uid=stored.uid,
        other_versions=archive.other_versions(match),
        playing=stored.history.match,
        on_table=bool(now and now.id == match),
    )


@history_pages.get("/history/<int:match>/coach")
@allow(Role.GUEST)
def coach(match: int) -> str:
    try:
        stored, number = site().archive.match(match), request.args.get("game", 1, type=int)
    except NotFound:
        return render_template("history/outdated.html")
    if not 1 <= number <= len(stored.history.match.results):
        return render_template("history/outdated.html")
    return render_template(
        "history/coach.html", **_coaching(stored, number, games_of(stored.history.played)[number])
    )


def _coaching(stored: StoredMatch, game: int, deals: Sequence[PlayedDeal]) -> dict[str, Any]:
    """Returns what the coach's part of a review shows. `grades` is None while they are being worked out."""
    setup, trouble = stored.history.match.setup, ""
    has_cards = any(any(deal.cards.hands) for deal in deals)
    try:
        grades = site().coach.grades(stored.id, game) if has_cards and setup.is_standard else []
    except Problem as problem:
        grades, trouble = [], explain(problem)
    return {
        "grades": grades,
        "lessons": list(lessons(grades or [], setup)),
        "marks": marks(grades or [], setup),
        "is_approximate": any(not each.is_exact for each in grades or [] if each.seat in graded_seats(setup)),
        "luck": luck(deals),
        "missed": [
            sum(each.total - each.pegged for deal in deals for each in deal.counts() if each.seat == seat)
            for seat in (0, 1)
        ],
        "in_a_sentence": [players_of(setup)[PERSON], _("the board")] if setup.opponent else players_of(setup),
        "trouble": trouble,
        "poll": f"/history/{stored.id}/coach?game={game}",
    }


@history_pages.get("/players")
@allow(Role.GUEST)
def ranking() -> str:
    archive = site().archive
    with archive.league() as league:
        ranked, names = league.ranking(), archive.names()
        unranked = [player for player in names if player not in league.careers]
        return render_template(
            "history/ranking.html",
            ranked=ranked,
            unranked=unranked,
            names=names,
            unreadable=league.unreadable,
        )


@history_pages.get("/players/<int:player>")
@allow(Role.GUEST)
def career(player: int) -> str:
    archive = site().archive
    with archive.league() as league:
        names, found = archive.names(), league.careers.get(player)
        if player not in names:
            abort(404)
        return render_template(
            "history/player.html",
            player=player,
            names=names,
            strangers=archive.strangers(player) if guards.role() == Role.OWNER else {},
            career=found,
            chart=_rating_chart(found) if found else None,
            published=PUBLISHED,
            against_the_board=league.against_the_board.get(player, {}),
            totals_against_the_board=league.totals_against_the_board.get(player),
            **_progress(player),
            best=archive.best_hands(player, found) if found else [],
            has_games=archive.has_games(player),
            matches=archive.recent(5, player=player),
            tallies=[
                (ids, Setup(tuple(names[each] for each in ids)), wins)
                for ids, wins in archive.tallies(player)
            ],
            most_wins=MOST_EARLIER_WINS,
            longest_name=LONGEST_NAME,
        )


@history_pages.get("/players/<int:player>/coach")
@allow(Role.GUEST)
def progress(player: int) -> str:
    if player not in site().archive.names():
        return render_template("history/outdated.html")
    return render_template("history/progress.html", player=player, **_progress(player))


def _progress(player: int) -> dict[str, Any]:
    """Returns what they gave up in each game, in per cent, against people and against the board."""
    series, is_grading = [], False
    for against_the_board in (False, True):
        games = site().coach.progress(player, against_the_board)
        is_grading |= None in games
        for kind in ("throws", "cards"):
            if costs := [100 * cost for game in games if game and (cost := getattr(game, kind)) is not None]:
                series.append((against_the_board, kind, fmean(costs), _given_up_chart(costs)))
    return {"given_up": series, "is_grading": is_grading}


def _given_up_chart(costs: list[float]) -> Chart | None:
    high = 10 * (int(max(costs)) // 10 + 1)
    y_ticks = {float(value): f"{value}%" for value in (0, high // 2, high)}
    return line_chart([costs], y_ticks, {0: "1", len(costs) - 1: str(len(costs))}) if costs[1:] else None


def _rating_chart(career: Career) -> Chart:
    ratings = [1000, *career.ratings]
    low, high = min(ratings) // 50 * 50, max(ratings) // 50 * 50 + 50
    y_ticks = {float(value): str(value) for value in (low, (low + high) // 2, high)}
    return line_chart(
        [ratings], y_ticks, {games: str(games) for games in (0, career.games // 2, career.games)}
    )
