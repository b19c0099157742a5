"""`read`."""

import json
from pathlib import Path

import click
import msgspec

from cribpi.cli.options import json_option
from cribpi.rules.card_parser import read_card
from cribpi.rules.refusals import Failure, Unreadable
from cribpi.table.error_codes import NO_READER
from cribpi.words.names import card_text
from cribpi.words.problems import explain


@click.command()
@click.argument("photos", nargs=-1, required=True, metavar="PHOTO...")
@json_option
def read(photos: tuple[str, ...], as_json: bool) -> None:
    """Name the cards in JPEG, HEIC, PNG or WebP photos. A card that is not sure has a question mark."""
    from cribpi_bridge.vision.processes.photo_reader import LARGEST_PHOTO, has_opencv

    if not has_opencv():
        raise Failure(NO_READER)
    from cribpi_bridge.vision.processes.photo_process import read_photo
    from cribpi_bridge.vision.recognition.reader import Reader

    reader, failed = Reader(), False
    for name in photos:
        try:
            with Path(name).open("rb") as file:
                cards = read_photo(reader, file.read(LARGEST_PHOTO + 1))
        except (OSError, Unreadable) as error:
            reason = explain(error) if isinstance(error, Unreadable) else error.strerror
            click.echo(f"Error: {click.format_filename(name)}: {reason}", err=True)
            failed = True
            continue
        if as_json:
            click.echo(json.dumps({"file": name, "cards": msgspec.to_builtins(cards)}))
        else:
            found = " ".join(card_text(read_card(each.card)) + ("" if each.sure else "?") for each in cards)
            click.echo(f"{click.format_filename(name)}: {found or 'no cards'}")
    if failed:
        raise SystemExit(1)
