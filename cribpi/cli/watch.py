"""`watch`."""

import json
import re
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cribpi.cli.options import json_option
from cribpi.cli.score_sheet import sheet_json
from cribpi.notation.record import Record
from cribpi.notation.writer import with_header, write_body
from cribpi.rules.refusals import Failure
from cribpi.rules.setup import Setup, checked, folded_name
from cribpi.table.error_codes import NO_READER

if TYPE_CHECKING:
    from cribpi_bridge.vision.capture.films import Film, KeptDeal
    from cribpi_bridge.vision.capture.frames import Frame
    from cribpi_bridge.vision.film_scoring import AskedQuestion, FilmedGame

_NO_CARDS = "No cards were seen. Film the table from above, with the cards’ corners showing."
_NO_DEAL = "Cards were seen, but no deal began. A card in front of a player may be the cut for the deal: film the play too."


@click.command()
@click.argument("videos", metavar="VIDEO...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option(
    "--players",
    required=True,
    metavar="NAMES",
    help="With commas between, clockwise from the bottom of the picture.",
)
@click.option(
    "--dealer", metavar="NAME", help="Who deals first. By default, the cut or the first lead shows it."
)
@json_option
def watch(videos: tuple[Path, ...], players: str, dealer: str | None, as_json: bool) -> None:
    """Score a film of a table, and print it as a .crib game. What the camera would have asked is marked with ?.

    Give a recording that is in several files in their order.
    """
    from cribpi_bridge.vision.processes.photo_reader import has_opencv

    setup = _setup(players, dealer)
    if not has_opencv():
        raise Failure(NO_READER)
    from cribpi.storage.folder import Folder
    from cribpi.storage.store import Store
    from cribpi.table.table import Table
    from cribpi_bridge.vision.capture.films import Film, KeptDeal
    from cribpi_bridge.vision.film_scoring import FilmScoring

    films = [KeptDeal(video) if zipfile.is_zipfile(video) else Film(video) for video in videos]
    with tempfile.TemporaryDirectory() as scratch, closing(Store(Folder(Path(scratch)))) as store:
        scoring = FilmScoring(Table(store, has_camera=True), setup, dealer is not None)
        games = scoring.games(_frames(films))
    damage = [
        f"# ? {max(film.seconds_unread, 0.1):.1f} s of {video.name!r} could not be read, so a card may be missing."
        for video, film in zip(videos, films, strict=True)
        if film.seconds_unread
    ]
    for remark in damage:
        click.echo(remark, err=True)
    if not games[0].history.entries:
        click.echo(_NO_DEAL if scoring.has_seen_a_card else _NO_CARDS, err=True)
    if as_json:
        for remark in (_remark(asked, setup) for game in games for asked in game.asked):
            click.echo(remark, err=True)
        click.echo(json.dumps([sheet_json(_record(game)) for game in games]))
    else:
        sys.stdout.buffer.write("\n".join([*map(_text, games), *(f"{each}\n" for each in damage)]).encode())


def _setup(players: str, dealer: str | None) -> Setup:
    setup = checked(Setup(tuple(players.strip(" ,").split(","))))
    names = list(map(folded_name, setup.players))
    if dealer is not None and folded_name(dealer) not in names:
        raise click.ClickException(f"The dealer must be one of the players: {', '.join(setup.players)}.")
    return Setup(setup.players, 0 if dealer is None else names.index(folded_name(dealer)))


def _frames(films: "list[Film | KeptDeal]") -> "Iterator[tuple[float, Frame]]":
    length, began = max(round(sum(film.seconds for film in films)), 1), 0.0
    with click.progressbar(length=length, label="Watching", file=sys.stderr) as bar:
        for film in films:
            seconds = 0.0
            for seconds, frame in film:
                bar.update(int(began + seconds) - bar.pos)
                yield began + seconds, frame
            began += max(film.seconds, seconds + 0.1)
        bar.update(length - bar.pos)


def _record(game: "FilmedGame") -> Record:
    return Record(game.history.match.setup, tuple(entry.action for entry in game.history.entries))


def _text(game: "FilmedGame") -> str:
    record = _record(game)
    deals = re.split(r"(?m)^(?=# Deal \d)", with_header(record, write_body(record, game.history)))
    for asked in game.asked:
        at = min(asked.deal, len(deals) - 1)
        deals[at] = f"{deals[at].rstrip()}\n{_remark(asked, record.setup)}\n\n"
    return "".join(deals)


def _remark(asked: "AskedQuestion", setup: Setup) -> str:
    from cribpi.table.camera_words import answer_text, question_text

    answers = [answer_text(asked.question, each, setup.players) for each in asked.question.answers]
    minutes, seconds = divmod(int(asked.seconds), 60)
    remark = (
        f"# ? At {minutes}:{seconds:02} I would have asked: {question_text(asked.question, setup.players)}"
    )
    return f"{remark} {' / '.join(answers)}. I took the first." if answers else remark
