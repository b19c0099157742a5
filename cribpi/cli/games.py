"""`replay`, `export`, `import`, `backup` and `restore`."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import BinaryIO

import click

from cribpi.cli.options import FILE, config_option, data_option, encoding_option, json_option, settings_from
from cribpi.cli.score_sheet import sheet_json, sheet_text
from cribpi.rules.notation.files import LARGEST_FILE, read_file
from cribpi.rules.notation.reader import Played
from cribpi.rules.notation.writer import with_header, write_body
from cribpi.rules.refusals import Problem
from cribpi.storage.database import CannotCopy
from cribpi.storage.folder import Folder, put_in_place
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
    from cribpi.archive import exporting
    from cribpi.cli.running_server import RunningServer, open_games

    with open_games(_folder(config, data)) as source, _writing(out) as file:
        if isinstance(source, RunningServer):
            file.writelines(
                source.download("/api/matches.crib" if match is None else f"/api/matches/{match}.crib")
            )
        else:
            texts = exporting.export_all(source) if match is None else [exporting.export_match(source, match)]
            file.writelines(text.encode() for text in texts)


@click.command("import")
@click.argument("files", type=click.File("rb"), nargs=-1, required=True)
@encoding_option
@data_option
@config_option
def import_files(
    files: tuple[BinaryIO, ...], encoding: str | None, data: str | None, config: Path | None
) -> None:
    """Add the matches in .crib files. If any file is bad, nothing is added."""
    from cribpi.archive.importing import Imported, import_matches
    from cribpi.cli.running_server import RunningServer, open_games

    found = (played for file in files for played in _read(file, encoding))
    with open_games(_folder(config, data), must_exist=False) as target:
        if isinstance(target, RunningServer):
            text = b"\n".join(
                with_header(record, write_body(record, history)).encode() for record, history in found
            )
            done = Imported(**target.json("/api/import?encoding=utf-8", text, "application/octet-stream"))
        else:
            done = import_matches(target, found)
    click.echo(
        f"Matches added: {done.added}. Already here: {done.already_here + done.differing + done.updated}."
    )
    click.echo(f"Players: {', '.join(done.players)}", err=True)
    if done.updated:
        click.echo(f"Of those, {done.updated} had been played on, and are now up to date.")
    if done.differing:
        click.echo(
            f"Of those, {done.differing} differ from the stored copy. To add one as well, remove its Id line."
        )


@click.command()
@click.argument("file", type=FILE, required=False)
@click.option("--out", type=FILE, help="The same as FILE.")
@data_option
@config_option
def backup(file: Path | None, out: Path | None, data: str | None, config: Path | None) -> None:
    """Save a backup of every game. The server may be running."""
    from cribpi.cli.running_server import RunningServer, open_games

    folder = _folder(config, data)
    file = file or out or Path(f"cribpi-backup-{datetime.now():%Y-%m-%d-%H%M%S}.db")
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
    from cribpi.storage import opening

    folder = _folder(config, data)
    folder.hold()
    try:
        kept = opening.restore(folder, file)
    finally:
        folder.release()
    click.echo(f"Restored {file}." + (f" The games that were here are in {kept}." if kept else ""))


def _folder(config: Path | None, data: str | None) -> Folder:
    return Folder(settings_from(config, data=data).data_folder)


def _read(file: BinaryIO, encoding: str | None) -> Iterator[Played]:
    try:
        yield from read_file(file.read(LARGEST_FILE + 1), encoding)
    except Problem as problem:
        raise click.ClickException(f"{file.name}: {explain(problem)}") from None


@contextmanager
def _drafting(path: Path) -> Iterator[Path]:
    """An older file of that name stays whole until the new one is."""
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
