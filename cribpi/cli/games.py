"""`replay`, `export`, `import`, `backup` and `restore`."""

import json
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import datetime
from itertools import groupby
from pathlib import Path
from typing import IO, BinaryIO

import click
import msgspec
from msgspec.structs import replace

from cribpi.cli.options import FILE, config_option, data_option, encoding_option, json_option, settings_from
from cribpi.cli.score_sheet import sheet_json, sheet_text
from cribpi.notation.files import read_file
from cribpi.notation.reader import Played
from cribpi.notation.record import NEXT_FILE
from cribpi.notation.writer import with_header, write_body
from cribpi.rules.refusals import Problem
from cribpi.storage.database import CannotCopy
from cribpi.storage.folder import Folder, put_in_place
from cribpi.words.faults import fault_text
from cribpi.words.problems import explain


@click.command()
@click.argument("file", type=click.File("rb"))
@json_option
@encoding_option
def replay(file: BinaryIO, as_json: bool, encoding: str | None) -> None:
    """Print the score sheet of a .crib file."""
    found = [record for record, _ in _read(file, encoding)]
    click.echo(
        json.dumps([sheet_json(each) for each in found]) if as_json else "\n".join(map(sheet_text, found))
    )


@click.command()
@click.argument("match", type=int, required=False)
@click.option("--out", type=FILE, help="Write to this file instead of printing.")
@data_option
@config_option
def export(match: int | None, out: Path | None, data: str | None, config: Path | None) -> None:
    """Write every match as .crib text, or the one with this number."""
    from cribpi.archive import exporter
    from cribpi.cli.running_server import RunningServer, open_games

    with open_games(_folder(config, data)) as source, _writing(out) as file:
        if isinstance(source, RunningServer):
            file.writelines(
                source.download("/api/matches.crib" if match is None else f"/api/matches/{match}.crib")
            )
        else:
            texts = exporter.export_all(source) if match is None else [exporter.export_match(source, match)]
            file.writelines(text.encode() for text in texts)


@click.command("import")
@click.argument("files", type=click.File("rb"), nargs=-1, required=True)
@encoding_option
@data_option
@config_option
def import_files(
    files: tuple[BinaryIO, ...], encoding: str | None, data: str | None, config: Path | None
) -> None:
    """Add the matches in .crib files, or the results in CSV spreadsheets. If any file is bad, nothing is added."""
    from cribpi.archive import import_summary
    from cribpi.archive.importer import import_matches
    from cribpi.cli.running_server import RunningServer, open_games

    found = (
        (replace(record, file=number), history)
        for number, file in enumerate(files)
        for record, history in _read(file, encoding)
    )
    with open_games(_folder(config, data), must_exist=False) as target:
        if isinstance(target, RunningServer):
            with _as_one_file(found) as text:
                done = msgspec.convert(
                    target.upload("/api/import?encoding=utf-8", text), import_summary.Imported
                )
        else:
            done = import_matches(target, found)
    click.echo("\n".join(import_summary.counts(done)))
    for version in done.versions:
        click.echo(f"  {version.title}, at /history/{version.match} on the board")
    for tally in done.tallies:
        click.echo(import_summary.tally_text(tally))
    click.echo(
        f"Players: {', '.join(done.players)}\n{import_summary.new_players_text(done)}".strip(), err=True
    )


@contextmanager
def _as_one_file(found: Iterator[Played]) -> Iterator[IO[bytes]]:
    with _on_disk() as text:
        for number, matches in groupby(found, lambda played: played[0].file):
            text.write(f"{NEXT_FILE}\n".encode() if number else b"")
            text.writelines(
                with_header(record, write_body(record, history)).encode() for record, history in matches
            )
        yield text


@click.command()
@click.argument("file", type=FILE, required=False)
@data_option
@config_option
def backup(file: Path | None, data: str | None, config: Path | None) -> None:
    """Save a backup of every game. The server may be running."""
    from cribpi.cli.running_server import RunningServer, open_games

    folder = _folder(config, data)
    file = file or Path(f"cribpi-backup-{datetime.now():%Y-%m-%d-%H%M%S}.db")
    if file.resolve() == folder.database.resolve():
        raise click.ClickException(f"{file} is the database itself. Choose another name.")
    with open_games(folder) as source, _drafting(file) as draft:
        if isinstance(source, RunningServer):
            with draft.open("wb") as copy:
                copy.writelines(source.download("/api/backup"))
        else:
            source.back_up_to(draft)
    click.echo(f"Saved {file}")


@click.command()
@click.argument("file", type=click.Path(path_type=Path, dir_okay=False, exists=True))
@data_option
@config_option
def restore(file: Path, data: str | None, config: Path | None) -> None:
    """Go back to a backup. Stop the server first; the present games are set aside, not deleted."""
    from cribpi.storage import backup_restore

    folder = _folder(config, data)
    folder.hold()
    try:
        kept, unreadable = backup_restore.restore(folder, file)
    finally:
        folder.release()
    click.echo(f"Restored {file}." + (f" The games that were here are in {kept}." if kept else ""))
    if unreadable:
        click.echo(fault_text("storage", "unreadable_in_backup", str(unreadable)), err=True)


def _folder(config: Path | None, data: str | None) -> Folder:
    return Folder(settings_from(config, data=data).data_folder)


def _read(file: IO[bytes], encoding: str | None) -> Iterator[Played]:
    name = getattr(file, "name", "-")
    with ExitStack() as stack:
        if not file.seekable():
            shutil.copyfileobj(file, copy := stack.enter_context(_on_disk()))
            file = copy
        try:
            yield from read_file(
                file, encoding, lambda doubt: click.echo(f"{name}: {explain(doubt)}", err=True)
            )
        except Problem as problem:
            raise click.ClickException(f"{name}: {explain(problem)}") from None


def _on_disk() -> IO[bytes]:
    """Returns a temporary file on the disk. On a Pi, /tmp is memory."""
    return tempfile.TemporaryFile(dir="/var/tmp" if os.access("/var/tmp", os.W_OK) else None)


@contextmanager
def _drafting(path: Path) -> Iterator[Path]:
    """Yields a draft that then replaces `path`. An older file of that name stays whole until the new one is."""
    draft = path.with_name(path.name + ".part")
    try:
        yield draft
        put_in_place(draft, path)
    except CannotCopy as error:
        raise click.ClickException(f"Cannot write {path}: {getattr(error, 'strerror', error)}") from None
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def _writing(path: Path | None) -> Iterator[BinaryIO]:
    if path is None:
        yield sys.stdout.buffer
    else:
        with _drafting(path) as draft, draft.open("wb") as file:
            yield file
