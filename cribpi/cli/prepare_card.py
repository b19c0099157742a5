"""`prepare-card`: from a card that Imager has written to a board that installs itself."""

from pathlib import Path

import click


@click.command("prepare-card")
@click.argument("card", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--camera", is_flag=True, help="Also install what a camera needs.")
@click.option("--display", is_flag=True, help="Also switch on the port for the score display.")
@click.option(
    "--source",
    metavar="URL",
    help="The git repository that updates come from.  [default: this clone's origin]",
)
def prepare_card(card: Path, camera: bool, display: bool, source: str | None) -> None:
    """Make a Pi install cribpi at its first boot. DIR is the boot partition of a card that Imager has just written."""
    from cribpi.card import CardError
    from cribpi.card.preparing import earlier_options, has_wifi, prepare
    from cribpi.card.program import source_of_updates

    try:
        earlier = earlier_options(card)
        options = [
            name
            for name, is_given in (("--camera", camera), ("--display", display))
            if is_given or name in earlier
        ]
        source = source_of_updates(earlier[-1] if source is None and "--source" in earlier else source)
        label = prepare(card, options, source, Path.cwd())
    except CardError as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"The card is ready. Open {label} in a browser, print it, and stick it under the board.")
    click.echo(f"It has {' and '.join(options)}." if options else "It has neither --camera nor --display.")
    if source:
        click.echo(f"Updates will come from {source}")
    else:
        click.echo(
            "This board cannot be updated from a phone. For that, run this again with --source and the repository’s https:// address."
        )
    if not has_wifi(card):
        click.echo(
            "Imager has set no Wi-Fi on this card, so the Pi needs a network cable in order to install."
        )
    click.echo(
        "Eject the card, put it in the Pi and switch on. The Pi installs cribpi and restarts once; then scan the label.\n"
        "If nothing answers after an hour, read cribpi-problem.txt on the card."
    )
