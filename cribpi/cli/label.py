"""`label`: the two QR codes that go under the board."""

from pathlib import Path

import click

from cribpi.cli.options import config_option, data_option, settings_from
from cribpi.cli.qr_codes import show_qr_code
from cribpi.storage.folder import Folder


@click.command()
@data_option
@config_option
def label(data: str | None, config: Path | None) -> None:
    """Show the label for the underside of the board: QR codes for its hotspot and its page."""
    from cribpi.cli.running_server import RunningServer, open_games

    with open_games(Folder(settings_from(config, data=data).data_folder)) as source:
        if not isinstance(source, RunningServer):
            raise click.ClickException("The board is not running. Start it: sudo systemctl start cribpi")
        found = source.json("/network/label")
    if hotspot := found["hotspot"]:
        show_qr_code(
            "Where the board finds no Wi-Fi, scan this first for its hotspot:", found["hotspot_code"]
        )
        click.echo(f"Network {hotspot['name']}, password {hotspot['password']}\n")
    show_qr_code("Scan this to play, as an owner:", found["link"])
    click.echo(f"{found['link']}\nTo print the label, open {found['address']}/label on an owner’s phone.")
